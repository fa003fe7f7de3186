"""Bringing the roster into line with the LMS's, through Names and Roles."""

from quizgen.course.access import Actor, Right, require
from quizgen.course.assessing import settling
from quizgen.course.errors import Closed
from quizgen.course.lti import claiming, columns, linking, membership, services
from quizgen.course.lti.errors import CallFailed
from quizgen.course.lti.messages import User
from quizgen.course.lti.teachers import TEACHER
from quizgen.course.people import enrolling
from quizgen.course.people.comparing import Comparison
from quizgen.course.site import Site
from quizgen.store import Database, people
from quizgen.store.lti import contexts, links, members, platforms
from quizgen.store.lti.contexts import Context
from quizgen.store.lti.members import Member


def sync(site: Site, actor: Actor, context: Context) -> Comparison:
    """All or nothing. Only someone who came from this LMS course can be dropped by it."""
    require(actor, Right.RUN)
    database, platform = site.database, platforms.get(site.database, context.platform_id)
    if not (context.members_url and platform.is_enabled):
        raise Closed("This LMS does not offer its roster to quizgen.")
    if not (users := services.roster(database, platform, context.members_url)):
        raise CallFailed("The LMS lists nobody in this course, not even its staff.")
    with database.transaction():
        contexts.lock(database, context.id)
        for subject, member in members.of_context(database, context.id).items():
            # Moodle lists its non-editing teachers as learners.
            if member.role == TEACHER and subject in users and users[subject].role == "student":
                users[subject] = users[subject]._replace(role=TEACHER)
        with settling.changing_people(database, context.course_id):
            known = people.of_course(database, context.course_id).values()
            students = (user for user in users.values() if user.role == "student")
            entries = claiming.entries(database, platform, known, students)
            result = enrolling.bring_in(database, context.course_id, entries, only_add=True)
            before = {learner for learner, _ in members.students(database, context.id)}
            _set_roles(database, actor, context, users)
            result.changes.extend(membership.drop(database, context.course_id, before))
            for link in links.graded(database, context.course_id):
                linking.report_practice(site, link)
        contexts.change(database, context.id, "synced_at", database.timestamp())
    columns.find(site, platform, context)
    return result


def _set_roles(database: Database, actor: Actor, context: Context, users: dict[str, User]) -> None:
    known = members.of_context(database, context.id)
    for subject in sorted(known.keys() | users.keys()):
        member = known.get(subject, Member(subject, ""))
        role = users[subject].role if subject in users else ""
        # A site's administrator can launch as an instructor, and yet is on no course's list.
        if role == member.role or member.staff_id == actor.id:
            continue
        if (member.role, role) == ("instructor", "student"):
            # They may no longer edit, so they must not come back as a teacher to their old role.
            membership.set_role(database, context, member, "assistant")
        membership.set_role(database, context, member, role)
