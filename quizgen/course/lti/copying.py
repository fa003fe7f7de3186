"""Setting up a link that was copied, with its course, in the LMS.

Students can read a link's address, so holding one proves nothing. Whoever copies what it names
must also be an instructor of the course that has it.
"""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

from quizgen.course import times
from quizgen.course.access import Actor, Right, may
from quizgen.course.archiving.copying import left_behind, set_again
from quizgen.course.assessing import papers, plans, settling
from quizgen.course.banking import bank_editing, publishing
from quizgen.course.banking.library import BANK_ID
from quizgen.course.errors import Closed, Forbidden, Invalid
from quizgen.course.lti import items, linking
from quizgen.course.lti.items import Item, Target
from quizgen.course.site import Site
from quizgen.store import Database, assessments, courses
from quizgen.store.lti import contexts, links, members
from quizgen.store.lti.links import Link
from quizgen.store.staff import Staff


class Original(NamedTuple):
    target: Target
    course: str
    notes: list[str]


def also_taught(database: Database, actor: Actor, signed_in: Iterable[Staff]) -> dict[str, Staff]:
    """Who the actor is in their other courses, by the word of their LMS or of their browser."""
    selves = (*members.other_selves(database, actor.id), *signed_in)
    return {s.course_id: s for s in selves if may(s, Right.RUN) and s.course_id != actor.course_id}


def original(site: Site, link: Link, taught: Mapping[str, Staff]) -> Original | None:
    """The latest version that they may copy. A copy of a copy still names the first."""
    copies = (Item(k.kind, k.course_id, k.name) for k in links.with_item(site.database, link.item))
    for item in (*copies, items.read(site, link.item)):
        if item.course_id in taught and (target := items.target(site, item)):
            is_work = item.kind == "assessment"
            notes = left_behind(assessments.get(site.database, item.name)) if is_work else []
            return Original(target, taught[item.course_id].course, notes)
    return None


def copy(
    site: Site, actor: Actor, link: Link, taught: Mapping[str, Staff], dates: Mapping[str, str]
) -> None:
    """Homework and exams need `opens`, `closes` and `timezone`."""
    if (found := original(site, link, taught)) is None:
        raise Forbidden("Only an instructor of the course that this came from may copy it.")
    item = found.target.item
    with site.database.transaction():
        contexts.lock(site.database, link.context_id)
        current = links.find(site.database, link.context_id, link.lms_id)
        if current is None or linking.target(site, current):
            raise Closed("This link has been set up already.")
        # It takes its locks in the usual order, before a new bank takes the course's.
        with settling.changing_people(site.database, link.course_id):
            if item.kind == "assessment":
                point(site, current, _copy_assessment(site, actor, item, dates))
                publishing.withdraw_risks(site, link.course_id)
            else:
                point(site, current, _copy_practice(site, actor, item))


def point(site: Site, link: Link, name: str) -> None:
    """Lead it, and any other copy of it in this course, to something that the course has."""
    if items.target(site, Item(link.kind, link.course_id, name)) is None:
        raise Invalid("Choose one of this course's own.", "name")
    with site.database.transaction():
        for each in links.of_course(site.database, link.course_id):
            if each.item == link.item and not linking.target(site, each):
                linking.save(site, each, linking.leading_to(site, each, name))


def _copy_assessment(site: Site, actor: Actor, item: Item, dates: Mapping[str, str]) -> str:
    old = assessments.get(site.database, item.name)
    zone = times.zone_name(dates.get("timezone", ""))
    opens, closes = dates.get("opens", ""), dates.get("closes", "")
    times.to_utc(opens, zone, "opens")
    shift = times.between(old.closes_at, times.to_utc(closes, zone, "closes"))
    late = [{"until": times.later(until, shift), "percent": percent} for until, percent in old.late]
    asked = {"timezone": zone, "opens": opens, "closes": closes, "late": late}
    plan = plans.read(plans.as_asked(old) | asked, papers.source(site, old).bank)
    bank = _own_bank(site, actor, old.bank, assessments.bank_toml(site.database, old.id))
    courses.set_timezone(site.database, actor.course_id, zone)
    moved = replace(replace(old, **vars(plan)), bank=bank)
    return set_again(site.database, actor.course_id, moved).id


def _copy_practice(site: Site, actor: Actor, item: Item) -> str:
    if item.kind == "lesson":
        publishing.publish(site, actor, "lesson", item.name)
        return item.name
    by_bank = site.syllabi.of_course(item.course_id).by_bank
    holders = (id for id, templates in by_bank.items() if item.name in templates)
    old = item.name if item.kind == "bank" else next(holders)
    new = _own_bank(site, actor, old, site.library.find(item.course_id, old).toml)
    publishing.publish(site, actor, "bank", new)
    return new if item.kind == "bank" else item.name


def _own_bank(site: Site, actor: Actor, bank_id: str, toml: str) -> str:
    """The id of a bank with this text in the actor's course, which gets one if need be."""
    library, course_id = site.library, actor.course_id
    ids = library.ids(course_id)
    if bank_id in ids and library.find(course_id, bank_id).toml == toml:
        return bank_id
    is_free = bank_id not in ids and BANK_ID.fullmatch(bank_id)
    return bank_editing.create(site, actor, toml, bank_id if is_free else None).id
