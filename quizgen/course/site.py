"""One running service: its settings, its database and its catalogue."""

import hmac
import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from quizgen.catalog import Catalog
from quizgen.course.banking.library import Library
from quizgen.course.errors import Invalid
from quizgen.course.experimenting.laboratory import Laboratory
from quizgen.course.limits import Limits
from quizgen.course.people.credentials import DEFAULT_COURSE
from quizgen.course.practising.syllabi import Syllabi
from quizgen.errors import quoted
from quizgen.store import courses, open_database, server_secrets
from quizgen.store.database import Clock, system_clock
from quizgen.store.values import to_json

_ORIGIN = re.compile(r"https?://([\w.-]+|\[[0-9a-f:]+\])(:\d{1,5})?/?", re.IGNORECASE)
_YES, _NO = ("1", "true", "yes", "on"), ("", "0", "false", "no", "off")


@dataclass(frozen=True, slots=True)
class Settings:
    db: str | None = None
    content: Path | None = None
    url: str | None = None
    open_practice: bool = False
    background: bool = False
    """Whether a thread does the chores. Without one, papers are drawn at Start."""

    def __post_init__(self) -> None:
        if self.url and not _ORIGIN.fullmatch(self.url):
            raise Invalid(
                f"The public address must be like https://quiz.example.edu, with no path, "
                f"not {quoted(self.url)}."
            )

    @classmethod
    def from_environment(cls) -> Self:
        content = os.environ.get("QUIZGEN_CONTENT")
        is_open = os.environ.get("QUIZGEN_OPEN", "").strip().lower()
        if is_open not in _YES + _NO:
            raise Invalid(f"QUIZGEN_OPEN must be 1 or 0, not {quoted(is_open)}.")
        return cls(
            db=os.environ.get("QUIZGEN_DB"),
            content=Path(content) if content else None,
            url=os.environ.get("QUIZGEN_URL"),
            open_practice=is_open in _YES,
            background=True,
        )


class Site:
    def __init__(self, settings: Settings, clock: Clock = system_clock) -> None:
        self.public_url = (settings.url or "").rstrip("/")
        self.background = settings.background
        self.catalog = Catalog(settings.content)
        self.database = open_database(settings.db, clock)
        self.limits = Limits(self.database)
        self.laboratory = Laboratory(self.database, self.catalog)
        self.library = Library(self.database, self.catalog)
        self.syllabi = Syllabi(self.database, self.catalog, self.library, self.laboratory.shelf)
        self.secret = server_secrets.find_or_create(self.database, "site")
        self.open_course_id = (
            courses.find_or_create(self.database, DEFAULT_COURSE)
            if settings.open_practice
            else None
        )
        """The course that takes students who have no link, if any does."""
        # A server may fork its workers after this, and a connection must not cross a fork.
        self.database.disconnect()

    def sign(self, purpose: str, *values: object) -> str:
        """A digest that every worker agrees on, and that nobody else can work out."""
        return hmac.digest(
            self.secret.encode(), to_json([purpose, *values]).encode(), "sha256"
        ).hex()
