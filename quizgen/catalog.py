"""Finds templates: the built-in ones, and an instructor's own. They load only from disk."""

import os
import sys
from collections.abc import Mapping
from functools import cache, cached_property
from hashlib import sha256
from importlib import import_module
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from quizgen.authoring.template import Template
from quizgen.errors import QuizgenError, TemplateError, UnknownTemplate, quoted, suggest
from quizgen.variant import Variant

BUILT_IN = "quizgen_templates"
LESSON_PREFIX = "lesson_"
"""Begins the name of a file that holds a lesson, and no template."""


class Catalog:
    """An instructor's files are read when first needed, and again only by `refresh`."""

    def __init__(self, content: Path | str | None = None) -> None:
        self.content = Path(content).absolute() if content else None
        if self.content and not self.content.is_dir():
            raise QuizgenError(f"The content folder {self.content} does not exist.")

    def get(self, template_id: str) -> Template:
        own = self._own
        if template_id in own.faults:
            raise TemplateError(own.faults[template_id])
        if template_id in own.templates:
            return own.templates[template_id]
        if template_id in built_in_files():
            return _built_in(template_id)
        for path, problem in own.broken.items():
            # A file that does not load cannot say what its id is, so look for that in its text.
            if any(
                f"{q}{template_id}{q}".encode(errors="replace") in path.read_bytes() for q in "'\""
            ):
                raise TemplateError(problem)
        advice = suggest(template_id, self.ids())
        raise UnknownTemplate(f"There is no template {quoted(template_id)}. {advice}")

    def ids(self) -> list[str]:
        return sorted({*built_in_files(), *self._own.templates} - self._own.faults.keys())

    def templates(self) -> list[Template]:
        """All that load, in order of id."""
        return [self.get(template_id) for template_id in self.ids()]

    def problems(self) -> list[str]:
        """Why any of the instructor's templates are missing."""
        return [*self._own.broken.values(), *self._own.faults.values()]

    @property
    def edition(self) -> str:
        """Differs whenever the instructor's files did when they were read."""
        return self._own.edition

    def refresh(self) -> None:
        """Read the instructor's files again, if any has changed."""
        if _edition(self._files()) != self.edition:
            self._own = _Folder(self._files())

    def _files(self) -> list[Path]:
        return template_files(self.content / "templates") if self.content else []

    @cached_property
    def _own(self) -> "_Folder":
        return _Folder(self._files())


def generate(
    template_id: str,
    seed: int | str | None = None,
    pins: Mapping[str, Any] | None = None,
    *,
    evaluated: bool = False,
) -> Variant:
    """Draw a variant of a built-in template, or of one in the folder that QUIZGEN_CONTENT names."""
    variant = default_catalog().get(template_id).draw(seed, pins)
    return variant.evaluated() if evaluated else variant


def default_catalog() -> Catalog:
    return _catalog_at(os.environ.get("QUIZGEN_CONTENT"))


_catalog_at = cache(Catalog)


class _Folder:
    def __init__(self, files: list[Path]) -> None:
        self.edition = _edition(files)
        self.templates: dict[str, Template] = {}
        self.broken: dict[Path, str] = {}
        self.faults: dict[str, str] = {}
        """For each id that is used twice, the message that says where."""
        for path in files:
            try:
                found = load_file(path)
            except TemplateError as error:
                self.broken[path] = str(error)
                continue
            for template in found:
                self._add(template)

    def _add(self, template: Template) -> None:
        earlier = self.templates.get(template.id)
        rival = earlier.path if earlier else built_in_files().get(template.id)
        if rival:
            self.faults[template.id] = (
                f"Two templates have the id {template.id}: {rival} and {template.path}. Rename one."
            )
        self.templates[template.id] = template


def _edition(files: list[Path]) -> str:
    return sha256(b"".join(path.read_bytes() + b"\0" for path in files)).hexdigest()[:16]


class _FreshLoader(SourceFileLoader):
    """Cached bytecode is dated to the second, so it can hide a quick edit."""

    def get_code(self, fullname: str) -> CodeType:
        return self.source_to_code(self.get_data(self.path), self.path)


def template_files(folder: Path, pattern: str = "**/[!_.]*.py") -> list[Path]:
    return sorted(path for path in folder.glob(pattern) if not path.name.startswith(LESSON_PREFIX))


def load_file(path: Path) -> list[Template]:
    """The templates that a file defines. Raises `TemplateError`."""
    return _defined_in(load_module(path))


def load_module(path: Path) -> ModuleType:
    name = f"quizgen_content:{path}"
    loader = _FreshLoader(name, str(path))
    spec = spec_from_file_location(name, path, loader=loader)
    assert spec is not None
    module = sys.modules[name] = module_from_spec(spec)
    try:
        loader.exec_module(module)
    except (Exception, SystemExit) as error:
        raise TemplateError.at(str(path), 1, error, "while loading") from error
    return module


def _defined_in(module: ModuleType) -> list[Template]:
    found = (value for value in vars(module).values() if isinstance(value, Template))
    return [each for each in dict.fromkeys(found) if each.body.__module__ == module.__name__]


@cache
def built_in_files() -> dict[str, Path]:
    """By id, which a file's place gives, so that showing one template imports no other."""
    (folder,) = import_module(BUILT_IN).__path__
    paths = template_files(Path(folder), "[!_]*/[!_]*.py")
    return {f"{path.parent.name}.{path.stem}".replace("_", "-"): path for path in paths}


@cache
def _built_in(template_id: str) -> Template:
    (template,) = _defined_in(import_module(f"{BUILT_IN}.{template_id.replace('-', '_')}"))
    return template
