"""The marks that have been given out. Numbered by their latest change, they are also the feed."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from quizgen.store.assessments import Assessment
from quizgen.store.database import Database

Status = Literal["not-started", "in-progress", "graded", "absent", "excused"]


class Mark(NamedTuple):
    learner_id: str
    status: Status
    points: float | None
    """None without a sitting, or when excused."""
    out_of: float


class Change(NamedTuple):
    number: int
    changed_at: str
    assessment_id: str
    mark: Mark


def lock(database: Database, course_id: str) -> None:
    """So that a course's changes are committed in the order of their numbers."""
    database.write("UPDATE courses SET last_change = last_change WHERE id = :id", id=course_id)


def given(database: Database, assessment_id: str, learner_id: str | None) -> dict[str, Mark]:
    """To one learner, or to all."""
    rows = database.read(
        "SELECT learner_id, status, points, out_of FROM marks WHERE assessment_id = :id"
        + (" AND learner_id = :learner_id" if learner_id else ""),
        id=assessment_id,
        learner_id=learner_id,
    )
    return {row[0]: Mark(*row) for row in rows}


def take_back(database: Database, assessment_id: str) -> None:
    database.write(
        "DELETE FROM marks WHERE assessment_id = :id AND points IS NOT NULL", id=assessment_id
    )


def give(database: Database, assessment: Assessment, marks: Sequence[Mark]) -> None:
    """Call `lock` first."""
    course_id, now = assessment.course_id, database.timestamp()
    ((last,),) = database.read("SELECT last_change FROM courses WHERE id = :id", id=course_id)
    database.write(
        "UPDATE courses SET last_change = :last WHERE id = :id",
        id=course_id,
        last=last + len(marks),
    )
    shared = {"id": assessment.id, "course_id": course_id, "now": now}
    database.write_many(
        """INSERT INTO marks
            (assessment_id, learner_id, course_id, status, points, out_of, change, changed_at)
        VALUES (:id, :learner_id, :course_id, :status, :points, :out_of, :change, :now)
        ON CONFLICT (assessment_id, learner_id) DO UPDATE
        SET status = excluded.status, points = excluded.points, out_of = excluded.out_of,
            change = excluded.change, changed_at = excluded.changed_at""",
        ({**mark._asdict(), **shared, "change": n} for n, mark in enumerate(marks, last + 1)),
    )


def changes(database: Database, course_id: str, after: int, limit: int) -> list[Change]:
    rows = database.read(
        """SELECT change, changed_at, assessment_id, learner_id, status, points, out_of FROM marks
        WHERE course_id = :id AND change > :after ORDER BY change LIMIT :limit""",
        id=course_id,
        after=after,
        limit=limit,
    )
    return [Change._make((*row[:3], Mark(*row[3:]))) for row in rows]
