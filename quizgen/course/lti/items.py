"""What a link in an LMS can lead to, and the signed name by which the LMS holds it."""

import hmac
from typing import NamedTuple

from quizgen.course.lti.errors import Refused
from quizgen.course.practising.mastery import NEEDED, OUT_OF
from quizgen.course.site import Site
from quizgen.lessons.lesson import GATE_SIZE, TO_PASS
from quizgen.store import assessments

USUAL_POINTS = 10

_MASTERY = f"get {NEEDED} of your last {OUT_OF} new questions right first time, without hints"


class Item(NamedTuple):
    kind: str
    """template, bank, lesson or assessment."""
    course_id: str
    name: str


class Target(NamedTuple):
    """An item as it now stands."""

    item: Item
    title: str
    path: str
    rule: str
    """How it is marked, for the student."""
    goals: tuple[str, ...] = ()
    """The templates or the lesson, of which the share achieved is the mark."""
    points: float = USUAL_POINTS


def signed(site: Site, item: Item) -> str:
    return "~".join((*item, site.sign("lti item", *item)[:24]))


def read(site: Site, text: str) -> Item:
    fields = text.rpartition("~")[0].split("~", 2)
    if len(fields) == 3 and text.isprintable():
        item = Item(*fields)
        if hmac.compare_digest(text.encode(), signed(site, item).encode()):
            return item
    raise Refused(
        "This link has been altered, or was made by another quizgen server. "
        "An instructor can mend it by choosing its content again."
    )


def target(site: Site, item: Item) -> Target | None:
    """None unless the course's students can have it."""
    kind, course_id, name = item
    if kind == "assessment":
        if (found := assessments.find(site.database, course_id, name)) is None:
            return None
        when = "once the results are released" if found.is_exam else "as you earn them"
        rule = f"Your points are sent to the gradebook {when}."
        return Target(item, found.title, f"/work/{name}", rule, points=found.out_of)
    syllabus = site.syllabi.of_course(course_id)
    if kind == "template" and name in syllabus.templates:
        rule = f"Master this exercise for full marks: {_MASTERY}. Your mark never falls."
        return Target(item, syllabus.templates[name].title, f"/practice/{name}", rule, (name,))
    if kind == "bank" and name in syllabus.banks:
        goals = tuple(sorted(syllabus.by_bank[name]))
        rule = (
            f"Your mark is the share of these exercises that you have ever mastered, so it never "
            f"falls. To master one, {_MASTERY}."
        )
        return Target(item, syllabus.banks[name].title, f"/?by=bank&bank={name}", rule, goals)
    if kind == "lesson" and name in syllabus.lessons:
        rule = (
            f"Pass this lesson's gate for full marks: call {TO_PASS} of {GATE_SIZE} variants "
            "rightly. You may try again, and your mark never falls."
        )
        title = site.laboratory.shelf.get(name).lesson.title
        return Target(item, title, f"/lessons/{name}", rule, (name,))
    return None


def offered(site: Site, course_id: str) -> dict[str, list[Target]]:
    """By kind."""
    syllabus = site.syllabi.of_course(course_id)
    names = {
        "assessment": [each.id for each in assessments.of_course(site.database, course_id)],
        "bank": [*syllabus.banks],
        "lesson": [*syllabus.lessons],
        "template": [*syllabus.templates],
    }
    return {
        kind: [*filter(None, (target(site, Item(kind, course_id, name)) for name in each))]
        for kind, each in names.items()
    }
