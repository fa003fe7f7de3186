"""The links that sign students in. Each can be used again, so a mail scanner does no harm."""

import secrets
from collections.abc import Sequence
from datetime import timedelta

from quizgen.course.access import Actor, Right, require
from quizgen.course.errors import Closed, Forbidden
from quizgen.course.gradebook import spreadsheet
from quizgen.course.people import roster, students
from quizgen.course.people.credentials import staff_behind
from quizgen.course.people.students import Passes, Student
from quizgen.course.site import Site
from quizgen.store import Database, learners, people, personal_links
from quizgen.store.people import Person
from quizgen.store.values import digest

PATH = "/enter"
DEVICE_LINK_LIFETIME = timedelta(hours=1)

_COLUMNS = ("Name", "FirstName", "LastName", "Email", "StudentID", "Username", "Section", "Link")

Made = list[tuple[Person, str]]
"""Each link lacks the server's address, and cannot be recovered later."""


def due(database: Database, actor: Actor, only_without: bool) -> list[Person]:
    """Every active student, or only those who have no link."""
    require(actor, Right.RUN)
    served = personal_links.holders(database, actor.course_id) if only_without else set()
    active = (each for each in roster.listed(database, actor) if each.standing == "active")
    return [each for each in active if each.id not in served]


def for_class(database: Database, actor: Actor, only_without: bool = False) -> Made:
    """Earlier links go on working."""
    return _make(database, actor, due(database, actor, only_without))


def for_one(database: Database, actor: Actor, learner_id: str) -> str:
    require(actor, Right.RUN)
    person = roster.find(database, actor, learner_id)
    if person.standing == "inactive":
        raise Closed(f"{person.shown_name} is inactive, so a link would not let them in.")
    return _make(database, actor, [person])[0][1]


def for_another_device(site: Site, student: Student) -> str:
    """It is short-lived, so that it cannot outlast the way by which its maker came."""
    token = _new_token()
    with site.database.transaction():
        site.limits.count_action(student.id)
        personal_links.add(
            site.database, student.course_id, {student.id: token}, lasts=DEVICE_LINK_LIFETIME
        )
    return _link(token)


def count_by_maker(database: Database, actor: Actor) -> dict[str, int]:
    require(actor, Right.RUN)
    return personal_links.count_by_maker(database, actor.course_id)


def revoke(database: Database, actor: Actor, learner_id: str | None = None) -> None:
    """One student's links, or everyone's. Their browsers are signed out."""
    require(actor, Right.RUN)
    if learner_id:
        roster.find(database, actor, learner_id)
    personal_links.revoke(database, actor.course_id, learner_id)


def follow(site: Site, passes: Passes, token: str) -> Passes:
    with site.database.transaction():
        found = personal_links.hold(site.database, token)
        person = found and people.find(site.database, *found)
        if not (found and person):
            raise Forbidden("This personal link is incomplete, has expired or has been withdrawn.")
        if person.standing == "inactive":
            raise Forbidden("You are no longer on this course's roster.")
        return students.sign_in(site, passes, *found)


def sign_out(site: Site, passes: Passes) -> Passes:
    """Of every course, since the next person at this browser may be someone else."""
    for held in passes:
        if held.is_signed_in:
            learners.sign_out(site.database, held.course_id, digest(held.token))
    return tuple(held for held in passes if not held.is_signed_in)


def mail_merge(made: Made, address: str) -> str:
    rows = [[*_COLUMNS]]
    for person, link in made:
        username = person.identifier("username")
        email = person.identifier("email") or (username if "@" in username else "")
        names = (person.shown_name, *person.name_parts)
        row = (*names, email, person.identifier("student_id"), username, person.section)
        rows.append([*map(spreadsheet.text, (*row, address + link))])
    return spreadsheet.BYTE_ORDER_MARK + spreadsheet.written(rows, quote_all=True)


def _make(database: Database, actor: Actor, owners: Sequence[Person]) -> Made:
    tokens = {person.id: _new_token() for person in owners}
    personal_links.add(database, actor.course_id, tokens, staff_behind(actor))
    return [(person, _link(tokens[person.id])) for person in owners]


def _new_token() -> str:
    return secrets.token_hex(16)


def _link(token: str) -> str:
    # In the query, since an error is logged with its path.
    return f"{PATH}?key={token}"
