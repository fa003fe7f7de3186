"""A variant and typed answers give a result."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from quizgen.errors import Unreadable
from quizgen.follow_through import followed_answers
from quizgen.formula.typed import Refusal
from quizgen.variant import Part, Variant

_FOLLOWS = "This follows correctly from your earlier answer, so it earns full marks."
_PARTLY_FOLLOWS = "Part of this follows correctly from your earlier answer, and earns its share."


class PartResult(NamedTuple):
    status: str
    """`correct`, `follow-through`, `partial`, `incorrect` or `blank`."""
    score: float
    feedback: str = ""
    """Markdown."""
    mistake: str | None = None


@dataclass(frozen=True, slots=True)
class Result:
    score: float
    """From 0 to 1: the weighted mean of the parts."""
    parts: Mapping[str, PartResult]

    def to_dict(self) -> dict[str, Any]:
        parts = {name: part._asdict() for name, part in self.parts.items()}
        return {"score": self.score, "parts": parts}


def grade(variant: Variant, answers: Mapping[str, str | None]) -> Result:
    """Grade all the answers or, by raising `Unreadable` or `UnknownPart`, none of them."""
    readings = _read(variant, answers)
    parts: dict[str, PartResult] = {}
    # Both sums run in one order, so that full marks are exactly 1.
    earned = available = 0.0
    for part in variant.parts:
        if part.name in readings:
            result = _grade_part(variant, part, readings)
        else:
            result = PartResult("blank", 0.0)
        parts[part.name] = result
        earned += part.weight * result.score
        available += part.weight
    return Result(earned / available, parts)


def _read(variant: Variant, answers: Mapping[str, str | None]) -> dict[str, Any]:
    readings, errors = {}, {}
    for name, answer in answers.items():
        key = variant.part(name).key
        text = "" if answer is None else str(answer)
        if text and not text.isspace():
            try:
                readings[name] = key.read(text)
            except Refusal as refusal:
                errors[name] = str(refusal)
    if errors:
        raise Unreadable(errors)
    return readings


def _grade_part(variant: Variant, part: Part, readings: Mapping[str, Any]) -> PartResult:
    key, reading = part.key, readings[part.name]
    status, score, feedback = key.mark(reading)
    if score == 1:
        return PartResult(status, score)
    for followed in followed_answers(variant, part, readings):
        credit = key.credit(reading, followed)
        if credit == 1:
            return PartResult("follow-through", credit, _FOLLOWS)
        if credit > score:
            status, score, feedback = "partial", credit, _PARTLY_FOLLOWS
    for mistake in part.mistakes:
        if key.credit(reading, key.read(mistake.answer)) == 1:
            return PartResult(status, score, mistake.feedback, mistake.name)
    return PartResult(status, score, feedback)
