"""Sequences of events, each a capital letter, and models that predict one from the one before."""

from collections.abc import Sequence
from fractions import Fraction

import quizgen as qg

EVENTS = "ABCDEFGH"
ANY_SEQUENCE = qg.label("ABC")
"""What may be pinned for a sequence: its letters run together."""


def require_events(sequence: str, events: str, name: str) -> None:
    """`name` is the parameter to blame."""
    qg.require(set(sequence) <= set(events), f"every event in {name} is one of {events}")


def ranking(scores: Sequence[int | Fraction]) -> str:
    """The events from the most probable to the least, with ties in alphabetical order."""
    places = sorted(range(len(scores)), key=scores.__getitem__, reverse=True)
    return "".join([EVENTS[place] for place in places])
