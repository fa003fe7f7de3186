"""Signing staff in. There are no passwords: a single-use link starts a browser's session."""

import secrets
from collections.abc import Sequence
from datetime import timedelta

from quizgen.course.errors import Forbidden
from quizgen.course.people.credentials import DEFAULT_COURSE, tidy_name
from quizgen.store import Database, courses, staff
from quizgen.store.staff import Staff, TokenKind

ROLES = ("instructor", "assistant")
LIFETIMES: dict[TokenKind, timedelta] = {
    "link": timedelta(days=1),
    "invitation": timedelta(days=14),
    "session": timedelta(days=60),
}
"""A session lasts that long from its last use."""
PATHS: dict[TokenKind, str] = {"link": "/teach/sign-in", "invitation": "/teach/invitation"}


def operator_link(database: Database, course: str = DEFAULT_COURSE) -> str:
    """For whoever runs the command line, as the course's first instructor. A new course is made."""
    with database.transaction():
        course_id = courses.find_or_create(database, tidy_name(course, "course"))
        instructors = (s for s in staff.of_course(database, course_id) if s.role == "instructor")
        first = next(instructors, None) or staff.add(database, course_id, "Instructor", ROLES[0])
        return new_link(database, "link", [first])


def new_link(
    database: Database, kind: TokenKind, members: Sequence[Staff], made_by: str = ""
) -> str:
    """Less the server's address. It cannot be recovered later."""
    return f"{PATHS[kind]}?key={_new_token(database, kind, members, made_by)}"


def invited(database: Database, kind: TokenKind, token: str) -> list[Staff]:
    if members := staff.holding(database, token, kind):
        return members
    raise Forbidden("This sign-in link is incomplete, has expired or has been used already.")


def use_link(database: Database, kind: TokenKind, token: str) -> list[Staff]:
    with database.transaction():
        members = invited(database, kind, token)
        return members if staff.withdraw(database, token) else invited(database, kind, token)


def sign_in(database: Database, session: str, members: Sequence[Staff]) -> str:
    """A new session, for these and for the old session's other courses."""
    with database.transaction():
        by_course = {each.course_id: each for each in (*signed_in(database, session), *members)}
        sign_out(database, session)
        return _new_token(database, "session", [*by_course.values()])


def extend(database: Database, session: str, member: Staff) -> None:
    """To one more course."""
    staff.grant(database, session, "session", member, LIFETIMES["session"])


def signed_in(database: Database, session: str) -> list[Staff]:
    """One for each course. The session is renewed once a day."""
    lifetime = LIFETIMES["session"]
    members = staff.holding(database, session, "session", lifetime - timedelta(days=1))
    if not members:
        members = staff.holding(database, session, "session")
        for member in members:
            staff.grant(database, session, "session", member, lifetime)
    return members


def sign_out(database: Database, session: str) -> None:
    staff.withdraw(database, session)


def _new_token(
    database: Database, kind: TokenKind, members: Sequence[Staff], made_by: str = ""
) -> str:
    token = secrets.token_hex(24)
    with database.transaction():
        for member in members:
            staff.grant(database, token, kind, member, LIFETIMES[kind], made_by)
    return token
