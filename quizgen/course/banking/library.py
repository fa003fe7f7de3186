"""Every bank that a course can use: built in, in the content folder, or its own."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from importlib import import_module
from pathlib import Path
from typing import Literal, NamedTuple

from quizgen.banks import Bank, shelf
from quizgen.banks.reading import read_bank
from quizgen.catalog import BUILT_IN, Catalog
from quizgen.errors import BadBank, QuizgenError, TemplateError
from quizgen.store import Database, course_banks

BANK_ID = re.compile(r"[a-z0-9][a-z0-9-]{0,59}")
MOST_BYTES = 200_000
MOST_QUESTIONS = 200
MOST_TRIALS = 3_000


class Entry(NamedTuple):
    """A bank before it is read."""

    id: str
    origin: Literal["built-in", "folder", "course", "copy"]
    """A copy is an assessment's, and was within its limits when it was taken."""
    toml: str

    @property
    def revision(self) -> str:
        return course_banks.revision(self.toml)


class Library:
    def __init__(self, database: Database, catalog: Catalog) -> None:
        self._database, self._catalog = database, catalog
        self._remembered = lru_cache(maxsize=256)(self._read)

    def ids(self, course_id: str) -> list[str]:
        own = course_banks.ids(self._database, course_id)
        return sorted({*own, *shelf.bank_ids(self._catalog)})

    def find(self, course_id: str, bank_id: str) -> Entry:
        """The course's own comes before a file that has since been given its id."""
        if BANK_ID.fullmatch(bank_id):
            toml = course_banks.find(self._database, course_id, bank_id)
            if toml is not None:
                return Entry(bank_id, "course", toml)
        return self.on_disk(bank_id)

    def on_disk(self, bank_id: str) -> Entry:
        with self.hiding_paths():
            path = shelf.find_file(bank_id, self._catalog)
            is_built_in = path.parent in shelf.built_in_folders()
            return Entry(bank_id, "built-in" if is_built_in else "folder", shelf.read_text(path))

    def read(self, entry: Entry) -> Bank:
        """A course's own may have no pools yet. Raises `BadBank`."""
        return self._remembered(entry, self._catalog.edition)

    def without_paths(self, message: str) -> str:
        """Files are named from the content folder, or the package, and not from the root."""
        roots = [Path(each).parent for each in import_module(BUILT_IN).__path__]
        roots += [self._catalog.content] if self._catalog.content else []
        for root in sorted(map(str, roots), key=len, reverse=True):
            message = message.replace(root + os.sep, "")
        return message

    @contextmanager
    def hiding_paths(self) -> Iterator[None]:
        try:
            yield
        except QuizgenError as error:
            error.args = (self.without_paths(str(error)),)
            raise

    def _read(self, entry: Entry, edition: str) -> Bank:
        with self.hiding_paths():
            try:
                if entry.origin == "course":
                    return self._read_sent(entry)
                if entry.origin == "copy":
                    name = f"The bank {entry.id}"
                    return read_bank(entry.id, entry.toml, name, self._catalog, least_pools=0)
                return read_bank(entry.id, entry.toml, f"{entry.id}.toml", self._catalog)
            except TemplateError as error:
                raise BadBank(str(error)) from error

    def _read_sent(self, entry: Entry) -> Bank:
        """It came over HTTP, and is read while others wait, so its limits are tighter."""
        if len(entry.toml.encode()) > MOST_BYTES:
            raise BadBank(f"A course's bank may have up to {MOST_BYTES:,} bytes of TOML.")
        bank = read_bank(
            entry.id, entry.toml, "The bank", self._catalog, least_pools=0, most_trials=MOST_TRIALS
        )
        if bank.questions > MOST_QUESTIONS:
            raise BadBank(
                f"That is {bank.questions:,} questions on a paper. The most is {MOST_QUESTIONS}."
            )
        return bank
