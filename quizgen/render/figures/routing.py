"""The course of each edge of a graph: straight if it can be, and otherwise bowed."""

import cmath
from collections.abc import Iterable, Sequence

from quizgen.render.figures.geometry import Box, Path, bezier, dot, unit
from quizgen.render.figures.nodes import Outline, joining
from quizgen.render.figures.placing import Scene

_BOWS = (18, 32, 48, 68, 92, 125, 170)
_CLEARANCE = 5


def route(scene: Scene, nodes: Sequence[Outline], tail: int, head: int, opposed: bool) -> Path:
    """Opposite edges each bow to their own left, and so stay apart."""
    a, b = nodes[tail].box.centre, nodes[head].box.centre
    left = unit(b - a) * -1j
    if opposed:
        bows = [bow * scene.spread for bow in _BOWS]
    else:
        middle = sum(node.box.centre for node in nodes) / len(nodes)
        outwards = 1 if dot(left, a - middle) >= 0 else -1
        bows = [0, *(bow * side * scene.spread for bow in _BOWS for side in (outwards, -outwards))]
    others = [node for index, node in enumerate(nodes) if index not in (tail, head)]
    for bow in bows:
        path = _bowed(a, b, left * bow)
        if not _obstructed(path, others):
            break
    else:
        scene.crowded()
        path = _bowed(a, b, left * bows[0])
    return joining(nodes[tail], nodes[head], path)


def loop(scene: Scene, nodes: Sequence[Outline], index: int, neighbours: Iterable[int]) -> Path:
    """An edge from a node to itself, on the side farthest from its neighbours."""
    node = nodes[index]
    centre = node.box.centre
    taken = [unit(nodes[neighbour].box.centre - centre) for neighbour in neighbours]
    sides = [-1j * cmath.rect(1, cmath.tau * eighth / 8) for eighth in (0, 4, 2, 6, 1, 7, 3, 5)]
    # A quarter turn from every neighbour is as good as any, so the earlier side wins.
    side = min(sides, key=lambda side: max([0.1, *(dot(side, way) for way in taken)]))
    start, end = (
        node.leaving([centre, centre + side * turn * abs(node.box.size)])[0]
        for turn in (1 - 0.4j, 1 + 0.4j)
    )
    path = bezier(start, start + side * (40 - 22j), end + side * (40 + 22j), end)
    if _obstructed(path, (other for other in nodes if other is not node)):
        scene.crowded()
    return path


def _bowed(a: complex, b: complex, bow: complex) -> Path:
    return bezier(a, a + (b - a) / 4 + bow, b - (b - a) / 4 + bow, b) if bow else [a, b]


def _obstructed(path: Path, nodes: Iterable[Outline]) -> bool:
    bounds = Box.around(path).grown(_CLEARANCE)
    return any(bounds.overlaps(node.box) and node.is_grazed_by(path, _CLEARANCE) for node in nodes)
