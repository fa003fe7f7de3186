"""How each series of a plot looks. Dash, marker and depth of tint change along with colour."""

import cmath
from typing import NamedTuple

from quizgen.render.figures.canvas import Canvas
from quizgen.render.figures.geometry import Box, Path
from quizgen.render.figures.style import GREY, SERIES_COLOURS, Pen, Tint

MARKER_RADIUS = 4.5
_DASHES = (None, "7 4", "2 3", "10 3 2 3", "4 4", "14 4")
_BAR_OPACITIES = (0.55, 0.12, 0.85, 0.3)
# Each marker is a regular polygon: its corners, the turn of the first, and its relative radius.
_MARKERS = ((12, 0, 0.9), (3, -0.25, 1.25), (4, 0.125, 1.1), (4, 0, 1.2), (3, 0.25, 1.25))


class Look(NamedTuple):
    """`order` counts a plot's series and picks the colour; `rank` counts those of one family."""

    order: int
    rank: int

    @property
    def colour(self) -> str:
        return SERIES_COLOURS[self.order % len(SERIES_COLOURS)]

    @property
    def pen(self) -> Pen:
        return Pen(2.2, self.colour, dash=_DASHES[self.rank % len(_DASHES)])

    def _bar(self, canvas: Canvas, box: Box) -> None:
        tint = Tint(self.colour, _BAR_OPACITIES[self.rank % len(_BAR_OPACITIES)])
        canvas.shape(box, self.pen._replace(width=1.2), tint)

    def _marker(self, canvas: Canvas, at: complex, scale: float) -> None:
        corners, turn, radius = _MARKERS[self.rank % len(_MARKERS)]
        radius *= MARKER_RADIUS * scale
        points = [at + cmath.rect(radius, cmath.tau * (turn + i / corners)) for i in range(corners)]
        canvas.polygon(
            points, Pen(1.3, self.colour), Tint(self.colour, 0.15 if self.rank % 2 else 0.8)
        )

    def draw(self, canvas: Canvas, kind: str, points: Path) -> None:
        """Bars and steps take their points in pairs, and a span takes two opposite corners."""
        pairs = [points[i : i + 2] for i in range(0, len(points), 2)]
        if kind == "line":
            canvas.lines([points], self.pen)
        elif kind == "steps":
            canvas.lines(pairs, self.pen)
            canvas.lines(
                [points[i : i + 2] for i in range(1, len(points) - 1, 2)],
                Pen(0.8, self.colour, 0.6),
            )
        elif kind == "arrow":
            canvas.arrow(points, self.pen)
        elif kind == "scatter":
            for point in points:
                self._marker(canvas, point, 1 if len(points) <= 40 else 0.65)
        elif kind == "span":
            canvas.shape(Box.around(points), None, GREY)
        else:
            for pair in pairs:
                self._bar(canvas, Box.around(pair))

    def sample(self, kind: str) -> Canvas:
        """A small example for the legend, centred on 0."""
        canvas = Canvas()
        if kind == "scatter":
            self.draw(canvas, kind, [0j])
        else:
            half = 14 if kind in ("line", "steps", "arrow") else 9 + 6j
            self.draw(canvas, kind, [-half, half])
        return canvas
