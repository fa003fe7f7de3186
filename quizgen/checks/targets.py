"""From ids, topics, folders and files to the templates that they mean."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from quizgen.authoring.template import Template
from quizgen.catalog import LESSON_PREFIX, Catalog, built_in_files, load_file, template_files
from quizgen.checks.faults import Fault, Kind, fault_of
from quizgen.errors import TemplateError, UnknownTemplate, quoted, suggest
from quizgen.lessons.shelf import lesson_files, name_of


class Target(NamedTuple):
    """A template or lesson, named so that any process can load it; or a file that gives none."""

    path: Path
    id: str | None
    built_in: bool = False
    fault: Fault | None = None

    def load(self) -> Template | Fault:
        try:
            if not self.built_in:
                return next(each for each in load_file(self.path) if each.id == self.id)
            assert self.id is not None
            template = Catalog().get(self.id)
        except Exception as error:
            return _load_fault(TemplateError.at(str(self.path), 1, error, "while loading"))
        if template.id != self.id:
            return Fault(Kind.LOAD, f"Its id is {template.id}, but its place makes it {self.id}.")
        return template

    def answers_to(self, name: str) -> bool:
        if self.id:
            return name in (self.id, self.id.partition(".")[0])
        # A file that does not load cannot say what its id is, so look for that in its text.
        text = self.path.read_text("utf-8", "replace").replace("'", '"')
        return f'"{name}"' in text or f'"{name}.' in text


def built_in_targets() -> list[Target]:
    return [Target(path, name, True) for name, path in sorted(built_in_files().items())]


def own_files(names: Sequence[str], content: Path | None) -> list[Path]:
    """The files that must be run to learn their ids."""
    places = [*([content / "templates"] if content else []), *map(Path, filter(None, names))]
    built_in = {target.path.resolve() for target in built_in_targets()}
    built_in.update(*map(lesson_files, {path.parent for path in built_in}))
    found = dict.fromkeys(path for place in places for path in _files_at(place))
    return [path for path in found if path not in built_in]


def _files_at(place: Path) -> list[Path]:
    if place.is_file():
        return [place.resolve()]
    if (place / "templates").is_dir():
        paths = template_files(place / "templates") + lesson_files(place / "templates")
    else:
        # Every file found is run, so keep out of such folders as .venv.
        found = template_files(place) + lesson_files(place)
        paths = [p for p in found if not any(n[0] == "." for n in p.relative_to(place).parts)]
    return sorted(path.resolve() for path in paths)


def is_lesson(path: Path) -> bool:
    return path.name.startswith(LESSON_PREFIX)


def ids_in(_starting: object, path: Path) -> list[str] | Fault:
    if is_lesson(path):
        return [f"lessons/{name_of(path)}"]
    try:
        return [template.id for template in load_file(path)]
    except TemplateError as error:
        return _load_fault(error)


def _load_fault(error: TemplateError) -> Fault:
    return fault_of(error)._replace(kind=Kind.LOAD)


def own_targets(files: Sequence[Path], ids: Sequence[list[str] | Fault]) -> Iterator[Target]:
    found = list(zip(files, ids, strict=True))
    loaded = [
        Target(path, name) for path, names in found if isinstance(names, list) for name in names
    ]
    everything = [*built_in_targets(), *loaded]
    for target in loaded:
        rival = next((t for t in everything if t.id == target.id and t is not target), None)
        fault = rival and Fault(Kind.DUPLICATE_ID, f"{rival.path} has the id {target.id} too.")
        yield target._replace(fault=fault)
    yield from (Target(path, None, fault=why) for path, why in found if isinstance(why, Fault))


def select(names: Sequence[str], content: Path | None, own: Sequence[Target]) -> list[Target]:
    built_in = built_in_targets()
    if not names:
        if content and not own:
            raise UnknownTemplate(f"There are no templates in {content / 'templates'}.")
        return list(own) or built_in
    known = [*built_in, *own]
    chosen = []
    for name in names:
        if name and Path(name).exists():
            files = _files_at(Path(name))
            matches = [target for target in known if target.path.resolve() in files]
            problem = f"There are no templates in {name}."
        else:
            matches = [target for target in known if target.answers_to(name)]
            advice = suggest(name, (target.id for target in known if target.id))
            problem = f"There is no template, topic, folder or file {quoted(name)}. {advice}"
        if not matches:
            raise UnknownTemplate(problem)
        chosen += matches
    return list(dict.fromkeys(chosen))
