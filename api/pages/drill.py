"""A drill's page. It is given only what the student may see by now."""

from functools import partial
from typing import Any

from flask import Response, request, url_for

from quizgen.course import answering, hints
from quizgen.course.people.students import Student
from quizgen.course.practising.practice import Drill

from ..context import current_site
from .echo import SILENT, Echo
from .rows import judged_rows
from .visitor import student_page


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


def drill_page(student: Student, drill: Drill, echo: Echo = SILENT) -> Response:
    site, variant = current_site(), drill.issued.variant
    submission = echo.submission or answering.latest(site.database, drill.issued)
    rungs = hints.rungs(site.database, drill.issued)
    is_over = rungs[-1].state == "shown"
    return student_page(
        "drill.html",
        student,
        echo.status,
        question_id=drill.issued.id,
        view=variant.student_view(),
        address=partial(address, drill),
        bank_id=drill.series.bank,
        is_review="review" in request.args,
        outcome=drill.outcome,
        rows=judged_rows(variant, submission, () if is_over else echo.inputs, with_answers=is_over),
        rungs=rungs,
        submission=submission,
        is_over=is_over,
        echo=echo,
    )
