"""API keys: making them, recognising them and taking them back."""

import secrets

from quizgen.course.credentials import DEFAULT_COURSE, in_course, named, tidy_name
from quizgen.course.errors import Unauthenticated
from quizgen.store import Database, api_keys, courses
from quizgen.store.api_keys import ApiKey

ROLES = ("instructor", "lms")


def create(database: Database, role: str, name: str, course: str = DEFAULT_COURSE) -> str:
    """Return a new key's token, which cannot be recovered later. A new course is created."""
    name, course = tidy_name(name, "key"), tidy_name(course, "course")
    token = f"qg_{secrets.token_hex(24)}"
    with database.transaction():
        api_keys.add(database, courses.find_or_create(database, course), name, role, token)
    return token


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
