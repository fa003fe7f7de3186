"""Learners as people: their names, their standing and their identifiers."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from quizgen.store.database import Database
from quizgen.store.learners import API_SCHEME, BROWSER_SCHEME, SIGNED_IN_SCHEME

Standing = Literal["guest", "active", "inactive", "test"]
"""Never on the roster; on it; dropped from it; or an instructor's test student."""

ROSTER_SCHEMES = ("student_id", "username", "email", "canvas_id")


class Person(NamedTuple):
    id: str
    name: str
    section: str
    standing: Standing
    extra_percent: int
    identifiers: Mapping[str, Sequence[str]]
    """By scheme."""

    @property
    def label(self) -> str:
        """What REST calls them."""
        schemes = (API_SCHEME, *ROSTER_SCHEMES)
        return next((self.identifiers[s][0] for s in schemes if s in self.identifiers), self.id)

    @property
    def shown_name(self) -> str:
        return self.name or self.label


def find(database: Database, course_id: str, learner_id: str) -> Person | None:
    found = _read(database, "learners.id = :id AND", course_id=course_id, id=learner_id)
    return found.get(learner_id)


def of_course(database: Database, course_id: str) -> dict[str, Person]:
    """By id. Those known only to a browser are left out."""
    everyone = _read(database, "", course_id=course_id)
    return {
        id: each for id, each in everyone.items() if each.identifiers or each.standing != "guest"
    }


def _read(database: Database, condition: str, **parameters: str) -> dict[str, Person]:
    rows = database.read(
        f"""SELECT learners.id, name, section, standing, extra_percent, scheme, value
        FROM learners LEFT JOIN learner_identifiers
            ON learner_id = learners.id AND scheme NOT IN (:browser, :signed_in)
        WHERE {condition} learners.course_id = :course_id ORDER BY value""",
        browser=BROWSER_SCHEME,
        signed_in=SIGNED_IN_SCHEME,
        **parameters,
    )
    identifiers: defaultdict[str, dict[str, list[str]]] = defaultdict(dict)
    for learner_id, *_, scheme, value in rows:
        if scheme:
            identifiers[learner_id].setdefault(scheme, []).append(value)
    return {row[0]: Person._make((*row[:5], identifiers[row[0]])) for row in rows}
