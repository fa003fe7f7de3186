"""The fixed points at which two expressions are compared."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from hashlib import shake_128
from itertools import islice, product
from typing import NamedTuple

from flint import fmpq

from quizgen.formula.arithmetic import ONE, TEN, NoValue, Real, centre, rounded
from quizgen.formula.tree import Formula

Point = dict[str, Real]

# Small sizes show most differences; the far ones show clipping and saturation.
_SCALES = [fmpq(n) for n in (1, 4, 2, 30, 1, 300, 8)] + [fmpq(1, 10**6), fmpq(10**7), fmpq(1, 30)]
_GRAIN = 1_000_003
_MOST_SCATTERED = 600
_MOST_LANDMARKS = 12
_MOST_NEAR_LANDMARKS = 120
_MOST_CROSSINGS = 16
_WHOLE_POINTS = 12
_CROSSING_DIGITS = 60
_FARTHEST_CROSSING = TEN**300


class Domain(NamedTuple):
    """The real variables of an expression, and those among them that are positive or whole."""

    variables: tuple[str, ...] = ()
    positive: tuple[str, ...] = ()
    integer: tuple[str, ...] = ()

    def nearest(self, name: str, value: fmpq) -> fmpq:
        if name in self.positive:
            value = abs(value)
        if name in self.integer:
            value = fmpq(value.ceil() if value > 0 else value.floor())
        return value


@lru_cache(maxsize=512)
def arbitrary(index: int) -> fmpq:
    """A number that no ordinary formula relates to the others, and that is never whole."""
    bits = int.from_bytes(shake_128(str(index).encode()).digest(5))
    return fmpq(bits * _GRAIN + 1, _GRAIN)


def scattered(domain: Domain) -> Iterator[Point]:
    """Points of many sizes and signs, the same in every process."""
    return (_point(domain, index) for index in range(_MOST_SCATTERED))


@lru_cache(maxsize=16384)
def _point(domain: Domain, index: int) -> Point:
    point: Point = {}
    for place, name in enumerate(domain.variables):
        bits = int.from_bytes(shake_128(f"{index // 2} {place}".encode()).digest(8))
        bits, size = divmod(bits, _GRAIN - 1)
        # Later rounds mix sizes within a point, so that no variable is always the largest.
        scale = _SCALES[(index // 2 if index < 2 * len(_SCALES) else bits >> 8) % len(_SCALES)]
        if name in domain.integer:
            scale = min(3 * scale, fmpq(1000))
        # Each point is followed by its opposite, and every third pair has all of one sign.
        negative = (index % 2) ^ (bits % 2 if index // 2 % 3 else 0)
        value = scale * fmpq((size + 1 + index % 2 * 271_828) % (_GRAIN - 1) + 1, _GRAIN)
        if name in domain.integer and name not in domain.positive and bits >> 1 & 7 == 0:
            value = fmpq(0)
        point[name] = domain.nearest(name, -value if negative else value)
    return point


def near_landmarks(domain: Domain, bends: Iterable[Formula]) -> Iterator[Point]:
    """Points on both sides of where these nodes may bend: `min(z, 5000)` is not `z`."""
    constants: list[fmpq] = []
    names: set[str] = set()
    for node in {node for bend in bends for node in bend.nodes()}:
        if node.op == "name":
            names.add(node.name)
        elif node.number is None:
            known = (operand.number for operand in node.operands if operand.number is not None)
            constants += (abs(centre(number)) for number in known if number != 0)
    plain = _distinct(sorted(constants, reverse=True))[:_MOST_LANDMARKS]
    related = sorted(x for a, b in product(plain, [ONE, *plain]) for x in (a * b, b / a))
    landmarks = _distinct(plain + related[:1] + related[::-1])[:_MOST_LANDMARKS]
    yield from islice(_around(domain, landmarks, sorted(names)), _MOST_NEAR_LANDMARKS)


def on_steps(domain: Domain) -> Iterator[Point]:
    """Small whole points, where alone `ceil(n/k)` parts from `floor(n/k) + 1`."""
    whole = domain._replace(integer=domain.variables)
    yield dict.fromkeys(domain.variables, ONE)
    yield from islice(scattered(whole), _WHOLE_POINTS)


def across_corners(domain: Domain, corners: list[Formula]) -> Iterator[Point]:
    """Points just to each side of these corners, as in `max(1 - p, 1e-12)`. Inner ones come first.

    Each move starts where the last one ended, so as to reach where several corners meet.
    """
    moves = ((corner, name) for corner in corners for name in sorted(corner.names()))
    crossings = list(islice(moves, _MOST_CROSSINGS))
    for side in (1, -1):
        point = _point(domain, 0)
        for corner, name in crossings:
            try:
                point = _crossed(domain, point, corner, name, side)
            except (NoValue, ZeroDivisionError):
                continue
            yield point


def _crossed(domain: Domain, point: Point, corner: Formula, name: str, side: int) -> Point:
    """One step of the secant method, which is exact if the corner is straight."""
    first, *second = corner.operands
    switch = first - second[0] if second else first
    here = centre(point[name])
    height = centre(switch.evaluate(point))
    slope = (centre(switch.evaluate(point | {name: here + fmpq(1, _GRAIN)})) - height) * _GRAIN
    sizes = [abs(centre(node.number)) for node in switch.nodes() if node.number is not None]
    margin = min([ONE, *filter(None, sizes)]) / _GRAIN
    moved = here + (side * margin - height) / slope
    if not 1 / _FARTHEST_CROSSING < abs(moved) < _FARTHEST_CROSSING:
        return point
    return point | {name: domain.nearest(name, rounded(moved, _CROSSING_DIGITS))}


def _distinct(values: list[fmpq]) -> list[fmpq]:
    # By their two halves, since hashing an fmpq is slow.
    return list({(int(value.p), int(value.q)): value for value in values}.values())


def _around(domain: Domain, landmarks: list[fmpq], names: list[str]) -> Iterator[Point]:
    factors = (fmpq(_GRAIN + 1, _GRAIN), fmpq(_GRAIN - 1, _GRAIN), fmpq(2 * _GRAIN + 1, _GRAIN))
    for index, (landmark, name, factor) in enumerate(product(landmarks, names, factors)):
        for side in (1,) if name in domain.positive else (1, -1):
            moved = domain.nearest(name, side * landmark * factor)
            yield _point(domain, index % 6) | {name: moved}
