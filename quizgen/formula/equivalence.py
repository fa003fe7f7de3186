"""Whether two expressions are the same function, by exact or interval arithmetic at fixed points.

Values that differ, or balls that do not meet, prove a difference. Balls that meet count as
agreement only when they are narrow, since a huge term that cancels leaves one that meets anything.
"""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from flint import arb, fmpq

from quizgen.formula.arithmetic import (
    ZERO,
    NotReal,
    NoValue,
    OutOfReach,
    Pole,
    Real,
    is_sharp,
    magnitude,
)
from quizgen.formula.probes import Domain, Point, near_landmarks, scattered
from quizgen.formula.tree import Formula

_RATIONAL = {"name", "+", "-", "*", "/", "neg", "percent"}
_SMOOTH = {"exp", "tanh", "sigmoid", "sinh", "cosh", "sech", "sin", "cos", "tan", "atan"}

# Two rational functions that agree exactly at a few odd points are the same. Smooth ones need
# more only because they saturate. Those with corners or edges must be seen on every side of them.
_POINTS_FOR_RATIONAL, _POINTS_FOR_SMOOTH, _POINTS_FOR_PIECEWISE = 4, 12, 48
_MODEST = 8


def equivalent(answer: Formula, key: Formula, domain: Domain) -> bool:
    """Whether `answer` equals `key` wherever `key` is defined, but for removable singularities."""
    agreed = unsure = 0
    for point, expected in _samples(answer, key, domain):
        agrees = _agrees(answer, point, expected)
        if agrees is None:
            unsure += 1
        elif agrees:
            agreed += 1
        else:
            return False
    return agreed > unsure // 2


def defined_somewhere(tree: Formula, domain: Domain) -> bool:
    points = chain(islice(scattered(domain), 100), near_landmarks(domain, [tree]))
    return any(_values(tree, points))


def _samples(answer: Formula, key: Formula, domain: Domain) -> Iterator[tuple[Point, Real]]:
    values = _values(key, scattered(domain))
    # Most wrong answers show at once, so look at the trees only after the first point.
    yield from islice(values, 1)
    if answer.number is not None and key.number is not None:
        return
    bends = [node for tree in (answer, key) for node in tree.nodes() if _bends(node)]
    corners = [node for node in bends if not _is_smooth(node)]
    if corners:
        count = _POINTS_FOR_PIECEWISE
    else:
        count = _POINTS_FOR_SMOOTH if bends or domain.integer else _POINTS_FOR_RATIONAL
    yield from islice(values, count - 1)
    if searched := corners + [node for node in bends if _is_shifted_far(node)]:
        yield from _values(key, near_landmarks(domain, searched))


def _bends(node: Formula) -> bool:
    if node.number is not None or node.op in _RATIONAL:
        return False
    power = node.operands[-1].number
    return not (node.op == "^" and isinstance(power, fmpq) and power.q == 1)


def _is_smooth(node: Formula) -> bool:
    base = node.operands[0].number
    return node.op in _SMOOTH or (node.op == "^" and base is not None and base > ZERO)


def _is_shifted_far(bend: Formula) -> bool:
    return any(
        node.number is not None and magnitude(node.number) > _MODEST for node in bend.nodes()
    )


def _values(tree: Formula, points: Iterable[Point]) -> Iterator[tuple[Point, Real]]:
    for point in points:
        try:
            yield point, tree.evaluate(point)
        except NoValue:
            continue


def _agrees(answer: Formula, point: Point, expected: Real) -> bool | None:
    """None where this point cannot tell."""
    try:
        gap = answer.evaluate(point) - expected
    except NotReal:
        return False
    except OutOfReach:
        return None
    except Pole:
        return None if _is_isolated_pole(answer, point) else False
    if isinstance(gap, fmpq):
        return gap == ZERO
    if not gap.contains(0):
        return False
    may_be_zero = expected.contains(0) if isinstance(expected, arb) else expected == ZERO
    return True if is_sharp(gap, expected) or (may_be_zero and is_sharp(gap)) else None


def _is_isolated_pole(answer: Formula, point: Point) -> bool:
    beside = {name: x + fmpq(1, 1009 + 2 * n) for n, (name, x) in enumerate(point.items())}
    try:
        answer.evaluate(beside)
    except NoValue as error:
        return not isinstance(error, Pole)
    return True
