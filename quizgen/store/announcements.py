"""What the staff tell everyone who sits an assessment."""

from typing import NamedTuple

from quizgen.store.assessments import Assessment
from quizgen.store.database import Database
from quizgen.store.values import new_id


class Announcement(NamedTuple):
    id: str
    created_at: str
    text: str
    """Markdown."""


def add(database: Database, assessment: Assessment, text: str) -> Announcement:
    announcement = Announcement(new_id(12), database.timestamp(), text)
    database.write(
        """INSERT INTO announcements (id, course_id, assessment_id, created_at, text)
        VALUES (:id, :course_id, :assessment_id, :created_at, :text)""",
        course_id=assessment.course_id,
        assessment_id=assessment.id,
        **announcement._asdict(),
    )
    return announcement


def oldest_first(database: Database, assessment_id: str) -> list[Announcement]:
    rows = database.read(
        """SELECT id, created_at, text FROM announcements WHERE assessment_id = :id
        ORDER BY created_at, id""",
        id=assessment_id,
    )
    return [Announcement(*row) for row in rows]


def delete(database: Database, assessment_id: str, announcement_id: str) -> None:
    database.write(
        "DELETE FROM announcements WHERE id = :id AND assessment_id = :assessment_id",
        id=announcement_id,
        assessment_id=assessment_id,
    )
