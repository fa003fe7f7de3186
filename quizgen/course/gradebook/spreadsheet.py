"""CSV in which no cell is a formula."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from quizgen.export.csv_file import as_text

BYTE_ORDER_MARK = "\ufeff"
"""Without it, Excel guesses the encoding."""

# Where the separator is a semicolon, a spreadsheet starts a new cell there.
_BEFORE_FORMULA = re.compile(r"[;\t\r\n](?=[\s\"]*[=+\-@＝＋－＠])")


def text(cell: str) -> str:
    return as_text(_BEFORE_FORMULA.sub(r"\g<0>'", cell))


def is_formula(cell: str) -> bool:
    """A student number like 2027/123 is not one, though `text` guards it from becoming a date."""
    return text(cell) != cell and not cell.replace("/", "").isdigit()


def written(rows: Iterable[Sequence[object]], quote_all: bool = False) -> str:
    file = io.StringIO()
    csv.writer(file, quoting=csv.QUOTE_ALL if quote_all else csv.QUOTE_MINIMAL).writerows(rows)
    return file.getvalue()
