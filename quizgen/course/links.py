"""Course links, which let whoever holds one practise in that course."""

import secrets

from quizgen.course.credentials import DEFAULT_COURSE, in_course, named, tidy_name
from quizgen.course.errors import Forbidden
from quizgen.store import Database, course_links, courses
from quizgen.store.course_links import CourseLink

JOIN_PATH = "/join"


def create(database: Database, name: str, course: str = DEFAULT_COURSE) -> str:
    """Return a new link, less the server's address. It cannot be recovered later."""
    name, course = tidy_name(name, "link"), tidy_name(course, "course")
    token = secrets.token_hex(16)
    with database.transaction():
        course_links.add(database, courses.find_or_create(database, course), name, token)
    # In the query, since an error is logged with its path.
    return f"{JOIN_PATH}?key={token}"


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
