"""Scores turned into probabilities."""

from collections.abc import Iterable
from typing import SupportsFloat

import quizgen as qg


def softmax(logits: Iterable[SupportsFloat]) -> list[qg.Formula]:
    """exp(z_i) / Σ_j exp(z_j), for numbers, formulas or earlier parts."""
    powers = [qg.exp(z) for z in logits]
    total = qg.total(powers)
    return [power / total for power in powers]
