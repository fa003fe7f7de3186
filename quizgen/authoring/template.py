"""The `@template` decorator."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from quizgen.authoring import drawing
from quizgen.authoring.domains import Domain, Given, as_domain
from quizgen.authoring.question import Question
from quizgen.errors import TemplateError, quoted
from quizgen.variant import Variant

TEMPLATE_ID = re.compile(r"[a-z][a-z0-9]*(?:-[a-z0-9]+)*\.[a-z0-9]+(?:-[a-z0-9]+)*")

Body = Callable[..., Question]


@dataclass(frozen=True, eq=False)
class Template:
    id: str
    title: str
    outcomes: tuple[str, ...]
    body: Body
    parameters: Mapping[str, Domain | Given]

    @property
    def topic(self) -> str:
        return self.id.partition(".")[0]

    @property
    def path(self) -> Path:
        return Path(self.body.__code__.co_filename)

    @property
    def builtin(self) -> bool:
        return self.body.__module__.startswith("quizgen_templates.")

    def draw(self, seed: int | str | None = None, pins: Mapping[str, Any] | None = None) -> Variant:
        """The same seed and pins always give the same variant. With no seed, one is made."""
        return drawing.draw(self, seed, pins).freeze()

    def describe(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "title": self.title,
            "topic": self.topic,
            "outcomes": list(self.outcomes),
            "parameters": drawing.describe_parameters(self),
        }


def template(id: str, title: str, *, outcomes: Iterable[str] = ()) -> Callable[[Body], Template]:
    """Make a template of a function whose parameters each have a domain as their default."""
    if not (isinstance(id, str) and TEMPLATE_ID.fullmatch(id)):
        raise TemplateError(f"{quoted(id)} is not an id like physics.projectile-range")

    def decorate(body: Body) -> Template:
        code = body.__code__
        names = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
        positional = reversed(names[: code.co_argcount])
        defaults = dict(zip(positional, reversed(body.__defaults__ or ()), strict=False))
        defaults |= body.__kwdefaults__ or {}
        parameters: dict[str, Domain | Given] = {}
        for name in names:
            if name not in defaults:
                raise TemplateError(f"{name} needs a domain, as in {name}=qg.between(1, 9)")
            declared = defaults[name]
            if isinstance(declared, Given) and (later := set(declared.needs) - set(parameters)):
                raise TemplateError(f"{name} is given {min(later)}, which must come before it")
            parameters[name] = declared if isinstance(declared, Given) else as_domain(declared)
        return Template(id, title, tuple(outcomes), body, parameters)

    return decorate
