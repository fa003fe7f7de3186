"""Moodle's non-editing teachers, whom a launch cannot tell from the course's instructors.

Both open a link as Instructor. Only those who may edit the course can choose content, and only
they are instructors on Moodle's roster, which lists the others as learners.
"""

from contextlib import suppress

from quizgen.course.lti import services
from quizgen.course.lti.addresses import with_query
from quizgen.course.lti.errors import CallFailed
from quizgen.course.lti.messages import Message
from quizgen.store import Database, staff
from quizgen.store.lti import contexts, members
from quizgen.store.lti.contexts import Context
from quizgen.store.lti.members import Member
from quizgen.store.lti.platforms import Platform
from quizgen.store.staff import Staff

TEACHER = "teacher"
"""A member's role until Moodle shows that they may edit. Their role on the staff is then ours."""

WHY_ASSISTANT = (
    "You are an assistant here, since Moodle has not shown that you may edit this course. If you "
    "may, press “Select content” in a quizgen activity's settings; you need not save. Otherwise an "
    "instructor can promote you, in Settings → LMS."
)


def role_of(database: Database, platform: Platform, context: Context, message: Message) -> str:
    """Being first proves nothing: anyone may be the first to open a link in a copied course."""
    user = message.user
    if user.role != "instructor" or not user.is_on_moodle or message.picking:
        return user.role
    known = members.find(database, context.id, user.subject)
    if known and known.role == "instructor":
        return known.role
    if message.members_url:
        with suppress(CallFailed):
            url = with_query(message.members_url, role="Instructor")
            listed = services.roster(database, platform, url).get(user.subject)
            if listed and listed.role == "instructor":
                return listed.role
    return TEACHER


def staff_role(database: Database, member: Member) -> str:
    """What they last were, unless an instructor removed them and not the LMS."""
    last, is_removed = members.on_staff(database, member)
    return "assistant" if is_removed and member.role == TEACHER else last


def assisting(database: Database, course_id: str) -> list[Staff]:
    """Those whom an instructor could promote."""
    ids = {
        member.staff_id
        for context in contexts.of_course(database, course_id)
        for member in members.of_context(database, context.id).values()
        if member.role == TEACHER
    }
    return [
        s for s in staff.of_course(database, course_id) if s.id in ids and s.role == "assistant"
    ]
