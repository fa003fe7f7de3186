"""A vector of which any non-zero multiple is right, such as an eigenvector."""

from collections.abc import Callable, Mapping
from typing import Any, Self

from quizgen.answers.array import ArrayKey, Entries
from quizgen.answers.tolerance import Tolerance
from quizgen.formula.arithmetic import ZERO, Real, compute, magnitude


class DirectionKey(ArrayKey):
    """The tolerance applies to each entry once both vectors are scaled to length 1."""

    kind = "direction"

    def credit(self, reading: Entries, expected: Entries) -> float:
        return float(_parallel(reading, expected, self.tolerance.accepts))

    def confusable(self, one: Entries, other: Entries) -> bool:
        return _parallel(one, other, self.tolerance.overlaps)

    def write(self, reading: Entries) -> str:
        # Relative to each entry, since the tolerance is for length 1 and this may be any length.
        writer = Tolerance(rel=max(self.tolerance))
        return f"[{', '.join(map(writer.write, reading))}]"

    def advice(self, reading: Entries) -> str:
        if unit_length(reading) is None:
            return "The zero vector has no direction."
        if self.credit(reading[::-1], self.value):
            return "The entries are in the wrong order."
        if self.credit(tuple(map(magnitude, reading)), tuple(map(magnitude, self.value))):
            return "Check the sign of each entry."
        return ""

    def instructions(self) -> str:
        rule = "Any non-zero multiple is right"
        if any(self.tolerance):
            rule += f": scaled to length 1, each entry is marked {self.tolerance.words()}"
        return f"{self.shape_words()}. {rule}.{self.restrictions()}"

    @classmethod
    def load(cls, data: Mapping[str, Any]) -> Self:
        return cls(**cls.load_array(data))

    def __post_init__(self) -> None:
        if len(self.shape) != 1 or all(entry == ZERO for entry in self.value):
            raise ValueError("a direction is a list of numbers that are not all zero")


def _parallel(one: Entries, other: Entries, near: Callable[[Real, Real], bool]) -> bool:
    got, wanted = unit_length(one), unit_length(other)
    if got is None or wanted is None:
        return got is wanted
    either_way = (got, [-entry for entry in got])
    return any(all(map(near, way, wanted)) for way in either_way)


def unit_length(entries: Entries) -> list[Real] | None:
    squared: Real = ZERO
    for entry in entries:
        squared = compute("+", squared, entry * entry)
    if not squared > ZERO:
        return None
    length = compute("sqrt", squared)
    return [entry / length for entry in entries]
