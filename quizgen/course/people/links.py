"""Course links, which let whoever holds one practise in that course."""

import secrets

from quizgen.course.access import Actor, Right, require
from quizgen.course.errors import Forbidden
from quizgen.course.people.credentials import (
    DEFAULT_COURSE,
    in_course,
    managed_by,
    named,
    tidy_name,
    with_id,
)
from quizgen.store import Database, course_links, courses
from quizgen.store.course_links import CourseLink

JOIN_PATH = "/join"


def create(database: Database, name: str, course: str = DEFAULT_COURSE) -> str:
    """Return a new link, less the server's address. It cannot be recovered later."""
    with database.transaction():
        return _add(database, courses.find_or_create(database, tidy_name(course, "course")), name)


def create_as(database: Database, actor: Actor, name: str) -> str:
    require(actor, Right.RUN)
    return _add(database, actor.course_id, name)


def follow(database: Database, token: str) -> CourseLink:
    link = course_links.find(database, token)
    if link is None or link.revoked_at:
        raise Forbidden("This course link is incomplete, or has been withdrawn.")
    return link


def listed(database: Database, course: str | None = None) -> list[CourseLink]:
    return in_course(course_links.by_course_and_name(database), course, "link")


def revoke(database: Database, id_or_name: str) -> CourseLink:
    link = named(listed(database), id_or_name, "link")
    course_links.revoke(database, link.id)
    return link


def listed_as(database: Database, actor: Actor) -> list[CourseLink]:
    return managed_by(actor, listed(database))


def revoke_as(database: Database, actor: Actor, link_id: str) -> CourseLink:
    course_links.revoke(database, with_id(listed_as(database, actor), link_id, "link").id)
    return with_id(listed(database), link_id, "link")


def _add(database: Database, course_id: str, name: str) -> str:
    token = secrets.token_hex(16)
    course_links.add(database, course_id, tidy_name(name, "link"), token)
    # In the query, since an error is logged with its path.
    return f"{JOIN_PATH}?key={token}"
