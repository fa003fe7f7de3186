"""Courses, to which everything else belongs."""

from typing import NamedTuple

from quizgen.store.database import Database
from quizgen.store.values import new_id


class Course(NamedTuple):
    id: str
    name: str
    timezone: str
    """The one that was last used, or empty."""


def add(database: Database, name: str) -> str | None:
    """Its id, or None if the name is taken."""
    course_id = new_id()
    is_added = database.write(
        """INSERT INTO courses (id, name, created_at) VALUES (:id, :name, :now)
        ON CONFLICT DO NOTHING""",
        id=course_id,
        name=name,
        now=database.timestamp(),
    )
    return course_id if is_added else None


def find_or_create(database: Database, name: str) -> str:
    """The id of the course with this name."""
    return add(database, name) or str(
        database.read("SELECT id FROM courses WHERE name = :name", name=name)[0][0]
    )


def find(database: Database, course_id: str) -> Course | None:
    rows = database.read("SELECT id, name, timezone FROM courses WHERE id = :id", id=course_id)
    return Course(*rows[0]) if rows else None


def rename(database: Database, course_id: str, name: str) -> bool:
    """Unless the name is taken."""
    return bool(
        database.write(
            """UPDATE courses SET name = :name WHERE id = :id AND NOT EXISTS
                (SELECT 1 FROM courses AS other WHERE other.name = :name AND other.id <> :id)""",
            id=course_id,
            name=name,
        )
    )


def set_timezone(database: Database, course_id: str, timezone: str) -> None:
    database.write(
        "UPDATE courses SET timezone = :zone WHERE id = :id", id=course_id, zone=timezone
    )
