"""Collects lines, shapes and text, and writes them as an SVG whose frame holds them all."""

from collections.abc import Iterable
from html import escape
from typing import Any, NamedTuple

import drawsvg

from quizgen.render.figures.geometry import Box, Path, outside, stretched, unit
from quizgen.render.figures.lettering import FONT, LINE_HEIGHT, NORMAL, text_size
from quizgen.render.figures.style import INK, OUTLINE, Pen, Tint

MARGIN = 6
_ANCHORS = {-1: "end", 0: None, 1: "start"}


class _Lines(NamedTuple):
    box: Box
    paths: list[Path]
    pen: Pen | None
    tint: Tint | None

    def element(self, shift: complex) -> Any:
        moves = (" ".join(_pair(point + shift) for point in path) for path in self.paths)
        outline = "".join(f"M{move}{'Z' if self.tint else ''}" for move in moves)
        return drawsvg.Path(outline, **_paint(self.pen, self.tint))


class _Shape(NamedTuple):
    box: Box
    radius: float
    pen: Pen | None
    tint: Tint | None

    def element(self, shift: complex) -> Any:
        return drawsvg.Rectangle(
            *_rounded(self.box.corners[0] + shift),
            *_rounded(self.box.size),
            rx=round(self.radius, 1) or None,
            **_paint(self.pen, self.tint),
        )


class _Text(NamedTuple):
    box: Box
    text: str
    font_size: float
    side: int

    def element(self, shift: complex) -> Any:
        anchor = self.box.centre - self.side * self.box.size.real / 2
        x, y = _rounded(anchor + shift + 0.35j * self.font_size)
        return drawsvg.Text(
            self.text, self.font_size, x, y, fill=INK, text_anchor=_ANCHORS[self.side]
        )


class Canvas:
    """An unbounded sheet: draw anywhere, and the frame is fitted afterwards."""

    def __init__(self) -> None:
        self._items: list[tuple[_Lines | _Shape | _Text, complex]] = []

    def lines(self, paths: Iterable[Path], pen: Pen = OUTLINE) -> None:
        if drawn := list(paths):
            box = Box.around([point for path in drawn for point in path])
            self._items.append((_Lines(box, drawn, pen, None), 0j))

    def polygon(self, points: Path, pen: Pen | None, tint: Tint) -> None:
        self._items.append((_Lines(Box.around(points), [points], pen, tint), 0j))

    def arrow(self, path: Path, pen: Pen, heads: int = 1, gaps: Iterable[Box] = ()) -> None:
        """A line with no head, one at its end, or one at each end, broken at the `gaps`."""
        length = 6.5 + 2 * pen.width
        for _ in range(heads):
            tip = path[-1]
            shaft = [path[0], *(point for point in path[1:-1] if abs(point - tip) > length)]
            back = unit(shaft[-1] - tip) * length
            notch = tip + 0.8 * back
            head = [tip, tip + back * (1 + 0.38j), notch, tip + back * (1 - 0.38j)]
            self.polygon(head, None, Tint(pen.colour, 1))
            path = [notch, *reversed(shaft)]
        self.lines(outside(path, gaps), pen)

    def shape(self, box: Box, pen: Pen | None, tint: Tint | None = None, radius: float = 0) -> None:
        self._items.append((_Shape(box, radius, pen, tint), 0j))

    def disc(self, centre: complex, radius: float, pen: Pen | None, tint: Tint | None) -> None:
        self.shape(Box.at(centre, 2 * complex(radius, radius)), pen, tint, radius)

    def text(self, text: str, at: complex, font_size: float = NORMAL, side: complex = 0) -> Box:
        """Centred on `at`, or to one `side` of it: 1 is right, -1 left, 1j below and -1j above."""
        size = text_size(text, font_size)
        box = Box.at(at + stretched(size, side) / 2, size)
        for index, line in enumerate(text.split("\n")):
            if line:
                top = box.top + index * LINE_HEIGHT * font_size
                row = box._replace(top=top, bottom=top + LINE_HEIGHT * font_size)
                self._items.append((_Text(row, line, font_size, int(side.real)), 0j))
        return box

    def paste(self, other: "Canvas", shift: complex) -> None:
        self._items += [(item, earlier + shift) for item, earlier in other._items]

    def bounds(self) -> Box:
        corners = [corner + shift for item, shift in self._items for corner in item.box.corners]
        return Box.around(corners or [0j])

    def frame(self) -> Box:
        """The bounds with a margin, on whole pixels."""
        return Box(*map(round, self.bounds().grown(MARGIN)))

    def svg(self, label: str) -> str:
        frame = self.frame()
        origin = frame.corners[0]
        drawing = drawsvg.Drawing(
            int(frame.size.real),
            int(frame.size.imag),
            role="img",
            aria_label=escape(label),  # drawsvg escapes text, but not attributes.
            font_family=FONT,
            text_anchor="middle",
            fill="none",
            stroke_linejoin="round",
        )
        drawing.extend([item.element(shift - origin) for item, shift in self._items])
        return str(drawing.as_svg(header=""))


def _rounded(point: complex) -> tuple[float, float]:
    return round(point.real, 1), round(point.imag, 1)


def _pair(point: complex) -> str:
    return f"{point.real:.1f},{point.imag:.1f}"


def _paint(pen: Pen | None, tint: Tint | None) -> dict[str, Any]:
    paint: dict[str, Any] = {}
    if pen:
        paint.update(stroke=pen.colour, stroke_width=pen.width, stroke_dasharray=pen.dash)
        if pen.opacity < 1:
            paint["stroke_opacity"] = pen.opacity
    if tint:
        paint["fill"] = tint.colour
        if tint.opacity < 1:
            paint["fill_opacity"] = tint.opacity
    return paint
