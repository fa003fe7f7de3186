"""API keys: making them, recognising them and taking them back."""

import secrets

from quizgen.course.errors import Invalid, NotFound, Unauthenticated
from quizgen.errors import quoted, suggest
from quizgen.store import Database, api_keys, courses
from quizgen.store.api_keys import ApiKey

ROLES = ("instructor", "lms")
DEFAULT_COURSE = "default"
MAX_NAME_LENGTH = 100


def create(database: Database, role: str, name: str, course: str = DEFAULT_COURSE) -> str:
    """Return a new key's token, which cannot be recovered later. A new course is created."""
    name, course = _tidy(name, "key"), _tidy(course, "course")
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
    keys = api_keys.by_course_and_name(database)
    if course is None:
        return keys
    course = _tidy(course, "course")
    if in_course := [key for key in keys if key.course == course]:
        return in_course
    advice = suggest(course, sorted({key.course for key in keys}))
    raise NotFound(f"No key belongs to a course called {quoted(course)}. {advice}")


def revoke(database: Database, id_or_name: str) -> ApiKey:
    """Revoke one key. A name will do when just one working key has it."""
    named = [key for key in listed(database) if id_or_name in (key.id, key.name)]
    if not named:
        raise NotFound("No key has that id or name. `quizgen keys list` shows them.")
    working = [key for key in named if not key.revoked_at]
    if len(working) > 1:
        ids = ", ".join(key.id for key in working)
        raise Invalid(f"Several keys are called {quoted(id_or_name)}. Give one id: {ids}.")
    key = (working or named)[0]
    api_keys.revoke(database, key.id)
    return key


def _tidy(name: str, of: str) -> str:
    name = " ".join(name.split())
    if not (0 < len(name) <= MAX_NAME_LENGTH and name.isprintable()):
        raise Invalid(f"The name of a {of} must have 1 to {MAX_NAME_LENGTH} printable characters.")
    return name
