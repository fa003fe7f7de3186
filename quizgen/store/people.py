"""Learners as people: their names, their standing and their identifiers."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from quizgen.store.database import Database
from quizgen.store.learners import API_SCHEME, BROWSER_SCHEME, SIGNED_IN_SCHEME

Standing = Literal["guest", "active", "inactive", "test"]
"""Never on the roster; on it; dropped from it; or an instructor's test student."""

ROSTER_SCHEMES = ("student_id", "username", "email", "canvas_id")

_NAMING = ", ".join(f"'{scheme}'" for scheme in (API_SCHEME, *ROSTER_SCHEMES))
_CALLED = f"""SELECT learner_id, scheme, (SELECT COUNT(*) FROM learner_identifiers AS own
        WHERE own.learner_id = found.learner_id AND own.scheme = '{API_SCHEME}')
    FROM learner_identifiers AS found
    WHERE course_id = :course_id AND scheme IN ({_NAMING}) AND value = :name
    UNION ALL SELECT id, 'id', 1 FROM learners
    WHERE id = :name AND course_id = :course_id AND standing <> 'test'"""


class Person(NamedTuple):
    id: str
    name: str
    section: str
    standing: Standing
    extra_percent: int
    identifiers: Mapping[str, Sequence[str]]
    """By scheme. The first in each is the one for a grade file."""
    given_name: str = ""
    family_name: str = ""
    """Both are empty unless a roster told them apart."""

    @property
    def label(self) -> str:
        """What REST calls them."""
        schemes = (API_SCHEME, *ROSTER_SCHEMES)
        return next((self.identifiers[s][0] for s in schemes if s in self.identifiers), self.id)

    @property
    def shown_name(self) -> str:
        return self.name or self.label

    @property
    def name_parts(self) -> tuple[str, str]:
        """Given and family. If no roster has said, the last word is taken for the family name."""
        if self.given_name or self.family_name:
            return self.given_name, self.family_name
        given, _, family = self.shown_name.rpartition(" ")
        return given, family

    @property
    def sortable_name(self) -> str:
        """As in “Lovelace, Ada”."""
        return ", ".join(filter(None, reversed(self.name_parts)))

    @property
    def sort_key(self) -> tuple[str, str]:
        return unaccented(self.sortable_name.replace(", ", "\t")), self.id

    def identifier(self, scheme: str) -> str:
        """Or the empty string."""
        return self.identifiers.get(scheme, ("",))[0]


def unaccented(text: str) -> str:
    """And in lower case, for sorting and comparing names."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def find(database: Database, course_id: str, learner_id: str) -> Person | None:
    found = _read(database, "learners.id = :id AND", course_id=course_id, id=learner_id)
    return found.get(learner_id)


def of_course(database: Database, course_id: str) -> dict[str, Person]:
    """By id. Those known only to a browser are left out."""
    everyone = _read(database, "", course_id=course_id)
    return {
        id: each for id, each in everyone.items() if each.identifiers or each.standing != "guest"
    }


def with_any(database: Database, course_id: str, values: Iterable[str]) -> list[Person]:
    """Those who have one of these identifiers, in any scheme and any letter case."""
    found: dict[str, Person] = {}
    for value in values:
        rows = database.read(
            """SELECT learner_id FROM learner_identifiers
            WHERE course_id = :course_id AND LOWER(value) = LOWER(:value)""",
            course_id=course_id,
            value=value,
        )
        for learner_id in {row[0] for row in rows} - found.keys():
            found |= _read(database, "learners.id = :id AND", course_id=course_id, id=learner_id)
    return [*found.values()]


def called(database: Database, course_id: str, name: str) -> list[tuple[str, str, int]]:
    """Whom an API client could mean: a learner, the scheme or "id", and if they have a label."""
    return database.read(_CALLED, course_id=course_id, name=name)


def save(database: Database, course_id: str, people: Iterable[Person]) -> None:
    """New or not. Their extra time and their identifiers are left alone."""
    shared = {"course_id": course_id, "now": database.timestamp()}
    database.write_many(
        """INSERT INTO learners
            (id, course_id, created_at, name, given_name, family_name, section, standing)
        VALUES (:id, :course_id, :now, :name, :given_name, :family_name, :section, :standing)
        ON CONFLICT (id) DO UPDATE SET name = excluded.name, given_name = excluded.given_name,
            family_name = excluded.family_name, section = excluded.section,
            standing = excluded.standing""",
        (person._asdict() | shared for person in people),
    )


def change_identifiers(
    database: Database, course_id: str, changes: Sequence[tuple[Person | None, Person]]
) -> None:
    """From before to after. If another learner has one of the new ones, it fails."""
    gone: list[tuple[str, str, str, int]] = []
    new: list[tuple[str, str, str, int]] = []
    for before, after in changes:
        had, has = _identifier_rows(before) if before else set(), _identifier_rows(after)
        rewritten = {row[1] for row in had ^ has}
        gone += (row for row in had if row[1] in rewritten)
        new += (row for row in has if row[1] in rewritten)
    fields = ("id", "scheme", "value", "is_spare")
    database.write_many(
        """DELETE FROM learner_identifiers
        WHERE course_id = :course_id AND scheme = :scheme AND value = :value""",
        (dict(zip(fields, row, strict=True), course_id=course_id) for row in gone),
    )
    database.write_many(
        """INSERT INTO learner_identifiers (course_id, scheme, value, learner_id, is_spare)
        VALUES (:course_id, :scheme, :value, :id, :is_spare)""",
        (dict(zip(fields, row, strict=True), course_id=course_id) for row in new),
    )


def set_extra_time(database: Database, learner_id: str, percent: int) -> None:
    database.write(
        "UPDATE learners SET extra_percent = :percent WHERE id = :id",
        id=learner_id,
        percent=percent,
    )


def _identifier_rows(person: Person) -> set[tuple[str, str, str, int]]:
    return {
        (person.id, scheme, value, min(place, 1))
        for scheme, values in person.identifiers.items()
        for place, value in enumerate(values)
    }


def _read(database: Database, condition: str, **parameters: str) -> dict[str, Person]:
    rows = database.read(
        f"""SELECT learners.id, name, section, standing, extra_percent, given_name, family_name,
            scheme, value
        FROM learners LEFT JOIN learner_identifiers
            ON learner_id = learners.id AND scheme NOT IN (:browser, :signed_in)
        WHERE {condition} learners.course_id = :course_id ORDER BY is_spare, value, scheme""",
        browser=BROWSER_SCHEME,
        signed_in=SIGNED_IN_SCHEME,
        **parameters,
    )
    identifiers: defaultdict[str, dict[str, list[str]]] = defaultdict(dict)
    for row in rows:
        if row[7]:
            identifiers[row[0]].setdefault(row[7], []).append(row[8])
    return {row[0]: Person._make((*row[:5], identifiers[row[0]], *row[5:7])) for row in rows}
