"""API keys. A token is long and random, so a fast digest is enough to keep it secret."""

from typing import NamedTuple

from quizgen.store.database import Database
from quizgen.store.values import digest, new_id

_SELECT = """SELECT api_keys.id, api_keys.name, role, course_id, courses.name,
    api_keys.created_at, revoked_at
    FROM api_keys JOIN courses ON courses.id = course_id"""


class ApiKey(NamedTuple):
    id: str
    name: str
    role: str
    course_id: str
    course: str
    created_at: str
    revoked_at: str | None


def add(database: Database, course_id: str, name: str, role: str, token: str) -> None:
    database.write(
        """INSERT INTO api_keys (id, course_id, name, role, token_digest, created_at)
        VALUES (:id, :course_id, :name, :role, :digest, :now)""",
        id=new_id(12),
        course_id=course_id,
        name=name,
        role=role,
        digest=digest(token),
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
