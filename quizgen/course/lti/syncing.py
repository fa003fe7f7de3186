"""Bringing the roster into line with the LMS's, through Names and Roles."""

from contextlib import suppress

from quizgen.course.access import Actor, Right, require
from quizgen.course.assessing import settling
from quizgen.course.errors import Closed
from quizgen.course.lti import columns, linking, membership, services
from quizgen.course.lti.documents import exact, parts, texts
from quizgen.course.lti.errors import CallFailed
from quizgen.course.lti.messages import User
from quizgen.course.lti.vocabulary import MEMBERS_SCOPE
from quizgen.course.people import enrolling
from quizgen.course.people.comparing import Comparison
from quizgen.course.people.staff import ROLES
from quizgen.course.site import Site
from quizgen.store import Database
from quizgen.store.lti import contexts, links, members, platforms
from quizgen.store.lti.contexts import Context
from quizgen.store.lti.members import Member
from quizgen.store.lti.platforms import Platform

MAX_MEMBERS = 20_000

_MEDIA_TYPE = "application/vnd.ims.lti-nrps.v2.membershipcontainer+json"


def sync(site: Site, actor: Actor, context: Context) -> Comparison:
    """All or nothing. Only someone who came from this LMS course can be dropped by it."""
    require(actor, Right.RUN)
    database, platform = site.database, platforms.get(site.database, context.platform_id)
    if not (context.members_url and platform.is_enabled):
        raise Closed("This LMS does not offer its roster to quizgen.")
    users = _fetch(database, platform, context)
    with database.transaction():
        contexts.lock(database, context.id)
        known = members.of_context(database, context.id)
        for member in (each for each in known.values() if each.role in ROLES):
            # Moodle lists its non-editing teachers as learners, though they launch as instructors.
            if (user := users.get(member.subject)) and user.role == "student":
                users[member.subject] = user._replace(role=member.role)
        entries = [u.entry(platform.scheme) for u in users.values() if u.role == "student"]
        with settling.changing_people(database, context.course_id):
            result = enrolling.bring_in(database, context.course_id, entries, only_add=True)
            before = {learner for learner, _ in members.students(database, context.id)}
            _set_roles(database, actor, context, users)
            result.changes.extend(membership.drop(database, context.course_id, before))
            for link in links.graded(database, context.course_id):
                linking.report_practice(site, link)
        contexts.change(database, context.id, "synced_at", database.timestamp())
    with suppress(CallFailed):
        columns.find(site, platform, context)
    return result


def _fetch(database: Database, platform: Platform, context: Context) -> dict[str, User]:
    """Those who are active, by subject."""
    users = {}
    for page in services.pages(database, platform, MEMBERS_SCOPE, context.members_url, _MEDIA_TYPE):
        if not (isinstance(page, dict) and isinstance(page.get("members"), list)):
            raise CallFailed("The LMS's reply is not a list of members.")
        for each in parts(page["members"]):
            user = User.read(exact(each, "user_id"), texts(each, "roles"), each)
            if user.subject and not user.is_test and each.get("status") in (None, "Active"):
                users[user.subject] = user
        if len(users) > MAX_MEMBERS:
            raise CallFailed(f"The LMS lists more than the limit of {MAX_MEMBERS:,} members.")
    if not users:
        raise CallFailed("The LMS lists nobody in this course, not even its staff.")
    return users


def _set_roles(database: Database, actor: Actor, context: Context, users: dict[str, User]) -> None:
    known = members.of_context(database, context.id)
    for subject in sorted(known.keys() | users.keys()):
        member = known.get(subject, Member(subject, ""))
        role = users[subject].role if subject in users else ""
        # A site's administrator can launch as an instructor, and yet is on no course's list.
        if role != member.role and member.staff_id != actor.id:
            membership.set_role(database, context, member, role)
