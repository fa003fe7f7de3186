"""A course's instructors and assistants, and the tokens that stand for them.

One token can stand for staff of several courses, as it does in the browser of one who teaches two.
"""

from datetime import timedelta
from typing import Literal, NamedTuple

from quizgen.store.database import Database
from quizgen.store.values import digest, new_id

TokenKind = Literal["link", "invitation", "session"]

IS_FORMER_INSTRUCTOR = "(staff.revoked_at IS NOT NULL OR staff.role <> 'instructor')"
"""Of whoever made a key or a personal link. It does not work while this holds."""

_SELECT = """SELECT staff.id, staff.name, role, staff.course_id, courses.name
    FROM staff JOIN courses ON courses.id = staff.course_id"""


class Staff(NamedTuple):
    id: str
    name: str
    role: str
    course_id: str
    course: str


def add(database: Database, course_id: str, name: str, role: str) -> Staff:
    staff_id = new_id(12)
    database.write(
        """INSERT INTO staff (id, course_id, name, role, created_at)
        VALUES (:id, :course_id, :name, :role, :now)""",
        id=staff_id,
        course_id=course_id,
        name=name,
        role=role,
        now=database.timestamp(),
    )
    return Staff(*database.read(_SELECT + " WHERE staff.id = :id", id=staff_id)[0])


def of_course(database: Database, course_id: str) -> list[Staff]:
    """Oldest first, without those who were removed."""
    rows = database.read(
        _SELECT
        + " WHERE staff.course_id = :id AND revoked_at IS NULL ORDER BY staff.created_at, staff.id",
        id=course_id,
    )
    return [Staff(*row) for row in rows]


def rename(database: Database, staff_id: str, name: str) -> None:
    database.write("UPDATE staff SET name = :name WHERE id = :id", id=staff_id, name=name)


def set_role(database: Database, staff_id: str, role: str) -> None:
    """It also brings back one who was removed."""
    database.write(
        "UPDATE staff SET role = :role, revoked_at = NULL WHERE id = :id", id=staff_id, role=role
    )


def remove(database: Database, staff_id: str) -> None:
    """With their sessions, and the links that were made for them."""
    with database.transaction():
        database.write(
            "UPDATE staff SET revoked_at = :now WHERE id = :id AND revoked_at IS NULL",
            id=staff_id,
            now=database.timestamp(),
        )
        database.write("DELETE FROM staff_tokens WHERE staff_id = :id", id=staff_id)


def withdraw_made_by(database: Database, staff_id: str) -> None:
    database.write("DELETE FROM staff_tokens WHERE made_by = :id", id=staff_id)


def taught_courses(database: Database) -> list[str]:
    """Their names."""
    rows = database.read("SELECT name FROM courses WHERE id IN (SELECT course_id FROM staff)")
    return sorted(row[0] for row in rows)


def grant(
    database: Database, token: str, kind: TokenKind, to: Staff, lasts: timedelta, made_by: str = ""
) -> None:
    database.write(
        """INSERT INTO staff_tokens (token_digest, staff_id, course_id, kind, expires_at, made_by)
        VALUES (:digest, :staff_id, :course_id, :kind, :expires_at, :made_by)
        ON CONFLICT (token_digest, staff_id) DO UPDATE SET expires_at = excluded.expires_at""",
        digest=digest(token),
        staff_id=to.id,
        course_id=to.course_id,
        kind=kind,
        expires_at=database.timestamp(ago=-lasts),
        made_by=made_by,
    )


def holding(
    database: Database, token: str, kind: TokenKind, for_at_least: timedelta = timedelta()
) -> list[Staff]:
    rows = database.read(
        _SELECT
        + """ JOIN staff_tokens ON staff_id = staff.id
        WHERE token_digest = :digest AND kind = :kind AND expires_at > :then AND revoked_at IS NULL
        ORDER BY courses.name""",
        digest=digest(token),
        kind=kind,
        then=database.timestamp(ago=-for_at_least),
    )
    return [Staff(*row) for row in rows]


def withdraw(database: Database, token: str) -> bool:
    """Whether it was still there. Of racing callers, only one is told so."""
    return bool(
        database.write(
            "DELETE FROM staff_tokens WHERE token_digest = :digest", digest=digest(token)
        )
    )
