"""A student's progress, and the way into review."""

from collections.abc import Collection
from datetime import timedelta
from functools import lru_cache

from flask import Blueprint, Response, get_template_attribute, url_for
from markupsafe import Markup

from quizgen.course.practising import progress
from quizgen.course.practising.mastery import Mastery
from quizgen.course.practising.syllabus import Exercise, Templates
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


@blueprint.app_template_filter()
def next_to_master(templates: Templates, mastery: Mastery) -> str:
    return next((each for each in templates if each.id not in mastery.mastered), templates[0]).id


@blueprint.app_template_filter()
def tally(templates: Collection[Exercise], mastery: Mastery) -> Markup:
    return _tally(sum(each.id in mastery.mastered for each in templates), len(templates))


@lru_cache(maxsize=1024)
def _tally(done: int, total: int) -> Markup:
    """A page has a hundred, and few of them differ."""
    return Markup(get_template_attribute("marks.html", "tally")(done, total))


@blueprint.app_template_filter()
def in_words(wait: timedelta) -> str:
    """How long, and not when, so that no time zone is needed."""
    if wait <= timedelta():
        return "now"
    hours = max(1, round(wait / timedelta(hours=1)))
    count, unit = (hours, "hour") if hours < 24 else (round(hours / 24), "day")
    return f"in {counted(count, unit)}"
