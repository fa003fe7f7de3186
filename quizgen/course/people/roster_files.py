"""The students in a roster's table, as Canvas, Moodle, Blackboard, Brightspace or Excel save it."""

import re
from typing import NamedTuple

from quizgen.course.errors import Invalid
from quizgen.course.people import headings, tables
from quizgen.course.people.comparing import LeftOut
from quizgen.course.people.entries import MAX_LENGTH, WORDS, Entry, from_fields, tidy
from quizgen.course.people.sheets import Row
from quizgen.course.people.tables import Columns, Table
from quizgen.errors import quoted
from quizgen.store.people import ROSTER_SCHEMES

_NOTHING = {"-", "--", "–", "—", "?", "n/a", "#n/a", "null", "(read only)"}
_NO_IDENTIFIER = {"na", "nan", "none", "0"}
_AS_TEXT = re.compile(r"""="(.*)"|'([=+\-@\d].*)""")
_ROUNDED = re.compile(r"\d([.,]\d+)?e\+\d+", re.IGNORECASE)
_NUMBER = re.compile(r"(\d+)[.,]00?|(\d{1,3}(?:[, ]\d{3})+)(?:\.00?)?")
_STAFF = re.compile(r"teach|instruct|assistant|\bta\b|tutor|design|observer|grader|manager|builder")
_GONE = re.compile(r"suspend|drop|withdr|inactive|not current|wait ?list")
_SUMMARIES = {"total", "totals", "grand total", "average"}


class Listing(NamedTuple):
    entries: list[Entry]
    skipped: list[LeftOut]


def read(table: Table, chosen: Columns | None = None) -> Listing:
    """By default, the headings say which column is which."""
    columns, doubt = tables.guess_columns(table)
    if chosen is not None:
        if any(not 0 <= column < table.width for column in chosen.values()):
            raise Invalid(f"The table has {table.width} columns.", "columns")
        columns = {f: n for f, n in columns.items() if f not in headings.FIELDS} | dict(chosen)
    elif doubt:
        raise Invalid(doubt, "columns")
    if not columns.keys() & ROSTER_SCHEMES:
        raise Invalid(
            "No column was found with student IDs, usernames or e-mail addresses, and names alone "
            "cannot tell students apart. Choose the columns.",
            "columns",
        )
    listing, top = Listing([], []), [heading.lower() for heading in table.headings]
    if top and not headings.count_known(top):
        # It could be a student, so it must not vanish unseen.
        shown = ", ".join(table.headings)[:MAX_LENGTH]
        reason = "Taken for the headings. If it is a student, put a row of headings above it."
        listing.skipped.append(LeftOut(table.headings_row, shown, reason))
    for row in table.rows:
        if [cell.lower() for cell in row.cells] == top:
            continue
        said = {field: _text(row.cell(column)) for field, column in columns.items()}
        entry = tidy(from_fields(said)._replace(row=row.number))
        if reason := _why_skipped(table, row, said, entry.name.lower()):
            shown = entry.name or next(filter(None, row.cells))
            listing.skipped.append(LeftOut(row.number, shown[:MAX_LENGTH], reason))
            continue
        if top and len(row.cells) > len(top) and not table.is_workbook:
            raise Invalid(
                f"Row {row.number} has more cells than there are headings. If a name holds a "
                "comma, put quotation marks round it.",
                "file",
            )
        identifiers = {s: _identifier(row, s, said[s]) for s in ROSTER_SCHEMES if s in said}
        listing.entries.append(entry._replace(identifiers=identifiers))
    if not listing.entries:
        why = "".join(f" Row {row}: {reason}" for row, _, reason in listing.skipped[-1:])
        raise Invalid(f"There are no students in it.{why}", "file")
    return listing


def _text(cell: str) -> str:
    """Without what told a spreadsheet that it is text."""
    if wrapped := _AS_TEXT.fullmatch(cell):
        return wrapped[2] or wrapped[1].replace('""', '"')
    return "" if cell.lower() in _NOTHING else cell


def _identifier(row: Row, scheme: str, text: str) -> str:
    text = text.removeprefix("#").strip()  # Brightspace's guard for leading zeros.
    if text.lower() in _NO_IDENTIFIER and scheme != "username":
        return ""
    if _ROUNDED.fullmatch(text):
        raise Invalid(
            f"In row {row.number}, a spreadsheet has rounded the {WORDS[scheme]} to "
            f"{quoted(text)}. Use the file as it was exported, or format that column as text.",
            "file",
        )
    if scheme == "email" and text and "@" not in text:
        raise Invalid(
            f"In row {row.number}, {quoted(text)} is not an e-mail address. Correct it, or choose "
            "other columns.",
            "columns",
        )
    number = _NUMBER.fullmatch(text)
    return re.sub("[, ]", "", number[1] or number[2]) if number else text


def _why_skipped(table: Table, row: Row, said: dict[str, str], name: str) -> str:
    role, status = said.get("role", "").lower(), said.get("status", "").lower()
    filled = [*filter(None, row.cells)]
    if {"points possible", "manual posting", "muted"} & {cell.lower() for cell in filled}:
        return "Canvas's row about the assignments."
    if name == "test student" or said.get("username", "").lower().endswith("_previewuser"):
        return "The LMS's test student."
    if said.get("suspended", "").lower() in ("yes", "y", "true", "1") or _GONE.search(status):
        return f"Marked as {status or 'suspended'}."
    if said.get("available", "").lower() in ("no", "n", "false"):
        return "Marked as unavailable."
    if _STAFF.search(role) and "student" not in role:
        return f"Their role is {quoted(said['role'])}."
    is_remark = len(filled) == 1 < len(table.headings) and " " in filled[0] and not name
    if is_remark or filled[0].rstrip(":").lower() in _SUMMARIES:
        return "Not a student's row."
    if not any(re.search(r"\w", said.get(scheme, "")) for scheme in ROSTER_SCHEMES):
        return "It has no student ID, username or e-mail address."
    return ""
