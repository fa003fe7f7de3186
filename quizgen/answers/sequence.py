"""Labels in order, such as the trace of a search. It is marked as far as the first wrong one."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from quizgen.answers.labels import LabelKey, label_latex

Labels = tuple[str, ...]


@dataclass(frozen=True, kw_only=True, eq=False)
class SequenceKey(LabelKey[Labels]):
    kind = "sequence"
    ordered = True
    given: int = 0
    """How many labels at the start the prompt gives away."""
    partial: bool = True

    def read(self, text: str) -> Labels:
        return tuple(self.read_labels(text))

    def latex(self, text: str) -> str:
        return r" \to ".join(map(label_latex, self.read(text))) or r"\varnothing"

    def write(self, reading: Labels) -> str:
        return self.write_labels(reading)

    def credit(self, reading: Labels, expected: Labels) -> float:
        if reading == expected:
            return 1.0
        earned = _shared_start(reading, expected) - self.given
        if earned <= 0 or not self.partial:
            return 0.0
        return earned / (max(len(reading), len(expected)) - self.given)

    def advice(self, reading: Labels) -> str:
        shared = _shared_start(reading, self.value)
        if sorted(reading) == sorted(self.value):
            slip = "These are the right items, in the wrong order."
        elif shared == len(reading):
            return "This is right as far as it goes, but it stops too soon."
        elif shared == len(self.value):
            return "This goes on after it should have stopped."
        elif self.given and reading == self.value[self.given :]:
            return f"Begin the list with {self.write(self.value[: self.given])}."
        else:
            slip = ""
        return f"{slip} The first wrong item is number {shared + 1}.".strip()

    def instructions(self) -> str:
        return "Labels in order, separated by commas."

    def dump(self, reading: Labels) -> list[str]:
        return list(reading)

    def settings(self) -> dict[str, Any]:
        marking = {"given": self.given or None, "partial": None if self.partial else False}
        return super().settings() | marking

    @classmethod
    def load(cls, data: Mapping[str, Any]) -> Self:
        return cls(
            value=tuple(data["value"]),
            also=tuple(map(tuple, data.get("also", ()))),
            labels=tuple(data["labels"]),
            given=int(data.get("given", 0)),
            partial=bool(data.get("partial", True)),
        )

    def __post_init__(self) -> None:
        self.check_labels(label for answer in (self.value, *self.also) for label in answer)


def _shared_start(one: Labels, other: Labels) -> int:
    pairs = enumerate(zip(one, other, strict=False))
    return next((at for at, (a, b) in pairs if a != b), min(len(one), len(other)))
