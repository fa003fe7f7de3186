"""A grade file: which marks go in it, and who is left out and why.

An LMS takes an empty cell as an order to erase. So a student who lacks one of the chosen marks
gets no row at all, unless the instructor says what to write.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from quizgen.course.access import Actor, require_marks
from quizgen.course.assessing import setting
from quizgen.course.errors import Invalid
from quizgen.course.gradebook import book, headings, plain
from quizgen.course.gradebook.book import Book, Cell, Column, Row
from quizgen.course.gradebook.layouts import LAYOUTS, Heading, Layout, Line
from quizgen.course.people.entries import WORDS
from quizgen.errors import quoted
from quizgen.store import Database, assessments
from quizgen.store.people import ROSTER_SCHEMES, Person

PLAIN = "csv"
FORMATS = {**{id: layout.name for id, layout in LAYOUTS.items()}, PLAIN: "Spreadsheet"}
ABSENCES = ("no-mark", "zero", "excused")
IDENTIFIERS = {scheme: WORDS[scheme] for scheme in ROSTER_SCHEMES}
_WHY_NO_MARK = {
    "absent": "Absent from {}.",
    "excused": "Excused from {}, which you must enter by hand.",
    "in-progress": "Still working on {}.",
    "not-started": "Has not started {}.",
}


@dataclass(frozen=True)
class Choices:
    format: str
    assessments: Sequence[str] | None = None
    """Ids. By default, as `usual` has it."""
    absent: str = "no-mark"
    identifier: str = ""
    """The scheme to match on. By default, the one that most students have."""
    columns: Mapping[str, str] = field(default_factory=dict)
    """By assessment, its column's heading in the LMS's own export."""
    unreleased: bool = False
    unfinished: bool = False
    erase: bool = False


class LeftOut(NamedTuple):
    person: Person
    reason: str
    loses_marks: bool = False
    """Whether a file for each assessment would have held some mark of theirs."""


class Included(NamedTuple):
    column: Column
    heading: str
    caution: str = ""


class GradeFile(NamedTuple):
    name: str
    text: str
    students: int
    columns: Sequence[Included]
    left_out: Sequence[LeftOut] = ()
    matched_on: Sequence[str] = ()
    steps: Sequence[str] = ()
    written: Mapping[str, int] = {}
    """How many cells stand for an "absent" student or "in-progress" work, or "erase" a mark."""


def usual(columns: list[Column], format: str) -> list[Column]:
    """For an LMS, the latest that is closed and released."""
    return (
        columns if format == PLAIN else [c for c in columns if c.is_closed and not c.is_held][-1:]
    )


def make(database: Database, actor: Actor, choices: Choices) -> GradeFile:
    for name, allowed in (("format", FORMATS), ("absent", ABSENCES)):
        if getattr(choices, name) not in allowed:
            raise Invalid(f"“{name}” must be one of {', '.join(allowed)}.", name)
    marks = book.read(database, actor, _chosen(database, actor, choices))
    name = f"grades-{choices.format}-{database.timestamp()[:10]}.csv"
    if choices.format == PLAIN:
        included = [Included(column, column.assessment.title) for column in marks.columns]
        return GradeFile(name, plain.write(marks, choices.absent), len(marks.rows), included)
    layout, ids = LAYOUTS[choices.format], [column.assessment.id for column in marks.columns]
    pasted = {id: text for id, text in choices.columns.items() if id in ids and text.strip()}
    named = headings.for_course(layout, assessments.of_course(database, actor.course_id), pasted)
    return _for_lms(name, layout, marks, [named[id] for id in ids], choices)


def _chosen(database: Database, actor: Actor, choices: Choices) -> list[Column]:
    visible = book.columns(database, actor)
    if choices.assessments is None:
        chosen = usual(visible, choices.format)
        if not chosen and choices.format != PLAIN:
            raise Invalid("Nothing is closed and released yet. Name an assessment.", "assessments")
        return chosen
    chosen = [column for column in visible if column.assessment.id in choices.assessments]
    for id in set(choices.assessments) - {column.assessment.id for column in chosen}:
        require_marks(actor, setting.find(database, actor, id), database.timestamp())
    if not chosen:
        raise Invalid("Choose at least one assessment.", "assessments")
    held = next((column.assessment for column in chosen if column.is_held), None)
    if held and not choices.unreleased and choices.format != PLAIN:
        raise Invalid(
            f"The results of {quoted(held.title)} are not released, and the LMS may show them to "
            "students. Release them, or say that unreleased marks may go in the file.",
            "unreleased",
        )
    return chosen


def _for_lms(
    name: str, layout: Layout, marks: Book, named: list[Heading], choices: Choices
) -> GradeFile:
    ids = {row.person.id: _readable_ids(layout, row.person) for row in marks.rows}
    schemes = _schemes(layout, [*ids.values()], choices.identifier)
    lines, left_out, written = [], [], Counter[str]()
    highest = [0.0] * len(named)
    for row in marks.rows:
        person, texts = row.person, [_text(layout, cell, choices) for cell in row.cells]
        if person.standing == "inactive":
            left_out.append(LeftOut(person, "No longer on the roster."))
        elif ids[person.id].keys().isdisjoint(schemes):
            left_out.append(LeftOut(person, _why_unknown(layout, person, schemes)))
        elif not all(texts) and not choices.erase:
            left_out.append(LeftOut(person, _why_no_mark(marks.columns, row, texts), any(texts)))
        else:
            lines.append(Line(person, ids[person.id], [text or layout.no_mark for text in texts]))
            for n, (cell, text) in enumerate(zip(row.cells, texts, strict=True)):
                written[cell.status if text else "erase"] += 1
                highest[n] = max(highest[n], round(cell.points or 0, 2) if text else 0)
    included = [
        Included(column, heading.title, layout.caution(heading, most))
        for column, heading, most in zip(marks.columns, named, highest, strict=True)
    ]
    text = layout.write(schemes, named, lines)
    return GradeFile(name, text, len(lines), included, left_out, schemes, layout.steps, written)


def _text(layout: Layout, cell: Cell, choices: Choices) -> str:
    """Empty where there is no mark to give."""
    status = choices.absent if cell.status == "absent" else cell.status
    if status in ("graded", "zero") or (status == "in-progress" and choices.unfinished):
        return f"{cell.points or 0:.2f}"
    return layout.excused if status == "excused" else ""


def _readable_ids(layout: Layout, person: Person) -> dict[str, str]:
    ids = ((scheme, person.identifier(scheme)) for scheme in IDENTIFIERS)
    return {scheme: value for scheme, value in ids if value and layout.can_read(scheme, value)}


def _schemes(layout: Layout, ids: list[dict[str, str]], asked: str) -> list[str]:
    if asked and asked not in layout.headers:
        choices = " or ".join(layout.headers)
        raise Invalid(f"{layout.name} matches students on {choices}.", "identifier")
    if layout.tries_each:
        return [*layout.headers]
    return [asked or max(layout.headers, key=lambda scheme: sum(scheme in each for each in ids))]


def _why_unknown(layout: Layout, person: Person, schemes: list[str]) -> str:
    for scheme in schemes:
        if value := person.identifier(scheme):
            return (
                f"{layout.name} or a spreadsheet would misread their {IDENTIFIERS[scheme]}, "
                f"{quoted(value)}. Enter their marks by hand."
            )
    return f"The roster has no {' or '.join(IDENTIFIERS[each] for each in schemes)} for them."


def _why_no_mark(columns: list[Column], row: Row, texts: list[str]) -> str:
    return " ".join(
        _WHY_NO_MARK[cell.status].format(column.assessment.title)
        for column, cell, text in zip(columns, row.cells, texts, strict=True)
        if not text
    )
