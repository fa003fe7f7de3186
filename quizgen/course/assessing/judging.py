"""Grading a variant that is on a paper, under its assessment's standing corrections.

A correction has a `kind`, a `template` and a `part`, which is empty to void a whole question.
A `tolerance` adds `abs` and `rel`. An `accept` adds `percent`, and one of `mistake`, `option` and
`answer`; with `parameters`, it holds only for variants that have those. A `compensate` adds the
`percent` of a question's lost marks that is given back.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from quizgen.answers.numeric import NumericKey
from quizgen.answers.selection import SetKey
from quizgen.answers.tolerance import Tolerance
from quizgen.errors import Unreadable
from quizgen.formula.typed import Refusal
from quizgen.grading import PartResult, Result, grade
from quizgen.store.assessments import Assessment
from quizgen.store.questions import Question
from quizgen.variant import Part, Variant

Correction = Mapping[str, Any]

_VOID = "This was withdrawn, so everyone has full marks for it."


def corrected(assessment: Assessment, variant: Variant) -> Variant:
    """The variant as it is now marked, for showing: a widened tolerance is in its key."""
    if not _standing(assessment, variant, "tolerance"):
        return variant
    return replace(variant, parts=tuple(_widened(assessment, variant, p) for p in variant.parts))


def judge(assessment: Assessment, variant: Variant, answers: Mapping[str, str]) -> Result:
    """As `grade`, under the assessment's corrections."""
    if not assessment.corrections:
        return grade(variant, answers)
    variant = corrected(assessment, variant)
    parts = dict(grade(variant, answers).parts)
    # Both sums run in one order, so that full marks are exactly 1.
    earned = available = 0.0
    for part in variant.parts:
        result = parts[part.name]
        if _standing(assessment, variant, "void", part.name):
            result = PartResult("correct", 1.0, _VOID, result.mistake)
        elif result.status != "blank":
            accepted = _standing(assessment, variant, "accept", part.name)
            for correction in accepted:
                likeness = _likeness(correction, accepted, part, answers[part.name])
                result = _accepting(likeness * (correction["percent"] / 100), result)
        parts[part.name] = result
        earned += part.weight * result.score
        available += part.weight
    score = earned / available
    for correction in _standing(assessment, variant, "compensate"):
        score += (1 - score) * correction["percent"] / 100
    return Result(score, parts)


def answered(
    assessment: Assessment, question: Question, variant: Variant, answers: Mapping[str, str]
) -> Question:
    """The question with these answers and what they earn. Unreadable ones earn nothing."""
    try:
        result = judge(assessment, variant, answers)
        parts = dict(result.parts)
    except Unreadable as unreadable:
        errors = unreadable.errors
        result = judge(assessment, variant, {n: t for n, t in answers.items() if n not in errors})
        parts = dict(result.parts)
        for name, error in errors.items():
            if not _standing(assessment, variant, "void", name):
                parts[name] = PartResult("unreadable", 0.0, error)
    return question._replace(
        answers=answers,
        verdicts={name: part._asdict() for name, part in parts.items()},
        score=result.score,
        points=result.score * assessment.slots[question.number - 1].points,
    )


def widest(one: Tolerance, other: Tolerance) -> Tolerance:
    """It accepts whatever either does."""
    return Tolerance(max(one.abs, other.abs), max(one.rel, other.rel))


def _standing(
    assessment: Assessment, variant: Variant, kind: str, part: str | None = None
) -> list[Correction]:
    return [
        each
        for each in assessment.corrections
        if (each["template"], each["kind"]) == (variant.template, kind)
        and (part is None or each["part"] in ("", part))
        and each.get("parameters", variant.parameters) == variant.parameters
    ]


def _widened(assessment: Assessment, variant: Variant, part: Part) -> Part:
    key = part.key
    for correction in _standing(assessment, variant, "tolerance", part.name):
        if isinstance(key, NumericKey):
            key = replace(key, tolerance=widest(key.tolerance, Tolerance.load(correction)))
    return replace(part, key=key)


def _accepting(score: float, result: PartResult) -> PartResult:
    if score <= result.score:
        return result
    if score == 1:
        return PartResult("correct", score, "This answer is now accepted too.", result.mistake)
    feedback = f"{result.feedback} It now earns {round(100 * score)}% of the marks for this part."
    return PartResult("partial", score, feedback, result.mistake)


def _likeness(correction: Correction, every: list[Correction], part: Part, typed: str) -> float:
    """From 0 to 1: how far this is the answer that is accepted."""
    key, reading = part.key, part.key.read(typed)
    if "option" in correction:
        if not (isinstance(key, SetKey) and correction["option"] in key.labels):
            return 0.0
        # Options are forgiven together, since a wrong key often has two of them swapped.
        either = {each.get("option") for each in every if each["percent"] >= correction["percent"]}
        return max(key.credit(reading - either | v & either, v) for v in (key.value, *key.also))
    named = (each.answer for each in part.mistakes if each.name == correction.get("mistake"))
    accepted = correction.get("answer") or next(named, None)
    try:
        return float(accepted is not None and key.credit(reading, key.read(accepted)) == 1)
    except Refusal:  # it names an option that this variant does not offer
        return 0.0
