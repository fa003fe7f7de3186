"""Draws trees, packing each subtree as close to its left neighbour as their outlines allow."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from quizgen.render.figures.canvas import Canvas
from quizgen.render.figures.geometry import Box, largest
from quizgen.render.figures.lettering import text_size
from quizgen.render.figures.nodes import Outline, node_size
from quizgen.render.figures.placing import EDGE_FONT, Scene, tightest


class _Subtree:
    def __init__(self, data: Mapping[str, Any], spread: float) -> None:
        self.data = data
        self.size = node_size(data["label"], data["note"])
        if data["boxed"]:
            self.size = largest([text_size(data["label"]) + complex(14, 10), 28 + 26j])
        self.branch = text_size(data["branch"], EDGE_FONT) if "branch" in data else 0j
        self.children = [_Subtree(child, spread) for child in data["children"]]
        self.offsets: list[float] = []
        """How far each child is to the right of this node."""
        below: list[tuple[float, float]] = []
        for child in self.children:
            shared = list(zip(below, child.contour, strict=False))
            offset = max((right - left for (_, right), (left, _) in shared), default=0)
            self.offsets.append(offset)
            moved = [(left + offset, right + offset) for left, right in child.contour]
            merged = [(old[0], new[1]) for old, new in zip(below, moved, strict=False)]
            below = merged + below[len(merged) :] + moved[len(merged) :]
        middle = self.offsets[-1] / 2 if self.offsets else 0
        self.offsets = [offset - middle for offset in self.offsets]
        half = (max(self.size.real, self.branch.real + 8) + 12) * spread / 2
        self.contour: list[tuple[float, float]] = [(-half, half)]
        """The leftmost and rightmost extent at each depth."""
        self.contour += [(left - middle, right - middle) for left, right in below]

    def walk(self, x: float = 0, depth: int = 0) -> Iterator[tuple["_Subtree", float, int]]:
        yield self, x, depth
        for child, offset in zip(self.children, self.offsets, strict=True):
            yield from child.walk(x + offset, depth + 1)


def draw_tree(data: Mapping[str, Any]) -> Canvas:
    return tightest(partial(_draw, data))


def _draw(data: Mapping[str, Any], scene: Scene) -> None:
    placed = list(_Subtree(data, scene.spread).walk())
    height = largest(tree.size for tree, _, _ in placed).imag
    label = largest(tree.branch for tree, _, _ in placed).imag
    widest_fan = max(offset for tree, _, _ in placed for offset in [0, *tree.offsets])
    pitch = height + max(26 + 1.3 * label, widest_fan / 4) * scene.spread
    boxes = {
        tree: Box.at(complex(x, depth * pitch + tree.size.imag / 2), tree.size)
        for tree, x, depth in placed
    }
    scene.boxes += boxes.values()
    branches = []
    for tree, box in boxes.items():
        outline = Outline(box, 2) if tree.data["boxed"] else Outline.at(box.centre, tree.size)
        outline.draw(scene.canvas, tree.data["label"], tree.data["note"], tree.data["shaded"])
        for child, offset in zip(tree.children, tree.offsets, strict=True):
            x = box.centre.real
            path = [complex(x, box.bottom), complex(x + offset, boxes[child].top)]
            branches.append((path, child.data["branch"], -1 if offset < -1 else 1))
    scene.reserve(path for path, _, _ in branches)
    for path, text, outwards in branches:
        scene.edge(path, text, heads=0, side=outwards)
