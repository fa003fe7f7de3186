"""Finds the lessons that students may take: built in, or an instructor's own once published."""

from hashlib import sha256
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from quizgen.catalog import BUILT_IN, LESSON_PREFIX, Catalog, load_module
from quizgen.errors import QuizgenError, TemplateError
from quizgen.lessons.lesson import Exercise, Lesson

PUBLISHED = "published-lessons.txt"


class Shelved(NamedTuple):
    lesson: Lesson
    path: Path
    edition: str
    """Changes when the file does."""


class Shelf:
    """An instructor's file is not even run until it is published."""

    def __init__(self, catalog: Catalog) -> None:
        self._catalog, content = catalog, catalog.content
        (built_in,) = import_module(BUILT_IN).__path__
        self.lessons = {_name(path): load_lesson(path) for path in _files(Path(built_in))}
        self.problems: list[str] = []
        if content and (content / PUBLISHED).is_file():
            own = _files(content / "templates")
            names = (content / PUBLISHED).read_text("utf-8-sig", "replace").split()
            for name in dict.fromkeys(names):
                try:
                    self._publish(name, [path for path in own if _name(path) == name])
                except QuizgenError as error:
                    self.problems.append(f"The lesson {name} is left out. {error}")

    def _publish(self, name: str, paths: list[Path]) -> None:
        if not paths:
            file = f"{LESSON_PREFIX}{name.replace('-', '_')}.py"
            raise TemplateError(f"{PUBLISHED} lists it, but templates/ has no {file}.")
        if name in self.lessons or len(paths) > 1:
            raise TemplateError(f"Another has its name. Rename {paths[-1]}.")
        shelved = load_lesson(paths[0])
        for step in shelved.lesson.steps:
            if isinstance(step, Exercise):
                self._catalog.get(step.template)
        self.lessons[name] = shelved


def load_lesson(path: Path) -> Shelved:
    """Raises `TemplateError`."""
    found = [value for value in vars(load_module(path)).values() if isinstance(value, Lesson)]
    if len(found) != 1:
        raise TemplateError(f"{path} must define one Lesson, not {len(found)}.")
    return Shelved(found[0], path, sha256(path.read_bytes()).hexdigest())


def _files(folder: Path) -> list[Path]:
    return sorted(folder.rglob(f"{LESSON_PREFIX}*.py"), key=_name)


def _name(path: Path) -> str:
    return path.stem.removeprefix(LESSON_PREFIX).replace("_", "-")
