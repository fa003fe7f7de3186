"""Watching an assessment's students, and making exceptions for one of them."""

from typing import Any

from flask_smorest import Blueprint

from quizgen.course import times
from quizgen.course.access import Right, require
from quizgen.course.assessing import allowing, watching
from quizgen.course.errors import Closed
from quizgen.course.people import naming
from quizgen.store.assessments import Assessment

from . import assessments, sittings
from .assessments import INSTRUCTORS, NOT_FOUND
from .operation import Call, Reply, operation
from .paging import paged
from .schemas import assessments as schemas
from .schemas.requests import LearnerRequest

blueprint = Blueprint(
    "attendees", __name__, description="Who is sitting an assessment, and exceptions for them"
)

_SEALED = "The student may have seen this exam's results, so they need a fresh paper."


@operation(
    blueprint,
    "GET /assessments/<assessment_id>/students",
    {200: ("A page.", schemas.AttendeePage), **NOT_FOUND},
    query=schemas.AttendeeQuery,
)
def list_attendees(call: Call, assessment_id: str) -> Reply:
    """See who has started, saved and finished

    Those on the roster, and any other who has started or has an allowance.
    """
    database, assessment = call.site.database, assessments.find(call, assessment_id)
    wanted = call.arguments.get("status")
    # Two students can have one label, so a position also has the learner's id.
    seats = {
        f"{seat.person.label}\0{seat.person.id}": seat
        for seat in watching.seats(database, call.caller, assessment)
        if wanted in (None, seat.status)
    }

    def fetch(after: str, limit: int) -> list[dict[str, Any]]:
        positions = sorted(each for each in seats if each > after)[:limit]
        rows = watching.rows(database, call.caller, assessment, [seats[p] for p in positions])
        return [{"at": at, "row": row} for at, row in zip(positions, rows, strict=True)]

    status, page = paged(call, fetch, start="", ordered_by="at")
    return status, {**page, "items": [_shown(assessment, each["row"]) for each in page["items"]]}


@operation(
    blueprint,
    "PUT /assessments/<assessment_id>/allowances/<path:learner>",
    {
        200: ("The student, as they now stand.", schemas.Attendee),
        **INSTRUCTORS,
        **NOT_FOUND,
        409: _SEALED,
        422: "A time is skipped, repeated or out of order.",
    },
    body=schemas.AllowanceRequest,
)
def allow(call: Call, assessment_id: str, learner: str) -> Reply:
    """Give one student an extension, a make-up or an excusal

    It replaces their allowance, so `{}` takes it away. A sitting under way follows at once.
    """
    database, assessment = call.site.database, assessments.find(call, assessment_id)
    LearnerRequest().load({"learner": learner})
    with database.transaction():
        learner_id = naming.named(database, call.caller.course_id, learner)
        allowing.allow(database, call.caller, assessment, learner_id, **call.arguments)
    seat = watching.seat(database, call.caller, assessment, learner_id)
    return 200, _shown(assessment, *watching.rows(database, call.caller, assessment, [seat]))


@operation(
    blueprint,
    "POST /sittings/<sitting_id>/reopen",
    {
        200: sittings.ONE,
        **INSTRUCTORS,
        **sittings.NOT_FOUND,
        409: f"Its time has run out, or it was set aside. Or: {_SEALED}",
    },
)
def reopen_sitting(call: Call, sitting_id: str) -> Reply:
    """Undo Finish

    The student goes on for the time that they have left.
    """
    sat = sittings.find(call, sitting_id)
    require(call.caller, Right.ASSIST)
    if sat.set_aside_at:
        raise Closed("This sitting was set aside for a fresh paper.")
    assessment = assessments.find(call, sat.assessment_id)
    allowing.reopen(call.site.database, call.caller, assessment, sat.learner_id)
    return 200, sittings.shown(call, sittings.find(call, sitting_id))


@operation(
    blueprint,
    "POST /sittings/<sitting_id>/set-aside",
    {200: sittings.ONE, **INSTRUCTORS, **sittings.NOT_FOUND},
)
def set_sitting_aside(call: Call, sitting_id: str) -> Reply:
    """Give the student a fresh paper

    This sitting is kept and counts for nothing, and their next start draws another. If their window
    has closed, give them an allowance too.
    """
    sat = sittings.find(call, sitting_id)
    assessment = assessments.find(call, sat.assessment_id)
    allowing.fresh_paper(call.site.database, call.caller, assessment, sat.learner_id, sat.id)
    return 200, sittings.shown(call, sittings.find(call, sitting_id))


def _shown(assessment: Assessment, row: watching.Row) -> dict[str, Any]:
    sat = row.sitting
    shown = {
        "learner": row.person.label,
        "name": row.person.name,
        "status": row.status,
        "sitting": sat and sat.id,
        "started_at": sat and sat.started_at,
        "saved_at": sat and sat.saved_at,
        "finished_at": sat and sat.finished_at,
        **row.progress._asdict(),
        "points": row.points,
    }
    if row.terms is None:
        return shown
    opens_at, closes_at, extra_minutes, is_excused = row.terms.allowance
    return {
        **shown,
        "deadline": sat and sat.deadline,
        "extra_percent": row.terms.extra_percent,
        "allowance": {
            "opens": opens_at and times.to_local(opens_at, assessment.timezone),
            "closes": closes_at and times.to_local(closes_at, assessment.timezone),
            "extra_minutes": extra_minutes,
            "excused": is_excused,
        },
    }
