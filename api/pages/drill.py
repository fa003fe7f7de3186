"""A drill's page. It is given only what the student may see by now."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from flask import Response, request, url_for

from quizgen.course import hints, practice
from quizgen.course.practice import Drill
from quizgen.course.students import Student
from quizgen.previews import preview
from quizgen.store.submissions import Submission
from quizgen.variant import Part

from ..context import current_site
from .inputs import Input
from .visitor import student_page


class RightAnswer(NamedTuple):
    options: list[str]
    """Markdown, for a part that is chosen from a menu."""
    mathml: str | None


class Row(NamedTuple):
    input: Input
    verdict: Mapping[str, Any] | None
    right_answer: RightAnswer | None


def address(drill: Drill, endpoint: str = "practice.ask", **values: Any) -> str:
    """Of this question, by way of the bank or review that led to it."""
    return url_for(
        endpoint,
        template_id=drill.series.template,
        question=drill.issued.id,
        bank=drill.series.bank or None,
        review=1 if "review" in request.args else None,
        **values,
    )


def drill_page(
    student: Student,
    drill: Drill,
    status: int = 200,
    *,
    inputs: Sequence[Input] | None = None,
    submission: Submission | None = None,
    notice: str = "",
    just_shown: int | None = None,
) -> Response:
    """By default, with the latest submission and its answers."""
    site, variant = current_site(), drill.issued.variant
    submission = submission or practice.last_submission(site, drill)
    rungs = hints.rungs(site.database, drill.issued)
    is_over = rungs[-1].state == "shown"
    answers = submission.answers if submission else {}
    is_retyped = inputs is not None and not is_over
    if inputs is None or is_over:
        inputs = [Input.from_answer(part, answers.get(part.name, "")) for part in variant.parts]

    def row(each: Input) -> Row:
        name = each.part.name
        # A verdict stands only beside the answer that earned it.
        is_edited = is_retyped and (each.reading.error or each.reading.answer != answers.get(name))
        verdict = submission.parts[name] if submission and not is_edited else None
        needs_answer = is_over and not (verdict and verdict["status"] == "correct")
        return Row(each, verdict, _right_answer(each.part) if needs_answer else None)

    return student_page(
        "drill.html",
        student,
        status,
        question_id=drill.issued.id,
        view=variant.student_view(),
        address=partial(address, drill),
        bank_id=drill.series.bank,
        is_review="review" in request.args,
        outcome=drill.outcome,
        rows=[row(each) for each in inputs],
        rungs=rungs,
        submission=submission,
        is_over=is_over,
        is_refused=status == 422,
        notice=notice,
        just_shown=just_shown,
    )


def _right_answer(part: Part) -> RightAnswer:
    if part.options and Input(part).widget in ("radios", "ticks"):
        labels = Input.from_answer(part, part.answer).values
        texts = [option.text for option in part.options if option.label in labels]
        return RightAnswer(texts or ["None of these"], None)
    return RightAnswer([], preview(part.key, part.answer).mathml)
