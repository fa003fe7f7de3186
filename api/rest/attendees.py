"""Watching an assessment's students, and making exceptions for one of them."""

from typing import Any

from flask_smorest import Blueprint

from quizgen.course import times
from quizgen.course.access import Right, require
from quizgen.course.assessing import allowing, watching
from quizgen.store.assessments import Assessment

from . import assessments, learners, paging, sittings
from .operation import Call, Reply, operation
from .refusals import INSTRUCTORS, NO_ASSESSMENT, NO_LEARNER, NO_SITTING
from .schemas import assessments as schemas

blueprint = Blueprint("attendees", __name__)

_ONE = ("The student, as they now stand.", schemas.Attendee)
_NEITHER = {404: "This course has no such assessment, or no such learner."}
_SEALED = "The student may have seen this exam's results, so they need a fresh paper."


@operation(
    blueprint,
    "GET /assessments/<assessment_id>/students",
    {200: ("A page.", schemas.AttendeePage), **NO_ASSESSMENT},
    query=schemas.AttendeeQuery,
)
def list_attendees(call: Call, assessment_id: str) -> Reply:
    """See who has started, saved and finished

    Those on the roster, and any other who has started or has an allowance.
    """
    database, assessment = call.site.database, assessments.find(call, assessment_id)
    wanted = call.arguments.get("status")
    seats = [
        s for s in watching.seats(database, call.caller, assessment) if wanted in (None, s.status)
    ]
    chosen, following = paging.choose(call, seats, lambda seat: paging.by_learner(seat.person))
    rows = watching.rows(database, call.caller, assessment, chosen)
    return 200, {"items": [_shown(assessment, row) for row in rows], "next": following}


@operation(
    blueprint,
    "GET /assessments/<assessment_id>/students/<path:learner>",
    {200: _ONE, **NO_LEARNER, **_NEITHER},
)
def get_attendee(call: Call, assessment_id: str, learner: str) -> Reply:
    """See where one student stands

    It gives their `sitting`, if they have one, and starts none.
    """
    assessment = assessments.find(call, assessment_id)
    return 200, _one(call, assessment, learners.find(call, learner).id)


@operation(
    blueprint,
    "PUT /assessments/<assessment_id>/allowances/<path:learner>",
    {
        200: _ONE,
        **INSTRUCTORS,
        **_NEITHER,
        409: _SEALED,
        422: "A time is skipped, repeated or out of order.",
    },
    body=schemas.AllowanceRequest,
)
def set_allowance(call: Call, assessment_id: str, learner: str) -> Reply:
    """Give one student an extension, a make-up or an excusal

    It replaces their allowance, so `{}` takes it away. A sitting under way follows at once.
    The course must know the learner already, so that a slip in their id is not a silent one.
    """
    database, assessment = call.site.database, assessments.find(call, assessment_id)
    require(call.caller, Right.ASSIST)
    learner_id = learners.find(call, learner).id
    allowing.allow(database, call.caller, assessment, learner_id, **call.arguments)
    return 200, _one(call, assessment, learner_id)


@operation(
    blueprint,
    "POST /sittings/<sitting_id>/reopen",
    {
        200: sittings.ONE,
        **INSTRUCTORS,
        **NO_SITTING,
        409: f"Its time has run out, or it was set aside. Or: {_SEALED}",
    },
)
def reopen_sitting(call: Call, sitting_id: str) -> Reply:
    """Undo Finish

    The student goes on for the time that they have left.
    """
    sat = sittings.find(call, sitting_id)
    assessment = assessments.find(call, sat.assessment_id)
    allowing.reopen(call.site.database, call.caller, assessment, sat.learner_id, sat.id)
    return 200, sittings.shown(call, sittings.find(call, sitting_id))


@operation(
    blueprint,
    "POST /sittings/<sitting_id>/set-aside",
    {200: sittings.ONE, **INSTRUCTORS, **NO_SITTING},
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


def _one(call: Call, assessment: Assessment, learner_id: str) -> dict[str, Any]:
    seat = watching.seat(call.site.database, call.caller, assessment, learner_id)
    return _shown(assessment, *watching.rows(call.site.database, call.caller, assessment, [seat]))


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
        "out_of": assessment.out_of,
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
