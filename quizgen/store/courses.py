"""Courses, to which everything else belongs."""

from quizgen.store.database import Database
from quizgen.store.values import new_id


def find_or_create(database: Database, name: str) -> str:
    """The id of the course with this name."""
    database.write(
        """INSERT INTO courses (id, name, created_at) VALUES (:id, :name, :now)
        ON CONFLICT DO NOTHING""",
        id=new_id(),
        name=name,
        now=database.timestamp(),
    )
    return str(database.read("SELECT id FROM courses WHERE name = :name", name=name)[0][0])
