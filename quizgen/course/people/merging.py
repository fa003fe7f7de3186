"""Making one learner of two who are the same student."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from quizgen.course.access import Actor, Right, require
from quizgen.course.assessing import settling
from quizgen.course.errors import Invalid
from quizgen.course.people import roster
from quizgen.course.people.entries import name_words
from quizgen.store import Database, assessments, candidates, merging, people
from quizgen.store.assessments import Assessment
from quizgen.store.people import Person
from quizgen.store.sittings import Sitting


class Duplicate(NamedTuple):
    kept: Person
    """The one who is better known."""
    other: Person
    reason: str


def suggest(everyone: Sequence[Person]) -> list[Duplicate]:
    """Those with different student IDs are left alone, even if they share a name."""
    alike: defaultdict[tuple[str, object], list[Person]] = defaultdict(list)
    for person in everyone:
        for trait in set(_traits(person)):
            alike[trait].append(person)
    found: dict[frozenset[str], Duplicate] = {}
    for (reason, _), group in alike.items():
        for pair in pairwise(group):
            kept, other = sorted(pair, key=lambda p: (p.standing != "active", -len(p.identifiers)))
            numbers = {p.identifier("student_id").lstrip("0") for p in pair} - {""}
            if len(numbers) < 2 and kept.standing != "inactive":
                found.setdefault(frozenset((kept.id, other.id)), Duplicate(kept, other, reason))
    return sorted(found.values(), key=lambda each: each.kept.sort_key)


def work_of(database: Database, actor: Actor, learner_id: str) -> list[tuple[Assessment, Sitting]]:
    """What would count if this learner were kept."""
    require(actor, Right.RUN)
    every = assessments.of_course(database, actor.course_id)
    found = ((each, candidates.find(database, each, learner_id)) for each in every)
    return [(assessment, who.sitting) for assessment, who in found if who and who.sitting]


def merge(database: Database, actor: Actor, kept_id: str, other_id: str) -> Person:
    """All the other's work, identifiers and links pass to the one who is kept.

    Where both sat an assessment, the other's sitting is set aside, unless only it has answers.
    """
    require(actor, Right.RUN)
    if kept_id == other_id:
        raise Invalid("A student cannot be merged with themselves.", "other")
    with settling.changing_people(database, actor.course_id):
        kept, other = (roster.find(database, actor, each) for each in (kept_id, other_id))
        named = kept if kept.name else other
        is_active = "active" in (kept.standing, other.standing)
        merged = kept._replace(
            name=named.name,
            given_name=named.given_name,
            family_name=named.family_name,
            section=kept.section or other.section,
            standing="active" if is_active else kept.standing,
        )
        people.save(database, actor.course_id, [merged])
        people.set_extra_time(database, kept.id, max(kept.extra_percent, other.extra_percent))
        merging.absorb(database, kept.id, other.id)
    return roster.find(database, actor, kept.id)


def _traits(person: Person) -> Iterator[tuple[str, object]]:
    if person.name:
        yield "The same name", name_words(person.name)
    for scheme, values in person.identifiers.items():
        # Canvas's small numbers meet others by chance.
        for value in values if scheme != "canvas_id" else ():
            yield "A similar identifier", value.lower().partition("@")[0].lstrip("0")
