"""Features from a menu whose weighted sums can give some functions exactly, judged by rank."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from flint import fmpq, fmpq_mat

from quizgen.answers.selection import Members, SubsetKey
from quizgen.answers.tolerance import load_number
from quizgen.numerals import exact_text

Samples = tuple[fmpq, ...]
"""A function's values at a list of points that is enough to pin it down."""


@dataclass(frozen=True, kw_only=True, eq=False)
class SpanKey(SubsetKey):
    """`value` is one right answer."""

    kind = "span"
    features: tuple[Samples, ...]
    """One for each label."""
    targets: tuple[Samples, ...]
    most: int
    """How many features may be chosen. Without a limit, the whole menu would always do."""

    def score(self, reading: Members) -> float:
        return float(len(reading) <= self.most and self._spans(reading, self.targets))

    def might_pass(self, wrong: Members) -> bool:
        return self.score(wrong) == 1

    def advice(self, reading: Members) -> str:
        if len(reading) > self.most:
            return f"That is {len(reading)} features, and at most {self.most} are allowed."
        if len(self.targets) == 1:
            return "No weighted sum of these features gives the function exactly."
        place = next(n for n, one in enumerate(self.targets, 1) if not self._spans(reading, [one]))
        return f"No weighted sum of these features gives function {place} exactly."

    def _spans(self, chosen: Members, targets: Sequence[Samples]) -> bool:
        menu = zip(self.labels, self.features, strict=True)
        rows = [feature for label, feature in menu if label in chosen]
        return _rank(rows) == _rank([*rows, *targets])

    def instructions(self) -> str:
        return f"Choose at most {self.most}. Any choice that works is right."

    def settings(self) -> dict[str, Any]:
        return super().settings() | {
            "features": [list(map(exact_text, feature)) for feature in self.features],
            "targets": [list(map(exact_text, target)) for target in self.targets],
            "most": self.most,
        }

    @classmethod
    def load(cls, data: Mapping[str, Any]) -> Self:
        return cls(
            value=frozenset(data["value"]),
            labels=tuple(data["labels"]),
            features=tuple(tuple(map(load_number, feature)) for feature in data["features"]),
            targets=tuple(tuple(map(load_number, target)) for target in data["targets"]),
            most=int(data["most"]),
        )

    def __post_init__(self) -> None:
        self.check_labels(self.value)
        if len(self.features) != len(self.labels) or not self.targets:
            raise ValueError("a span needs one feature for each label, and at least one target")
        if len({len(samples) for samples in self.features + self.targets}) != 1:
            raise ValueError("all features and targets must be sampled at the same points")
        if not self.score(self.value):
            raise ValueError(f"the example does not work: {self.advice(self.value)}")


def _rank(rows: Sequence[Samples]) -> int:
    return fmpq_mat([list(row) for row in rows]).rank() if rows else 0
