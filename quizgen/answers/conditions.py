"""A construction: any numbers that satisfy a list of conditions are right."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from quizgen.answers.array import ArrayKey, Entries, flattened, nested
from quizgen.answers.labels import means_nothing
from quizgen.answers.tolerance import EXACTLY, load_number
from quizgen.formula.arithmetic import ZERO, NoValue
from quizgen.formula.parser import parse_stored
from quizgen.formula.printing import to_text
from quizgen.formula.spelling import bare
from quizgen.formula.tree import Formula
from quizgen.formula.typed import Refusal, peel, tidy, unwrap

_RELATION = re.compile(r"(<=|>=|!=|<|>|=)")

_NAMING = re.compile(r"(?<![\w\\])(?P<name>[^\W\d][\w{}]*+) *+=")

NO_SOLUTION: Entries = ()
"""The reading of "none"."""


class Condition(NamedTuple):
    left: Formula
    relation: str
    right: Formula
    feedback: str
    """What a student is told when it fails."""

    def to_dict(self) -> dict[str, str]:
        formula = f"{to_text(self.left)} {self.relation} {to_text(self.right)}"
        return {"formula": formula, "feedback": self.feedback}

    @classmethod
    def load(cls, data: Mapping[str, str], entries: tuple[str, ...]) -> Self:
        pieces = _RELATION.split(data["formula"])
        if len(pieces) != 3:
            raise ValueError(f"{data['formula']!r} must have one of {' '.join(_SATISFIED_BY)}")
        left, right = (parse_stored(side, entries) for side in pieces[::2])
        return cls(left, pieces[1], right, data["feedback"])


@dataclass(frozen=True, kw_only=True, eq=False)
class ConditionsKey(ArrayKey):
    """`value` is one right answer. The tolerance loosens `=`, and no other relation."""

    kind = "conditions"
    entries: tuple[str, ...]
    conditions: tuple[Condition, ...]
    or_none: bool = False
    """Whether the student may answer that there is no solution."""

    def read(self, text: str) -> Entries:
        if self.or_none and means_nothing(unwrap(text).content):
            return NO_SOLUTION
        return super().read(text)

    def trees(self, text: str) -> list[Formula]:
        """The entries may also be given by name, in any order: `b = 7, a = 2`."""
        typed = tidy(text)
        names = list(_NAMING.finditer(*typed))
        spelt = [bare(name["name"]) for name in names]
        if len(names) < 2 or names[0].start() > typed.start:
            return super().trees(text)
        if sorted(spelt) != sorted(map(bare, self.entries)):
            raise Refusal(f"Give each of {', '.join(self.entries)} once.")
        ends = [*(name.start() for name in names[1:]), typed.end]
        values = {
            name: peel(typed.within(found.end(), end), may_be_labelled=False)
            for name, found, end in zip(spelt, names, ends, strict=True)
        }
        return [self.number_tree(values[bare(entry)]) for entry in self.entries]

    def latex(self, text: str) -> str:
        return super().latex(text) if self.read(text) else r"\text{none}"

    def write(self, reading: Entries) -> str:
        if not reading:
            return "none"
        # Unrounded, since rounding might break a condition.
        return str(self.dump(reading)).replace("'", "")

    def dump(self, reading: Entries) -> Any:
        return super().dump(reading) if reading else None

    def score(self, reading: Entries) -> float:
        return float(self._failure(reading) is None)

    def might_pass(self, wrong: Entries) -> bool:
        return self._failure(wrong) is None

    def guesses(self) -> dict[str, Entries]:
        return {"0": (ZERO,) * len(self.entries)}

    def advice(self, reading: Entries) -> str:
        return self._failure(reading) or ""

    def _failure(self, reading: Entries) -> str | None:
        if not reading:
            return "There is a solution. Keep looking." if self.value else None
        values = dict(zip(self.entries, reading, strict=True))
        for left, relation, right, feedback in self.conditions:
            try:
                a, b = left.evaluate(values), right.evaluate(values)
            except NoValue:
                return feedback
            equal = (self.tolerance if relation == "=" else EXACTLY).accepts(a, b)
            if ("=" if equal else "<" if a < b else ">") not in _SATISFIED_BY[relation]:
                return feedback
        return None

    def instructions(self) -> str:
        order = f" ({', '.join(self.entries)})" if len(self.shape) == 1 else ""
        none = ", or “none” if there are none" * self.or_none
        near = f" Equalities are marked {self.tolerance.words()}." * any(self.tolerance)
        asked = f"{self.shape_words()}{order}{none}"
        return f"{asked}. Any that work are right.{near}{self.restrictions()}"

    def form(self) -> dict[str, Any]:
        return super().form() | {"entries": list(self.entries), "or_none": self.or_none}

    def settings(self) -> dict[str, Any]:
        return super().settings() | {
            "entries": nested(self.entries, self.shape),
            "conditions": [condition.to_dict() for condition in self.conditions],
            "or_none": self.or_none or None,
        }

    @classmethod
    def load(cls, data: Mapping[str, Any]) -> Self:
        entries, shape = flattened(data["entries"])
        example = () if data["value"] is None else flattened(data["value"])[0]
        return cls(
            value=tuple(map(load_number, example)),
            shape=shape,
            entries=tuple(entries),
            conditions=tuple(Condition.load(each, tuple(entries)) for each in data["conditions"]),
            or_none=bool(data.get("or_none")),
            **cls.load_settings(data),
        )

    def __post_init__(self) -> None:
        if not self.conditions:
            raise ValueError("a construction needs at least one condition")
        if len(self.value) != len(self.entries) and (self.value or not self.or_none):
            raise ValueError("the example must have one number for each entry")
        if failure := self._failure(self.value):
            raise ValueError(f"the example fails its own condition: {failure}")


_SATISFIED_BY = {"=": "=", "!=": "<>", "<": "<", "<=": "<=", ">": ">", ">=": ">="}
