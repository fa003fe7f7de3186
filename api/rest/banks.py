"""Banks: pools of questions with their points and marking."""

from io import BytesIO
from itertools import islice
from typing import Any

from flask import Response, send_file
from flask_smorest import Blueprint

from quizgen.banks import load_bank
from quizgen.course import attempts, banks

from . import present
from .operation import Call, Reply, operation
from .paging import paged
from .schemas import replies
from .schemas.requests import ExportQuery, PageQuery, PaperRequest
from .variants import PAUSED

blueprint = Blueprint("banks", __name__, description="Pools of questions, with their points")

_REFUSALS = {
    404: "There is no such bank. `detail` suggests the nearest ids.",
    422: "The bank's own file is faulty. `detail` says where.",
}


@operation(blueprint, "GET /banks", {200: ("A page.", replies.BankPage)}, query=PageQuery)
def list_banks(call: Call) -> Reply:
    """List the banks

    The built-in ones and the instructor's own.
    """

    def fetch(after: str, limit: int) -> list[dict[str, Any]]:
        later = (
            bank for bank in banks.readable(call.site, call.caller.course_id) if bank.id > after
        )
        return [bank.describe() for bank in islice(later, limit)]

    return paged(call, fetch, start="", ordered_by="id")


@operation(blueprint, "GET /banks/<bank_id>", {200: ("The bank.", replies.Bank), **_REFUSALS})
def get_bank(call: Call, bank_id: str) -> Reply:
    """Describe a bank"""
    return 200, load_bank(bank_id, call.site.catalog).describe()


@operation(
    blueprint,
    "POST /banks/<bank_id>/papers",
    {201: ("The student's view of each question.", replies.Paper), **_REFUSALS, **PAUSED},
    body=PaperRequest,
)
def issue_paper(call: Call, bank_id: str) -> Reply:
    """Issue one student's questions

    Picks from each pool, and issues the variants with the bank's pins, marking and hint ladder.
    Answer each as you would any other variant.
    """
    asked, database = call.arguments, call.site.database
    bank = load_bank(bank_id, call.site.catalog)
    items = banks.draw_paper(bank, asked.get("seed")).items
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
    {200: ("A zip file.", None), 403: "The key is not an instructor's.", **_REFUSALS},
    query=ExportQuery,
)
def export_bank(call: Call, bank_id: str) -> Response:
    """Export a bank

    The zip file holds what `quizgen export` writes: the export, and its record with the seed and
    the report. Unpack it first, and keep the record from students.
    """
    bank = load_bank(bank_id, call.site.catalog)
    packed = banks.export(call.caller, bank, **call.arguments)
    name = f"{bank.id}-{call.arguments['format']}-export.zip"
    return send_file(BytesIO(packed), "application/zip", as_attachment=True, download_name=name)
