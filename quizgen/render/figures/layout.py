"""Places a graph's nodes, in units of one edge's length.

Stress minimisation (Zheng, Pawar and Goodman's stochastic descent) gives the shape. Nodes are then
moved one at a time to undo crossings and to get out of the way of edges.
"""

import cmath
import math
import random
from collections.abc import Iterable, Sequence
from itertools import combinations, pairwise

NODE_CLEARANCE = 0.85
EDGE_CLEARANCE = 0.42
_EPOCHS = 12
_STARTS = 4
_PAIR_BUDGET = 12_000
"""Bounds the repairs: trial moves times the graph's edges."""
_FREE_MOVES = [cmath.rect(r, cmath.tau * (i + r) / 6) for r in (0.3, 0.7, 1.4) for i in range(6)]
_SIDEWAYS_MOVES = [complex(sign * r) for r in (0.25, 0.5, 0.75, 1, 1.5, 2) for sign in (1, -1)]


def arrange(
    count: int, edges: Iterable[tuple[int, int]], rows: Sequence[int] | None = None
) -> list[complex]:
    """A point for each node. With `rows`, those are the heights, and nodes move only sideways."""
    links = sorted({(min(edge), max(edge)) for edge in edges if edge[0] != edge[1]})
    distance = _distances(count, links)
    stream = random.Random(0)
    best: _Layout | None = None
    for _ in range(_STARTS if count <= 12 else 2):
        layout = _Layout(_relaxed(distance, rows, stream), links, distance)
        if best is None or layout.faults < best.faults:
            best = layout
        if not best.faults:
            break
    assert best is not None
    best.repair(_FREE_MOVES if rows is None else _SIDEWAYS_MOVES)
    return best.points if rows is None else _spaced(best.points)


def _spaced(points: list[complex]) -> list[complex]:
    """Pushes apart the neighbours in a row that the repairs left too close."""
    order = sorted(range(len(points)), key=lambda node: (points[node].imag, points[node].real))
    for left, right in pairwise(order):
        if points[left].imag == points[right].imag:
            least = points[left].real + NODE_CLEARANCE
            points[right] = complex(max(points[right].real, least), points[right].imag)
    return points


def _distances(count: int, links: list[tuple[int, int]]) -> list[list[float]]:
    """Hops between nodes. Those with no path between them count as just beyond the farthest."""
    neighbours = [[a + b - node for a, b in links if node in (a, b)] for node in range(count)]
    table = []
    for source in range(count):
        hops, queue = {source: 0}, [source]
        for node in queue:
            for other in neighbours[node]:
                if other not in hops:
                    hops[other] = hops[node] + 1
                    queue.append(other)
        table.append(hops)
    apart = 1 + max(max(hops.values()) for hops in table) / 2
    return [[hops.get(node, apart) for node in range(count)] for hops in table]


def _relaxed(
    distance: list[list[float]], rows: Sequence[int] | None, stream: random.Random
) -> list[complex]:
    count = len(distance)
    points = [complex(stream.random(), rows[i] if rows else stream.random()) for i in range(count)]
    pairs = [(i, j, distance[i][j]) for i, j in combinations(range(count), 2)]
    pairs.sort(key=lambda _: stream.random())
    boldest = max(map(max, distance)) ** 2 or 1
    for epoch in range(_EPOCHS):
        rate = boldest * (0.04 / boldest) ** (epoch / (_EPOCHS - 1))
        for i, j, wanted in pairs:
            offset = points[i] - points[j] or 0.01
            share = rate / (wanted * wanted)
            move = offset * (1 - wanted / abs(offset)) * (0.5 if share > 1 else share / 2)
            if rows:
                move = move.real
            points[i] -= move
            points[j] += move
        pairs.reverse()
    if rows:
        # Snapped, so that an edge that is nearly upright is exactly so.
        return [complex(round((p - points[0]).real * 4) / 4, p.imag) for p in points]
    return [point * 1.05 for point in points]


class _Layout:
    def __init__(
        self, points: list[complex], links: list[tuple[int, int]], distance: list[list[float]]
    ) -> None:
        self.points = points
        self.links = links
        self.distance = distance
        self.faults = sum(self._edge_faults(a, b, links[:i]) for i, (a, b) in enumerate(links))
        self.faults += sum(self._crowding(node) for node in range(len(points))) / 2

    def repair(self, moves: Sequence[complex]) -> None:
        turns = _PAIR_BUDGET // (len(moves) * max(len(self.links), 1))
        improved = self.faults > 0
        while improved:
            improved = False
            for node in range(len(self.points)):
                if turns > 0 and self._node_faults(node, math.inf) > 0.05:
                    turns -= 1
                    improved |= self._move(node, moves)

    def _move(self, node: int, moves: Sequence[complex]) -> bool:
        home = best = self.points[node]
        least = self._stress(node) + self._node_faults(node, math.inf) - 0.1
        for move in moves:
            self.points[node] = home + move
            cost = self._stress(node)
            cost += self._node_faults(node, least - cost)
            if cost < least:
                best, least = home + move, cost
        self.points[node] = best
        return best != home

    def _stress(self, node: int) -> float:
        here = self.points[node]
        pairs = zip(self.points, self.distance[node], strict=True)
        return 0.5 * sum((abs(here - there) / hops - 1) ** 2 for there, hops in pairs if hops)

    def _crowding(self, node: int) -> float:
        here = self.points[node]
        gaps = (abs(here - there) for other, there in enumerate(self.points) if other != node)
        return sum(12 * (NODE_CLEARANCE - gap) for gap in gaps if gap < NODE_CLEARANCE)

    def _node_faults(self, node: int, enough: float) -> float:
        """The faults that depend on where this node is. Counting stops once there are `enough`."""
        faults, points = self._crowding(node), self.points
        for a, b in self.links:
            if faults >= enough:
                break
            if node in (a, b):
                faults += self._edge_faults(a, b, self.links)
            else:
                faults += _graze((points[node] - points[a]), points[b] - points[a])
        return faults

    def _edge_faults(self, a: int, b: int, others: Iterable[tuple[int, int]]) -> float:
        """The nodes that this edge grazes, and those of the other edges that it crosses."""
        start = self.points[a]
        run = self.points[b] - start or 0.01
        # In this frame the edge runs from 0 to 1 along the real axis.
        seen = [(point - start) / run for point in self.points]
        seen[a], seen[b] = 0, 1
        faults = sum(_graze(z * run, run) for z in seen if 0 < z.real < 1)
        for c, d in others:
            p, q = seen[c], seen[d]
            if p.imag * q.imag < 0 and 0 < p.real + (q - p).real * p.imag / (p - q).imag < 1:
                faults += 1
        return faults


def _graze(offset: complex, run: complex) -> float:
    """The penalty for a node at `offset` from the start of an edge."""
    seen = offset / (run or 0.01)
    gap = abs(seen.imag * run)
    if 0 < seen.real < 1 and gap < EDGE_CLEARANCE:
        return 0.5 + 10 * (EDGE_CLEARANCE - gap)
    return 0
