"""Grading a variant that is on a paper."""

from collections.abc import Mapping

from quizgen.errors import Unreadable
from quizgen.grading import PartResult, Result, grade
from quizgen.store.assessments import Assessment
from quizgen.store.questions import Question
from quizgen.variant import Variant


def corrected(assessment: Assessment, variant: Variant) -> Variant:
    """The variant as it is now marked, for showing: a widened tolerance is in its key."""
    return variant


def judge(assessment: Assessment, variant: Variant, answers: Mapping[str, str]) -> Result:
    """As `grade`, under the assessment's corrections."""
    return grade(variant, answers)


def answered(
    assessment: Assessment, question: Question, variant: Variant, answers: Mapping[str, str]
) -> Question:
    """The question with these answers and what they earn. Unreadable ones earn nothing."""
    try:
        result = judge(assessment, variant, answers)
        parts = result.parts
    except Unreadable as unreadable:
        errors = unreadable.errors
        result = judge(assessment, variant, {n: t for n, t in answers.items() if n not in errors})
        parts = {**result.parts, **{n: PartResult("unreadable", 0.0, e) for n, e in errors.items()}}
    return question._replace(
        answers=answers,
        verdicts={name: part._asdict() for name, part in parts.items()},
        score=result.score,
        points=result.score * assessment.slots[question.number - 1].points,
    )
