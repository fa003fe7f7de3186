"""Labels in any order: a typed set, or ticks on a menu."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from quizgen.answers.labels import LabelKey, label_latex

Members = frozenset[str]


class SubsetKey(LabelKey[Members]):
    """A key that is typed as some of the labels."""

    def read(self, text: str) -> Members:
        return frozenset(self.read_labels(text))

    def latex(self, text: str) -> str:
        members = r",\; ".join(map(label_latex, self.dump(self.read(text))))
        return rf"\left\{{{members}\right\}}" if members else r"\varnothing"

    def write(self, reading: Members) -> str:
        return self.write_labels(self.dump(reading))

    def dump(self, reading: Members) -> list[str]:
        return [label for label in self.labels if label in reading]


@dataclass(frozen=True, kw_only=True, eq=False)
class SetKey(SubsetKey):
    """Credit is the share of right labels named less the share of wrong ones, so all earns 0."""

    kind = "set"
    partial: bool = True

    def credit(self, reading: Members, expected: Members) -> float:
        if reading == expected:
            return 1.0
        if not (expected and self.partial):
            return 0.0
        others = max(len(self.labels) - len(expected), 1)
        margin = len(reading & expected) * others - len(reading - expected) * len(expected)
        return max(margin, 0) / (others * len(expected))

    def advice(self, reading: Members) -> str:
        missing = "Something that belongs is missing." * bool(self.value - reading)
        extra = "Something here does not belong." * bool(reading - self.value)
        return f"{missing} {extra}".strip()

    def instructions(self) -> str:
        return "Labels in any order, separated by commas, or {} if there are none."

    def settings(self) -> dict[str, Any]:
        return super().settings() | {"partial": None if self.partial else False}

    @classmethod
    def load(cls, data: Mapping[str, Any]) -> Self:
        return cls(
            value=frozenset(data["value"]),
            also=tuple(map(frozenset, data.get("also", ()))),
            labels=tuple(data["labels"]),
            partial=bool(data.get("partial", True)),
        )

    def __post_init__(self) -> None:
        self.check_labels(self.value.union(*self.also))


class MultiSelectKey(SetKey):
    kind = "multi-select"

    def instructions(self) -> str:
        return "Choose all that apply." + " Wrong choices cancel right ones." * self.partial
