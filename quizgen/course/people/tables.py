"""Finding the table in a roster file: its separator or sheet, its headings and its columns."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from quizgen.course.errors import Invalid
from quizgen.course.people import headings, sheets
from quizgen.course.people.entries import WORDS
from quizgen.course.people.sheets import Row
from quizgen.errors import quoted

Columns = Mapping[str, int]
"""Each field's column, counted from 0."""

_ADDRESS = re.compile(r"[^@\s]+@[^@\s]+\.\w+")
_LONG_NUMBER = re.compile(r"#?[A-Za-z]?\d{4,}")


class Table(NamedTuple):
    headings: list[str]
    """Empty if it has none."""
    rows: list[Row]
    headings_row: int = 0
    is_workbook: bool = False
    """If so, no stray separator can have shifted its cells."""

    @property
    def width(self) -> int:
        return max(len(self.headings), *(len(row.cells) for row in self.rows))

    def describe(self, column: int) -> str:
        heading = Row(0, self.headings).cell(column)
        return f"column {column + 1} ({quoted(heading)})" if heading else f"column {column + 1}"


def read(data: bytes, encoding: str = "") -> Table:
    if len(data) > sheets.MAX_BYTES:
        raise Invalid(f"A roster can be at most {sheets.MAX_BYTES:,} bytes.", "file")
    if sheets.is_workbook(data):
        rows = _only_roster(sheets.worksheets(data))
    else:
        text = sheets.decode(data, encoding)
        separator = max(sheets.SEPARATORS, key=lambda s: _fit(sheets.first_rows(text, s)))
        rows = sheets.text_rows(text, separator)
    table = _under_headings(rows) if rows else Table([], [])
    if not table.rows:
        raise Invalid("There are no students in it.", "file")
    return table._replace(is_workbook=sheets.is_workbook(data))


def guess_columns(table: Table) -> tuple[dict[str, int], str]:
    """Those that are plain from the headings; and why the instructor must choose, if they must."""
    columns, doubt = {}, ""
    for field, options in headings.candidates(table.headings).items():
        contents = {tuple(row.cell(n) for row in table.rows): n for n in reversed(options)}
        filled = sorted(column for cells, column in contents.items() if any(cells))
        if len(filled) > 1 and field in headings.FIELDS and field != "section":
            which = " and ".join(map(table.describe, filled[:2]))
            doubt = f"Both {which} could hold the {WORDS[field]}. Choose the columns."
        elif filled:
            columns[field] = filled[0]
    if columns or doubt:
        return columns, doubt
    for column in reversed(range(table.width)):
        if all(_ADDRESS.fullmatch(row.cell(column)[:200]) for row in table.rows):
            columns["email"] = column
    if not columns or table.width > 1:
        doubt = "No row has headings such as “Name”, “Student ID” or “Email”. Choose the columns."
    return columns, doubt


def _fit(rows: list[Row]) -> tuple[int, int]:
    """How well a separator parts these rows."""
    widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
    cells = max((width * times for width, times in widths.items()), default=0)
    return max((headings.count_known(row.cells) for row in rows), default=0), cells


def _only_roster(worksheets: dict[str, list[Row]]) -> list[Row]:
    fits = {name: _fit(rows[:40]) for name, rows in worksheets.items()}
    if len(rosters := [quoted(name) for name, fit in fits.items() if fit[0] > 1]) > 1:
        raise Invalid(
            f"The sheets {' and '.join(rosters[:2])} both look like rosters. Save one as CSV, or "
            "paste its cells.",
            "file",
        )
    return worksheets[max(fits, key=fits.__getitem__)] if fits else []


def _under_headings(rows: list[Row]) -> Table:
    """Whatever is above the headings is a title."""
    top = rows[:40]
    usual = Counter(len(row.cells) for row in top[::-1]).most_common(1)[0][0]
    known = [0 if _is_data(row) else headings.count_known(row.cells) for row in top]
    if max(known):
        place = max(range(len(top)), key=lambda n: (known[n], len(top[n].cells) >= usual))
        return Table(top[place].cells, rows[place + 1 :], top[place].number)
    place = next(n for n, row in enumerate(top) if len(row.cells) >= usual or _is_data(row))
    if _is_data(top[place]) or usual == 1:
        return Table([], rows[place:])
    return Table(top[place].cells, rows[place + 1 :], top[place].number)


def _is_data(row: Row) -> bool:
    """Rather than headings, which may include a year or a test's number."""
    return headings.count_known(row.cells) < 2 and any(
        _ADDRESS.fullmatch(cell[:200]) or _LONG_NUMBER.fullmatch(cell) for cell in row.cells
    )
