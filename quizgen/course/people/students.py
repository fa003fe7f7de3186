"""Who a student is, with no sign-up: whoever holds a browser's passes.

Nothing is stored about a student until they first do something.
"""

import secrets
from typing import NamedTuple

from quizgen.course.errors import Forbidden, NotFound
from quizgen.course.people import links
from quizgen.course.people.credentials import DEFAULT_COURSE
from quizgen.course.site import Site
from quizgen.store import course_links, learners, practice_records, private_links
from quizgen.store.learners import BROWSER_SCHEME, SIGNED_IN_SCHEME
from quizgen.store.lti import links as lti_links
from quizgen.store.private_links import PrivateLink
from quizgen.store.values import digest

MOST_PASSES = 8


class Pass(NamedTuple):
    """One browser's claim to one learner in one course. It must reach us signed."""

    course_id: str
    link_id: str | None
    token: str
    is_stored: bool = False
    is_signed_in: bool = False


Passes = tuple[Pass, ...]
"""Latest first."""


class Student(NamedTuple):
    id: str
    course: str
    holds: Pass
    name: str = ""
    is_test: bool = False

    @property
    def role(self) -> str:
        """A guest, whom we know only by their browser, may only practise."""
        return "student" if self.holds.is_signed_in else "guest"

    @property
    def course_id(self) -> str:
        return self.holds.course_id

    @property
    def has_named_course(self) -> bool:
        return self.course != DEFAULT_COURSE


def admit(site: Site, passes: Passes) -> tuple[Student, Passes]:
    """The student whom the latest valid pass names, and the passes to keep from now on."""
    if site.open_course_id and not _held(passes, site.open_course_id):
        passes = (*passes, _new_pass(site.open_course_id, None))
    for held in passes:
        if held.is_signed_in:
            if student := _signed_in(site, held):
                return student, passes
            if len(passes) > 1 or site.open_course_id:
                return admit(site, tuple(each for each in passes if each is not held))
            raise Forbidden(
                "You are no longer signed in. Open your link again, or ask for another."
            )
        if held.course_id == site.open_course_id:
            course = DEFAULT_COURSE
        elif link := held.link_id and course_links.find_working(site.database, held.link_id):
            course = link.course
        else:
            continue
        student = _identify(site, course, held)
        return student, tuple(student.holds if each is held else each for each in passes)
    if any(held.link_id for held in passes):
        raise Forbidden("Your course link has been withdrawn. A new one brings your progress back.")
    raise Forbidden("You need a course link to practise here.")


def join(site: Site, passes: Passes, token: str) -> Passes:
    link = links.follow(site.database, token)
    held = _held(passes, link.course_id) or _new_pass(link.course_id, None)
    return _leading(held._replace(link_id=link.id), passes)


def sign_in(site: Site, passes: Passes, course_id: str, learner_id: str) -> Passes:
    """Make this browser that learner's, once a personal link or an LMS has vouched for it."""
    held = _held(passes, course_id)
    known = _signed_in(site, held) if held and held.is_signed_in else None
    if held is None or known is None or known.id != learner_id:
        held = _new_pass(course_id, None)._replace(is_stored=True, is_signed_in=True)
        learners.add_identifier(
            site.database, course_id, SIGNED_IN_SCHEME, digest(held.token), learner_id
        )
    return _leading(held, passes)


def enrol(site: Site, student: Student) -> None:
    """Store the student if they are new, and count one action. Call it inside a transaction."""
    if not student.holds.is_signed_in:
        identifier = digest(student.holds.token)
        learners.find_or_create(
            site.database, student.course_id, BROWSER_SCHEME, identifier, student.id
        )
    site.limits.count_action(student.id)


def new_private_link(site: Site, student: Student) -> str:
    """Return its token, which cannot be recovered later. Any earlier one stops working."""
    token = secrets.token_hex(16)
    link = PrivateLink(student.id, student.course_id, student.holds.link_id)
    with site.database.transaction():
        enrol(site, student)
        private_links.replace(site.database, link, token)
    return token


def would_lose_progress(site: Site, passes: Passes, token: str) -> bool:
    """Whether following a private link would take this browser from another stored student."""
    link = _private_link(site, token)
    held = _held(passes, link.course_id)
    return held is not None and _learner_id(site, held) not in (None, link.learner_id)


def follow_private_link(site: Site, passes: Passes, token: str) -> Passes:
    link = _private_link(site, token)
    held = _new_pass(link.course_id, link.course_link_id)._replace(is_stored=True)
    # A browser that is in the course already stays in, even if the owner's link was withdrawn.
    own = _held(passes, link.course_id)
    if own and own.link_id and course_links.find_working(site.database, own.link_id):
        held = held._replace(link_id=own.link_id)
    with site.database.transaction():
        learners.add_identifier(
            site.database, link.course_id, BROWSER_SCHEME, digest(held.token), link.learner_id
        )
        site.limits.count_action(link.learner_id)
    return _leading(held, passes)


def start_afresh(student: Student, passes: Passes) -> Passes:
    """Make this browser a new student of the same course."""
    return _leading(_new_pass(student.course_id, student.holds.link_id), passes)


def erase(site: Site, student: Student, passes: Passes) -> Passes:
    if not student.holds.is_signed_in:
        practice_records.erase(site.database, student.id)
        return start_afresh(student, passes)
    # What an LMS marks stays, or questions whose solutions were seen would be dealt again as new.
    graded = lti_links.graded(site.database, student.course_id)
    practice_records.erase(site.database, student.id, {g for link in graded for g in link.goals})
    return passes


def _signed_in(site: Site, held: Pass) -> Student | None:
    found = learners.signed_in(site.database, held.course_id, digest(held.token))
    if found is None or found[2] == "inactive":
        return None
    learner_id, name, standing, course = found
    return Student(learner_id, course, held, name, standing == "test")


def _identify(site: Site, course: str, held: Pass) -> Student:
    if learner_id := _learner_id(site, held):
        return Student(learner_id, course, held._replace(is_stored=True))
    if held.is_stored:
        # Erased from another device. The old token would deal the same questions again.
        held = _new_pass(held.course_id, held.link_id)
    return Student(site.sign("learner", held.token)[:24], course, held)


def _learner_id(site: Site, held: Pass) -> str | None:
    return learners.find(site.database, held.course_id, BROWSER_SCHEME, digest(held.token))


def _private_link(site: Site, token: str) -> PrivateLink:
    link = private_links.find(site.database, token)
    if link is None:
        raise NotFound("This private link is incomplete, or a newer one has replaced it.")
    return link


def _new_pass(course_id: str, link_id: str | None) -> Pass:
    return Pass(course_id, link_id, secrets.token_hex(16))


def _held(passes: Passes, course_id: str) -> Pass | None:
    return next((held for held in passes if held.course_id == course_id), None)


def _leading(first: Pass, passes: Passes) -> Passes:
    return (first, *(held for held in passes if held.course_id != first.course_id))[:MOST_PASSES]
