"""The gradebook for a spreadsheet. Nobody is left out, and a missing mark says why in words."""

from collections.abc import Iterable

from quizgen.course.gradebook import spreadsheet
from quizgen.course.gradebook.book import Book, Cell
from quizgen.store.marks import Mark
from quizgen.store.people import ROSTER_SCHEMES, Person


def write(book: Book, absent: str = "no-mark") -> str:
    """An absence counts as 0 in the total, unless `absent` makes it "excused"."""
    header = ["learner", "name", *ROSTER_SCHEMES, "section", "standing"]
    for each, is_held, _ in book.columns:
        header.append(f"{each.title} (out of {each.out_of:g}{', not released' if is_held else ''})")
    rows = [[*map(spreadsheet.text, header), "points", "out_of", "percent"]]
    for row in book.rows:
        who, out_of = row.person, row.out_of
        ids = map(who.identifier, ROSTER_SCHEMES)
        about = map(spreadsheet.text, (who.label, who.name, *ids, who.section, who.standing))
        if absent == "excused":
            pairs = zip(row.cells, book.columns, strict=True)
            out_of -= sum(c.assessment.out_of for cell, c in pairs if cell.status == "absent")
        percent = row._replace(out_of=round(out_of, 6)).percent
        totals = ("" if n is None else f"{abs(n):.2f}" for n in (row.points, out_of, percent))
        rows.append([*about, *(_words(cell, absent) for cell in row.cells), *totals])
    return spreadsheet.BYTE_ORDER_MARK + spreadsheet.written(rows)


def of_assessment(marks: Iterable[tuple[Person, Mark]]) -> str:
    """For programs, so with no byte order mark."""
    rows = (
        (spreadsheet.text(who.label), mark.status, mark.points, mark.out_of) for who, mark in marks
    )
    return spreadsheet.written([("learner", "status", "points", "out_of"), *rows])


def _words(cell: Cell, absent: str) -> str:
    if cell.status == "absent":
        return {"zero": "0.00", "excused": "excused"}.get(absent, "absent")
    return f"{cell.points:.2f}" if cell.status == "graded" else cell.status
