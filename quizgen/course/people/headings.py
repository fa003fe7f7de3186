"""What the columns of a roster are called."""

import re
from collections.abc import Sequence

from quizgen.store.people import unaccented

FIELDS = (
    *("name", "given_name", "family_name", "student_id"),
    *("username", "email", "canvas_id", "section"),
)

# For each field, the headings that can mean nothing else, then those that give way to them.
_HEADINGS = {
    "name": ("full name, student name, sortable name", "name, student, learner, nom, nombre"),
    "given_name": (
        "first name, given name, given names, forename, forenames, prenom, vorname",
        "first, given, preferred name",
    ),
    "family_name": (
        "last name, family name, surname, nom de famille, nachname, apellido, apellidos",
        "last, family",
    ),
    "student_id": (
        "student id, student number, student no, id number, sis user id, sis id, org defined id, "
        "student id number, matriculation number, matrikelnummer, id de estudiante",
        "id, sid, uid, user id",
    ),
    "username": (
        "username, sis login id, login id, login, net id, ccid, nombre de usuario",
        "user",
    ),
    "email": (
        "email, email address, student email, email adresse, adresse de courriel, courriel",
        "mail",
    ),
    "canvas_id": ("canvas id, canvas user id", ""),
    "section": ("section, sections, section name", "group, groups, child course id, lab, class"),
    "suspended": ("suspended", ""),
    "available": ("availability, available", ""),
    "role": ("role, roles", ""),
    "status": ("status, enrolment status, enrollment status", ""),
}


def _bare(heading: str) -> str:
    return re.sub(r"[\W_]", "", re.sub(r"(?<=\w) ?#$", "number", unaccented(heading[:60])))


_MEANINGS = {
    _bare(heading): (field, rank)
    for field, ranks in _HEADINGS.items()
    for rank, headings in enumerate(ranks)
    for heading in filter(None, headings.split(", "))
}


def count_known(cells: Sequence[str]) -> int:
    return len({_MEANINGS[bare][0] for cell in cells if (bare := _bare(cell)) in _MEANINGS})


def candidates(headings: Sequence[str]) -> dict[str, list[int]]:
    """The columns that each field could be."""
    bare = [*map(_bare, headings)]
    meanings = _MEANINGS
    if {"sisloginid", "sisuserid"} & {*bare}:
        meanings = meanings | {"id": ("canvas_id", 0)}
    ranked: dict[str, dict[int, list[int]]] = {}
    for column, heading in enumerate(bare):
        if heading in meanings:
            field, rank = meanings[heading]
            ranked.setdefault(field, {}).setdefault(rank, []).append(column)
    found = {field: ranks[min(ranks)] for field, ranks in ranked.items()}
    # Beside “Surname”, a plain “Name” is the other half.
    missing = {"given_name", "family_name"} - found.keys()
    if len(missing) == 1 and 0 not in ranked.get("name", {0: []}):
        found[missing.pop()] = found.pop("name")
    return found
