"""What a list of entries would do to a roster."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple

from quizgen.course.errors import Invalid
from quizgen.course.people.entries import MAX_LENGTH, Entry, check, key, name_words, spoken, tidy
from quizgen.course.people.matching import Register, doubt, own_form
from quizgen.store.people import ROSTER_SCHEMES, Person
from quizgen.store.values import new_id
from quizgen.wording import series

Kind = Literal["new", "changed", "returning", "unchanged", "leaving"]


class Change(NamedTuple):
    kind: Kind
    before: Person | None
    after: Person


class LeftOut(NamedTuple):
    row: int
    name: str
    reason: str


class Comparison(NamedTuple):
    changes: list[Change]
    skipped: list[LeftOut]
    conflicts: list[LeftOut]
    """Entries that could be more than one student. Whoever they touch stays as they are."""

    def of_kind(self, kind: Kind) -> list[Change]:
        return [change for change in self.changes if change.kind == kind]


def compare(known: Collection[Person], entries: Sequence[Entry], only_add: bool) -> Comparison:
    """With `only_add`, nobody leaves."""
    result = Comparison([], [], [])
    listed = [tidy(entry._replace(row=entry.row or n)) for n, entry in enumerate(entries, 1)]
    usable, clashing = _distinct(listed, result)
    register = Register(known, usable)
    staying = {person.id for entry in clashing for person in register.candidates(entry)}
    rows: dict[str, int] = {}
    for entry in usable:
        found = register.candidates(entry)
        staying.update(person.id for person in found)
        if len(found) > 1:
            names = series(person.shown_name for person in found)
            reason = f"It has identifiers of {names}. If they are one student, merge them."
            result.conflicts.append(_left_out(entry, reason))
        elif found and (reason := doubt(entry, found[0])):
            result.conflicts.append(_left_out(entry, f"{reason} Correct one or the other."))
        elif found and found[0].id in rows:
            result.skipped.append(_left_out(entry, f"The same student as row {rows[found[0].id]}."))
        else:
            result.changes.append(_change(found[0] if found else None, entry))
            rows[result.changes[-1].after.id] = entry.row
    result.changes.extend(
        Change("leaving", person, person._replace(standing="inactive"))
        for person in known
        if person.standing == "active" and person.id not in staying and not only_add
    )
    result.conflicts.sort()
    return result


def updated(person: Person, entry: Entry) -> Person:
    """What the entry leaves empty stays as it was."""
    identifiers = dict(person.identifiers)
    for scheme, value in entry.identifiers.items():
        own, had = own_form(person, scheme, value), identifiers.get(scheme, ())
        replaced = own or (person.identifier(scheme) if scheme in ROSTER_SCHEMES else None)
        first = own if own and len(own) > len(value) else value
        identifiers[scheme] = [first, *sorted(each for each in had if each != replaced)]
    if entry.name and (entry.name != person.name or entry.family_name):
        person = person._replace(
            name=entry.name, given_name=entry.given_name, family_name=entry.family_name
        )
    section = entry.section or person.section
    return person._replace(section=section, standing="active", identifiers=identifiers)


def nobody() -> Person:
    return Person(new_id(), "", "", "guest", 0, {})


def _change(before: Person | None, entry: Entry) -> Change:
    after = updated(before or nobody(), entry)
    if before is None or before.standing == "guest":
        return Change("new", before, after)
    if before.standing == "inactive":
        return Change("returning", before, after)
    return Change("unchanged" if after == before else "changed", before, after)


def _distinct(entries: list[Entry], result: Comparison) -> tuple[list[Entry], list[Entry]]:
    """One entry for each student; and those that share an identifier, but are not one student."""
    kept: list[Entry] = []
    places: defaultdict[tuple[str, str], list[int]] = defaultdict(list)
    for entry in _without_shared_addresses(entries):
        try:
            check(entry)
        except Invalid as error:
            result.skipped.append(_left_out(entry, str(error)))
            continue
        keys = [key(*each) for each in entry.identifiers.items()]
        place = next((places[each][0] for each in keys if places[each]), None)
        if place is not None and _is_repeat(first := kept[place], entry):
            result.skipped.append(_left_out(entry, f"The same student as row {first.row}."))
            sections = dict.fromkeys(filter(None, (*first.section.split(", "), entry.section)))
            kept[place] = first._replace(
                section=", ".join(sections)[:MAX_LENGTH],
                identifiers={**entry.identifiers, **first.identifiers},
            )
        else:
            place = len(kept)
            kept.append(entry)
        for each in keys:
            if place not in places[each][:1] + places[each][-1:]:
                places[each].append(place)
    reasons = {
        place: f"Row {kept[sharers[place == sharers[0]]].row} also has {spoken(*shared)}."
        for shared, sharers in places.items()
        if len(sharers) > 1
        for place in sharers
    }
    result.conflicts.extend(_left_out(kept[place], reason) for place, reason in reasons.items())
    return [e for n, e in enumerate(kept) if n not in reasons], [kept[n] for n in reasons]


def _without_shared_addresses(entries: list[Entry]) -> list[Entry]:
    """An address that students with different IDs share, such as a parent's, identifies nobody."""
    users: defaultdict[str, set[str]] = defaultdict(set)
    for entry in entries:
        if {"email", "student_id"} <= entry.identifiers.keys():
            users[entry.identifiers["email"].lower()].add(entry.identifiers["student_id"])
    return [
        entry._replace(identifiers={s: v for s, v in entry.identifiers.items() if s != "email"})
        if len(users[entry.identifiers.get("email", "").lower()]) > 1
        else entry
        for entry in entries
    ]


def _is_repeat(first: Entry, second: Entry) -> bool:
    return name_words(first.name) == name_words(second.name) and all(
        key(scheme, value) == key(scheme, first.identifiers.get(scheme, value))
        for scheme, value in second.identifiers.items()
    )


def _left_out(entry: Entry, reason: str) -> LeftOut:
    return LeftOut(entry.row, entry.shown_name[:MAX_LENGTH], reason)
