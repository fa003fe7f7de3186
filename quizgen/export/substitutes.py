"""Stand-ins for what an LMS cannot judge: a point to evaluate at, or a menu of whole answers."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations, islice
from typing import Any

from flint import fmpq

from quizgen.answers import Key
from quizgen.answers.array import ArrayKey
from quizgen.answers.expression import ExpressionKey
from quizgen.answers.labels import LabelKey, means_nothing
from quizgen.answers.selection import SubsetKey
from quizgen.answers.sequence import SequenceKey
from quizgen.answers.tolerance import Tolerance
from quizgen.authoring.stream import Stream
from quizgen.export.fields import Alternative
from quizgen.formula.arithmetic import NoValue, Real, magnitude
from quizgen.formula.probes import Point
from quizgen.formula.tree import Formula
from quizgen.variant import Part

NONE_OF_THESE = "None of these"

_MENU_SIZE = 4
_POINTS_TRIED = 200
_WELL_APART = Tolerance(rel=fmpq(1, 50))


def option_texts(part: Part) -> dict[str, str]:
    """The Markdown for each label, in the order to show them."""
    assert isinstance(part.key, LabelKey)
    if part.options:
        return dict(part.options)
    return {label: re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", label) for label in part.key.labels}


def needs_none_option(part: Part) -> bool:
    """For a set. It is offered whatever the key is, or its presence would give the key away."""
    texts = option_texts(part)
    return not (part.key.value and any(map(means_nothing, (*texts, *texts.values()))))


def telling_point(
    key: ExpressionKey, mistakes: Sequence[Formula]
) -> tuple[Point, list[Real]] | None:
    """Easy values for the variables, and there the key and each mistake, all well apart."""
    stream, domain = Stream(key.answer), key.domain
    for _ in range(_POINTS_TRIED):
        # Never 0 or 1, which hide factors. Halves and tenths keep a discount below 1 in reach.
        sizes = [fmpq(2), fmpq(3), fmpq(4), fmpq(5), fmpq(1, 2), fmpq(4, 5), fmpq(3, 2)]
        point: Point = {}
        for name, size in zip(domain.variables, stream.shuffled(sizes * 4), strict=False):
            point[name] = fmpq(stream.between(2, 5)) if name in domain.integer else size
        try:
            value, *others = (tree.evaluate(point) for tree in (key.value, *mistakes))
        except (NoValue, KeyError):
            continue
        handy = fmpq(1, 10) <= magnitude(value) <= 10**6
        if handy and not any(_WELL_APART.overlaps(value, other) for other in others):
            return point, [value, *others]
    return None


def menu_of_answers(part: Part) -> tuple[Alternative, ...]:
    """One right answer, the named mistakes, and near things to make up the numbers."""
    key = part.key
    feedback = {key.answer: ""} | {mistake.answer: mistake.feedback for mistake in part.mistakes}
    stream = Stream(f"{part.prompt} {key.answer}")
    for reading in islice(_near_things(key, stream), 200):
        if len(feedback) >= _MENU_SIZE:
            break
        if not key.might_pass(reading):
            feedback.setdefault(key.write(reading), "")
    options = [
        Alternative(_shown(part, text), text == key.answer, advice)
        for text, advice in feedback.items()
    ]
    return tuple(stream.shuffled(options))


def _shown(part: Part, answer: str) -> str:
    key = part.key
    if not isinstance(key, LabelKey):
        return f"${key.latex(answer)}$"
    texts = option_texts(part)
    joint = "; " if part.options else ", "
    return joint.join(texts[label] for label in key.read_labels(answer)) or "None"


def _near_things(key: Key[Any], stream: Stream) -> Iterator[Any]:
    value = key.value
    if isinstance(key, SubsetKey):
        same_size = islice(combinations(key.labels, len(value) or 1), 200)
        yield from map(frozenset, stream.shuffled(list(same_size)))
    elif isinstance(key, SequenceKey):
        for place in stream.shuffled(range(key.given, len(value))):
            for label in stream.shuffled(key.labels)[:2]:
                if label not in value:
                    yield (*value[:place], label, *value[place + 1 :])
            yield (*value[:place], *value[place : place + 2][::-1], *value[place + 2 :])
    elif isinstance(key, ArrayKey):
        size = key.shape[0] * key.shape[-1] ** (len(key.shape) - 1)
        entries = value or tuple(fmpq(stream.between(-3, 3)) for _ in range(size))
        if not value:
            yield entries
        # Each is a step from the last, so that the right one is not the middle of them all.
        while True:
            place = stream.below(size)
            moved = stream.choice([-entries[place], entries[place] + 1, entries[place] - 1])
            entries = (*entries[:place], moved, *entries[place + 1 :])
            yield entries
