"""Each course's syllabus: all that is built in, and what the course has published."""

import threading
from contextlib import suppress
from functools import cached_property, lru_cache

from quizgen.banks import bank_ids
from quizgen.catalog import Catalog
from quizgen.course.access import Actor
from quizgen.course.banking.library import Entry, Library
from quizgen.course.practising.syllabus import Syllabus
from quizgen.errors import BadBank, TemplateError, UnknownBank
from quizgen.lessons.shelf import Shelf
from quizgen.store import Database, publications
from quizgen.store.publications import Publication


class _Overtaken(Exception):
    """A bank changed as it was fetched, so it must not be cached under its old revision."""


class Syllabi:
    """Each is cached by all that it is made of, so no worker's can go stale."""

    def __init__(self, database: Database, catalog: Catalog, library: Library, shelf: Shelf):
        self._database, self._catalog = database, catalog
        self._library, self._shelf = library, shelf
        self._remembered = lru_cache(maxsize=128)(self._make)
        self._latest = threading.local()

    def of_course(self, course_id: str) -> Syllabus:
        published = publications.of_course(self._database, course_id)
        if not published:
            return self._built_in
        files, lessons = [], []
        for kind, name, revision in published:
            with suppress(BadBank, UnknownBank, TemplateError):
                if kind == "lesson":
                    self._shelf.get(name)
                    lessons.append(name)
                elif revision is None:
                    files.append(self._library.on_disk(name))
        edition = self._catalog.edition
        try:
            return self._remembered(course_id, published, tuple(files), tuple(lessons), edition)
        except _Overtaken:
            return self.of_course(course_id)

    def of_student(self, student: Actor) -> Syllabus:
        """Each request makes its own `student`, so this asks the database once for a page."""
        if getattr(self._latest, "student", None) is not student:
            self._latest.syllabus = self.of_course(student.course_id)
            self._latest.student = student
        syllabus: Syllabus = self._latest.syllabus
        return syllabus

    @cached_property
    def _built_in(self) -> Syllabus:
        catalog = Catalog()
        library = Library(self._database, catalog)
        banks = (library.read(library.on_disk(each)) for each in bank_ids(catalog))
        return Syllabus(catalog.templates(), banks, self._shelf.built_in)

    def _make(
        self,
        course_id: str,
        published: tuple[Publication, ...],
        files: tuple[Entry, ...],
        lessons: tuple[str, ...],
        edition: str,
    ) -> Syllabus:
        """What no longer loads is left out. The instructor's list of banks says why."""
        banks = []
        for kind, name, revision in published:
            with suppress(BadBank, UnknownBank, TemplateError):
                if kind == "bank":
                    entry = self._library.find(course_id, name)
                    if entry not in files and entry.revision != revision:
                        raise _Overtaken
                    banks.append(self._library.read(entry))
        usual = self._built_in
        return Syllabus(
            Catalog().templates(), [*banks, *usual.banks.values()], [*usual.lessons, *lessons]
        )
