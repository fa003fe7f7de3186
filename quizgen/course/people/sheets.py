"""A spreadsheet's bytes as rows of text, within limits."""

import csv
import io
import re
import warnings
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, NamedTuple
from zipfile import ZipFile

from charset_normalizer import from_bytes

from quizgen.course.errors import Invalid
from quizgen.course.people.entries import plain

MAX_BYTES = 5_000_000
MAX_UNPACKED_BYTES = 25_000_000
MAX_ROWS = 25_000
MAX_COLUMNS = 50
"""Any further ones are not read."""
SEPARATORS = ",;\t|:"
ENCODINGS = {
    "utf_8": "UTF-8",
    "cp1252": "Western European (Windows)",
    "mac_roman": "Western European (Mac)",
    "cp850": "Western European (MS-DOS)",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1257": "Baltic",
    "cp1258": "Vietnamese",
    "cp874": "Thai",
    "gb18030": "Chinese, simplified",
    "cp950": "Chinese, traditional",
    "cp932": "Japanese",
    "cp949": "Korean",
}

# Names give a guess little to go on: among more than these, even UTF-8 is often misread.
_NARROW = ["utf_8", "cp1252", "mac_roman", "cp1251", "cp1253"]
_WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]
_MOST_LINES = 4 * MAX_ROWS
_END = "\uffff"
_SAVE_AS = "Save it as CSV or as an Excel workbook (.xlsx)."
_OTHER_FORMAT = re.compile(rb"\xd0\xcf\x11\xe0|%PDF|\x1f\x8b|\x89PNG|\s*<(\?xml|!doc|html)", re.I)


class Row(NamedTuple):
    number: int
    cells: list[str]
    """The last is not empty."""

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\3\4")


def decode(data: bytes, encoding: str = "") -> str:
    if _OTHER_FORMAT.match(data):
        raise Invalid(f"This is neither a text table nor an unlocked workbook. {_SAVE_AS}", "file")
    if encoding and encoding not in ENCODINGS:
        raise Invalid(f"The encoding must be one of {', '.join(ENCODINGS)}.", "encoding")
    allowed = [encoding] if encoding else _WIDE if b"\0" in data else _NARROW
    found = from_bytes(data, cp_isolation=allowed, threshold=1).best()
    if found is None or "\0" in str(found):
        raise Invalid(f"This is not text in {ENCODINGS.get(encoding, 'a known encoding')}.", "file")
    return str(found)


def first_rows(text: str, separator: str) -> list[Row]:
    return [*islice(_filled(_split(text[:100_000], separator)), 40)]


def text_rows(text: str, separator: str) -> list[Row]:
    try:
        *rows, last = _limited(_split(f"{text}\n{_END}", separator))
    except csv.Error:
        raise Invalid("A cell is far too long. Is a quotation mark never closed?", "file") from None
    if last.cells != [_END]:
        raise Invalid(f"Row {last.number} opens a quotation mark and never closes it.", "file")
    return rows


def worksheets(data: bytes) -> dict[str, list[Row]]:
    """Those that are visible, by name."""
    import openpyxl  # Slow to import, and seldom needed.

    try:
        if sum(part.file_size for part in ZipFile(io.BytesIO(data)).filelist) > MAX_UNPACKED_BYTES:
            raise Invalid(f"The workbook unpacks to over {MAX_UNPACKED_BYTES:,} bytes.", "file")
        found = {}
        with warnings.catch_warnings(action="ignore"):
            book: Any = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            for sheet in [each for each in book.worksheets if each.sheet_state == "visible"][:10]:
                sheet.reset_dimensions()
                rows = sheet.iter_rows(max_col=MAX_COLUMNS)
                found[sheet.title] = _limited([*map(_shown, row)] for row in rows)
        return found
    except Invalid:
        raise
    except Exception:  # openpyxl has no error of its own for a damaged file.
        raise Invalid(f"This workbook cannot be read. {_SAVE_AS}", "file") from None


def _shown(cell: Any) -> str:
    """A number keeps the leading zeros that its format gives it."""
    if cell.value is None:
        return ""
    if type(cell.value) in (int, float) and cell.value == int(cell.value) and cell.value < 1e15:
        width = len(cell.number_format) if set(cell.number_format) == {"0"} else 0
        return str(int(cell.value)).zfill(width)
    return str(cell.value)


def _split(text: str, separator: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)


def _filled(lines: Iterable[list[str]]) -> Iterator[Row]:
    for number, line in enumerate(lines, 1):
        if number > _MOST_LINES:
            raise Invalid(f"With its empty ones, the table has over {_MOST_LINES:,} rows.", "file")
        cells = [cell and plain(cell) for cell in line[:MAX_COLUMNS]]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield Row(number, cells)


def _limited(lines: Iterable[list[str]]) -> list[Row]:
    rows = [*islice(_filled(lines), MAX_ROWS + 3)]
    if len(rows) > MAX_ROWS + 2:  # The headings and the end mark are not counted.
        raise Invalid(f"A roster can have at most {MAX_ROWS:,} rows.", "file")
    return rows
