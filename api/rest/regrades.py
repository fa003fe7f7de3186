"""Regrades: a preview, applying it, and the log."""

from collections.abc import Iterable
from operator import itemgetter
from typing import Any

from flask_smorest import Blueprint

from quizgen.course.access import Right, require
from quizgen.course.assessing import setting
from quizgen.course.review import regrading
from quizgen.course.review.regrading import Decision
from quizgen.course.review.remedies import Remedy
from quizgen.store import people
from quizgen.store.assessments import Assessment
from quizgen.store.regrades import Moved

from . import paging
from .operation import Call, Reply, operation
from .refusals import INSTRUCTORS
from .schemas import regrades as schemas
from .schemas.common import PageQuery

blueprint = Blueprint("regrades", __name__)

_PATH = "/assessments/<assessment_id>/regrades"
_REFUSALS = {
    **INSTRUCTORS,
    404: "The course has no such assessment, or something else that is named is missing.",
}


@operation(
    blueprint,
    f"POST {_PATH}/preview",
    {200: ("Who would gain and lose.", schemas.RegradePreview), **_REFUSALS},
    body=schemas.RemedyRequest,
)
def preview_regrade(call: Call, assessment_id: str) -> Reply:
    """Preview a regrade

    It changes nothing.
    """
    assessment, remedy = _assessment(call, assessment_id), Remedy(**call.arguments)
    preview = regrading.preview(call.site, call.caller, assessment, remedy)
    return 200, {
        "summary": preview.summary,
        "fingerprint": preview.fingerprint,
        "changes": _changes(call, regrading.moves(preview, lower=False)),
        "unchanged": preview.unchanged,
        "warnings": preview.warnings,
    }


@operation(
    blueprint,
    f"POST {_PATH}",
    {
        200: ("There was nothing left to change, so nothing was logged.", schemas.RegradeOutcome),
        201: ("It was applied.", schemas.RegradeOutcome),
        **_REFUSALS,
        409: "The preview no longer holds. Preview it again.",
    },
    body=schemas.RegradeRequest,
)
def apply_regrade(call: Call, assessment_id: str) -> Reply:
    """Apply a regrade

    It applies to everyone affected or to nobody. Send the remedy as you did for its preview.
    """
    asked, assessment = dict(call.arguments), _assessment(call, assessment_id)
    decision = Decision(**{name: asked.pop(name) for name in Decision._fields})
    regrade = regrading.apply(call.site, call.caller, assessment, Remedy(**asked), decision)
    return (201, {"regrade": regrade._asdict()}) if regrade else (200, {"regrade": None})


@operation(
    blueprint,
    f"GET {_PATH}",
    {200: ("A page of the log.", schemas.RegradePage), **_REFUSALS},
    query=PageQuery,
)
def list_regrades(call: Call, assessment_id: str) -> Reply:
    """List an assessment's regrades"""
    log = regrading.log(call.site.database, call.caller, _assessment(call, assessment_id))
    return paging.page(call, log, lambda each: each.number, lambda each: each._asdict())


@operation(
    blueprint,
    f"GET {_PATH}/<regrade_id>",
    {200: ("The regrade.", schemas.RegradeEntry), **_REFUSALS},
)
def get_regrade(call: Call, assessment_id: str, regrade_id: str) -> Reply:
    """Show each student's mark before and after a regrade"""
    assessment = _assessment(call, assessment_id)
    regrade, moved = regrading.entry(call.site.database, call.caller, assessment, regrade_id)
    return 200, {**regrade._asdict(), "changes": _changes(call, moved)}


@operation(
    blueprint,
    "GET /assessments/<assessment_id>/corrections",
    {200: ("A page of corrections.", schemas.CorrectionPage), **_REFUSALS},
    query=PageQuery,
)
def list_corrections(call: Call, assessment_id: str) -> Reply:
    """List the corrections that stand

    They hold for later answers and later papers, until a regrade withdraws them.
    """
    return paging.page(call, _assessment(call, assessment_id).corrections, itemgetter("id"), dict)


def _assessment(call: Call, assessment_id: str) -> Assessment:
    assessment = setting.find(call.site.database, call.caller, assessment_id)
    require(call.caller, Right.RUN)
    return assessment


def _changes(call: Call, moved: Iterable[Moved]) -> list[dict[str, Any]]:
    known = people.of_course(call.site.database, call.caller.course_id)
    return [
        {
            "learner": known[each.learner_id].label,
            "sitting": each.sitting_id,
            "number": each.number,
            "before": each.before,
            "earned": each.earned,
            "after": each.after,
        }
        for each in moved
    ]
