"""Pins that an instructor might try. Each must be refused, or give a sound variant."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any

from quizgen.authoring.domains import Given, Misfit, as_json
from quizgen.authoring.drawing import describe_parameters, draw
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
    for pins in _odd_pins(template, variants):
        shown = json.dumps(pins)
        context = f"With the pins {shown[:_LONGEST_SHOWN]}{'...' * (len(shown) > _LONGEST_SHOWN)}: "
        starting(seed, context)
        try:
            faults = list(failing_answers(template.draw(seed, pins)))
        except BadPin:
            continue
        except TemplateError as error:
            faults = [fault_of(error)]
        for fault in faults:
            yield fault._replace(kind=Kind.ODD_PIN, message=context + fault.message, seed=seed)


def _odd_pins(template: Template, variants: Sequence[Variant]) -> Iterator[dict[str, Any]]:
    first, last = variants[0].parameters, variants[-1].parameters
    drawn = draw(template, variants[0].seed).parameters
    for name, description in describe_parameters(template).items():
        usual = first[name]
        numbers = _edges(description, [variant.parameters[name] for variant in variants])
        values = [*_WRONG_TYPES, *numbers, *_reshaped(usual)]
        values += [_filled_with(number, usual) for number in numbers]
        for value in {repr(value): value for value in values}.values():
            # Alone, a misfit would be tried against a thousand draws of what it depends on.
            if _fits(template, name, value, drawn):
                yield {name: value}
        # The odd one comes first, since the message may be cut short.
        yield {name: last[name]} | {other: first[other] for other in first if other != name}


def _fits(template: Template, name: str, value: Any, drawn: Mapping[str, Any]) -> bool:
    declared = template.parameters[name]
    try:
        if isinstance(declared, Given):
            declared.domain(drawn).read(value)
    except Misfit:
        return False
    return True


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
