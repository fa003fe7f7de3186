"""Students by assessments, as far as whoever is asking may see them."""

from collections.abc import Sequence
from typing import NamedTuple

from quizgen.course.access import Actor, Right, require, require_marks, sees_marks
from quizgen.course.assessing import marks
from quizgen.course.errors import Invalid
from quizgen.course.people import roster
from quizgen.errors import quoted
from quizgen.store import Database, assessments, candidates, people, sittings
from quizgen.store.assessments import Assessment
from quizgen.store.candidates import NO_ALLOWANCE, Candidate
from quizgen.store.marks import Mark, Status
from quizgen.store.people import Person

COUNTED = ("graded", "absent")
"""Excused work leaves the total, and so does work that a student can still do."""


class Cell(NamedTuple):
    status: Status
    points: float | None
    sitting_id: str | None


class Row(NamedTuple):
    person: Person
    cells: Sequence[Cell]
    points: float
    out_of: float

    @property
    def percent(self) -> float | None:
        return 100 * self.points / self.out_of if self.out_of else None


class Column(NamedTuple):
    assessment: Assessment
    is_held: bool
    """An exam whose results are not released."""
    is_closed: bool


class Book(NamedTuple):
    columns: list[Column]
    rows: list[Row]
    """By name. Dropped students are among them, if they left any mark."""


def columns(database: Database, actor: Actor) -> list[Column]:
    require(actor, Right.SEE_WORK)
    now = database.timestamp()
    return [
        Column(each, each.is_exam and not each.is_released(now), now >= each.closes_at)
        for each in assessments.of_course(database, actor.course_id)
        if sees_marks(actor, each, now)
    ]


def read(database: Database, actor: Actor, chosen: list[Column] | None = None) -> Book:
    """`chosen` is some of what `columns` gave."""
    shown = columns(database, actor) if chosen is None else chosen
    now, every = database.timestamp(), [column.assessment for column in shown]
    sat = [sittings.counting(database, each.id) for each in every]
    allowed = [candidates.allowances(database, each.id) for each in every]
    concerned, rows = set[str]().union(*sat, *allowed), []
    for person in people.of_course(database, actor.course_id).values():
        if person.standing == "active" or (person.id in concerned and person.standing != "test"):
            who = person.id, person.standing, person.extra_percent
            own = [
                Candidate(*who, terms.get(person.id, NO_ALLOWANCE), papers.get(person.id))
                for terms, papers in zip(allowed, sat, strict=True)
            ]
            rows.append(_row(person, every, own, now))
    return Book(shown, sorted(rows, key=lambda row: row.person.sort_key))


def of_assessment(
    database: Database, actor: Actor, assessment: Assessment
) -> list[tuple[Person, Mark]]:
    require_marks(actor, assessment, database.timestamp())
    given = marks.of_class(database, assessment)
    everyone = people.of_course(database, actor.course_id)
    return [(everyone[mark.learner_id], mark) for mark in given if mark.learner_id in everyone]


def matching(rows: Sequence[Row], search: str = "", section: str = "") -> list[Row]:
    """As the roster is searched."""
    found = {person.id for person in roster.matching([row.person for row in rows], search)}
    return [row for row in rows if row.person.id in found and section in ("", row.person.section)]


def ordered(book: Book, by: str) -> list[Row]:
    """By "name", "total" or an assessment's id, with "-" in front for the reverse.

    Students with no points to sort by come last either way.
    """
    name, sign = by.removeprefix("-"), -1 if by.startswith("-") else 1
    places = {column.assessment.id: n for n, column in enumerate(book.columns)}
    if name == "name":
        return book.rows[::sign]
    if name != "total" and name not in places:
        raise Invalid(f"The gradebook has no column {quoted(name)} to sort by.", "sort")

    def key(row: Row) -> tuple[bool, float, str]:
        cell = row.cells[places[name]] if name in places else None
        value = cell.points if cell else row.percent
        return value is None, sign * (value or 0), cell.status if cell and value is None else ""

    return sorted(book.rows, key=key)


def means(book: Book) -> list[float | None]:
    """Of each column's graded work, and last of the totals, in percent."""
    graded: list[list[float | None]] = [
        [row.cells[n].points for row in book.rows if row.cells[n].status == "graded"]
        for n in range(len(book.columns))
    ]
    every = (*graded, [row.percent for row in book.rows])
    known = [[value for value in values if value is not None] for values in every]
    return [sum(values) / len(values) if values else None for values in known]


def _row(person: Person, every: list[Assessment], own: list[Candidate], now: str) -> Row:
    cells, points, out_of = [], 0.0, 0.0
    for assessment, candidate in zip(every, own, strict=True):
        mark, sitting = marks.mark(assessment, candidate, now), candidate.sitting
        cells.append(Cell(mark.status, mark.points, sitting.id if sitting else None))
        if mark.status in COUNTED:
            points, out_of = points + (mark.points or 0), out_of + mark.out_of
    return Row(person, cells, round(points, 6), round(out_of, 6))
