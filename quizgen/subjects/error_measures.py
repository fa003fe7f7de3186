"""Ways to score predictions, and the constant prediction that does best under each."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from statistics import median_low, multimode

import quizgen as qg
from quizgen.subjects.linear import Scalar


def mean(values: Sequence[Scalar]) -> qg.Formula:
    return qg.total(values) / len(values)


def sum_of_squares(values: Sequence[Scalar]) -> qg.Formula:
    return qg.total([value**2 for value in values])


def chance_of(label: int, probability: Scalar) -> Scalar:
    """What a prediction that the target is 1 with this probability gives to the true label."""
    return probability if label else 1 - probability


BEST_CONSTANT: dict[str, Callable[[Sequence[int]], int | Fraction]] = {
    "zero-one": lambda targets: min(multimode(targets)),
    "absolute": median_low,
    "squared": lambda targets: Fraction(sum(targets), len(targets)),
    "worst-case": lambda targets: Fraction(min(targets) + max(targets), 2),
}
"""By error measure. Where several constants are as good, the smallest."""
