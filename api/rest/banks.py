"""Banks: pools of questions with their points and marking."""

from io import BytesIO
from typing import Any

from flask import Response
from flask_smorest import Blueprint

from quizgen.course import attempts
from quizgen.course.banking import banks, publishing
from quizgen.course.practising.syllabus import outcome_title

from ..downloads import send_zip
from . import paging, present
from .operation import Call, Reply, operation
from .refusals import (
    INSTRUCTORS,
    ON_AN_EXAM,
    PAUSED,
)
from .schemas import banks as schemas
from .schemas.asking import PaperRequest
from .schemas.common import PageQuery

blueprint = Blueprint("banks", __name__)

_REFUSALS = {
    403: "The bank is the course's own and unpublished, and the key is not an instructor's.",
    404: "There is no such bank. `detail` suggests the nearest ids.",
    422: "The bank is faulty or empty. `detail` says where.",
}


@operation(blueprint, "GET /banks", {200: ("A page.", schemas.BankPage)}, query=PageQuery)
def list_banks(call: Call) -> Reply:
    """List the banks

    The built-in ones, the content folder's and the course's own. An `lms` key sees the last only
    once they are published.
    """
    sound = [each for each in banks.listing(call.site, call.caller) if each.bank]
    return paging.page(call, sound, lambda each: each.entry.id, _described)


@operation(blueprint, "GET /banks/<bank_id>", {200: ("The bank.", schemas.Bank), **_REFUSALS})
def get_bank(call: Call, bank_id: str) -> Reply:
    """Describe a bank"""
    return 200, _described(banks.find(call.site, call.caller, bank_id))


@operation(
    blueprint,
    "GET /banks/<bank_id>/coverage",
    {200: ("Each outcome.", schemas.BankCoverage), **_REFUSALS},
)
def get_coverage(call: Call, bank_id: str) -> Reply:
    """See which outcomes a bank covers"""
    bank = banks.find(call.site, call.caller, bank_id).sound()
    outcomes = [
        {
            "outcome": each.outcome,
            "title": outcome_title(each.outcome),
            "topic": topic,
            "status": each.status,
            "chance": float(each.chance),
            "pools": each.pools,
        }
        for topic, covered in banks.covered(call.site, bank).items()
        for each in covered
    ]
    return 200, {"outcomes": outcomes}


@operation(
    blueprint,
    "POST /banks/<bank_id>/papers",
    {
        201: ("The student's view of each question.", schemas.Paper),
        **_REFUSALS,
        **PAUSED,
        403: f"{_REFUSALS[403]} Or: {ON_AN_EXAM}",
    },
    body=PaperRequest,
)
def issue_paper(call: Call, bank_id: str) -> Reply:
    """Issue one student's questions

    For practice, with no window and no mark in the gradebook. It picks from each pool, and
    issues the variants with the bank's pins, marking and hint ladder. Answer each as you would any
    other variant.
    """
    asked, database = call.arguments, call.site.database
    bank = banks.find(call.site, call.caller, bank_id).usable()
    publishing.require_paper(call.site, call.caller, bank)
    items = banks.draw_paper(call.site, bank, asked.get("seed")).items
    views = [present.question(item.variant) for item in items]
    questions = []
    with database.transaction():
        for (_, variant, points), view in zip(items, views, strict=True):
            learner, limit = asked["learner"], asked.get("max_attempts")
            issued = attempts.issue(
                database, call.caller, learner, variant, limit, bank.hint_ladder
            )
            shown = present.issued_question(call.site, issued, view)
            questions.append({"points": points, "variant": shown})
    return 201, {"bank": bank.id, "points": bank.points, "questions": questions}


@operation(
    blueprint,
    "GET /banks/<bank_id>/export",
    {200: ("A zip file.", "application/zip"), **_REFUSALS, **INSTRUCTORS},
    query=schemas.ExportQuery,
)
def export_bank(call: Call, bank_id: str) -> Response:
    """Export a bank

    The zip file holds what `quizgen export` writes: the export, and its record with the seed.
    `report.txt` says what had to change. Unpack it, and keep those two from students.
    """
    bank = banks.find(call.site, call.caller, bank_id).usable()
    packed, _ = banks.export(call.site, call.caller, bank, **call.arguments)
    return send_zip(BytesIO(packed), f"{bank.id}-{call.arguments['format']}-export")


def _described(listed: banks.Listed) -> dict[str, Any]:
    standing = {"origin": listed.entry.origin, "published": listed.is_published}
    return listed.sound().describe() | standing
