"""What a plot can show. Each mark carries its own sentence of alt text."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple, TypeAlias

from quizgen.figures.values import (
    Label,
    Number,
    check_count,
    check_size,
    coordinate,
    increasing,
    point_of,
    text_of,
)

Point: TypeAlias = Iterable[Number]

MOST_POINTS = 5000
MOST_LISTED = 30
"""Alt text summarises a series with more points than this."""
MOST_BARS = 16
CURVE_SEGMENTS = 64


class Mark(NamedTuple):
    """One series, guide, span or arrow. `points` in its data are all that the axes must hold."""

    data: dict[str, Any]
    sentence: str


def line(points: Iterable[Point], label: Label = None) -> Mark:
    """Straight segments through the points, in the order given."""
    given, values = _read(points)
    corners = _corners(values)
    if len(corners) <= MOST_LISTED:
        story = "straight segments through " + _pairs(given[i] for i in corners)
    else:
        story = "a curve through about " + _pairs(values[i] for i in _landmarks(values))
    return _mark("line", label, [values[i] for i in corners], "Line", story)


def curve(
    function: Callable[[float], Number], low: Number, high: Number, label: Label = None
) -> Mark:
    """A smooth function between two values of x. For one with corners, use `line`."""
    left, right = increasing([low, high])
    xs = [left + (right - left) * i / CURVE_SEGMENTS for i in range(CURVE_SEGMENTS + 1)]
    return line([(x, function(x)) for x in xs], label)


def steps(edges: Iterable[Number], heights: Iterable[Number], label: Label = None) -> Mark:
    """A function that is constant between each edge and the next."""
    return _levels("steps", "Step function", list(edges), list(heights), label)


def histogram(edges: Iterable[Number], counts: Iterable[Number], label: Label = None) -> Mark:
    """A bar between each edge and the next."""
    return _levels("histogram", "Histogram", list(edges), list(counts), label)


def bars(heights: Mapping[Any, Number], label: Label = None) -> Mark:
    """A bar for each named category. Several series with the same categories are grouped."""
    check_size("bars", len(heights), MOST_BARS)
    points = [[index, coordinate(height)] for index, height in enumerate(heights.values())]
    names, values = list(map(text_of, heights)), list(map(text_of, heights.values()))
    story = "; ".join(f"{name} at {value}" for name, value in zip(names, values, strict=True))
    return _mark("bars", label, points, "Bars", story, names=names, values=values)


def scatter(points: Iterable[Point] | Mapping[str, Point], label: Label = None) -> Mark:
    """Points of one class, which share a marker shape. A mapping's keys name its points."""
    given, values = _read(points.values() if isinstance(points, Mapping) else points)
    # Sorted, since the picture does not show the order in which the points were made.
    order = sorted(range(len(values)), key=values.__getitem__)
    names = []
    if isinstance(points, Mapping):
        check_size("named points", len(points), MOST_LISTED)
        keys = list(points)
        names = [text_of(keys[i]) for i in order]
        story = ", ".join(f"{text_of(keys[i])} at {_pairs([given[i]])}" for i in order)
    elif len(values) <= MOST_LISTED:
        story = _pairs(given[i] for i in order)
    else:
        story = _cloud(values)
    return _mark("scatter", label, [values[i] for i in order], "Points", story, names=names)


def arrow(tail: Point, head: Point, label: Label = None) -> Mark:
    """A vector."""
    given, values = _read([tail, head])
    story = f"from {_pairs(given[:1])} to {_pairs(given[1:])}"
    return _mark("arrow", label, values, "Arrow", story)


def guide(x: Number, label: Label = None) -> Mark:
    """A dotted vertical line."""
    return _mark("guide", label, [], "Vertical guide", f"at {text_of(x)}", xs=[coordinate(x)])


def span(low: Number, high: Number, label: Label = None) -> Mark:
    """A shaded range of x."""
    story = f"from {text_of(low)} to {text_of(high)}"
    return _mark("span", label, [], "Shaded span", story, xs=increasing([low, high]))


def _mark(
    kind: str, label: Label, points: list[list[float]], noun: str, story: str, **more: Any
) -> Mark:
    text = text_of(label)
    data = {"kind": kind, "label": text, "points": points, **more}
    return Mark(data, f"{noun} labelled {text}: {story}" if text else f"{noun}: {story}")


def _levels(kind: str, noun: str, edges: list[Number], heights: list[Number], label: Label) -> Mark:
    xs = increasing(edges)
    check_count("heights, one fewer than the edges", heights, len(xs) - 1)
    points = [[x, coordinate(y)] for i, y in enumerate(heights) for x in xs[i : i + 2]]
    story = "; ".join(
        f"{text_of(height)} from {low} to {high}"
        for height, (low, high) in zip(heights, pairwise(map(text_of, edges)), strict=True)
    )
    return _mark(kind, label, points, noun, story)


def _read(points: Iterable[Point]) -> tuple[list[Point], list[list[float]]]:
    """The points as given, for exact alt text, and as floats."""
    given: list[Point] = [tuple(each) if isinstance(each, Iterable) else each for each in points]
    check_size("points in a series", len(given), MOST_POINTS)
    return given, [point_of(point) for point in given]


def _pairs(points: Iterable[Point]) -> str:
    return ", ".join(f"({', '.join(map(text_of, point))})" for point in points)


def _corners(points: Sequence[Sequence[float]]) -> list[int]:
    """The indices of the ends, and of the points at which the line turns."""
    kept = [0]
    for index in range(1, len(points) - 1):
        (ax, ay), (bx, by), (cx, cy) = points[kept[-1]], points[index], points[index + 1]
        before, after = (by - ay) * (cx - bx), (cy - by) * (bx - ax)
        reverses = (bx - ax) * (cx - bx) + (by - ay) * (cy - by) < 0
        if reverses or abs(before - after) > 1e-4 * (abs(before) + abs(after)):
            kept.append(index)
    return [*kept, len(points) - 1] if len(points) > 1 else kept


def _landmarks(points: Sequence[Sequence[float]]) -> list[int]:
    """The indices of nine evenly spaced points, the lowest and the highest."""
    heights = [y for _, y in points]
    spaced = ((len(points) - 1) * eighth // 8 for eighth in range(9))
    return sorted({*spaced, heights.index(min(heights)), heights.index(max(heights))})


def _cloud(points: list[list[float]]) -> str:
    xs, ys = zip(*points, strict=True)
    ends = _pairs([min(points)]), _pairs([max(points)])
    return (
        f"a cloud of {len(xs)}, with the leftmost at {ends[0]} and the rightmost at {ends[1]}, "
        f"at heights from {text_of(min(ys))} to {text_of(max(ys))}"
    )
