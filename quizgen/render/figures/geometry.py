"""Plane geometry in pixels. A point or a size is a complex number, and y grows downwards."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple, Self, TypeAlias

Path: TypeAlias = Sequence[complex]


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def at(cls, centre: complex, size: complex) -> Self:
        low, high = centre - size / 2, centre + size / 2
        return cls(low.real, low.imag, high.real, high.imag)

    @classmethod
    def around(cls, points: Path) -> Self:
        xs, ys = [point.real for point in points], [point.imag for point in points]
        return cls(min(xs), min(ys), max(xs), max(ys))

    @property
    def corners(self) -> tuple[complex, complex]:
        return complex(self.left, self.top), complex(self.right, self.bottom)

    @property
    def centre(self) -> complex:
        return complex(self.left + self.right, self.top + self.bottom) / 2

    @property
    def size(self) -> complex:
        return complex(self.right - self.left, self.bottom - self.top)

    def grown(self, by: float) -> "Box":
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def overlaps(self, other: "Box") -> bool:
        return (
            self.left < other.right
            and other.left < self.right
            and self.top < other.bottom
            and other.top < self.bottom
        )

    def clip(self, a: complex, b: complex) -> tuple[float, float] | None:
        """The fractions of the way from `a` to `b` between which the segment is in the box."""
        enters, leaves = 0.0, 1.0
        for start, run, low, high in (
            (a.real, b.real - a.real, self.left, self.right),
            (a.imag, b.imag - a.imag, self.top, self.bottom),
        ):
            if run:
                first, second = sorted(((low - start) / run, (high - start) / run))
                enters, leaves = max(enters, first), min(leaves, second)
            elif not low < start < high:
                return None
        return (enters, leaves) if enters < leaves else None

    def meets(self, path: Path) -> bool:
        return any(self.clip(a, b) for a, b in pairwise(path))


def largest(sizes: Iterable[complex]) -> complex:
    """The least size that holds any one of these."""
    return Box.around([0j, *sizes]).size


def stretched(point: complex, scale: complex) -> complex:
    return complex(point.real * scale.real, point.imag * scale.imag)


def unit(vector: complex) -> complex:
    return vector / abs(vector) if vector else 1


def dot(a: complex, b: complex) -> float:
    return a.real * b.real + a.imag * b.imag


def reach(size: complex, direction: complex) -> float:
    """How far a box of this size extends from its centre, measured along a unit vector."""
    return (abs(direction.real) * size.real + abs(direction.imag) * size.imag) / 2


def along(path: Path, fraction: float) -> tuple[complex, complex]:
    """The point that lies this fraction of the way along, and the direction there."""
    remaining = fraction * sum(abs(b - a) for a, b in pairwise(path))
    for a, b in pairwise(path):
        if remaining <= abs(b - a):
            break
        remaining -= abs(b - a)
    return a + unit(b - a) * remaining, unit(b - a)


def cross(first: Path, second: Path) -> bool:
    """Whether the paths pass through each other. Sharing an end is not crossing."""
    return any(
        _straddles(a, b, c, d) and _straddles(c, d, a, b)
        for a, b in pairwise(first)
        for c, d in pairwise(second)
    )


def _straddles(a: complex, b: complex, c: complex, d: complex) -> bool:
    """Whether `c` and `d` are on opposite sides of the line through `a` and `b`."""
    normal = (b - a) * 1j
    return dot(normal, c - a) * dot(normal, d - a) < 0


def bezier(a: complex, b: complex, c: complex, d: complex, segments: int = 18) -> Path:
    steps = [(1 - i / segments, i / segments) for i in range(segments + 1)]
    return [s**3 * a + 3 * s * t * (s * b + t * c) + t**3 * d for s, t in steps]


def outside(path: Path, boxes: Iterable[Box]) -> list[Path]:
    """The pieces of the path that remain when the boxes are cut out of it."""
    pieces = [path]
    for box in boxes:
        pieces = [part for piece in pieces for part in _cut(piece, box)]
    return pieces


def _cut(path: Path, box: Box) -> list[Path]:
    pieces = [[path[0]]]
    for a, b in pairwise(path):
        inside = box.clip(a, b)
        if inside:
            if inside[0] > 0:
                pieces[-1].append(a + (b - a) * inside[0])
            pieces.append([a + (b - a) * inside[1]])
        if not inside or inside[1] < 1:
            pieces[-1].append(b)
    return [piece for piece in pieces if len(piece) > 1]
