"""Papers. One that has been claimed is a learner's sitting of an assessment.

Whoever changes a sitting's questions locks the sitting first.
"""

from typing import NamedTuple

from quizgen.store.assessments import Assessment
from quizgen.store.database import Database
from quizgen.store.values import new_id


class Sitting(NamedTuple):
    id: str
    course_id: str
    assessment_id: str
    learner_id: str
    started_at: str
    due_at: str
    """Work before this earns full credit."""
    deadline: str
    saved_at: str | None = None
    finished_at: str | None = None
    shown_at: str | None = None
    """When its solutions were first shown to the student."""
    set_aside_at: str | None = None
    """When another paper took its place. It is kept, and counts for nothing."""
    points: float = 0.0

    def is_over(self, now: str) -> bool:
        return bool(self.finished_at) or now >= self.deadline


COLUMNS = ", ".join(f"sittings.{name}" for name in Sitting._fields)
IS_OPEN = "finished_at IS NULL AND deadline > :now"
_SELECT = f"SELECT {COLUMNS} FROM sittings"


def add_paper(database: Database, assessment: Assessment, paper_id: str, edition: str) -> None:
    database.write(
        """INSERT INTO sittings (id, course_id, assessment_id, kind, edition)
        VALUES (:id, :course_id, :assessment_id, :kind, :edition)""",
        id=paper_id,
        course_id=assessment.course_id,
        assessment_id=assessment.id,
        kind=assessment.kind,
        edition=edition,
    )


def any_paper(database: Database, assessment_id: str) -> str | None:
    """An unclaimed one, at random, so that racing starts seldom want the same."""
    for first in (new_id(), ""):
        if rows := database.read(
            """SELECT id FROM sittings
            WHERE assessment_id = :id AND learner_id IS NULL AND id >= :first
            ORDER BY id LIMIT 1""",
            id=assessment_id,
            first=first,
        ):
            return str(rows[0][0])
    return None


def has_more_papers(database: Database, assessment_id: str, than: int) -> bool:
    """Unclaimed ones."""
    return bool(
        database.read(
            """SELECT 1 FROM sittings WHERE assessment_id = :id AND learner_id IS NULL
            LIMIT 1 OFFSET :than""",
            id=assessment_id,
            than=than,
        )
    )


def papers(database: Database, assessment_id: str) -> dict[str, str]:
    """The edition of each unclaimed paper, by its id."""
    rows = database.read(
        "SELECT id, edition FROM sittings WHERE assessment_id = :id AND learner_id IS NULL",
        id=assessment_id,
    )
    return dict(rows)


def count_claimed(database: Database, assessment_id: str) -> int:
    rows = database.read(
        "SELECT COUNT(learner_id) FROM sittings WHERE assessment_id = :id", id=assessment_id
    )
    return int(rows[0][0])


def claim(database: Database, sitting: Sitting) -> bool:
    """Unless someone else has that paper."""
    return bool(
        database.write(
            """UPDATE sittings SET learner_id = :learner_id, started_at = :started_at,
                due_at = :due_at, deadline = :deadline
            WHERE id = :id AND learner_id IS NULL""",
            **sitting._asdict(),
        )
    )


def find(database: Database, course_id: str, sitting_id: str) -> Sitting | None:
    if not sitting_id.isalnum():
        return None
    rows = database.read(
        _SELECT + " WHERE id = :id AND course_id = :course_id AND learner_id IS NOT NULL",
        id=sitting_id,
        course_id=course_id,
    )
    return Sitting(*rows[0]) if rows else None


def get(database: Database, sitting_id: str) -> Sitting:
    """One that another row refers to."""
    return Sitting(*database.read(_SELECT + " WHERE id = :id", id=sitting_id)[0])


def counting(database: Database, assessment_id: str) -> dict[str, Sitting]:
    """The one that counts for each learner."""
    rows = database.read(
        _SELECT + " WHERE assessment_id = :id AND learner_id IS NOT NULL AND set_aside_at IS NULL",
        id=assessment_id,
    )
    return {each.learner_id: each for each in map(Sitting._make, rows)}


def set_aside_for(database: Database, assessment_id: str, learner_id: str) -> list[Sitting]:
    rows = database.read(
        _SELECT
        + """ WHERE assessment_id = :id AND learner_id = :learner_id AND set_aside_at IS NOT NULL
        ORDER BY started_at""",
        id=assessment_id,
        learner_id=learner_id,
    )
    return [Sitting(*row) for row in rows]


def exam_in_progress(database: Database, learner_id: str) -> str | None:
    """The id of an exam that the learner is sitting now."""
    rows = database.read(
        f"""SELECT assessment_id FROM sittings
        WHERE learner_id = :id AND kind = 'exam' AND {IS_OPEN} LIMIT 1""",
        id=learner_id,
        now=database.timestamp(),
    )
    return str(rows[0][0]) if rows else None


def is_exam_elsewhere(database: Database, course_id: str, since: str) -> bool:
    """Whether, in any other course, an exam is open that was worked on since then."""
    return bool(
        database.read(
            f"""SELECT 1 FROM sittings WHERE course_id <> :id AND kind = 'exam' AND {IS_OPEN}
                AND COALESCE(saved_at, started_at) > :since LIMIT 1""",
            id=course_id,
            since=since,
            now=database.timestamp(),
        )
    )


def lock_if_open(database: Database, sitting_id: str, now: str) -> bool:
    """Hold it until the transaction ends, and note the time as that of its latest work."""
    return bool(
        database.write(
            f"UPDATE sittings SET saved_at = :now WHERE id = :id AND {IS_OPEN}",
            id=sitting_id,
            now=now,
        )
    )


def lock_all(database: Database, assessment_id: str) -> None:
    database.write("UPDATE sittings SET kind = kind WHERE assessment_id = :id", id=assessment_id)


def finish(database: Database, sitting_id: str) -> None:
    database.write(
        f"UPDATE sittings SET finished_at = :now WHERE id = :id AND {IS_OPEN}",
        id=sitting_id,
        now=database.timestamp(),
    )


def set_times(database: Database, sitting_id: str, **times: str | None) -> None:
    assert times.keys() <= set(Sitting._fields)
    changes = ", ".join(f"{name} = :{name}" for name in times)
    database.write(f"UPDATE sittings SET {changes} WHERE id = :id", id=sitting_id, **times)


def note_shown(database: Database, sitting_id: str) -> bool:
    """False if it is open again, and so must not be shown."""
    return bool(
        database.write(
            f"""UPDATE sittings SET shown_at = COALESCE(shown_at, :now)
            WHERE id = :id AND NOT ({IS_OPEN})""",
            id=sitting_id,
            now=database.timestamp(),
        )
    )


def add_up(database: Database, sitting_id: str) -> None:
    """Each question counts its best variant, unless the staff have overridden its mark."""
    database.write(
        """UPDATE sittings SET points = (SELECT SUM(best) FROM (
            SELECT COALESCE(MAX(override), MAX(points)) AS best
            FROM questions WHERE sitting_id = :id GROUP BY number
        ) AS each_question) WHERE id = :id""",
        id=sitting_id,
    )


def delete(database: Database, sitting_id: str, learner_id: str = "") -> None:
    """With all its work, if it is that learner's or, by default, still unclaimed."""
    with database.transaction():
        if database.write(
            "UPDATE sittings SET kind = kind WHERE id = :id AND COALESCE(learner_id, '') = :owner",
            id=sitting_id,
            owner=learner_id,
        ):
            database.write(
                """DELETE FROM variants
                WHERE id IN (SELECT variant_id FROM questions WHERE sitting_id = :id)""",
                id=sitting_id,
            )
            database.write("DELETE FROM sittings WHERE id = :id", id=sitting_id)


def owners(database: Database, assessment_id: str) -> list[tuple[str, str, str]]:
    """Each claimed sitting, set aside or not: its id, its learner's, and their standing."""
    rows = database.read(
        """SELECT sittings.id, learner_id, standing
        FROM sittings JOIN learners ON learners.id = learner_id WHERE assessment_id = :id""",
        id=assessment_id,
    )
    return [(sitting_id, learner_id, standing) for sitting_id, learner_id, standing in rows]
