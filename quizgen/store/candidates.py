"""Learners as one assessment sees them: their extra time, their allowance and their sitting."""

from typing import NamedTuple

from quizgen.store import sittings
from quizgen.store.assessments import Assessment
from quizgen.store.database import Database, Row
from quizgen.store.sittings import Sitting

_ALLOWANCE = "opens_at, closes_at, extra_minutes, is_excused"


class Allowance(NamedTuple):
    """How one assessment differs for one learner."""

    opens_at: str | None = None
    closes_at: str | None = None
    extra_minutes: int = 0
    is_excused: bool = False


NO_ALLOWANCE = Allowance()


class Candidate(NamedTuple):
    learner_id: str
    standing: str
    extra_percent: int
    allowance: Allowance
    sitting: Sitting | None


def find(database: Database, assessment: Assessment, learner_id: str) -> Candidate | None:
    rows = database.read(
        f"""SELECT standing, extra_percent, {_ALLOWANCE}, {sittings.COLUMNS} FROM learners
        LEFT JOIN allowances
            ON allowances.assessment_id = :id AND allowances.learner_id = learners.id
        LEFT JOIN sittings ON sittings.assessment_id = :id AND sittings.learner_id = learners.id
            AND set_aside_at IS NULL
        WHERE learners.id = :learner_id AND learners.course_id = :course_id""",
        id=assessment.id,
        learner_id=learner_id,
        course_id=assessment.course_id,
    )
    if not rows:
        return None
    (row,) = rows
    sitting = Sitting(*row[6:]) if row[6] else None
    return Candidate(learner_id, row[0], row[1], _allowance(row[2:6]), sitting)


def everyone(database: Database, assessment: Assessment) -> list[Candidate]:
    """Those on the roster, and any other whom it concerns. Test students are among them."""
    # Read apart: a join takes PostgreSQL quadratic time until it has statistics on a new course.
    sat, allowed = sittings.counting(database, assessment.id), allowances(database, assessment.id)
    rows = database.read(
        "SELECT id, standing, extra_percent FROM learners WHERE course_id = :id",
        id=assessment.course_id,
    )
    return [
        Candidate(id, standing, percent, allowed.get(id, NO_ALLOWANCE), sat.get(id))
        for id, standing, percent in rows
        if standing == "active" or id in sat or id in allowed or (standing == "guest" and percent)
    ]


def allowances(database: Database, assessment_id: str) -> dict[str, Allowance]:
    rows = database.read(
        f"SELECT learner_id, {_ALLOWANCE} FROM allowances WHERE assessment_id = :id",
        id=assessment_id,
    )
    return {row[0]: _allowance(row[1:]) for row in rows}


def count_known(database: Database, course_id: str) -> int:
    """Those who could start a sitting: on the roster, or named by an API client."""
    rows = database.read(
        """SELECT COUNT(*) FROM learners WHERE course_id = :id AND (standing = 'active'
            OR standing = 'guest' AND EXISTS (SELECT 1 FROM learner_identifiers
                WHERE learner_id = learners.id AND scheme = 'api'))""",
        id=course_id,
    )
    return int(rows[0][0])


def lock(database: Database, learner_id: str) -> None:
    database.write("UPDATE learners SET standing = standing WHERE id = :id", id=learner_id)


def lock_all(database: Database, course_id: str) -> None:
    database.write("UPDATE learners SET standing = standing WHERE course_id = :id", id=course_id)


def allow(database: Database, assessment: Assessment, learner_id: str, terms: Allowance) -> None:
    row = {"id": assessment.id, "learner_id": learner_id}
    database.write(
        "DELETE FROM allowances WHERE assessment_id = :id AND learner_id = :learner_id", **row
    )
    if terms != NO_ALLOWANCE:
        database.write(
            """INSERT INTO allowances (assessment_id, learner_id, course_id,
                opens_at, closes_at, extra_minutes, is_excused)
            VALUES (:id, :learner_id, :course_id,
                :opens_at, :closes_at, :extra_minutes, :is_excused)""",
            course_id=assessment.course_id,
            **row,
            **terms._asdict() | {"is_excused": int(terms.is_excused)},
        )


def _allowance(row: Row) -> Allowance:
    opens_at, closes_at, minutes, is_excused = row
    return Allowance(opens_at, closes_at, minutes or 0, bool(is_excused))
