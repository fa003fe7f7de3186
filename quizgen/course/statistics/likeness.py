"""What a wrong answer may share with others, although each student had other numbers."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from quizgen.answers.array import VectorKey
from quizgen.answers.choice import ChoiceKey
from quizgen.answers.expression import ExpressionKey
from quizgen.answers.number import NumberKey
from quizgen.answers.numeric import NumericKey
from quizgen.answers.selection import SetKey
from quizgen.answers.sequence import SequenceKey
from quizgen.formula.probes import scattered
from quizgen.formula.typed import Refusal
from quizgen.render.words import one_line
from quizgen.variant import Part

_RELATIONS: dict[str, Callable[[float], float]] = {
    "The key with its sign changed": lambda key: -key,
    "One more than the key": lambda key: key + 1,
    "One less than the key": lambda key: key - 1,
    "Twice the key": lambda key: 2 * key,
    "Half the key": lambda key: key / 2,
    "100 times the key": lambda key: 100 * key,
    "A hundredth of the key": lambda key: key / 100,
    "10 times the key": lambda key: 10 * key,
    "A tenth of the key": lambda key: key / 10,
    "One minus the key": lambda key: 1 - key,
    "One over the key": lambda key: 1 / key if key else math.nan,
    "The square of the key": lambda key: key * key,
    "The square root of the key": lambda key: math.sqrt(key) if key > 0 else math.nan,
    "The key times ln 2, as nats are to bits": lambda key: key * math.log(2),
    "The key over ln 2, as bits are to nats": lambda key: key / math.log(2),
}
_NEARLY = 4
"""Tolerances."""


class Trait(NamedTuple):
    identity: object
    """Equal for answers that belong together."""
    description: str = ""
    """If it is empty, the trait is the answer's own value, and is shown as that."""


def traits(part: Part, typed: str) -> list[Trait]:
    """Its value comes first, if that can be had."""
    key, found = part.key, list[Trait]()
    # The key may have been recomputed since this was read, and a number may be past a float.
    with suppress(Refusal, ArithmeticError):
        reading = key.read(typed)
        if isinstance(key, NumericKey):
            found += _of_numbers(key, reading)
        elif isinstance(key, ExpressionKey):
            found += _of_expression(key, reading)
        elif isinstance(key, SetKey) and part.options:
            found.append(Trait((reading - key.value, key.value - reading), _ticks(part, reading)))
        else:
            found.append(Trait((reading,)))
            if not isinstance(key, ChoiceKey):
                found += map(_named, _of_labels(key, reading))
    return found


def _named(description: str) -> Trait:
    return Trait(description, description)


def _of_numbers(key: NumericKey[Any], reading: Any) -> Iterator[Trait]:
    is_one = isinstance(key, NumberKey)
    given, right = ([*map(float, [each] if is_one else each)] for each in (reading, key.value))
    least, share = map(float, key.tolerance)

    def slack(value: float) -> float:
        return max(least, share * abs(value), 1e-12 * abs(value), 1e-300)

    def are(values: Sequence[float], tolerances: int = 1) -> list[bool]:
        return [abs(a - b) <= tolerances * slack(b) for a, b in zip(given, values, strict=True)]

    # Rounded as far as the tolerance allows, so that 1/3 and 0.333 are one answer.
    yield Trait(tuple(round(x, -math.floor(math.log10(slack(x)) + 0.5)) for x in given))
    if not (is_one or isinstance(key, VectorKey)):
        return  # it has many right answers
    if all(are(right, _NEARLY)):
        yield _named("Just outside the tolerance")
    elif any(given):
        for description, relation in _RELATIONS.items():
            if abs(given[0] - (first := relation(right[0]))) <= slack(first) and all(
                are([*map(relation, right)])
            ):
                yield _named(description)
    if key.kind == "integer" and abs(off := given[0] - right[0]) in range(2, 100):
        yield _named(f"{abs(off):g} {'more' if off > 0 else 'less'} than the key")
    if len(given) > 1:
        if (hits := are(right)).count(False) == 1:
            yield _named(f"Right but for entry {hits.index(False) + 1}")
        given.sort()
        if all(are(sorted(right))):
            yield _named("The right numbers in another order")


def _of_expression(key: ExpressionKey, reading: Any) -> Iterator[Trait]:
    """Two formulas that agree at a few odd points are taken for the same."""
    points = [point for point, _ in zip(scattered(key.domain), range(3), strict=False)]
    try:
        given, right = ([float(f.evaluate(p)) for p in points] for f in (reading, key.value))
    except (Refusal, ArithmeticError):
        yield Trait((key.write(reading),))
        return
    yield Trait(tuple(f"{value:.9g}" for value in given))
    for description, relation in _RELATIONS.items():
        if all(map(math.isclose, given, map(relation, right))):
            yield _named(description)


def _of_labels(key: Any, reading: Any) -> Iterator[str]:
    given, right = set(reading), set(key.value)
    if isinstance(key, SequenceKey) and reading:
        if reading == key.value[::-1]:
            yield "The key backwards"
        if sorted(reading) == sorted(key.value):
            yield "The right items in another order"
        elif reading == key.value[: len(reading)]:
            yield "Right, but stops too soon"
        elif key.value == reading[: len(key.value)]:
            yield "Right, but goes on too long"
    elif isinstance(key, SetKey) and given:
        if given < right:
            yield "Leaves some out, and adds nothing"
        elif given > right:
            yield "Has all that belong, and more"


def _ticks(part: Part, reading: frozenset[str]) -> str:
    texts = dict(part.options)
    wrongly = {"ticked": reading - part.key.value, "left out": part.key.value - reading}
    said = "; ".join(
        f"{verb} “{one_line(texts.get(label, label))}”"
        for verb, labels in wrongly.items()
        for label in sorted(labels)
    )
    return said[:1].upper() + said[1:]
