"""API keys: making them, recognising them and taking them back."""

import secrets
from collections.abc import Mapping

from quizgen.course.access import Actor, Right, require
from quizgen.course.errors import Invalid, Unauthenticated
from quizgen.course.people.credentials import DEFAULT_COURSE, Credentials, staff_behind, tidy_name
from quizgen.store import Database, api_keys, courses
from quizgen.store.api_keys import ApiKey
from quizgen.store.staff import Staff

ROLES = ("instructor", "lms")

_ALL = Credentials("key", api_keys.by_course_and_name, api_keys.revoke)
listed, revoke, listed_as, revoke_as = _ALL.listed, _ALL.revoke, _ALL.listed_as, _ALL.revoke_as


def create(database: Database, role: str, name: str, course: str = DEFAULT_COURSE) -> str:
    """Return a new key's token, which cannot be recovered later. A new course is created."""
    with database.transaction():
        course_id = courses.find_or_create(database, tidy_name(course, "course"))
        return _add(database, course_id, role, name, made_by="")


def create_as(database: Database, actor: Actor, role: str, name: str) -> str:
    require(actor, Right.RUN)
    return _add(database, actor.course_id, role, name, staff_behind(actor))


def create_in_copy(
    database: Database, key: ApiKey, course_id: str, instructors: Mapping[str, Staff]
) -> str:
    """Its like in a copy of its course, whose `instructors` are by their ids in the old one."""
    maker = instructors.get(key.made_by)
    return _add(database, course_id, key.role, key.name, maker.id if maker else "")


def authenticate(database: Database, token: str) -> ApiKey:
    key = api_keys.find(database, token)
    if key is None:
        raise Unauthenticated("This server has no such API key. `quizgen keys create` makes one.")
    if key.revoked_at:
        raise Unauthenticated("This API key was revoked.")
    if key.is_paused:
        raise Unauthenticated(
            "This API key is paused, since the LMS last said that whoever made it is not an "
            "instructor. It works again once they come from the LMS as one."
        )
    return key


def _add(database: Database, course_id: str, role: str, name: str, made_by: str) -> str:
    if role not in ROLES:
        raise Invalid("A key's role must be instructor or lms.", "role")
    token = f"qg_{secrets.token_hex(24)}"
    api_keys.add(database, course_id, tidy_name(name, "key"), role, token, made_by)
    return token
