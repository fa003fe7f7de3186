"""Where a function on a square grid is positive, by marching squares."""

from collections.abc import Sequence
from itertools import pairwise

Point = tuple[float, float]
Node = tuple[int, int]
Edge = tuple[Node, Node]
"""A positive node, and a neighbour that is not."""


def outline(values: Sequence[Sequence[float]], ticks: Sequence[float]) -> list[list[Point]]:
    """Closed loops, which follow the rim where they meet it. `values[i][j]` is at ticks i and j."""
    size = len(ticks)
    inside = {(i, j) for i in range(size) for j in range(size) if values[i][j] > 0}

    def crossing(edge: Edge) -> Point:
        (i, j), (k, m) = edge
        if not (0 <= k < size and 0 <= m < size):
            return ticks[i], ticks[j]
        share = values[i][j] / (values[i][j] - values[k][m])
        return ticks[i] + share * (ticks[k] - ticks[i]), ticks[j] + share * (ticks[m] - ticks[j])

    def following(edge: Edge) -> Edge:
        """Walk on with the positive side to the left."""
        (i, j), (k, m) = edge
        left, right = (i - (m - j), j + (k - i)), (k - (m - j), m + (k - i))
        if left not in inside:
            return (i, j), left
        return (right, (k, m)) if right in inside else (left, right)

    unvisited = {
        ((i, j), other)
        for i, j in inside
        for other in ((i - 1, j), (i + 1, j), (i, j - 1), (i, j + 1))
        if other not in inside
    }
    loops = []
    while unvisited:
        edge, loop = min(unvisited), []
        while edge in unvisited:
            unvisited.remove(edge)
            loop.append(crossing(edge))
            edge = following(edge)
        # A lone node that is barely positive encloses nothing.
        if corners := _corners(loop):
            loops.append(corners)
    return loops


def _corners(loop: list[Point]) -> list[Point]:
    """Without the points in the middle of a level or upright stretch."""
    distinct = [b for a, b in pairwise([loop[-1], *loop]) if a != b]
    around = zip(distinct[-1:] + distinct[:-1], distinct, distinct[1:] + distinct[:1], strict=True)
    return [b for a, b, c in around if not (a[0] == b[0] == c[0] or a[1] == b[1] == c[1])]
