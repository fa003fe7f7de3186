"""What an instructor sees of their LMS, and does about it."""

from collections import Counter
from typing import NamedTuple

from quizgen.course.access import Actor, Right, require
from quizgen.course.errors import Closed, NotFound
from quizgen.course.lti import linking, teachers
from quizgen.course.lti.items import Target
from quizgen.course.people import team
from quizgen.course.site import Site
from quizgen.store import Database, assessments, people, sittings
from quizgen.store.lti import contexts, links, members, platforms, scores
from quizgen.store.lti.contexts import Context
from quizgen.store.lti.links import Link
from quizgen.store.lti.platforms import Platform
from quizgen.store.lti.scores import Waiting
from quizgen.store.people import Person
from quizgen.store.staff import Staff
from quizgen.store.values import new_id


class LinkState(NamedTuple):
    link: Link
    target: Target | None
    delivered: int
    waiting: int


class Undelivered(NamedTuple):
    score: Waiting
    link: Link
    person: Person | None
    reason: str
    next_try: str | None
    """None if it waits for an instructor."""


class Overview(NamedTuple):
    contexts: list[tuple[Context, Platform]]
    links: list[LinkState]
    undelivered: list[Undelivered]
    unknown: list[Person]
    """Students on the roster of whom no LMS has told us, so that their marks have nowhere to go."""
    teachers: list[Staff]
    """From Moodle, and assistants until they are promoted."""


def overview(site: Site, actor: Actor) -> Overview:
    require(actor, Right.RUN)
    database, course_id = site.database, actor.course_id
    joined = contexts.of_course(database, course_id)
    lms = {each.id: platforms.get(database, each.platform_id) for each in joined}
    everyone = people.of_course(database, course_id)
    learner_ids = {
        (each.id, subject): learner_id
        for each in joined
        for learner_id, subject in members.students(database, each.id)
    }
    every = {link.id: link for link in links.of_course(database, course_id)}
    undelivered = []
    for score in scores.undelivered(database, course_id):
        if link := every.get(score.link_id):
            person = everyone.get(learner_ids.get((link.context_id, score.subject), ""))
            undelivered.append(
                Undelivered(score, link, person, *_outlook(score, lms[link.context_id]))
            )
    sent, waiting = (
        scores.count_delivered(database, course_id),
        Counter(u.link for u in undelivered),
    )
    known = {*learner_ids.values()}
    return Overview(
        [(each, lms[each.id]) for each in joined],
        [
            LinkState(k, linking.target(site, k), sent.get(k.id, 0), waiting[k])
            for k in every.values()
        ],
        undelivered,
        [p for p in everyone.values() if p.standing == "active" and p.id not in known],
        teachers.assisting(database, course_id),
    )


def retry(database: Database, actor: Actor, link_id: str | None = None) -> int:
    """Send now all that is undelivered, or every score of one link. Give how many."""
    require(actor, Right.RUN)
    course_id = actor.course_id
    chosen = [link(database, actor, link_id)] if link_id else links.of_course(database, course_id)
    count = sum(scores.send_again(database, each.id, bool(link_id)) for each in chosen)
    for platform in (platforms.get(database, id) for id in {each.platform_id for each in chosen}):
        platforms.set_outage(database, platform.id, platform.failures, platform.problem, "")
    return count


def forget(database: Database, actor: Actor, link_id: str) -> None:
    """For one that was deleted in the LMS. If it is opened again, it comes back with its marks."""
    links.delete(database, link(database, actor, link_id).id)


def promote(database: Database, actor: Actor, staff_id: str) -> Staff:
    """Any other assistant's role is the LMS's to change."""
    require(actor, Right.RUN)
    with database.transaction():
        for each in teachers.assisting(database, actor.course_id):
            if each.id == staff_id:
                team.set_role(database, actor.course_id, staff_id, "instructor")
                return each
    raise NotFound("This course has no such teacher to promote.")


def link(database: Database, actor: Actor, link_id: str) -> Link:
    require(actor, Right.RUN)
    for each in links.of_course(database, actor.course_id):
        if each.id == link_id:
            return each
    raise NotFound("This course has no such link.")


def context(database: Database, actor: Actor, context_id: str) -> Context:
    require(actor, Right.RUN)
    for each in contexts.of_course(database, actor.course_id):
        if each.id == context_id:
            return each
    raise NotFound("This course is joined to no such course in an LMS.")


def is_unused(database: Database, course_id: str) -> bool:
    """Whether no student has earned a mark in it, so that its LMS course may move."""
    return not any(
        standing != "test"
        for each in assessments.of_course(database, course_id)
        for _, _, standing in sittings.owners(database, each.id)
    ) and not any(scores.of_link(database, k.id) for k in links.of_course(database, course_id))


def move(database: Database, actor: Actor, context_id: str, other_self: Actor) -> None:
    """Join an LMS course to another of ours. `other_self` is who the actor is in that one."""
    require(other_self, Right.RUN)
    old = context(database, actor, context_id)
    with database.transaction():
        contexts.lock(database, old.id)
        if not is_unused(database, actor.course_id):
            raise Closed("Students have earned marks here, so the LMS course stays with this one.")
        everyone = members.of_context(database, old.id).values()
        contexts.delete(database, old.id)
        new = old._replace(id=new_id(), course_id=other_self.course_id, synced_at=None)
        contexts.add(database, new._replace(look_at=database.timestamp()))
        # What Moodle has shown of them still holds.
        for member in (each for each in everyone if each.role == "instructor"):
            members.save(database, new, member._replace(staff_id=None))


def _outlook(score: Waiting, platform: Platform) -> tuple[str, str | None]:
    if not platform.is_enabled:
        return f"{platform.name} has been switched off by whoever runs quizgen.", None
    next_try = None if score.send_at == scores.NEVER else max(score.send_at, platform.resume_at)
    return score.problem or platform.problem, next_try
