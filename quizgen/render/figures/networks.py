"""Draws layered networks from left to right."""

import math
from collections.abc import Mapping
from functools import partial
from itertools import combinations, pairwise, product
from typing import Any

from quizgen.render.figures.canvas import Canvas
from quizgen.render.figures.geometry import Box, Path, largest, unit
from quizgen.render.figures.lettering import SMALL, text_size
from quizgen.render.figures.nodes import Outline, node_size
from quizgen.render.figures.placing import EDGE_FONT, Scene, tightest
from quizgen.render.figures.style import HAIRLINE, SOLID

_ELIDED_ROWS = (-3.5, -2.5, -1.5, 1.5, 2.5, 3.5)
_PLAIN_UNIT = {"label": "", "note": "", "shaded": False}
_MOST_ARROWS = 16
"""Between two layers. More arrowheads than this would merge into blots."""


class _Layer:
    def __init__(self, data: Mapping[str, Any], height: float, sized: bool) -> None:
        self.elided = not data["units"]
        self.units = data["units"] or [_PLAIN_UNIT] * len(_ELIDED_ROWS)
        count = len(self.units)
        self.rows = _ELIDED_ROWS if self.elided else [i - (count - 1) / 2 for i in range(count)]
        widths = [node_size(each["label"]).real for each in self.units if each["label"]]
        self.size = complex(max([height, *widths]), height)
        size = f"{data['size']:,} unit{'s' * (data['size'] > 1)}" if sized else ""
        self.caption = f"{data['caption']}\n{size}".strip()


def draw_network(data: Mapping[str, Any]) -> Canvas:
    return tightest(partial(_draw, data))


def _draw(data: Mapping[str, Any], scene: Scene) -> None:
    units = [each for layer in data["layers"] for each in layer["units"]]
    weights = [label for edges in data["edges"] for _, _, label in edges or () if label]
    roomy = weights or all(layer["size"] <= 5 for layer in data["layers"])
    labels = [node_size(each["label"]) for each in units if each["label"]]
    height = largest([*labels, 24j if roomy else 16j]).imag
    notes = largest(text_size(each["note"], SMALL) for each in units)
    pitch = height + (max(44 if weights else height / 2, 2.4 * notes.imag)) * scene.spread
    sized = not all(layer["units"] for layer in data["layers"])
    layers = [_Layer(layer, height, sized) for layer in data["layers"]]
    links: list[list[Any]] = [
        [[*ends, ""] for ends in product(range(len(a.rows)), range(len(b.rows)))]
        if edges is None
        else edges
        for (a, b), edges in zip(pairwise(layers), data["edges"], strict=True)
    ]

    xs = [0.0]
    for (a, b), edges in zip(pairwise(layers), links, strict=True):
        xs.append(xs[-1] + _distance(a, b, edges, pitch, scene.spread))
    columns = [
        [Box.at(complex(x, row * pitch), layer.size) for row in layer.rows]
        for layer, x in zip(layers, xs, strict=True)
    ]
    paths = [
        [_path(tails[tail], heads[head]) for tail, head, _ in edges]
        for (tails, heads), edges in zip(pairwise(columns), links, strict=True)
    ]
    scene.boxes += [box for column in columns for box in column]
    scene.reserve(path for some in paths for path in some)
    for layer, column in zip(layers, columns, strict=True):
        _draw_layer(scene, layer, column)
    dense = any(
        edges is None and len(some) > _MOST_ARROWS
        for edges, some in zip(data["edges"], paths, strict=True)
    )
    for edges, some in zip(links, paths, strict=True):
        _draw_edges(scene, edges, some, heads=0 if dense or sized else 1)
    bottom = scene.canvas.bounds().bottom + 10
    for layer, x in zip(layers, xs, strict=True):
        scene.canvas.text(layer.caption, complex(x, bottom), EDGE_FONT, 1j)


def _draw_edges(scene: Scene, edges: list[Any], paths: list[Path], heads: int) -> None:
    weighted = any(label for _, _, label in edges)
    if not heads and not weighted:
        scene.canvas.lines(paths, HAIRLINE)
        return
    crossing = any((a[0] - b[0]) * (a[1] - b[1]) < 0 for a, b in combinations(edges, 2))
    for (_, _, label), path in zip(edges, paths, strict=True):
        outwards = 1j if (path[0] + path[1]).imag > 1 else -1j
        scene.edge(path, label, heads, outwards, at=0.27 if crossing else 0.5)


def _distance(a: _Layer, b: _Layer, edges: list[Any], pitch: float, spread: float) -> float:
    """Between two layers' centres: enough for weights and captions, and for edges to miss units."""
    rise = pitch * max((abs(a.rows[tail] - b.rows[head]) for tail, head, _ in edges), default=0)
    steepest = math.tan(math.acos((a.size.imag / 2 + 2) / pitch))
    label = largest(text_size(text, EDGE_FONT) for _, _, text in edges).real
    for_weights = (label + 16) * min(0.5 + 0.65 * len(edges), 3.2) if label else 0
    gap = max(54, rise / steepest - a.size.imag, for_weights) * spread
    captions = text_size(a.caption, EDGE_FONT) + text_size(b.caption, EDGE_FONT)
    return max((a.size + b.size).real / 2 + gap, captions.real / 2 + 10)


def _path(tail: Box, head: Box) -> Path:
    """Aimed at the centres of the units' rounded ends, so a wide unit behaves as a circle."""
    radius = tail.size.imag / 2
    a = complex(tail.right - radius, tail.centre.imag)
    b = complex(head.left + radius, head.centre.imag)
    return [a + unit(b - a) * radius, b - unit(b - a) * radius]


def _draw_layer(scene: Scene, layer: _Layer, column: list[Box]) -> None:
    for each, box in zip(layer.units, column, strict=True):
        Outline(box, box.size.imag / 2).draw(scene.canvas, each["label"], shaded=each["shaded"])
        scene.caption(each["note"], box)
    if layer.elided:
        for y in (-8, 0, 8):
            scene.canvas.disc(complex(column[0].centre.real, y), 1.6, None, SOLID)
