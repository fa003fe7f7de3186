"""Importing a whole roster."""

from collections.abc import Sequence
from typing import Any, get_args

from flask import request
from flask_smorest import Blueprint

from quizgen.course.access import Right, require
from quizgen.course.errors import Invalid
from quizgen.course.people import roster, roster_files, sheets, tables
from quizgen.course.people.comparing import Change, Kind, LeftOut
from quizgen.course.people.entries import Entry

from ..body import read_body
from .learners import entry, shown
from .openapi import ANY_FILE
from .operation import Call, Reply, operation
from .refusals import (
    INSTRUCTORS,
)
from .schemas import people as schemas

blueprint = Blueprint("roster", __name__)

_CHANGES = ("What changed, or would.", schemas.RosterChanges)


@operation(blueprint, "PUT /roster", {200: _CHANGES, **INSTRUCTORS}, body=schemas.RosterRequest)
def set_roster(call: Call) -> Reply:
    """Set the roster from a list

    It adds and updates students, and makes inactive those who are not listed.
    """
    return _take_in(call, [*map(entry, call.arguments["students"])])


@operation(
    blueprint,
    "PUT /roster/file",
    {
        200: _CHANGES,
        **INSTRUCTORS,
        413: f"The file is over {sheets.MAX_BYTES:,} bytes.",
        422: "The file cannot be read, or is ambiguous. `detail` says why.",
    },
    query=schemas.RosterFileQuery,
)
@blueprint.doc(requestBody={"required": True, "content": ANY_FILE})  # type: ignore[untyped-decorator]
def set_roster_from_file(call: Call) -> Reply:
    """Set the roster from a file

    The body is the file, as Canvas, Moodle, Blackboard, Brightspace or Excel saved it.
    """
    require(call.caller, Right.RUN)
    if request.mimetype == "multipart/form-data":
        raise Invalid("Send the file itself as the body, as `curl -T FILE` does, and not a form.")
    table = tables.read(read_body(request, sheets.MAX_BYTES), call.arguments.get("encoding", ""))
    return _take_in(call, *roster_files.read(table, call.arguments.get("columns")))


def _take_in(call: Call, entries: Sequence[Entry], skipped: Sequence[LeftOut] = ()) -> Reply:
    only_add, is_preview = call.arguments["only_add"], call.arguments["preview"]
    result = roster.take_in(
        call.site.database, call.caller, entries, skipped, only_add=only_add, is_preview=is_preview
    )

    def learner(change: Change) -> dict[str, Any]:
        is_unmade = is_preview and change.before is None
        return shown(call, change.after) | ({"id": None} if is_unmade else {})

    return 200, {
        "applied": not is_preview,
        **{kind: [*map(learner, result.of_kind(kind))] for kind in get_args(Kind)},
        "skipped": [row._asdict() for row in result.skipped],
        "conflicts": [row._asdict() for row in result.conflicts],
    }
