"""An LMS's course is one of ours, and its users are that course's students and staff."""

from itertools import count

from quizgen.course.assessing import settling
from quizgen.course.lti import claiming, linking, teachers
from quizgen.course.lti.messages import Message, User
from quizgen.course.people import enrolling, team
from quizgen.course.people.comparing import Change
from quizgen.course.people.credentials import DEFAULT_COURSE
from quizgen.course.site import Site
from quizgen.store import Database, candidates, courses, learners, people, staff
from quizgen.store.lti import contexts, members, platforms, scores
from quizgen.store.lti.contexts import Context
from quizgen.store.lti.members import Member
from quizgen.store.lti.platforms import Platform
from quizgen.store.staff import Staff
from quizgen.store.values import new_id


def context_of(database: Database, platform: Platform, message: Message) -> Context:
    """The first launch from it makes a course."""
    context = contexts.find(database, platform.id, message.context_id)
    if context is None:
        with database.transaction():
            platforms.lock(database, platform.id)
            context = contexts.find(database, platform.id, message.context_id)
            context = context or _new_context(database, platform, message)
    told: dict[contexts.Changeable, str] = {
        "title": message.context_title,
        "members_url": message.members_url,
        "columns_url": message.columns_url,
    }
    for field, value in told.items():
        if value and value != getattr(context, field):
            contexts.change(database, context.id, field, value)
    return context


def student(site: Site, platform: Platform, context: Context, user: User) -> str:
    """Their learner's id."""
    database, course_id = site.database, context.course_id
    if user.is_test:
        # Off the roster. Unlike our own test students it keeps to dates, as assistants can be it.
        learner_id = learners.find_or_create(database, course_id, platform.scheme, user.subject)
    else:
        learner_id = _enrol(database, platform, course_id, user)
    old = members.find(database, context.id, user.subject)
    if old is None or old.role != "student":
        with database.transaction():
            candidates.lock(database, learner_id)
            set_role(database, context, old or Member(user.subject, ""), "student")
            linking.catch_up(site, context, learner_id)
    return learner_id


def member_of_staff(database: Database, platform: Platform, context: Context, user: User) -> Staff:
    with database.transaction():
        contexts.lock(database, context.id)
        member = members.find(database, context.id, user.subject) or Member(user.subject, "")
        if member.staff_id is None:
            name = user.entry(platform.scheme).name[:100] or user.role.title()
            added = staff.add(database, context.course_id, name, "assistant")
            member = member._replace(staff_id=added.id)
        set_role(database, context, member, user.role)
        if member.role == "student":
            was = learners.find(database, context.course_id, platform.scheme, user.subject)
            with settling.changing_people(database, context.course_id):
                drop(database, context.course_id, {was} if was else set())
        return next(
            s for s in staff.of_course(database, context.course_id) if s.id == member.staff_id
        )


def set_role(database: Database, context: Context, member: Member, role: str) -> None:
    """The LMS has the last word: whoever is not staff there is no longer staff here."""
    with database.transaction():
        members.save(database, context, member._replace(role=role))
        if member.role == "student" != role:
            scores.drop_undelivered(database, context.id, member.subject)
        if member.staff_id:
            staff_role = "" if role == "student" else role
            if role == teachers.TEACHER:
                staff_role = teachers.staff_role(database, member)
            team.set_role(database, context.course_id, member.staff_id, staff_role)


def drop(database: Database, course_id: str, were_students: set[str]) -> list[Change]:
    """Make inactive those who are now in none of this course's LMS courses.

    Call it within `settling.changing_people`.
    """
    everyone, gone = people.of_course(database, course_id), set(were_students)
    for context in contexts.of_course(database, course_id):
        gone -= {learner for learner, _ in members.students(database, context.id)}
    active = [everyone[id] for id in sorted(gone) if everyone[id].standing == "active"]
    leaving = [Change("leaving", each, each._replace(standing="inactive")) for each in active]
    people.save(database, course_id, [change.after for change in leaving])
    return leaving


def _enrol(database: Database, platform: Platform, course_id: str, user: User) -> str:
    entry = user.entry(platform.scheme)
    if learners.find(database, course_id, platform.scheme, user.subject):
        return enrolling.find_or_make(database, course_id, entry)
    with database.transaction():
        # Or two newcomers could each find one row free.
        for context in sorted(contexts.of_course(database, course_id)):
            contexts.lock(database, context.id)
        known = people.with_any(database, course_id, entry.identifiers.values())
        (entry,) = claiming.entries(database, platform, known, [user])
        return enrolling.find_or_make(database, course_id, entry)


def _new_context(database: Database, platform: Platform, message: Message) -> Context:
    title, now = message.context_title, database.timestamp()
    names = (f"{title} ({number})" if number > 1 else title for number in count(1))
    # The default course is open to anyone, and another's name must never join two courses.
    added = (courses.add(database, name) for name in names if name != DEFAULT_COURSE)
    context = Context(new_id(), next(filter(None, added)), platform.id, message.context_id, title)
    # It may be a copy, whose links are there already.
    context = context._replace(columns_url=message.columns_url, look_at=now)
    contexts.add(database, context)
    return context
