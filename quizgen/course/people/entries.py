"""What a roster, a form or an LMS says of one student."""

import re
import unicodedata
from collections.abc import Mapping
from typing import NamedTuple

from quizgen.course.errors import Invalid
from quizgen.errors import quoted
from quizgen.store.learners import API_SCHEME
from quizgen.store.people import ROSTER_SCHEMES, unaccented

MAX_LENGTH = 200
WORDS = {
    "name": "name",
    "given_name": "given name",
    "family_name": "family name",
    "student_id": "student ID",
    "username": "username",
    "email": "e-mail address",
    "canvas_id": "Canvas ID",
    "section": "section",
    "api": "name over REST",
}
LABELS = {field: words[0].upper() + words[1:] for field, words in WORDS.items()}

# Controls, and marks that are invisible or that turn the text round them.
_UNSEEN = re.compile("[\0-\x08\x0e-\x1b\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]")


class Entry(NamedTuple):
    identifiers: Mapping[str, str]
    """By scheme. Any scheme but a roster's is taken to be a program's own, exact id."""
    name: str = ""
    section: str = ""
    given_name: str = ""
    family_name: str = ""
    row: int = 0
    """Where it was in its file or list."""

    @property
    def shown_name(self) -> str:
        return self.name or next(iter(self.identifiers.values()), "")


def from_fields(said: Mapping[str, str]) -> Entry:
    """From a form's fields or a table's row, which are named as in `WORDS`."""
    return Entry(
        {scheme: said[scheme] for scheme in (*ROSTER_SCHEMES, API_SCHEME) if scheme in said},
        said.get("name", ""),
        said.get("section", ""),
        said.get("given_name", ""),
        said.get("family_name", ""),
    )


def tidy(entry: Entry) -> Entry:
    """With its name both whole and, if it can be told, in parts. Empty identifiers are dropped."""
    name, given, family = map(plain, (entry.name, entry.given_name, entry.family_name))
    if not (given or family) and name.count(",") == 1:
        family, given = (part.strip() for part in name.split(","))
        name = ""
    identifiers = {
        scheme: kept
        for scheme, value in entry.identifiers.items()
        if (kept := plain(value or "") if scheme in ROSTER_SCHEMES else value)
    }
    name, section = name or f"{given} {family}".strip(), plain(entry.section)
    if not (given and family):
        given = family = ""
    return Entry(identifiers, name, section, given, family, entry.row)


def check(entry: Entry) -> None:
    if not entry.identifiers:
        raise Invalid("A student ID, a username or an e-mail address is needed.", "student_id")
    for field, text in (
        ("name", entry.name),
        ("section", entry.section),
        *entry.identifiers.items(),
    ):
        if len(text) > MAX_LENGTH and field in WORDS:
            raise Invalid(f"The {WORDS[field]} has over {MAX_LENGTH} characters.", field)


def plain(text: str) -> str:
    if not (text.isascii() and text.isprintable()):
        text = unicodedata.normalize("NFC", _UNSEEN.sub("", text))
    return " ".join(text.split())


def key(scheme: str, value: str) -> tuple[str, str]:
    """Equal for two ways of writing one identifier."""
    return scheme, value.lower() if scheme in ROSTER_SCHEMES else value


def name_words(name: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", unaccented(name)))


def spoken(scheme: str, value: str) -> str:
    return f"{WORDS.get(scheme, 'LMS account')} {quoted(value)}"
