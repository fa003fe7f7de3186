"""API keys: making them, recognising them and taking them back."""

import secrets

from quizgen.course.access import Actor, Right, require
from quizgen.course.errors import Invalid, Unauthenticated
from quizgen.course.people.credentials import (
    DEFAULT_COURSE,
    in_course,
    managed_by,
    named,
    tidy_name,
    with_id,
)
from quizgen.store import Database, api_keys, courses
from quizgen.store.api_keys import ApiKey

ROLES = ("instructor", "lms")


def create(database: Database, role: str, name: str, course: str = DEFAULT_COURSE) -> str:
    """Return a new key's token, which cannot be recovered later. A new course is created."""
    with database.transaction():
        course_id = courses.find_or_create(database, tidy_name(course, "course"))
        return _add(database, course_id, role, name)


def create_as(database: Database, actor: Actor, role: str, name: str) -> str:
    require(actor, Right.RUN)
    return _add(database, actor.course_id, role, name)


def authenticate(database: Database, token: str) -> ApiKey:
    key = api_keys.find(database, token)
    if key is None:
        raise Unauthenticated("This server has no such API key. `quizgen keys create` makes one.")
    if key.revoked_at:
        raise Unauthenticated("This API key was revoked.")
    return key


def listed(database: Database, course: str | None = None) -> list[ApiKey]:
    return in_course(api_keys.by_course_and_name(database), course, "key")


def revoke(database: Database, id_or_name: str) -> ApiKey:
    key = named(listed(database), id_or_name, "key")
    api_keys.revoke(database, key.id)
    return key


def listed_as(database: Database, actor: Actor) -> list[ApiKey]:
    return managed_by(actor, listed(database))


def revoke_as(database: Database, actor: Actor, key_id: str) -> ApiKey:
    api_keys.revoke(database, with_id(listed_as(database, actor), key_id, "key").id)
    return with_id(listed(database), key_id, "key")


def _add(database: Database, course_id: str, role: str, name: str) -> str:
    if role not in ROLES:
        raise Invalid("A key's role must be instructor or lms.", "role")
    token = f"qg_{secrets.token_hex(24)}"
    api_keys.add(database, course_id, tidy_name(name, "key"), role, token)
    return token
