"""Labelled points in the plane, and lines that separate two sets of them."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations, product
from math import gcd
from typing import NamedTuple

import quizgen as qg

Point = tuple[int, int]


class Line(NamedTuple):
    """Where the score w1·x1 + w2·x2 + b is 0."""

    w1: int
    w2: int
    b: Fraction


def points(fewest: int, most: int) -> tuple[Point, ...]:
    """A domain to read a pinned list of points by."""
    coordinate = qg.between(0, 9, allow=(-1000, 1000))
    return qg.list_of(qg.row(coordinate, coordinate), fewest, allow=(fewest, most))


def line_across(w: Point, positives: Sequence[Point], negatives: Sequence[Point]) -> Line | None:
    """The line with these weights midway between the classes, if they leave it a gap."""
    w1, w2 = w
    lowest = min([w1 * x1 + w2 * x2 for x1, x2 in positives])
    highest = max([w1 * x1 + w2 * x2 for x1, x2 in negatives])
    return Line(w1, w2, Fraction(-lowest - highest, 2)) if lowest > highest else None


def separating_line(positives: Sequence[Point], negatives: Sequence[Point]) -> Line | None:
    """One with small whole weights, if there is any.

    The shortest way between two convex hulls joins two corners or is square to an edge, so only
    those directions need trying.
    """
    directions = [(a - c, b - d) for (a, b), (c, d) in product(positives, negatives)]
    for (a, b), (c, d) in (*combinations(positives, 2), *combinations(negatives, 2)):
        directions += [(d - b, a - c), (b - d, c - a)]
    reduced = [(a // common, b // common) for a, b in directions if (common := gcd(a, b))]
    for w in sorted(reduced, key=lambda w: abs(w[0]) + abs(w[1])):
        if line := line_across(w, positives, negatives):
            return line
    return None


def obstruction(
    positives: Sequence[Point], negatives: Sequence[Point]
) -> tuple[list[Point], list[Point]]:
    """Of classes that no line separates, up to four points that still cannot be separated."""
    kept = list(positives), list(negatives)
    for side in kept:
        for _ in range(len(side)):
            spare = side.pop(0)
            if not side or separating_line(*kept):
                side.append(spare)
    return kept
