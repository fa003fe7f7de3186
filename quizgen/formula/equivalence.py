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
    compute,
    is_sharp,
    magnitude,
)
from quizgen.formula.probes import (
    Domain,
    Point,
    across_corners,
    arbitrary,
    near_landmarks,
    on_steps,
    scattered,
)
from quizgen.formula.tree import Formula

_RATIONAL = {"name", "+", "-", "*", "/", "neg", "percent"}
_SMOOTH = {"exp", "tanh", "sigmoid", "sinh", "cosh", "sech", "sin", "cos", "tan", "atan"}
_STEPPED = {"floor", "ceil"}
_CORNERED = {"abs", "sign", "max", "min", "relu"} | _STEPPED

# Two rational functions that agree exactly at a few odd points are the same. Smooth ones need
# more only because they saturate. The rest must be seen on each side of their domain's edges, as
# for a root or a logarithm, or of their corners.
_POINTS_FOR_RATIONAL, _POINTS_FOR_SMOOTH, _POINTS_FOR_EDGES, _POINTS_FOR_CORNERS = 4, 10, 20, 32
_MODEST = 16


def equivalent(answer: Formula, key: Formula, domain: Domain) -> bool:
    """Whether `answer` equals `key` wherever `key` is defined, but for removable singularities."""
    values = _values(key, scattered(domain))
    # Nearly all wrong answers show at the first point, and most right ones are rearrangements.
    verdicts = [_agrees(answer, *sample) for sample in islice(values, 1)]
    if verdicts == [False]:
        return False
    if _is_rearrangement(answer, key, domain):
        return True
    for point, expected in _further_samples(answer, key, domain, values):
        verdicts.append(_agrees(answer, point, expected))
        if verdicts[-1] is False:
            return False
    return verdicts.count(True) > verdicts.count(None) // 2


def defined_somewhere(tree: Formula, domain: Domain) -> bool:
    points = chain(islice(scattered(domain), 100), near_landmarks(domain, [tree]))
    return any(_values(tree, points))


def _is_rearrangement(answer: Formula, key: Formula, domain: Domain) -> bool:
    """Whether the two agree exactly when each variable and function call is an arbitrary number."""
    stand_ins: dict[str, Real] = {}

    def algebra(op: str, *operands: Real) -> Real:
        last = operands[-1]
        if op in _RATIONAL or (op == "^" and isinstance(last, fmpq) and last.q == 1):
            return compute(op, *operands)
        if not all(isinstance(operand, fmpq) for operand in operands):
            raise OutOfReach
        return stand_ins.setdefault(f"{op}{operands}", arbitrary(len(point) + len(stand_ins)))

    point: Point = {name: arbitrary(place) for place, name in enumerate(domain.variables)}
    try:
        expected = key.evaluate(point, algebra)
        calls = len(stand_ins)
        # A call that only the answer makes might cancel, and yet narrow where it is defined.
        return answer.evaluate(point, algebra) == expected and len(stand_ins) == calls
    except NoValue:
        return False


def _further_samples(
    answer: Formula, key: Formula, domain: Domain, values: Iterator[tuple[Point, Real]]
) -> Iterator[tuple[Point, Real]]:
    if answer.number is not None and key.number is not None:
        return
    bends = [node for tree in (answer, key) for node in tree.nodes() if _bends(node)]
    count = max(map(_points_needed, bends), default=_POINTS_FOR_RATIONAL)
    yield from islice(values, max(count, _POINTS_FOR_SMOOTH if domain.integer else 0) - 1)
    if searched := [node for node in bends if node.op in _CORNERED or _is_shifted_far(node)]:
        yield from _values(key, near_landmarks(domain, searched))
    if corners := [node for node in reversed(bends) if node.op in _CORNERED - _STEPPED]:
        yield from _values(key, across_corners(domain, corners))
    if any(node.op in _STEPPED for node in bends):
        yield from _values(key, on_steps(domain))


def _bends(node: Formula) -> bool:
    if node.number is not None or node.op in _RATIONAL:
        return False
    power = node.operands[-1].number
    return not (node.op == "^" and isinstance(power, fmpq) and power.q == 1)


def _points_needed(bend: Formula) -> int:
    if bend.op in _CORNERED:
        return _POINTS_FOR_CORNERS
    is_exponential = bend.op == "^" and bend.operands[0].number is not None
    return _POINTS_FOR_SMOOTH if bend.op in _SMOOTH or is_exponential else _POINTS_FOR_EDGES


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
