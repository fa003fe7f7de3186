"""Draws plots. The origin of the canvas is the frame's bottom left corner."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, TypeAlias

from quizgen.render.figures.axes import HEIGHT, WIDTH, Axis, category_axis, equal_axes, numeric_axis
from quizgen.render.figures.canvas import Canvas
from quizgen.render.figures.flow import flowed
from quizgen.render.figures.geometry import Box, Path, largest, outside
from quizgen.render.figures.lettering import NORMAL, SMALL, text_size
from quizgen.render.figures.placing import EDGE_FONT, Scene, tightest
from quizgen.render.figures.series import MARKER_RADIUS, Look
from quizgen.render.figures.style import EDGE, HAIRLINE, RULING, Pen

Mark: TypeAlias = Mapping[str, Any]

_GUIDE = Pen(1.2, opacity=0.8, dash="2 3")
_FAMILIES = {"steps": "line", "histogram": "bars"}
_LAYERS = {"span": 0, "histogram": 1, "bars": 1, "scatter": 2}
_BAR_GROUP = 0.76
"""The share of its category's slot that a group of bars fills."""


def draw_plot(data: Mapping[str, Any]) -> Canvas:
    return tightest(partial(_draw, data), spreads=(1, 1.2, 1.45))


def _draw(data: Mapping[str, Any], scene: Scene) -> None:
    canvas = scene.canvas
    x, y = _axes(data, scene.spread)
    series = [mark for mark in data["marks"] if mark["kind"] != "guide"]
    looks = _looks(series)
    drawn = [
        (mark, look, _pixels(mark, look.rank, len(series), x, y))
        for mark, look in zip(series, looks, strict=True)
    ]
    _draw_axes(scene, x, y, ruled_x=not any(mark["kind"] == "bars" for mark in series))
    for mark, look, points in sorted(drawn, key=lambda each: _LAYERS.get(each[0]["kind"], 3)):
        look.draw(canvas, mark["kind"], points)
    _draw_guides(scene, [mark for mark in data["marks"] if mark["kind"] == "guide"], x, y)
    _write_on_marks(scene, [(mark, points) for mark, _, points in drawn])

    bounds = canvas.bounds()
    canvas.text(data["y_label"], complex(bounds.left, bounds.top - 4), NORMAL, 1 - 1j)
    title = canvas.text(data["x_label"], complex(x.extent / 2, bounds.bottom + 4), NORMAL, 1j)
    entries = [_legend_entry(mark, look) for mark, look, _ in drawn if mark["label"]]
    legend = flowed(entries, max(x.extent, WIDTH), 18 + 4j)
    canvas.paste(legend, complex(x.extent / 2, title.bottom + 8))


def _axes(data: Mapping[str, Any], spread: float) -> tuple[Axis, Axis]:
    marks = data["marks"]
    points = [point for mark in marks for point in mark["points"]]
    xs = [*data["x_range"], *(x for x, _ in points), *(x for m in marks for x in m.get("xs", ()))]
    ys = [*data["y_range"], *(y for _, y in points)]
    if any(mark["kind"] in ("bars", "histogram") for mark in marks):
        ys.append(0)
    if marks[0]["kind"] == "bars":
        widest = largest(text_size(text, SMALL) for mark in marks for text in mark["values"]).real
        x = category_axis(marks[0]["names"], (widest + 4) * len(marks) / _BAR_GROUP)
        # Room past the bars' ends for their values.
        return x, numeric_axis(ys, HEIGHT, room=[1.15 * y for _, y in points])
    x, y = numeric_axis(xs, WIDTH), numeric_axis(ys, HEIGHT)
    if data["equal_scales"]:
        x, y = equal_axes(xs, ys)
    return x._replace(length=x.length * spread).legible(), y._replace(length=y.length * spread)


def _looks(series: Sequence[Mark]) -> list[Look]:
    seen: Counter[str] = Counter()
    looks = []
    for mark in series:
        family = _FAMILIES.get(mark["kind"]) or mark["kind"]
        # Arrows take colours from the end, starting with ink, to stand out over a cloud of points.
        order = (
            -1 - seen[family] if family == "arrow" else seen.total() - seen["span"] - seen["arrow"]
        )
        looks.append(Look(order, seen[family]))
        seen[family] += 1
    return looks


def _pixels(mark: Mark, rank: int, count: int, x: Axis, y: Axis) -> Path:
    """The mark's points as `Look.draw` takes them."""
    points = mark["points"]
    if mark["kind"] == "span":
        return [complex(x.pixel(mark["xs"][0]), 0), complex(x.pixel(mark["xs"][1]), -y.extent)]
    if mark["kind"] == "bars":
        sides = [_BAR_GROUP * ((rank + side) / count - 0.5) for side in (0, 1)]
        points = [(middle + side, height) for middle, height in points for side in sides]
    if mark["kind"] in ("bars", "histogram"):
        points = [(at, height if i % 2 else 0) for i, (at, height) in enumerate(points)]
    return [complex(x.pixel(at), -y.pixel(height)) for at, height in points]


def _draw_axes(scene: Scene, x: Axis, y: Axis, ruled_x: bool) -> None:
    canvas, top = scene.canvas, -1j * y.extent
    feet = {value: complex(x.pixel(value)) for value, _ in x.ticks}
    ends = {value: -1j * y.pixel(value) for value, _ in y.ticks}
    rules = [(value, [end, end + x.extent]) for value, end in ends.items()]
    rules += [(value, [foot, foot + top]) for value, foot in feet.items() if ruled_x]
    canvas.lines([rule for value, rule in rules if value], RULING)
    zeros = [rule for value, rule in rules if not value]
    canvas.lines(zeros, HAIRLINE)
    frame = [top, 0j, x.extent]
    ticks = [[foot, foot + 4j] for foot in feet.values()] + [
        [end, end - 4] for end in ends.values()
    ]
    canvas.lines([frame, *ticks], EDGE)
    scene.reserve([frame, *zeros])
    scene.boxes += [canvas.text(text, feet[value] + 6j, SMALL, 1j) for value, text in x.ticks]
    scene.boxes += [canvas.text(text, ends[value] - 7, SMALL, -1) for value, text in y.ticks]


def _draw_guides(scene: Scene, guides: Sequence[Mark], x: Axis, y: Axis) -> None:
    """Each label is above its guide, and is raised until it clears the earlier ones."""
    labels: list[Box] = []
    paths = []
    for guide in guides:
        size, foot = text_size(guide["label"], SMALL), complex(x.pixel(guide["xs"][0]))
        box = Box.at(foot - 1j * (y.extent + 6 + size.imag / 2), size)
        if size:
            while any(box.overlaps(other.grown(3)) for other in labels):
                box = Box.at(box.centre - 6j, size)
            labels.append(scene.canvas.text(guide["label"], box.centre, SMALL))
        paths.append([foot, foot + 1j * (box.bottom + 2)])
    gaps = [label.grown(1) for label in labels]
    scene.canvas.lines([piece for path in paths for piece in outside(path, gaps)], _GUIDE)
    scene.reserve(paths)
    scene.boxes += labels


def _write_on_marks(scene: Scene, drawn: Sequence[tuple[Mark, Path]]) -> None:
    """The values of bars, and the names of points."""
    named: list[tuple[str, Box]] = []
    for mark, points in drawn:
        if mark["kind"] == "bars":
            for text, foot, end in zip(mark["values"], points[::2], points[1::2], strict=True):
                side = 1j if end.imag > foot.imag else -1j
                scene.canvas.text(
                    text, complex((foot + end).real / 2, end.imag) + 2 * side, SMALL, side
                )
        elif mark["kind"] == "scatter":
            markers = [Box.at(point, MARKER_RADIUS * (2 + 2j)) for point in points]
            scene.boxes += markers
            named += zip(mark["names"], markers, strict=False)
        elif mark["kind"] != "span":
            scene.reserve([points])
    for name, marker in named:
        scene.caption(name, marker, EDGE_FONT)


def _legend_entry(mark: Mark, look: Look) -> Canvas:
    entry = look.sample(mark["kind"])
    entry.text(mark["label"], entry.bounds().right + 6, EDGE_FONT, 1)
    return entry
