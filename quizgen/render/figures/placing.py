"""Finds clear spots for labels, and asks for a roomier drawing when there are none."""

import cmath
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain

from quizgen.render.figures.canvas import Canvas
from quizgen.render.figures.geometry import Box, Path, along, cross, dot, reach, stretched
from quizgen.render.figures.lettering import SMALL, text_size
from quizgen.render.figures.style import EDGE, GREY

SPREADS = (1, 1.12, 1.25, 1.4, 1.6, 1.85, 2.2, 2.7, 3.5)
EDGE_FONT = 13
_FRACTIONS = (0.5, 0.42, 0.58, 0.34, 0.66, 0.27, 0.73, 0.2, 0.8, 0.17, 0.83, 0.14, 0.86, 0.11, 0.89)
_COMPASS = (-1j, 1j, 1, -1, 1 - 1j, -1 - 1j, 1 + 1j, -1 + 1j)


class _Crowded(Exception):
    """Something does not fit at this spread."""


class Scene:
    """One attempt at a drawing: what is taken so far, and how far apart to put things.

    Edge labels lie beside their edges or, if `inline`, on tags that interrupt them. That takes
    less room, since a tag needs less margin to show which edge it belongs to.
    """

    def __init__(self, spread: float, inline: bool, last_try: bool = False) -> None:
        self.canvas = Canvas()
        self.spread = spread
        self.inline = inline
        self.last_try = last_try
        self.boxes: list[Box] = []
        self._paths: list[tuple[Path, Box]] = []

    def crowded(self) -> None:
        """Gives up on this attempt, unless there will be no other."""
        if not self.last_try:
            raise _Crowded

    def reserve(self, paths: Iterable[Path]) -> None:
        """Keep labels off these. Reserve every edge before drawing any."""
        self._paths += [(path, Box.around(path)) for path in paths]

    def edge(self, path: Path, label: str, heads: int, side: complex, at: float = 0.5) -> None:
        """Draws a reserved path. Its label is on this side and this far along, if that is clear."""
        gaps = []
        if label:
            if not self.inline and self._is_crossed(path):
                self.crowded()  # Beside one of two crossing edges is also beside the other.
            # A tag would hide most of a loop.
            tagged = self.inline and abs(path[-1] - path[0]) > abs(along(path, 0.5)[0] - path[0])
            points = (along(path, f) for f in sorted(_FRACTIONS, key=lambda f: abs(f - at)))
            size = text_size(label, EDGE_FONT)
            spots = (
                _spots_on(path, points, size) if tagged else _spots_beside(path, points, size, side)
            )
            if self.last_try:
                spots = chain(spots, [Box.at(along(path, at)[0], size)])
            box = self._claim(spots, 4 if tagged else 2, 8 if tagged else 11, path)
            if tagged:
                gaps.append(box)
                self.canvas.shape(box, None, GREY, 4)
            self.canvas.text(label, box.centre, EDGE_FONT)
        self.canvas.arrow(path, EDGE, heads, gaps)

    def caption(self, text: str, subject: Box, font_size: float = SMALL) -> None:
        """Writes next to one of `boxes`, and clearly nearer to it than to any other."""
        if text:
            # Spreading out does not widen the angles between edges, so it lets a caption back away.
            room = min(self.spread**3, 3)
            spots = _spots_around(subject, text_size(text, font_size), room)
            self.canvas.text(text, self._claim(spots, 9 * room, 1.5, subject).centre, font_size)

    def _claim(
        self, spots: Iterable[Box], from_boxes: float, from_paths: float, own: object
    ) -> Box:
        """Takes the first spot that is this far from all but the label's `own` box or path."""
        refused = []
        for spot in spots:
            if not (
                self._on_box(spot.grown(from_boxes), own)
                or self._on_path(spot.grown(from_paths), own)
            ):
                break
            refused.append(spot)
        else:
            self.crowded()
            spot = min(
                refused,
                key=lambda spot: (
                    self._on_box(spot, own),
                    self._on_path(spot, own),
                    self._on_path(spot.grown(from_paths / 2), own),
                ),
            )
        self.boxes.append(spot)
        return spot

    def _is_crossed(self, path: Path) -> bool:
        around = Box.around(path)
        return any(
            other is not path and around.overlaps(bounds) and cross(path, other)
            for other, bounds in self._paths
        )

    def _on_box(self, spot: Box, own: object) -> bool:
        return any(spot.overlaps(box) and box is not own for box in self.boxes)

    def _on_path(self, spot: Box, own: object) -> bool:
        return any(
            spot.overlaps(bounds) and path is not own and spot.meets(path)
            for path, bounds in self._paths
        )


def _spots_on(
    path: Path, points: Iterable[tuple[complex, complex]], size: complex
) -> Iterator[Box]:
    ends = Box.at(path[0], 16 + 16j), Box.at(path[-1], 16 + 16j)
    for point, _ in points:
        tag = Box.at(point, size + 6)
        # An end under the tag would hide the arrowhead, or where the edge comes from.
        if not any(map(tag.overlaps, ends)):
            yield tag


def _spots_beside(
    path: Path, points: Iterable[tuple[complex, complex]], size: complex, side: complex
) -> Iterator[Box]:
    for point, direction in points:
        normal = direction * 1j if dot(direction * 1j, side) >= 0 else direction * -1j
        for way in (normal, -normal):
            box = Box.at(point + way * (reach(size, way) + 2.5), size)
            if not box.meets(path):
                yield box


def _spots_around(subject: Box, size: complex, room: float) -> Iterator[Box]:
    touching = (subject.size + size) / 2 + complex(3, 1)
    for side in _COMPASS:
        yield Box.at(subject.centre + stretched(touching, side), size)
    # Then slid along each side, and a little farther out, to fit between edges.
    for farther in (0, (2.5 + 3.5j) * room, (5 + 7j) * room):
        for step in range(24):
            way = cmath.rect(1, cmath.tau * step / 24)
            side = way / max(abs(way.real), abs(way.imag))
            yield Box.at(subject.centre + stretched(touching + farther, side), size)


def tightest(draw: Callable[[Scene], None], spreads: Sequence[float] = SPREADS) -> Canvas:
    """The most compact drawing in which everything fits; failing that, the roomiest."""
    for spread in spreads:
        for inline in (False, True):
            scene = Scene(spread, inline)
            try:
                draw(scene)
            except _Crowded:
                continue
            return scene.canvas
    scene = Scene(spreads[-1], inline=True, last_try=True)
    draw(scene)
    return scene.canvas
