"""Pins that an instructor might try. Each must be refused, or give a sound variant."""

import json
import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

from quizgen.authoring.domains import as_json
from quizgen.authoring.drawing import describe_parameters
from quizgen.authoring.template import Template
from quizgen.checks.faults import Fault, Kind, fault_of
from quizgen.checks.marking import failing_answers
from quizgen.checks.workers import Starting
from quizgen.errors import BadPin, TemplateError
from quizgen.variant import Variant

_WRONG_TYPES: tuple[Any, ...] = (None, True, "word", "1/3", [], [[1]], {})
_RANGE = re.compile(r"(-?[\d.]*\d) to (-?[\d.]*\d)")
_LONG_LIST = 100
_LONGEST_SHOWN = 300


def mishandled_pins(
    template: Template, variants: Sequence[Variant], starting: Starting
) -> Iterator[Fault]:
    seed = variants[0].seed
    for name, pins in _odd_pins(template, variants):
        starting(seed)
        try:
            faults = list(failing_answers(template.draw(seed, pins)))
        except BadPin:
            continue
        except TemplateError as error:
            faults = [fault_of(error)]
        for fault in faults:
            # The odd one comes first, since a long list may be cut short.
            shown = json.dumps({name: pins[name]} | pins, ensure_ascii=False)
            cut = f"{shown[:_LONGEST_SHOWN]}{'…' * (len(shown) > _LONGEST_SHOWN)}"
            message = f"With the pins {cut}: {fault.message}"
            yield fault._replace(kind=Kind.ODD_PIN, message=message, seed=seed)


def _odd_pins(
    template: Template, variants: Sequence[Variant]
) -> Iterator[tuple[str, dict[str, Any]]]:
    first, last = variants[0].parameters, variants[-1].parameters
    for name, description in describe_parameters(template).items():
        usual = first[name]
        numbers = _edges(description, [variant.parameters[name] for variant in variants])
        values = [*_WRONG_TYPES, *numbers, *_reshaped(usual)]
        values += [_filled_with(number, usual) for number in numbers]
        for value in {repr(value): value for value in values}.values():
            yield name, {name: value}
        yield name, {**first, name: last[name]}


def _edges(description: str, drawn: Sequence[Any]) -> list[Any]:
    """0, ±1, and the ends of what is drawn and of what is allowed, with their outer neighbours."""
    ranges = [(Fraction(low), Fraction(high)) for low, high in _RANGE.findall(description)]
    if numbers := [Fraction(value) for value in drawn if _is_number(value)]:
        ranges.append((min(numbers), max(numbers)))
    ends = {end for low, high in ranges for end in (low - 1, low, high, high + 1)}
    return [as_json(number) for number in sorted(ends.union(map(Fraction, (-1, 0, 1))))]


def _is_number(value: Any) -> bool:
    return re.fullmatch(r"-?\d+(?:[./]\d+)?", str(value)) is not None


def _reshaped(value: Any) -> list[Any]:
    if isinstance(value, dict):
        return [dict([*value.items()][1:])]
    if not isinstance(value, list):
        return []
    lengthened = (value * _LONG_LIST)[:_LONG_LIST]
    return [value[:1], value[:-1], value[::-1], value[:1] * len(value), value * 2, lengthened]


def _filled_with(number: Any, value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _filled_with(number, entry) for name, entry in value.items()}
    if isinstance(value, list):
        return [_filled_with(number, entry) for entry in value]
    return number if _is_number(value) else value
