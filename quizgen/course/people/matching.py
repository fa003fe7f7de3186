"""Which learner an entry is. Identifiers are compared only with others of their own scheme."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from quizgen.course.people.entries import Entry, key, name_words, spoken
from quizgen.store.learners import API_SCHEME
from quizgen.store.people import ROSTER_SCHEMES, Person

_SUREST_FIRST = ("student_id", "canvas_id", "username", "email")


class Register:
    """Known people, set out for finding each of `entries`."""

    def __init__(self, known: Iterable[Person], entries: Sequence[Entry]) -> None:
        self._listed = {key(*each) for entry in entries for each in entry.identifiers.items()}
        self._uses = Counter(value for entry in entries for value in {*entry.identifiers.values()})
        self._owners: dict[tuple[str, str], Person] = {}
        self._by_value: defaultdict[str, list[Person]] = defaultdict(list)
        self._by_number: defaultdict[str, list[Person]] = defaultdict(list)
        for person in known:
            for scheme, values in person.identifiers.items():
                for value in values:
                    self._owners[key(scheme, value)] = person
                    if scheme in ROSTER_SCHEMES:
                        self._by_value[value].append(person)
                    if scheme == "student_id" and key(scheme, value) not in self._listed:
                        self._by_number[value.lstrip("0")].append(person)

    def owner(self, scheme: str, value: str) -> Person | None:
        return self._owners.get(key(scheme, value))

    def candidates(self, entry: Entry) -> list[Person]:
        """The surest first."""
        owners = (self.owner(scheme, entry.identifiers[scheme]) for scheme in surest_first(entry))
        found = {person.id: person for person in owners if person}
        return [*found.values()] or self._named_by_client(entry) or self._without_zeros(entry)

    def _named_by_client(self, entry: Entry) -> list[Person]:
        """An API client's name has no scheme, so it counts only where it can mean just one."""
        for scheme, value in entry.identifiers.items():
            if self._uses[value] > 1:
                continue
            if scheme == API_SCHEME and len({p.id for p in self._by_value[value]}) == 1:
                return self._by_value[value][:1]
            person = self.owner(API_SCHEME, value) if scheme in ROSTER_SCHEMES else None
            if person and person.identifiers.keys() == {API_SCHEME}:
                return [person]
        return []

    def _without_zeros(self, entry: Entry) -> list[Person]:
        """A spreadsheet drops the zeros that lead a number."""
        number = entry.identifiers.get("student_id")
        alike = self._by_number[number.lstrip("0")] if number else []
        return [p for p in alike if not entry.name or name_words(p.name) == name_words(entry.name)]


def surest_first(entry: Entry) -> list[str]:
    programs = [scheme for scheme in entry.identifiers if scheme not in ROSTER_SCHEMES]
    return programs + [scheme for scheme in _SUREST_FIRST if scheme in entry.identifiers]


def doubt(entry: Entry, person: Person) -> str:
    """Why the entry may be somebody else, though it shares an identifier with this person."""
    shared = [scheme for scheme in surest_first(entry) if scheme in person.identifiers]
    differing = [s for s in shared if own_form(person, s, entry.identifiers[s]) is None]
    if not differing:
        return ""
    ours, theirs = name_words(entry.name), name_words(person.name)
    scheme, agreeing = differing[0], [each for each in shared if each not in differing]
    if scheme != shared[0]:
        is_same = bool(ours & theirs) or not (ours and theirs) or shared[0] not in ROSTER_SCHEMES
    else:
        # In some LMSs, a student can choose their own name and e-mail address.
        is_vouched_for = scheme in ROSTER_SCHEMES or agreeing != ["email"]
        is_same = bool(ours) and ours == theirs and is_vouched_for
    if is_same:
        return ""
    has = spoken(agreeing[0], entry.identifiers[agreeing[0]]) if agreeing else "the same identifier"
    return f"{person.shown_name} has {has}, with {spoken(scheme, person.identifier(scheme))}."


def own_form(person: Person, scheme: str, value: str) -> str | None:
    """This identifier as the person has it, if they do."""
    for own in person.identifiers.get(scheme, ()):
        if key(scheme, own) == key(scheme, value):
            return own
        if scheme == "student_id" and own.lstrip("0") == value.lstrip("0"):
            return own
    return None
