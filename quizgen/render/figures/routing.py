"""The course of each edge of a graph: straight if it can be, and otherwise bowed."""

import cmath
from collections.abc import Sequence

from quizgen.render.figures.geometry import Path, bezier, dot, unit
from quizgen.render.figures.nodes import Outline, joining
from quizgen.render.figures.placing import Scene

_BOWS = (18, 32, 48, 68, 92, 125, 170)


def route(scene: Scene, nodes: Sequence[Outline], tail: int, head: int, two_way: bool) -> Path:
    """Opposite edges each bow to their own left, and so stay apart."""
    a, b = nodes[tail].box.centre, nodes[head].box.centre
    left = unit(b - a) * -1j
    if two_way:
        bows = [bow * scene.spread for bow in _BOWS]
    else:
        middle = sum(node.box.centre for node in nodes) / len(nodes)
        outwards = 1 if dot(left, a - middle) >= 0 else -1
        bows = [0, *(bow * side * scene.spread for bow in _BOWS for side in (outwards, -outwards))]
    others = [node.box.grown(4) for index, node in enumerate(nodes) if index not in (tail, head)]
    for bow in bows:
        path = _bowed(a, b, left * bow)
        if not any(box.meets(path) for box in others if _may_meet(box.centre, box.size, a, b, bow)):
            break
    else:
        scene.crowded()
        path = _bowed(a, b, left * bows[0])
    return joining(nodes[tail], nodes[head], path)


def loop(node: Outline, neighbours: Sequence[complex]) -> Path:
    """An edge from a node to itself, on the side farthest from its neighbours."""
    centre = node.box.centre
    taken = [unit(neighbour - centre) for neighbour in neighbours]
    sides = [-1j * cmath.rect(1, cmath.tau * eighth / 8) for eighth in (0, 4, 2, 6, 1, 7, 3, 5)]
    # A quarter turn from every neighbour is as good as any, so the earlier side wins.
    side = min(sides, key=lambda side: max([0.1, *(dot(side, way) for way in taken)]))
    start, end = (
        node.leaving([centre, centre + side * turn * abs(node.box.size)])[0]
        for turn in (1 - 0.4j, 1 + 0.4j)
    )
    return bezier(start, start + side * (40 - 22j), end + side * (40 + 22j), end)


def _bowed(a: complex, b: complex, bow: complex) -> Path:
    return bezier(a, a + (b - a) / 4 + bow, b - (b - a) / 4 + bow, b) if bow else [a, b]


def _may_meet(centre: complex, size: complex, a: complex, b: complex, bow: float) -> bool:
    """A quick test that spares most nodes the exact one."""
    return abs(centre - (a + b) / 2) < (abs(b - a) + abs(size)) / 2 + abs(bow)
