"""A student's progress, and the way into review."""

from datetime import timedelta

from flask import Blueprint, Response, url_for

from quizgen.course.practising import progress
from quizgen.course.practising.mastery import Mastery
from quizgen.wording import counted

from ..context import current_site
from .catalog import sections
from .layout import go_to
from .visitor import admit, student_page

blueprint = Blueprint("progress", __name__)


@blueprint.get("/progress")
def overview() -> Response:
    student, site = admit(), current_site()
    mistakes = progress.recurring_mistakes(site, student)
    topics = sections(site.syllabi.of_student(student), "outcome")
    return student_page("progress.html", student, mistakes=mistakes, topics=topics)


@blueprint.get("/review")
def review() -> Response:
    student = admit()
    if template_id := Mastery(current_site(), student).next_review():
        return go_to(url_for("practice.ask", template_id=template_id, review=1))
    return student_page("reviewed.html", student)


def in_words(wait: timedelta) -> str:
    """How long, and not when, so that no time zone is needed."""
    if wait <= timedelta():
        return "now"
    hours = max(1, round(wait / timedelta(hours=1)))
    count, unit = (hours, "hour") if hours < 24 else (round(hours / 24), "day")
    return f"in {counted(count, unit)}"
