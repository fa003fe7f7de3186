"""Setting homework and exams, and releasing their results."""

from functools import partial
from typing import Any

from flask_smorest import Blueprint

from quizgen.course.assessing import announcing, describing, setting
from quizgen.course.errors import Closed
from quizgen.store import announcements, assessments
from quizgen.store.assessments import Assessment

from . import paging, present
from .operation import Call, Reply, operation
from .refusals import INSTRUCTORS, NO_ASSESSMENT
from .schemas import assessments as schemas
from .schemas.common import PageQuery

blueprint = Blueprint("assessments", __name__)


_ONE = ("The assessment.", schemas.Assessment)
_UNSOUND = {422: "A time is skipped, repeated or out of order, or a setting is out of range."}


@operation(
    blueprint,
    "POST /assessments",
    {201: _ONE, **INSTRUCTORS, 404: "There is no such bank.", **_UNSOUND},
    body=schemas.AssessmentRequest,
)
def set_assessment(call: Call) -> Reply:
    """Set homework or an exam

    Show the instructor the reply's `warnings`.
    """
    return 201, _shown(call, setting.create(call.site, call.caller, call.arguments))


@operation(
    blueprint, "GET /assessments", {200: ("A page.", schemas.AssessmentPage)}, query=PageQuery
)
def list_assessments(call: Call) -> Reply:
    """List the assessments"""
    every = assessments.of_course(call.site.database, call.caller.course_id)
    return paging.page(call, every, lambda a: f"{a.created_at} {a.id}", partial(_shown, call))


@operation(blueprint, "GET /assessments/<assessment_id>", {200: _ONE, **NO_ASSESSMENT})
def get_assessment(call: Call, assessment_id: str) -> Reply:
    """Describe an assessment"""
    return 200, _shown(call, find(call, assessment_id))


@operation(
    blueprint,
    "PATCH /assessments/<assessment_id>",
    {
        200: _ONE,
        **INSTRUCTORS,
        404: "This course has no such assessment, or no such bank.",
        409: "A student has started, so its kind and its questions cannot change. "
        "Or: It takes time from students who are working, and `shorten` is not true.",
        **_UNSOUND,
    },
    body=schemas.AssessmentChange,
)
def change_assessment(call: Call, assessment_id: str) -> Reply:
    """Change an assessment

    Send only what changes. Sittings under way follow at once. Naming `bank` takes a new copy of
    it. A new `timezone` keeps the local times.
    """
    old, shorten = find(call, assessment_id), call.arguments.pop("shorten", False)
    try:
        new = setting.change(call.site, call.caller, old, call.arguments, shorten)
    except setting.WouldShorten as error:
        advice = 'If you mean to, send it again with "shorten": true.'
        raise Closed(f"{error} {advice}", error.code) from error
    return 200, _shown(call, new)


@operation(
    blueprint,
    "DELETE /assessments/<assessment_id>",
    {
        200: ("The assessment, as it was.", schemas.Assessment),
        **INSTRUCTORS,
        **NO_ASSESSMENT,
        409: "A student has started it.",
    },
)
def delete_assessment(call: Call, assessment_id: str) -> Reply:
    """Delete an assessment"""
    assessment = find(call, assessment_id)
    shown = _shown(call, assessment)
    setting.delete(call.site.database, call.caller, assessment)
    return 200, shown


@operation(
    blueprint,
    "POST /assessments/<assessment_id>/release",
    {200: _ONE, **INSTRUCTORS, **NO_ASSESSMENT},
)
def release_results(call: Call, assessment_id: str) -> Reply:
    """Release the results now

    Each student gets theirs once their own sitting is over, even if others have yet to sit.
    """
    old = find(call, assessment_id)
    return 200, _shown(call, setting.release(call.site.database, call.caller, old, is_out=True))


@operation(
    blueprint,
    "POST /assessments/<assessment_id>/withhold",
    {200: _ONE, **INSTRUCTORS, **NO_ASSESSMENT},
)
def withhold_results(call: Call, assessment_id: str) -> Reply:
    """Withhold the results

    Until they are released by hand. Marks that have reached an LMS stay there.
    """
    old = find(call, assessment_id)
    return 200, _shown(call, setting.release(call.site.database, call.caller, old, is_out=False))


@operation(
    blueprint,
    "POST /assessments/<assessment_id>/announcements",
    {
        201: ("The announcement.", schemas.Announcement),
        **INSTRUCTORS,
        **NO_ASSESSMENT,
        409: f"It has {announcing.MOST} already.",
    },
    body=schemas.AnnouncementRequest,
)
def make_announcement(call: Call, assessment_id: str) -> Reply:
    """Make an announcement

    Every sitting then lists it.
    """
    assessment, text = find(call, assessment_id), call.arguments["text"]
    told = announcing.announce(call.site.database, call.caller, assessment, text)
    return 201, present.announcement(told)


@operation(
    blueprint,
    "GET /assessments/<assessment_id>/announcements",
    {200: ("All of them.", schemas.AnnouncementPage), **NO_ASSESSMENT},
)
def list_announcements(call: Call, assessment_id: str) -> Reply:
    """List the announcements"""
    told = announcements.oldest_first(call.site.database, find(call, assessment_id).id)
    return 200, {"items": [*map(present.announcement, told)], "next": None}


@operation(
    blueprint,
    "DELETE /assessments/<assessment_id>/announcements/<announcement_id>",
    {
        200: ("The announcement, as it was.", schemas.Announcement),
        **INSTRUCTORS,
        404: "This course has no such assessment or announcement.",
    },
)
def withdraw_announcement(call: Call, assessment_id: str, announcement_id: str) -> Reply:
    """Withdraw an announcement"""
    assessment = find(call, assessment_id)
    told = announcing.withdraw(call.site.database, call.caller, assessment, announcement_id)
    return 200, present.announcement(told)


def find(call: Call, assessment_id: str) -> Assessment:
    return setting.find(call.site.database, call.caller, assessment_id)


def _shown(call: Call, assessment: Assessment) -> dict[str, Any]:
    return describing.describe(call.site, call.caller, assessment)
