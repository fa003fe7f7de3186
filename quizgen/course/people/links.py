"""Course links, which let whoever holds one practise in that course."""

import secrets

from quizgen.course.access import Actor, Right, require
from quizgen.course.errors import Forbidden
from quizgen.course.people.credentials import DEFAULT_COURSE, Credentials, tidy_name
from quizgen.store import Database, course_links, courses
from quizgen.store.course_links import CourseLink

JOIN_PATH = "/join"

_ALL = Credentials("link", course_links.by_course_and_name, course_links.revoke)
listed, revoke, listed_as, revoke_as = _ALL.listed, _ALL.revoke, _ALL.listed_as, _ALL.revoke_as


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


def _add(database: Database, course_id: str, name: str) -> str:
    token = secrets.token_hex(16)
    course_links.add(database, course_id, tidy_name(name, "link"), token)
    # In the query, since an error is logged with its path.
    return f"{JOIN_PATH}?key={token}"
