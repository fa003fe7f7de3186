"""Finds lessons: the built-in ones, and an instructor's own."""

from contextlib import suppress
from hashlib import sha256
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from quizgen.catalog import BUILT_IN, LESSON_PREFIX, Catalog, load_module
from quizgen.errors import TemplateError, UnknownTemplate
from quizgen.lessons.lesson import Exercise, Lesson


class Shelved(NamedTuple):
    lesson: Lesson
    path: Path
    edition: str
    """Changes when the file does."""

    @property
    def templates(self) -> list[str]:
        return [step.template for step in self.lesson.steps if isinstance(step, Exercise)]


class Shelf:
    """An instructor's file is not even run until it is asked for, and again when it changes."""

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        (built_in,) = import_module(BUILT_IN).__path__
        self.built_in = {name_of(path): load_lesson(path) for path in lesson_files(Path(built_in))}
        self._loaded = dict(self.built_in)
        self._tried: dict[str, str] = {}

    def get(self, name: str) -> Shelved:
        """Raises `TemplateError`."""
        if name not in self._loaded:
            self._loaded[name] = self.load_own(name)
        elif name not in self.built_in:
            # A file saved with a slip in it must not take the lesson from those who are in it.
            with suppress(OSError, TemplateError):
                edition = edition_of(self._loaded[name].path)
                if edition not in (self._loaded[name].edition, self._tried.get(name)):
                    self._tried[name] = edition
                    self._loaded[name] = self.load_own(name)
        return self._loaded[name]

    def own_names(self) -> list[str]:
        return list(dict.fromkeys(map(name_of, self._own_files())))

    def load_own(self, name: str) -> Shelved:
        """As its file now is."""
        paths = [path for path in self._own_files() if name_of(path) == name]
        if not paths:
            raise TemplateError(f"templates/ has no {LESSON_PREFIX}{name.replace('-', '_')}.py.")
        if name in self.built_in or len(paths) > 1:
            raise TemplateError(f"Another lesson has its name. Rename {paths[-1]}.")
        shelved = load_lesson(paths[0])
        for template_id in shelved.templates:
            try:
                self._catalog.get(template_id)
            except UnknownTemplate as error:
                raise TemplateError(str(error)) from None
        return shelved

    def _own_files(self) -> list[Path]:
        return lesson_files(self._catalog.content / "templates") if self._catalog.content else []


def load_lesson(path: Path) -> Shelved:
    """Raises `TemplateError`."""
    found = [value for value in vars(load_module(path)).values() if isinstance(value, Lesson)]
    if len(found) != 1:
        raise TemplateError(f"{path} must define one Lesson, not {len(found)}.")
    return Shelved(found[0], path, edition_of(path))


def edition_of(path: Path) -> str:
    return sha256(path.read_bytes()).hexdigest()


def lesson_files(folder: Path) -> list[Path]:
    return sorted(folder.rglob(f"{LESSON_PREFIX}*.py"), key=name_of)


def name_of(path: Path) -> str:
    return path.stem.removeprefix(LESSON_PREFIX).replace("_", "-")
