"""API keys. A token is long and random, so a fast digest is enough to keep it secret."""

from typing import NamedTuple

from quizgen.store.database import Database
from quizgen.store.staff import IS_FORMER_INSTRUCTOR
from quizgen.store.values import digest, new_id

_SELECT = f"""SELECT api_keys.id, api_keys.name, api_keys.role, courses.id, courses.name,
    api_keys.created_at, api_keys.revoked_at, made_by, staff.name, {IS_FORMER_INSTRUCTOR}
    FROM api_keys JOIN courses ON courses.id = api_keys.course_id
    LEFT JOIN staff ON staff.id = made_by"""


class ApiKey(NamedTuple):
    id: str
    name: str
    role: str
    course_id: str
    course: str
    created_at: str
    revoked_at: str | None
    made_by: str
    """The id of the member of staff behind it. Empty if it came from the command line."""
    maker: str | None
    is_paused: bool | None
    """Whether they are no longer an instructor."""


def add(database: Database, course_id: str, name: str, role: str, token: str, made_by: str) -> None:
    database.write(
        """INSERT INTO api_keys (id, course_id, name, role, token_digest, created_at, made_by)
        VALUES (:id, :course_id, :name, :role, :digest, :now, :made_by)""",
        id=new_id(12),
        course_id=course_id,
        name=name,
        role=role,
        digest=digest(token),
        made_by=made_by,
        now=database.timestamp(),
    )


def find(database: Database, token: str) -> ApiKey | None:
    rows = database.read(_SELECT + " WHERE token_digest = :digest", digest=digest(token))
    return ApiKey(*rows[0]) if rows else None


def by_course_and_name(database: Database) -> list[ApiKey]:
    rows = database.read(_SELECT + " ORDER BY courses.name, api_keys.name, api_keys.created_at")
    return [ApiKey(*row) for row in rows]


def revoke(database: Database, key_id: str) -> None:
    database.write(
        "UPDATE api_keys SET revoked_at = :now WHERE id = :id AND revoked_at IS NULL",
        id=key_id,
        now=database.timestamp(),
    )


def revoke_made_by(database: Database, staff_id: str) -> None:
    database.write(
        "UPDATE api_keys SET revoked_at = :now WHERE made_by = :id AND revoked_at IS NULL",
        id=staff_id,
        now=database.timestamp(),
    )
