"""One label out of several."""

from collections.abc import Mapping
from typing import Any, Self

from quizgen.answers.labels import LabelKey, label_latex
from quizgen.formula.typed import Refusal


class ChoiceKey(LabelKey[str]):
    kind = "choice"

    def read(self, text: str) -> str:
        chosen = set(self.read_labels(text))
        if len(chosen) != 1:
            raise Refusal(f"This names {len(chosen)} of the options. Choose exactly one.")
        return chosen.pop()

    def latex(self, text: str) -> str:
        return label_latex(self.read(text))

    def write(self, reading: str) -> str:
        return reading

    def instructions(self) -> str:
        return "Choose one."

    def dump(self, reading: str) -> str:
        return reading

    @classmethod
    def load(cls, data: Mapping[str, Any]) -> Self:
        return cls(
            value=data["value"], also=tuple(data.get("also", ())), labels=tuple(data["labels"])
        )

    def __post_init__(self) -> None:
        self.check_labels((self.value, *self.also))
