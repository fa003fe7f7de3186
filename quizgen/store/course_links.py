"""The links that let students into a course. As with API keys, only a digest is kept."""

from typing import NamedTuple

from quizgen.store.database import Database
from quizgen.store.values import digest, new_id

_SELECT = """SELECT course_links.id, course_links.name, course_id, courses.name,
    course_links.created_at, revoked_at
    FROM course_links JOIN courses ON courses.id = course_id"""


class CourseLink(NamedTuple):
    id: str
    name: str
    course_id: str
    course: str
    created_at: str
    revoked_at: str | None


def add(database: Database, course_id: str, name: str, token: str) -> None:
    database.write(
        """INSERT INTO course_links (id, course_id, name, token_digest, created_at)
        VALUES (:id, :course_id, :name, :digest, :now)""",
        id=new_id(12),
        course_id=course_id,
        name=name,
        digest=digest(token),
        now=database.timestamp(),
    )


def find(database: Database, token: str) -> CourseLink | None:
    rows = database.read(_SELECT + " WHERE token_digest = :digest", digest=digest(token))
    return CourseLink(*rows[0]) if rows else None


def find_working(database: Database, link_id: str) -> CourseLink | None:
    rows = database.read(
        _SELECT + " WHERE course_links.id = :id AND revoked_at IS NULL", id=link_id
    )
    return CourseLink(*rows[0]) if rows else None


def by_course_and_name(database: Database) -> list[CourseLink]:
    order = " ORDER BY courses.name, course_links.name, course_links.created_at"
    return [CourseLink(*row) for row in database.read(_SELECT + order)]


def revoke(database: Database, link_id: str) -> None:
    database.write(
        "UPDATE course_links SET revoked_at = :now WHERE id = :id AND revoked_at IS NULL",
        id=link_id,
        now=database.timestamp(),
    )
