"""Draws graphs and belief networks."""

import cmath
from collections.abc import Mapping
from functools import partial
from itertools import combinations
from typing import Any

from quizgen.figures.graphs import depths
from quizgen.render.figures.canvas import Canvas
from quizgen.render.figures.geometry import Box, Path, along, largest, reach, stretched, unit
from quizgen.render.figures.layout import arrange
from quizgen.render.figures.lettering import text_size
from quizgen.render.figures.nodes import Outline, node_size
from quizgen.render.figures.placing import EDGE_FONT, Scene, tightest
from quizgen.render.figures.routing import loop, route
from quizgen.render.figures.style import HEAVY, OUTLINE, PAGE_WIDTH

MOST_NAMES_INSIDE = 10
"""With more nodes than this, long names stand beside small dots, as on a map."""
_DOT = 11 + 11j
_DOUBLE_BORDER = 3


def draw_graph(data: Mapping[str, Any]) -> Canvas:
    graph = _Graph(data, as_map=len(data["nodes"]) > MOST_NAMES_INSIDE)
    if "positions" in data:
        centres = graph.scaled([complex(x, -y) for x, y in data["positions"]])
    else:
        centres = graph.oriented(arrange(len(graph.names), graph.edges))
    return tightest(partial(graph.draw, centres))


def draw_belief_network(data: Mapping[str, Any]) -> Canvas:
    graph = _Graph({**data, "directed": True, "start": "", "goals": []}, as_map=False)
    rows = list(depths(graph.names, data["edges"]).values())
    # A root sits just above its highest child, which keeps its edges short.
    for root in [node for node, row in enumerate(rows) if row == 0]:
        rows[root] = min((rows[head] for tail, head in graph.edges if tail == root), default=1) - 1
    pitch = largest(graph.sizes) + complex(36, 42)
    points = arrange(len(rows), graph.edges, rows)
    return tightest(partial(graph.draw, [stretched(point, pitch) for point in points]))


class _Graph:
    def __init__(self, data: Mapping[str, Any], as_map: bool) -> None:
        self.data = data
        self.names: list[str] = data["nodes"]
        self.notes = [data["notes"].get(name, "") for name in self.names]
        self.edges: dict[tuple[int, int], str] = {}
        for tail, head, label in data["edges"]:
            ends = self.names.index(tail), self.names.index(head)
            self.edges[ends] = f"{self.edges.get(ends, '')}\n{label}".strip()
        self.heads = dict.fromkeys(self.edges, int(data["directed"]))
        # Opposite edges that read the same are one line with two heads, as a road is.
        for tail, head in list(self.edges):
            if tail < head and self.edges.get((head, tail)) == self.edges[tail, head]:
                del self.edges[head, tail]
                self.heads[tail, head] = 2
        self.sizes = [node_size(*texts) for texts in zip(self.names, self.notes, strict=True)]
        circles = all(size.real == size.imag for size in self.sizes)
        self.dots = as_map and not circles
        if self.dots or circles:
            self.sizes = [_DOT if self.dots else largest(self.sizes)] * len(self.sizes)
        else:
            height = largest(self.sizes).imag
            self.sizes = [complex(max(size.real, height + 10), height) for size in self.sizes]

    def oriented(self, points: list[complex]) -> list[complex]:
        """In pixels, reading from the start to a goal: rightwards, or downwards if that is long."""
        middle = sum(points) / len(points)
        points = [point - middle for point in points]
        axis = cmath.sqrt(sum(point * point for point in points))
        flow = sum(points[head] - points[tail] for tail, head in self.edges)
        if self.data["start"]:
            ends = [points[self.names.index(goal)] for goal in self.data["goals"]] or [0j]
            flow = sum(ends) / len(ends) - points[self.names.index(self.data["start"])]
            axis += 0.5 * flow if (flow / unit(axis)).real >= 0 else -0.5 * flow
        forwards = unit(axis) if (flow / unit(axis)).real >= 0 else -unit(axis)
        labels = largest(text_size(label, EDGE_FONT) for label in self.edges.values())
        room = largest(self.sizes) + complex(max(labels.real + 34, 60), max(labels.imag + 30, 56))
        pitch = room + (28 + 6j if self.dots else 0)
        across = [stretched(point / forwards, pitch) for point in points]
        down = [stretched(point / forwards * 1j, pitch) for point in points]
        width = Box.around(across).size.real + largest(self.sizes).real
        return down if width > PAGE_WIDTH and Box.around(down).size.real < width else across

    def scaled(self, points: list[complex]) -> list[complex]:
        """In pixels, just large enough for the nodes to stand apart and the edges to show."""
        scale = 0.0
        for a, b in combinations(range(len(points)), 2):
            way = unit(points[b] - points[a])
            label = self.edges.get((a, b), self.edges.get((b, a)))
            gap = 24 if label is None else 36 + reach(text_size(label, EDGE_FONT), way)
            needed = reach(self.sizes[a] + self.sizes[b], way) + gap
            scale = max(scale, needed / abs(points[b] - points[a]))
        return [point * scale for point in points]

    def draw(self, centres: list[complex], scene: Scene) -> None:
        nodes = [
            Outline.at(centre * scene.spread, size + self._border(name) * (2 + 2j))
            for name, centre, size in zip(self.names, centres, self.sizes, strict=True)
        ]
        if any(a.box.grown(3).overlaps(b.box) for a, b in combinations(nodes, 2)):
            scene.crowded()
        scene.boxes += [node.box for node in nodes]
        paths = {ends: self._path(scene, nodes, *ends) for ends in self.edges}
        scene.reserve(paths.values())
        for name, note, node in zip(self.names, self.notes, nodes, strict=True):
            self._draw_node(scene, name, note, node)
        middle = Box.around(centres).centre * scene.spread
        # Short edges have the fewest spots for a label, so they choose first.
        for ends, path in sorted(paths.items(), key=lambda item: abs(item[1][0] - item[1][-1])):
            inner = middle if len(path) == 2 else (path[0] + path[-1]) / 2
            outwards = unit(along(path, 0.5)[0] - inner - 0.01j)
            scene.edge(path, self.edges[ends], self.heads[ends], outwards)

    def _border(self, name: str) -> int:
        return _DOUBLE_BORDER if name in self.data["goals"] else 0

    def _path(self, scene: Scene, nodes: list[Outline], tail: int, head: int) -> Path:
        if tail != head:
            return route(scene, nodes, tail, head, opposed=(head, tail) in self.edges)
        neighbours = [a + b - tail for a, b in self.edges if tail in (a, b) and a != b]
        return loop(scene, nodes, tail, neighbours)

    def _draw_node(self, scene: Scene, name: str, note: str, node: Outline) -> None:
        start, border = name == self.data["start"], self._border(name)
        role = ", ".join(["start"] * start + ["goal"] * bool(border))
        inner = Outline(node.box.grown(-border), node.radius - border)
        inside = ("", "") if self.dots else (name, note)
        inner.draw(scene.canvas, *inside, name in self.data["shaded"], HEAVY if start else OUTLINE)
        if border:
            scene.canvas.shape(node.box, OUTLINE, radius=node.radius)
        if self.dots:
            scene.caption("\n".join(filter(None, [name, note, role])), node.box, EDGE_FONT)
        else:
            scene.caption(role, node.box)
