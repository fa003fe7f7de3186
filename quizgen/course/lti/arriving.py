"""From a launch that has been checked, to who has come and where they should go."""

from typing import NamedTuple

from quizgen.course.lti import linking, membership, picking, teachers
from quizgen.course.lti.errors import Refused
from quizgen.course.lti.messages import Message
from quizgen.course.site import Site
from quizgen.store import assessments, candidates
from quizgen.store.lti import contexts, members, scores
from quizgen.store.lti.links import Link
from quizgen.store.lti.platforms import Platform
from quizgen.store.staff import Staff

NOT_READY = "Your instructor has yet to set this up. Here is your other work."
ALREADY_HAVE_ONE = "If you already have this course in quizgen, join the two in Settings → LMS."


class Arrival(NamedTuple):
    course_id: str
    who: Staff | str
    """A student is their learner's id."""
    path: str
    notice: str = ""


def arrive(site: Site, platform: Platform, message: Message) -> Arrival:
    database, user = site.database, message.user
    if not user.role:
        known = contexts.find(database, platform.id, message.context_id)
        if known and (member := members.find(database, known.id, user.subject)):
            membership.set_role(database, known, member, "")
        raise Refused(
            "The LMS lists you as neither a student, an assistant nor an instructor of this "
            "course. Ask to be enrolled in it as one of these."
        )
    context = membership.context_of(database, platform, message)
    who: Staff | str
    if user.role == "student":
        who = membership.student(site, platform, context, user)
    else:
        user = user._replace(role=teachers.role_of(database, platform, context, message))
        who = membership.member_of_staff(database, platform, context, user)
    if message.picking:
        if isinstance(who, str) or who.role != "instructor":
            raise Refused("Only an instructor of this course can choose what a link leads to.")
        return Arrival(context.course_id, who, picking.address(site, context, message))
    told = (message.link_id, message.link_title, message.item, message.column_url)
    link = linking.note(site, context, *told) if message.item else None
    if isinstance(who, Staff):
        path, notice = _for_staff(site, who, link)
        if (user.role, who.role) == (teachers.TEACHER, "assistant"):
            notice = f"{teachers.WHY_ASSISTANT} {notice}".strip()
        return Arrival(context.course_id, who, path, _warning(site, who) or notice)
    if link is None:
        return Arrival(context.course_id, who, "/work")
    return Arrival(context.course_id, who, *_for_student(site, link, who, user.subject))


def _for_staff(site: Site, member: Staff, link: Link | None) -> tuple[str, str]:
    home = f"/teach/{member.course_id}"
    if link is None:
        is_new = member.role == "instructor" and not assessments.of_course(
            site.database, member.course_id
        )
        return home, ALREADY_HAVE_ONE if is_new else ""
    if (target := linking.target(site, link)) is None:
        if member.role == "instructor":
            return f"{home}/lms/links/{link.id}", ""
        return home, "An instructor has yet to set this link up, by opening it."
    if link.kind == "assessment":
        return f"{home}/assessments/{link.name}", ""
    return home, f"This link takes students to “{target.title}”."


def _warning(site: Site, member: Staff) -> str:
    """Nobody would think to look for marks that have not arrived."""
    waiting = scores.undelivered(site.database, member.course_id)
    if member.role == "instructor" and any(each.problem for each in waiting):
        return "The LMS has refused some marks. Settings → LMS says why."
    return ""


def _for_student(site: Site, link: Link, learner_id: str, subject: str) -> tuple[str, str]:
    if (target := linking.target(site, link)) is None:
        return "/work", NOT_READY
    if not (link.goals and link.column_url):
        return target.path, ""
    with site.database.transaction():
        # They may since have been merged with a learner who had done more.
        candidates.lock(site.database, learner_id)
        linking.report_practice(site, link, learner_id)
    score = scores.of_link(site.database, link.id, subject).get(subject)
    percent = int(100 * (score.given or 0) / score.maximum) if score else 0
    return target.path, f"{target.rule} So far you have {percent}%."
