"""Finds clear spots for labels, and asks for a roomier drawing when there are none."""

import cmath
from collections.abc import Callable, Iterable, Iterator

from quizgen.render.figures.canvas import Canvas
from quizgen.render.figures.geometry import Box, Path, along, outside, reach, stretched
from quizgen.render.figures.lettering import SMALL, text_size
from quizgen.render.figures.style import GREY, Pen

SPREADS = (1, 1.12, 1.25, 1.4, 1.6, 1.85, 2.2, 2.7, 3.5)
EDGE_FONT = 13
_FRACTIONS = (0.5, 0.42, 0.58, 0.34, 0.66, 0.27, 0.73, 0.2, 0.8, 0.14, 0.86)
_COMPASS = (-1j, 1j, 1, -1, 1 - 1j, -1 - 1j, 1 + 1j, -1 + 1j)


class Crowded(Exception):
    """Something does not fit at this spread."""


class Scene:
    """One attempt at a drawing: what is taken so far, and how far apart to put things.

    Edge labels lie beside their edges or, if `inline`, on tags that interrupt them. That takes
    less room, since a tag needs no margin to show which edge it belongs to.
    """

    def __init__(self, spread: float = 1, inline: bool = False, last_try: bool = False) -> None:
        self.canvas = Canvas()
        self.spread = spread
        self.inline = inline
        self.last_try = last_try
        self.boxes: list[Box] = []
        self._paths: list[tuple[Path, Box]] = []

    def crowded(self) -> None:
        if not self.last_try:
            raise Crowded

    def reserve(self, paths: Iterable[Path]) -> None:
        """Keep labels off these. Reserve every edge before drawing any."""
        self._paths += [(path, Box.around(path)) for path in paths]

    def edge(self, path: Path, label: str, pen: Pen, directed: bool, prefer: complex = -1j) -> None:
        """Draws a reserved path, with its label towards the side `prefer` if that is clear."""
        gaps = []
        if label:
            margin = 1.5 if self.inline else 7
            box = self._claim(self._edge_spots(path, label, prefer), 2, margin, path)
            if self.inline:
                gaps.append(box)
                self.canvas.shape(box, None, GREY, 4)
            self.canvas.text(label, box.centre, EDGE_FONT)
        if directed:
            self.canvas.arrow(path, pen, gaps)
        else:
            self.canvas.lines(outside(path, gaps), pen)

    def caption(self, text: str, subject: Box, font_size: float = SMALL) -> None:
        """Writes next to one of `boxes`, and clearly nearer to it than to any other."""
        if text:
            spots = _spots_around(subject, text_size(text, font_size))
            self.canvas.text(text, self._claim(spots, 6, 1.5, subject).centre, font_size)

    def _edge_spots(self, path: Path, label: str, prefer: complex) -> Iterator[Box]:
        size = text_size(label, EDGE_FONT)
        for fraction in _FRACTIONS:
            point, direction = along(path, fraction)
            if self.inline:
                tag = Box.at(point, size + 6)
                # An end under the tag would hide the arrowhead, or where the edge comes from.
                if not any(tag.grown(8).overlaps(Box.at(end, 0)) for end in (path[0], path[-1])):
                    yield tag
                continue
            normal = direction * 1j if (direction * 1j / prefer).real >= 0 else direction * -1j
            for side in (normal, -normal):
                box = Box.at(point + side * (reach(size, side) + 2.5), size)
                if len(path) == 2 or not box.meets(path):
                    yield box
        if self.last_try:
            yield Box.at(along(path, 0.5)[0], size)

    def _claim(
        self, spots: Iterable[Box], from_boxes: float, from_paths: float, own: object
    ) -> Box:
        """Takes the first spot that is this far from all but the label's `own` box or path."""
        first = None
        for spot in spots:
            first = first or spot
            wide, narrow = spot.grown(from_boxes), spot.grown(from_paths)
            if not any(wide.overlaps(box) and box is not own for box in self.boxes) and not any(
                narrow.overlaps(bounds) and path is not own and narrow.meets(path)
                for path, bounds in self._paths
            ):
                break
        else:
            if first is None or not self.last_try:
                raise Crowded
            spot = first
        self.boxes.append(spot)
        return spot


def _spots_around(subject: Box, size: complex) -> Iterator[Box]:
    touching = (subject.size + size) / 2 + complex(3, 1)
    for side in _COMPASS:
        yield Box.at(subject.centre + stretched(touching, side), size)
    # Then slid along each side, and a little farther out, to fit between edges.
    for farther in (0, 4 + 4j):
        for step in range(24):
            way = cmath.rect(1, cmath.tau * step / 24)
            side = way / max(abs(way.real), abs(way.imag))
            yield Box.at(subject.centre + stretched(touching + farther, side), size)


def tightest(draw: Callable[[Scene], None]) -> Canvas:
    """The most compact drawing in which everything fits; failing that, the roomiest."""
    for spread in SPREADS:
        for inline in (False, True):
            scene = Scene(spread, inline)
            try:
                draw(scene)
            except Crowded:
                continue
            return scene.canvas
    scene = Scene(SPREADS[-1], inline=True, last_try=True)
    draw(scene)
    return scene.canvas
