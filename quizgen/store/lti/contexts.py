"""Courses in an LMS, each joined to one of ours."""

from typing import Literal, NamedTuple

from quizgen.store.database import Database


class Context(NamedTuple):
    id: str
    course_id: str
    platform_id: str
    lms_id: str
    title: str
    members_url: str = ""
    columns_url: str = ""
    """Where the LMS lists our columns of its gradebook."""
    synced_at: str | None = None
    picked_at: str | None = None
    """When an instructor last chose content for it."""
    look_at: str | None = None
    """When next to look for new columns."""


Changeable = Literal["title", "members_url", "columns_url", "synced_at", "picked_at", "look_at"]

_SELECT = f"SELECT {', '.join(Context._fields)} FROM lti_contexts"


def add(database: Database, context: Context) -> None:
    database.write(
        f"""INSERT INTO lti_contexts ({", ".join(Context._fields)})
        VALUES (:{", :".join(Context._fields)})""",
        **context._asdict(),
    )


def find(database: Database, platform_id: str, lms_id: str) -> Context | None:
    rows = database.read(
        _SELECT + " WHERE platform_id = :platform_id AND lms_id = :lms_id",
        platform_id=platform_id,
        lms_id=lms_id,
    )
    return Context(*rows[0]) if rows else None


def of_course(database: Database, course_id: str) -> list[Context]:
    rows = database.read(_SELECT + " WHERE course_id = :id ORDER BY title, id", id=course_id)
    return [Context(*row) for row in rows]


def to_look_at(database: Database, platform_id: str) -> list[Context]:
    rows = database.read(
        _SELECT + " WHERE platform_id = :id AND look_at <= :now",
        id=platform_id,
        now=database.timestamp(),
    )
    return [Context(*row) for row in rows]


def change(database: Database, context_id: str, field: Changeable, value: str | None) -> None:
    database.write(
        f"UPDATE lti_contexts SET {field} = :value WHERE id = :id", id=context_id, value=value
    )


def lock(database: Database, context_id: str) -> None:
    database.write("UPDATE lti_contexts SET title = title WHERE id = :id", id=context_id)


def delete(database: Database, context_id: str) -> None:
    """With its members, links and scores."""
    database.write("DELETE FROM lti_contexts WHERE id = :id", id=context_id)
