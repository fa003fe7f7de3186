"""Courses and their staff, as an instructor manages them."""

from collections.abc import Sequence

from quizgen.course.access import Actor, Right, may, require
from quizgen.course.assessing import trials
from quizgen.course.errors import Closed, Forbidden, Invalid, NotFound
from quizgen.course.people.credentials import DEFAULT_COURSE, tidy_name
from quizgen.course.people.staff import ROLES, new_link
from quizgen.errors import quoted
from quizgen.store import Database, api_keys, courses, learners, marks, personal_links, staff
from quizgen.store.staff import Staff


def new_course(database: Database, memberships: Sequence[Staff], name: str) -> Staff:
    """Whoever is an instructor of one course may start another."""
    founder = next((member for member in memberships if may(member, Right.RUN)), None)
    if founder is None:
        raise Forbidden("Only an instructor may make a course.")
    with database.transaction():
        course_id = add_course(database, tidy_name(name, "course"))
        return staff.add(database, course_id, founder.name, "instructor")


def add_course(database: Database, name: str) -> str:
    """Its id. The name must be tidy."""
    _refuse_default(name)
    if (course_id := courses.add(database, name)) is None:
        raise _taken(name)
    return course_id


def rename_course(database: Database, member: Staff, name: str) -> None:
    require(member, Right.RUN)
    name = tidy_name(name, "course")
    if name != member.course:
        _refuse_default(name)
    if not courses.rename(database, member.course_id, name):
        raise _taken(name)


def rename_self(database: Database, member: Staff, name: str) -> None:
    staff.rename(database, member.id, tidy_name(name, "person"))


def listed(database: Database, actor: Actor) -> list[Staff]:
    require(actor, Right.RUN)
    return staff.of_course(database, actor.course_id)


def invite(database: Database, actor: Actor, name: str, role: str) -> tuple[Staff, str]:
    """The new colleague, and the link to send them."""
    require(actor, Right.RUN)
    if role not in ROLES:
        raise Invalid("The role must be instructor or assistant.", "role")
    with database.transaction():
        member = staff.add(database, actor.course_id, tidy_name(name, "person"), role)
        return member, new_link(database, "invitation", [member], actor.id)


def invite_again(database: Database, actor: Actor, staff_id: str) -> tuple[Staff, str]:
    member = _colleague(database, actor, staff_id)
    return member, new_link(database, "invitation", [member], actor.id)


def remove(
    database: Database,
    actor: Actor,
    staff_id: str,
    *,
    keep_as_assistant: bool = False,
    keep_links: bool = False,
) -> Staff:
    """The keys that they made are revoked for good, and by default their personal links too."""
    require(actor, Right.RUN)
    with database.transaction():
        # So that two instructors cannot remove each other.
        marks.lock(database, actor.course_id)
        member = _colleague(database, actor, staff_id)
        if not any(may(each, Right.RUN) and each != member for each in listed(database, actor)):
            raise Closed("A course must keep one instructor. Invite another first.")
        set_role(database, actor.course_id, member.id, "assistant" if keep_as_assistant else "")
        api_keys.revoke_made_by(database, member.id)
        if keep_links:
            personal_links.disown(database, member.id)
        else:
            personal_links.revoke_made_by(database, member.id)
    return member


def set_role(database: Database, course_id: str, staff_id: str, role: str) -> None:
    """With no role they are removed. Call it within a transaction.

    One who is not an instructor loses their test student and the invitations that they made. Their
    keys and personal links are only paused, since a teacher who tries the student's role in Moodle
    launches as a student, and then comes back.
    """
    if role:
        staff.set_role(database, staff_id, role)
    else:
        staff.remove(database, staff_id)
    if role != "instructor":
        staff.withdraw_made_by(database, staff_id)
        if trial := learners.find(database, course_id, trials.SCHEME, staff_id):
            personal_links.revoke(database, course_id, trial)


def _colleague(database: Database, actor: Actor, staff_id: str) -> Staff:
    for member in listed(database, actor):
        if member.id == staff_id:
            return member
    raise NotFound("This course has no such member of staff.")


def _refuse_default(name: str) -> None:
    """A server with open practice lets anyone into the course of that name."""
    if name == DEFAULT_COURSE:
        raise Invalid(f"The name {quoted(name)} is kept for open practice.", "name")


def _taken(name: str) -> Invalid:
    return Invalid(f"This server has a course called {quoted(name)} already. Add the term.", "name")
