"""Oja's rule for a linear neuron, v = w · u, and the principal direction that it finds."""

from collections.abc import Sequence
from fractions import Fraction
from operator import mul
from typing import NamedTuple

import quizgen as qg
from quizgen.authoring.numeric_parts import Marking
from quizgen.subjects.linear import Matrix, Scalar, Vector, add, outer, scale, subtract, transpose

Point = tuple[float, float]

CLOUD_SIZE = 100
HUNDREDTHS = 100
_AXES = [
    (p, q) for p in range(3, 12) for q in range(-11, 12) if abs(q) > 2 and 80 < p * p + q * q < 150
]


class Moments(NamedTuple):
    mean: Vector
    raw: Matrix
    """⟨uuᵀ⟩ before centring."""
    centred: Matrix


class Principal(NamedTuple):
    value: qg.Formula
    vector: Vector


def oja(w: Scalar, u: Scalar, v: Scalar, rate: Scalar, alpha: Scalar = 1) -> Scalar:
    """One weight after a step: w + ε(vu − αv²w)."""
    return w + rate * v * (u - alpha * v * w)


def train(start: Point, points: Sequence[Point], rate: float, passes: int) -> Point:
    """The last w, for α = 1. Floats that are only added and multiplied agree everywhere."""
    w1, w2 = start
    for _ in range(passes):
        for u1, u2 in points:
            v = w1 * u1 + w2 * u2
            w1, w2 = oja(w1, u1, v, rate), oja(w2, u2, v, rate)
    return w1, w2


def cloud(number: int) -> list[tuple[int, int]]:
    """A slanted cloud of points away from the origin, in hundredths."""
    stream = qg.Stream(f"cloud {number}")
    p, q = stream.choice(_AXES)
    x, y = (stream.choice((-1, 1)) * stream.between(100, 300) for _ in range(2))
    points = []
    for _ in range(CLOUD_SIZE):
        # The sum of two draws thins the cloud out towards its ends.
        along = stream.below(281) + stream.below(281) - 280
        across = stream.below(161) - 80
        points.append((x + (p * along - q * across) // 10, y + (q * along + p * across) // 10))
    return points


def moments(points: Sequence[Vector], unit: int = 1) -> Moments:
    """Of points whose coordinates are `unit` times too large. Averages divide by n."""
    columns, n = transpose(points), len(points)
    mean = tuple([qg.as_formula(Fraction(sum(column), n * unit)) for column in columns])
    raw = tuple(
        tuple([qg.as_formula(Fraction(sum(map(mul, a, b)), n * unit * unit)) for b in columns])
        for a in columns
    )
    centred = map(subtract, raw, outer(mean, mean))
    return Moments(mean, raw, tuple(tuple([qg.as_formula(x.real) for x in row]) for row in centred))


def principal(matrix: Sequence[Sequence[qg.Formula]]) -> Principal:
    """The larger eigenvalue of a symmetric 2 × 2 matrix, and an eigenvector for it."""
    (a, b), (_, d) = matrix
    half_gap = (a - d) / 2
    radius = qg.sqrt(half_gap**2 + b**2)
    # Of the two forms of the eigenvector, take the one in which nothing cancels.
    vector = (radius + half_gap, b) if half_gap.real >= 0 else (b, radius - half_gap)
    return Principal((a + d) / 2 + radius, vector)


def analysis(
    found: Moments, n: int, direction_prompt: str, marking: Marking, direction_marking: Marking
) -> tuple[qg.ArrayPart, qg.ArrayPart, qg.ArrayPart, Principal]:
    """The parts that ask for the mean, the correlation matrix and its principal direction."""
    (a, b), (_, d) = found.centred
    qg.require(a.real != d.real or b.real != 0, "the points spread most along one direction")
    off_centre = any(entry.real != 0 for entry in found.mean)
    mean = qg.vector("mean", "What is the mean of the points as given?", found.mean, **marking)
    # Centring on any other point adds the square of the miss, so a wrong mean follows through.
    miss = subtract(tuple(mean), found.mean)
    correlation = qg.matrix(
        "correlation",
        r"""What is the correlation matrix $Q = \langle \mathbf{u}\mathbf{u}^\top \rangle$ of the
            centred points $\mathbf{u}$? The average divides by the number of points.""",
        list(map(add, found.centred, outer(miss, miss))),
        qg.Mistake(
            "not-centred", found.raw, "Subtract the mean from every point first.", off_centre
        ),
        qg.Mistake(
            "sample-covariance",
            [scale(Fraction(n, n - 1), row) for row in found.centred],
            "You divided by one less than the number of points, as many libraries do.",
        ),
        **marking,
    )
    top = principal(list(correlation))
    first, second = top.vector
    uncentred = principal(found.raw).vector
    direction = qg.direction(
        "direction",
        direction_prompt,
        top.vector,
        qg.Mistake(
            "minor-axis",
            (-second, first),
            "That is the direction in which the points spread least. Take the other eigenvalue.",
        ),
        qg.Mistake(
            "not-centred",
            uncentred,
            "That comes from points that were not centred, so it leans towards their mean.",
            when=off_centre,
        ),
        **direction_marking,
    )
    return mean, correlation, direction, top
