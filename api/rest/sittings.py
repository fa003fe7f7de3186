"""One student's sitting of homework or an exam."""

from itertools import groupby
from typing import Any

from flask import request
from flask_smorest import Blueprint

from quizgen.course.assessing import homework, sitting, watching
from quizgen.store import announcements, assessments, questions, variants
from quizgen.store.assessments import Assessment
from quizgen.store.questions import Question
from quizgen.store.sittings import Sitting

from . import present
from .assessments import find as find_assessment
from .operation import Call, Reply, operation
from .refusals import NO_ASSESSMENT, NO_SITTING, PAUSED
from .schemas import sittings as schemas
from .schemas.variants import Variant

blueprint = Blueprint("sittings", __name__)

ONE = ("The sitting.", schemas.Sitting)

_NOT_ON_IT = {404: "This course has no such sitting, or the variant is not on it."}


@operation(
    blueprint,
    "POST /assessments/<assessment_id>/sittings",
    {
        201: ONE,
        200: ("The student had started already; this is that sitting.", schemas.Sitting),
        403: "The room code is missing or wrong.",
        **NO_ASSESSMENT,
        409: "It is outside the student's window, or they are excused or have left the course.",
    },
    body=schemas.StartRequest,
)
def start_sitting(call: Call, assessment_id: str) -> Reply:
    """Start a sitting

    The deadline is the earlier of the start plus the time limit, and the close; extra time extends
    both. Fetch each question with `GET /variants/{variant_id}`. Answer homework with
    `POST /variants/{variant_id}/submissions`, and an exam by saving.
    """
    assessment, asked = find_assessment(call, assessment_id), call.arguments
    learner, room_code = asked["learner"], asked.get("room_code") or ""
    sat, is_new = sitting.start_named(
        call.site, call.caller, assessment, learner, room_code, "Idempotency-Key" in request.headers
    )
    return 201 if is_new else 200, shown(call, sat, learner)


@operation(blueprint, "GET /sittings/<sitting_id>", {200: ONE, **NO_SITTING})
def get_sitting(call: Call, sitting_id: str) -> Reply:
    """Describe a sitting

    It holds nothing of an exam's verdicts, so it is safe to pass to the student. Ask again now and
    then, for announcements and a moved deadline.
    """
    return 200, shown(call, find(call, sitting_id))


@operation(
    blueprint,
    "PUT /sittings/<sitting_id>/answers/<variant_id>",
    {
        200: ("What is now stored.", schemas.SavedAnswers),
        **_NOT_ON_IT,
        409: "The sitting is over, or it is homework.",
        422: f"An answer names no part, or has over {sitting.MAX_SAVED_LENGTH:,} characters.",
    },
    body=schemas.SaveRequest,
)
def save_answers(call: Call, sitting_id: str, variant_id: str) -> Reply:
    """Save an exam's answers

    They are merged by part, even if unreadable, and no verdict is given. Empty text clears a part.
    """
    sat, asked = find(call, sitting_id), call.arguments
    is_saved, revision, answers, errors = sitting.save(
        call.site.database, sat, variant_id, asked["answers"], asked.get("revision")
    )
    return 200, {"saved": is_saved, "errors": errors, "revision": revision, "answers": answers}


@operation(blueprint, "POST /sittings/<sitting_id>/finish", {200: ONE, **NO_SITTING})
def finish_sitting(call: Call, sitting_id: str) -> Reply:
    """Finish a sitting

    It takes no body, and may be repeated. What was saved counts even if this is never called.
    """
    return 200, shown(call, sitting.finish(call.site.database, find(call, sitting_id)))


@operation(
    blueprint,
    "POST /sittings/<sitting_id>/variants/<variant_id>/fresh",
    {
        200: ("The student's view of the variant that replaces it.", Variant),
        **_NOT_ON_IT,
        409: f"None is left, the homework has closed, or it is an exam. Or: {PAUSED[409]}",
    },
)
def draw_fresh_variant(call: Call, sitting_id: str, variant_id: str) -> Reply:
    """Draw a fresh variant of homework

    The same question with new numbers and new attempts; the best counts. Asking twice for the same
    variant's replacement draws only one.
    """
    sat = find(call, sitting_id)
    fresh = homework.fresh_variant(call.site, sat, variant_id)
    issued = variants.get(call.site.database, sat.course_id, fresh.variant_id)
    return 200, present.variant(call.site, issued)


def find(call: Call, sitting_id: str) -> Sitting:
    return sitting.find(call.site.database, call.caller, sitting_id)


def shown(call: Call, sat: Sitting, learner: str | None = None) -> dict[str, Any]:
    database = call.site.database
    assessment, now = assessments.get(database, sat.assessment_id), database.timestamp()
    by_number = groupby(questions.of_sitting(database, sat.id), lambda each: each.number)
    told = announcements.oldest_first(database, assessment.id)
    return {
        "id": sat.id,
        "assessment": assessment.id,
        "kind": assessment.kind,
        "learner": learner or present.learner(call.site, sat),
        "status": "set-aside" if sat.set_aside_at else watching.sitting_status(sat, now),
        "now": now,
        "started_at": sat.started_at,
        "due_at": sat.due_at,
        "deadline": sat.deadline,
        "finished_at": sat.finished_at,
        "variants": [_entry(assessment, [*draws]) for _, draws in by_number],
        "announcements": [*map(present.announcement, told)],
    }


def _entry(assessment: Assessment, draws: list[Question]) -> dict[str, Any]:
    latest = draws[-1]
    slot = assessment.slots[latest.number - 1]
    entry = {
        "id": latest.variant_id,
        "number": latest.number,
        "points": slot.points,
        "extra_credit": slot.is_extra,
    }
    if assessment.is_exam:
        _, revision, answers, errors = sitting.saved(latest)
        return {**entry, "answers": answers, "revision": revision, "errors": errors}
    return {**entry, "draw": latest.draw, "earned": round(questions.counted(draws), 6)}
