"""From a template, a seed and pins to a variant."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Mapping
from numbers import Integral
from typing import TYPE_CHECKING, Any, NamedTuple

from quizgen.authoring.domains import Domain, Given, Misfit, as_json
from quizgen.authoring.holes import Scope
from quizgen.authoring.parts import Collision
from quizgen.authoring.question import Question
from quizgen.authoring.rejection import Rejected, Undefined, overridden
from quizgen.authoring.stream import Stream
from quizgen.errors import BadPin, BadSeed, TemplateError, quoted, suggest
from quizgen.variant import Variant

if TYPE_CHECKING:
    from quizgen.authoring.template import Template

MOST_DRAWS = 1000
DRAWS_WITH_PINS = 20
_DRAWS_OF_ONE_MISFIT = 50
_SEED_DIGITS = 80
_SEED_LIMIT = 10**_SEED_DIGITS

Reason = str | Collision
"""Why a draw was turned down, worded as what must hold."""


class NoFairDraw(TemplateError):
    def __init__(self, template: Template, seed: int, rejections: list[Reason]) -> None:
        self.rejections = rejections
        reason = Counter(rejections).most_common(1)[0][0]
        super().__init__(
            f"{template.id} ({template.path}, seed {seed}) rejected {len(rejections)} draws "
            f"in a row, most often because it needs that {reason}"
        )


class Draw(NamedTuple):
    """An accepted draw, before its text is filled in."""

    template: Template
    seed: int
    parameters: dict[str, Any]
    question: Question
    rejections: list[Reason]
    stream: Stream

    def freeze(self) -> Variant:
        question = self.question
        parts = {part.name: part for part in question.parts}
        scope = Scope(self.parameters | parts | question.values)
        try:
            return Variant(
                self.template.id,
                self.template.title,
                self.seed,
                {name: as_json(value) for name, value in self.parameters.items()},
                scope.fill(question.text),
                tuple([part.freeze(scope, self.stream) for part in question.parts]),
                tuple(
                    figure._replace(alt=scope.fill(figure.alt)) if "@" in figure.alt else figure
                    for figure in question.figures
                ),
                tuple(question.attachments),
                tuple([scope.fill(hint) for hint in question.hints]),
                scope.fill(question.solution),
            )
        except Exception as error:
            raise _fault(self.template, self.seed, error) from error


def draw(template: Template, seed: int | str | None, pins: Mapping[str, Any] | None = None) -> Draw:
    number = choose_seed(seed)
    stream = Stream(f"{template.id} {number}")
    if pins:
        return _draw_with_pins(template, number, stream, _read_pins(template, pins))
    rejections: list[Reason] = []
    for _ in range(MOST_DRAWS):
        try:
            values = _draw_parameters(template, stream, {})
            question = _ask(template, values)
            collisions = question.collisions()
        except Rejected as rejection:
            rejections.append(str(rejection))
            continue
        except Exception as error:
            raise _fault(template, number, error) from error
        if not collisions:
            return Draw(template, number, values, question, rejections, stream)
        rejections.append(collisions[0])
    raise NoFairDraw(template, number, rejections)


def choose_seed(seed: object) -> int:
    """The seed that was given, or else a random one."""
    if seed is None:
        return int.from_bytes(os.urandom(9))
    if isinstance(seed, str) and seed.isascii() and seed.isdigit() and len(seed) <= _SEED_DIGITS:
        return int(seed)
    if isinstance(seed, Integral) and not isinstance(seed, bool) and 0 <= int(seed) < _SEED_LIMIT:
        return int(seed)
    raise BadSeed(
        f"A seed is a whole number, 0 or more, of up to {_SEED_DIGITS} digits, not {quoted(seed)}."
    )


def _draw_with_pins(template: Template, seed: int, stream: Stream, pins: dict[str, Any]) -> Draw:
    """The least flawed of a few draws. Flaws give way to pins; an undefined question does not."""
    candidates: list[tuple[int, Draw]] = []
    refusals: list[Reason] = []
    for _ in range(1 if pins.keys() == template.parameters.keys() else MOST_DRAWS):
        flaws: list[str] = []
        token = overridden.set(flaws)
        try:
            values = _draw_parameters(template, stream, pins)
            question = _ask(template, values)
            count = len(flaws) + len(question.collisions())
        except Undefined as undefined:
            refusals.append(f"it needs that {undefined}")
            continue
        except BadPin as misfit:
            refusals.append(str(misfit))
            # Reading a pin is slow, and one that fits no draw so far will hardly fit the next.
            if refusals == [refusals[0]] * _DRAWS_OF_ONE_MISFIT and not candidates:
                break
            continue
        except ArithmeticError as error:
            refusals.append(f"its arithmetic fails ({error})")
            continue
        except Exception as error:
            raise _fault(template, seed, error) from error
        finally:
            overridden.reset(token)
        candidates.append((count, Draw(template, seed, values, question, refusals, stream)))
        if count == 0 or len(candidates) == DRAWS_WITH_PINS:
            break
    if not candidates:
        pinned = ", ".join(
            f"{name} = {quoted(as_json(value))[1:-1]}" for name, value in pins.items()
        )
        reason = Counter(refusals).most_common(1)[0][0]
        raise BadPin(f"{template.id} makes no question with {pinned}: {reason}.")
    return min(candidates, key=lambda candidate: candidate[0])[1]


def _read_pins(template: Template, pins: Mapping[str, Any]) -> dict[str, Any]:
    """Those whose domain depends on other parameters are left to be read at each draw."""
    if not isinstance(pins, Mapping):
        raise BadPin("Pins must map the names of parameters to their values.")
    read = {}
    for name, pinned in pins.items():
        if name not in template.parameters:
            advice = suggest(str(name), template.parameters)
            raise BadPin(f"{template.id} has no parameter {quoted(name)}. {advice}")
        declared = template.parameters[name]
        read[name] = pinned if isinstance(declared, Given) else _read_pin(declared, name, pinned)
    return read


def _read_pin(domain: Domain, name: str, pinned: Any) -> Any:
    try:
        return domain.read(pinned)
    except Misfit as misfit:
        raise BadPin(f"{name} {misfit}") from None


def _draw_parameters(template: Template, stream: Stream, pins: Mapping[str, Any]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for name, declared in template.parameters.items():
        if isinstance(declared, Domain):
            values[name] = pins[name] if name in pins else declared.draw(stream)
        elif name in pins:
            values[name] = _read_pin(declared.domain(values), name, pins[name])
        else:
            values[name] = declared.domain(values).draw(stream)
    return values


def _ask(template: Template, values: dict[str, Any]) -> Question:
    question = template.body(**values)
    if not isinstance(question, Question):
        raise TypeError(f"a template must return a Question, not {type(question).__name__}")
    return question


def describe_parameters(template: Template) -> dict[str, str]:
    stream = Stream(template.id)
    values: dict[str, Any] = {}
    for _ in range(MOST_DRAWS):
        try:
            values = _draw_parameters(template, stream, {})
            break
        except Rejected:
            continue
        except Exception:  # listing must go on; drawing will name the fault
            break
    described = {}
    for name, declared in template.parameters.items():
        if isinstance(declared, Domain):
            usual, allowed = declared.describe(), declared.accepts()
        else:
            usual = f"depends on {', '.join(declared.needs)}"
            allowed = declared.domain(values).accepts() if values else usual
        described[name] = usual if allowed == usual else f"{usual}; may be pinned to {allowed}"
    return described


def _fault(template: Template, seed: int, error: Exception) -> TemplateError:
    code = template.body.__code__
    return TemplateError.at(
        code.co_filename, code.co_firstlineno, error, f"{template.id}, seed {seed}"
    )
