"""What staff do with the roster."""

from collections.abc import Mapping, Sequence

from quizgen.course.access import Actor, Right, may, require
from quizgen.course.assessing import settling
from quizgen.course.errors import Invalid, NotFound
from quizgen.course.people import enrolling
from quizgen.course.people.comparing import Comparison, LeftOut, nobody
from quizgen.course.people.entries import WORDS, Entry, check, key, spoken, tidy
from quizgen.course.people.matching import Register
from quizgen.store import Database, people
from quizgen.store.people import Person, unaccented

MAX_EXTRA_PERCENT = 400

_NAMES = ("name", "given_name", "family_name")


def listed(database: Database, actor: Actor) -> list[Person]:
    """By family name, without test students."""
    require(actor, Right.SEE_WORK)
    everyone = people.of_course(database, actor.course_id).values()
    return sorted((p for p in everyone if p.standing != "test"), key=lambda p: p.sort_key)


def matching(everyone: Sequence[Person], query: str) -> list[Person]:
    """Those who have each word of it in their name, their section or an identifier."""
    words = unaccented(query[:200]).replace(",", " ").split()

    def matches(person: Person) -> bool:
        known = (value for scheme in WORDS for value in person.identifiers.get(scheme, ()))
        text = unaccented(" ".join((person.name, person.section, *known)))
        return all(word in text for word in words)

    return [*filter(matches, everyone)] if words else [*everyone]


def find(database: Database, actor: Actor, learner_id: str) -> Person:
    require(actor, Right.SEE_WORK)
    person = people.find(database, actor.course_id, learner_id)
    if person is None or person.standing == "test":
        raise NotFound("This course has no such student.")
    return person


def sees_extra_time(actor: Actor) -> bool:
    return may(actor, Right.ASSIST)


def take_in(
    database: Database,
    actor: Actor,
    entries: Sequence[Entry],
    skipped: Sequence[LeftOut] = (),
    *,
    only_add: bool,
    is_preview: bool,
) -> Comparison:
    """`skipped` are the rows that were left out in reading a file."""
    require(actor, Right.RUN)
    if not any(tidy(entry).identifiers for entry in entries):
        raise Invalid("No student has a student ID, a username or an e-mail address.", "students")
    act = enrolling.preview if is_preview else enrolling.bring_in
    result = act(database, actor.course_id, entries, only_add)
    return result._replace(skipped=sorted([*skipped, *result.skipped]))


def write(database: Database, actor: Actor, entry: Entry, learner_id: str | None = None) -> Person:
    """Add one student, or edit one. An identifier that is given as empty is removed."""
    require(actor, Right.RUN)
    schemes, entry = [*entry.identifiers], tidy(entry)
    register = Register(
        people.with_any(database, actor.course_id, entry.identifiers.values()), [entry]
    )
    with settling.changing_people(database, actor.course_id):
        before = find(database, actor, learner_id) if learner_id else None
        for scheme, value in entry.identifiers.items():
            if (owner := register.owner(scheme, value)) and owner.id != learner_id:
                advice = " If they are one student, merge them." if before else ""
                has = spoken(scheme, value)
                raise Invalid(f"{owner.shown_name} already has {has}.{advice}", scheme)
        if before is None:
            # One whom an API client has named is adopted, as in an import.
            before = next((p for p in register.candidates(entry) if p.standing == "guest"), None)
        person = before or nobody()
        after = person._replace(
            name=entry.name,
            given_name=entry.given_name,
            family_name=entry.family_name,
            section=entry.section,
            standing=person.standing if learner_id else "active",
            identifiers=_edited_identifiers(person, entry, schemes),
        )
        check(entry._replace(identifiers={s: after.identifier(s) for s in after.identifiers}))
        people.save(database, actor.course_id, [after])
        people.change_identifiers(database, actor.course_id, [(before, after)])
    return after


def unchanged(person: Person, asked: Mapping[str, str]) -> dict[str, str]:
    """What an edit keeps. A whole name replaces its parts; a part keeps the other."""
    kept = {"section": person.section}
    if not asked.keys() & _NAMES:
        return kept | {name: getattr(person, name) for name in _NAMES}
    if "name" in asked or not person.name:
        return kept
    return kept | dict(zip(_NAMES[1:], person.name_parts, strict=True))


def set_active(database: Database, actor: Actor, learner_id: str, is_active: bool) -> Person:
    """An inactive student cannot sign in. Their work is kept."""
    require(actor, Right.RUN)
    with settling.changing_people(database, actor.course_id):
        person = find(database, actor, learner_id)
        person = person._replace(standing="active" if is_active else "inactive")
        people.save(database, actor.course_id, [person])
    return person


def set_extra_time(database: Database, actor: Actor, learner_id: str, percent: int) -> Person:
    """For every exam and time limit in the course. A sitting under way follows at once."""
    require(actor, Right.ASSIST)
    if not 0 <= percent <= MAX_EXTRA_PERCENT:
        raise Invalid(
            f"Extra time must be a whole percentage from 0 to {MAX_EXTRA_PERCENT}.", "extra_percent"
        )
    with settling.changing_people(database, actor.course_id):
        person = find(database, actor, learner_id)
        people.set_extra_time(database, person.id, percent)
    return person._replace(extra_percent=percent)


def _edited_identifiers(person: Person, entry: Entry, schemes: list[str]) -> dict[str, list[str]]:
    edited = {scheme: [*values] for scheme, values in person.identifiers.items()}
    for scheme in schemes:
        value = entry.identifiers.get(scheme, "")
        spares = [v for v in edited.get(scheme, [])[1:] if key(scheme, v) != key(scheme, value)]
        edited[scheme] = [*filter(None, [value, *spares])]
    return {scheme: values for scheme, values in edited.items() if values}
