"""What every kind of key can do."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from quizgen.formula.typed import Refusal

Reading = TypeVar("Reading")


class Verdict(NamedTuple):
    status: str
    """`correct`, `partial`, `incorrect` or `invalid`."""
    score: float
    message: str = ""


_CORRECT = Verdict("correct", 1.0)


@dataclass(frozen=True, kw_only=True, eq=False)
class Key(ABC, Generic[Reading]):
    """A right answer, and how to read and mark what is typed for it.

    A reading is what typed text means, in the same form as `value`. Reading looks only at what
    `form` shows the student, never at `value`, or a refusal would be a hint.
    """

    kind: ClassVar[str]
    value: Reading
    also: tuple[Reading, ...] = ()
    """Other answers that are as right."""

    def judge(self, text: str) -> Verdict:
        try:
            return self.mark(self.read(text))
        except Refusal as refusal:
            return Verdict("invalid", 0.0, str(refusal))

    def mark(self, reading: Reading) -> Verdict:
        score = self.score(reading)
        if score == 1:
            return _CORRECT
        message = self.advice(reading) or "This does not match the answer."
        return Verdict("partial" if score else "incorrect", score, message)

    def score(self, reading: Reading) -> float:
        score = self.credit(reading, self.value)
        for other in self.also:
            score = max(score, self.credit(reading, other))
        return score

    @property
    def answer(self) -> str:
        """Text that earns full marks."""
        return self.write(self.value)

    @abstractmethod
    def read(self, text: str) -> Reading:
        """Raises `Refusal` if the text is unreadable or ambiguous."""

    @abstractmethod
    def write(self, reading: Reading) -> str:
        """Text that earns full credit against `reading`."""

    @abstractmethod
    def latex(self, text: str) -> str:
        """How readable text was read."""

    def credit(self, reading: Reading, expected: Reading) -> float:
        """From 0 to 1, if `expected` were the right answer."""
        return float(reading == expected)

    def advice(self, reading: Reading) -> str:
        """What can be said of a wrong answer without giving the right one."""
        return ""

    def confusable(self, one: Reading, other: Reading) -> bool:
        """Whether some answer could pass for both."""
        return self.credit(one, other) == 1

    def might_pass(self, wrong: Reading) -> bool:
        """Whether a student who arrives at `wrong` could be marked right."""
        if self.confusable(wrong, self.value):
            return True
        return bool(self.also) and any(self.confusable(wrong, right) for right in self.also)

    def guesses(self) -> dict[str, Reading]:
        """Thoughtless answers, by name, that a fair variant must not accept."""
        return {}

    def demanding_evaluation(self) -> Self:
        return self

    def form(self) -> dict[str, Any]:
        """All that a student may know of this key."""
        return {"kind": self.kind, "instructions": self.instructions()}

    @abstractmethod
    def instructions(self) -> str:
        """What to type and how closely it is marked, in plain text."""

    def to_dict(self) -> dict[str, Any]:
        data = {"kind": self.kind, "value": self.dump(self.value)}
        if self.also:
            data["also"] = [self.dump(other) for other in self.also]
        return data | {name: value for name, value in self.settings().items() if value is not None}

    @abstractmethod
    def dump(self, reading: Reading) -> Any:
        """A reading as exact JSON."""

    def settings(self) -> dict[str, Any]:
        """The fields of this kind, as JSON. Those that are None are left out."""
        return {}

    @classmethod
    @abstractmethod
    def load(cls, data: Mapping[str, Any]) -> Self:
        """The inverse of `to_dict`."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Key) and self.to_dict() == other.to_dict()
