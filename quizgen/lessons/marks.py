"""What a run's plots are drawn with. A mark has one frame, or one for each of the run's times."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple, TypedDict, Unpack

Point = Sequence[float]
Colour = Literal["blue", "orange", "green", "pink", "ink"]

PLACES = 3


class Look(TypedDict, total=False):
    label: str
    """For the legend."""
    colour: Colour
    style: Literal["dashed", "dotted", "faint", "hollow"]


class Mark(NamedTuple):
    kind: str
    frames: Sequence[object]
    look: Look


def points(places: Iterable[Point], **look: Unpack[Look]) -> Mark:
    return Mark("points", [_rounded(places)], look)


def lines(paths: Iterable[Iterable[Point]], **look: Unpack[Look]) -> Mark:
    """Lines that stay still."""
    return Mark("lines", [[_rounded(path) for path in paths]], look)


def names(named: Iterable[tuple[str, Point]], **look: Unpack[Look]) -> Mark:
    return Mark("names", [[[*_rounded([place])[0], name] for name, place in named]], look)


def trail(xs: Iterable[float], ys: Iterable[float], **look: Unpack[Look]) -> Mark:
    """A curve that gains one point in each frame."""
    return Mark("trail", _rounded(zip(xs, ys, strict=True)), look)


def arrows(frames: Iterable[Iterable[tuple[Point, Point]]], **look: Unpack[Look]) -> Mark:
    """Each frame lists the tail and tip of its arrows."""
    return Mark("arrows", [[_rounded(arrow) for arrow in frame] for frame in frames], look)


def region(frames: Iterable[Iterable[Iterable[Point]]], **look: Unpack[Look]) -> Mark:
    """Each frame lists the closed loops that bound a shaded area."""
    return Mark("region", [[_rounded(loop) for loop in frame] for frame in frames], look)


def discs(frames: Iterable[Iterable[Point]], **look: Unpack[Look]) -> Mark:
    """Each frame lists the x, y and radius of its discs. Each grows to leave room for a name."""
    return Mark("discs", [_rounded(frame) for frame in frames], look)


def bars(edges: Sequence[float], frames: Iterable[Iterable[float]], **look: Unpack[Look]) -> Mark:
    """Each frame lists the heights between neighbouring edges."""
    spans = [_rounded(zip(edges[:-1], edges[1:], frame, strict=True)) for frame in frames]
    return Mark("bars", [[bar for bar in frame if bar[2]] for frame in spans], look)


def _rounded(rows: Iterable[Iterable[float]]) -> list[list[float]]:
    return [[round(float(value), PLACES) for value in row] for row in rows]
