"""Importing a roster. The preview's form carries the file, so the server keeps nothing."""

from base64 import b64decode, b64encode

from flask import Response, request, url_for

from quizgen.course.access import Right
from quizgen.course.errors import Invalid
from quizgen.course.people import roster, roster_files, sheets, tables
from quizgen.course.people.comparing import Comparison
from quizgen.course.people.entries import LABELS
from quizgen.course.people.headings import FIELDS
from quizgen.course.people.tables import Table
from quizgen.store.staff import Staff
from quizgen.store.values import digest, to_json

from ..context import current_site
from ..pages.visitor import done
from .desk import course_blueprint, staff_route, teach_page
from .roster import PAGE_SIZE, schemes_in

blueprint = course_blueprint("roster_import")


@staff_route(blueprint, "GET /roster/import", Right.RUN)
def choose(member: Staff) -> Response:
    return _choose(member)


@staff_route(blueprint, "POST /roster/import", Right.RUN, max_bytes=2 * sheets.MAX_BYTES)
def take_in(member: Staff) -> Response:
    form, database = request.form, current_site().database
    try:
        data, encoding = _sent()
        table = tables.read(data, encoding)
    except Invalid as error:
        return _choose(member, 422, error=error)
    chosen, only_add = _chosen(), bool(form.get("only_add"))
    shown = {
        "data": b64encode(data).decode(),
        "encoding": encoding,
        "only_add": only_add,
        "columns": tables.guess_columns(table)[0] if chosen is None else chosen,
    }
    try:
        listing = roster_files.read(table, chosen)
    except Invalid as error:
        if error.field == "file" and chosen is None:
            return _choose(member, 422, error=error)
        return _preview(member, table, 422, error=error, **shown)
    result = roster.take_in(database, member, *listing, only_add=only_add, is_preview=True)
    seen = _fingerprint(result)
    if form.get("apply") and form.get("seen") == seen:
        result = roster.take_in(database, member, *listing, only_add=only_add, is_preview=False)
        return done(_summary(result), url_for("teach_roster.browse"))
    schemes = schemes_in([change.after for change in result.changes])
    is_stale = bool(form.get("apply"))
    return _preview(
        member, table, result=result, seen=seen, is_stale=is_stale, schemes=schemes, **shown
    )


def _sent() -> tuple[bytes, str]:
    """The file, and its encoding if that is known."""
    if "data" in request.form:
        try:
            return b64decode(request.form["data"]), request.form.get("encoding", "")
        except ValueError:
            raise Invalid("The file was damaged on its way back. Choose it again.") from None
    upload, text = request.files.get("file"), request.form.get("text", "")
    if bool(upload) == bool(text.strip()):
        raise Invalid(f"Choose a file or paste a list{', but not both' if upload else ''}.")
    return (upload.read(), "") if upload else (text.encode(), "utf_8")


def _chosen() -> dict[str, int] | None:
    if "column-name" not in request.form:
        return None
    picked = {field: request.form.get(f"column-{field}", type=int) for field in FIELDS}
    return {field: column for field, column in picked.items() if column is not None}


def _fingerprint(result: Comparison) -> str:
    """So that what is imported is what was shown. A new learner's id differs each time."""
    changes = (to_json([kind, after._replace(id="")]) for kind, _, after in result.changes)
    return digest("".join(sorted(changes)))


def _summary(result: Comparison) -> str:
    counts = {
        "added": len(result.of_kind("new")),
        "brought back": len(result.of_kind("returning")),
        "changed": len(result.of_kind("changed")),
        "made inactive": len(result.of_kind("leaving")),
        "left out as conflicts": len(result.conflicts),
    }
    said = ", ".join(f"{count:,} {what}" for what, count in counts.items() if count)
    return f"Imported: {said}." if said else "The roster was already up to date."


def _choose(member: Staff, status: int = 200, **context: object) -> Response:
    limits = f"{sheets.MAX_BYTES // 10**6} MB and {sheets.MAX_ROWS:,} rows"
    text = request.form.get("text", "")
    return teach_page("people/import.html", member, status, limits=limits, text=text, **context)


def _preview(member: Staff, table: Table, status: int = 200, /, **context: object) -> Response:
    options: list[tuple[object, str]] = [("", "None")]
    for column in range(table.width):
        heading = sheets.Row(0, table.headings).cell(column) or f"Column {column + 1}"
        sample = next(
            filter(None, (row.cell(column) for row in table.rows[2:40] or table.rows)), ""
        )
        options.append((column, heading[:40] + (f" ({sample[:24]})" if sample else "")))
    return teach_page(
        "people/preview.html",
        member,
        status,
        table=table,
        fields=FIELDS,
        words=LABELS,
        options=options,
        encodings=() if table.is_workbook else [("", "Work it out"), *sheets.ENCODINGS.items()],
        most_shown=PAGE_SIZE,
        **context,
    )
