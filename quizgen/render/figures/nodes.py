"""The rounded outline of a node, with its name and note inside."""

from itertools import pairwise
from typing import NamedTuple

from quizgen.render.figures.canvas import Canvas
from quizgen.render.figures.geometry import Box, Path, unit
from quizgen.render.figures.lettering import NORMAL, SMALL, text_size
from quizgen.render.figures.style import OUTLINE, PALE, SHADED, Pen

_LARGEST_IN_CIRCLE = 34


def node_size(name: str, note: str = "") -> complex:
    """A circle if the text is short, and otherwise a rounded bar."""
    upper, lower = text_size(name), text_size(note, SMALL)
    text = complex(max(upper.real, lower.real), upper.imag + lower.imag)
    if text.real <= _LARGEST_IN_CIRCLE and text.imag <= _LARGEST_IN_CIRCLE:
        return max(abs(text) + 4, 32) * (1 + 1j)
    return text + complex(22, 14)


class Outline(NamedTuple):
    box: Box
    radius: float

    @classmethod
    def at(cls, centre: complex, size: complex) -> "Outline":
        circular = size.real == size.imag
        return cls(Box.at(centre, size), size.imag / 2 if circular else min(size.imag / 2, 16))

    def distance(self, point: complex) -> float:
        """Negative inside."""
        core = self.box.grown(-self.radius)
        across = max(core.left - point.real, point.real - core.right, 0)
        down = max(core.top - point.imag, point.imag - core.bottom, 0)
        return abs(complex(across, down)) - self.radius

    def is_grazed_by(self, path: Path, margin: float) -> bool:
        reach = self.box.grown(margin)
        for a, b in pairwise(path):
            if inside := reach.clip(a, b):
                fractions = (inside[0] + (inside[1] - inside[0]) * i / 8 for i in range(9))
                if any(self.distance(a + (b - a) * fraction) < margin for fraction in fractions):
                    return True
        return False

    def leaving(self, path: Path) -> Path:
        """The rest of a path that starts inside, from where it crosses the outline."""
        first = next((i for i, point in enumerate(path) if self.distance(point) > 1), len(path) - 1)
        crossing, inwards = path[first], unit(path[first - 1] - path[first])
        for _ in range(5):
            crossing += inwards * self.distance(crossing)
        return [crossing, *path[first:]]

    def draw(
        self, canvas: Canvas, name: str, note: str = "", shaded: bool = False, pen: Pen = OUTLINE
    ) -> None:
        canvas.shape(self.box, pen, SHADED if shaded else PALE, self.radius)
        between = self.box.centre + 0.5j * (text_size(name).imag - text_size(note, SMALL).imag)
        canvas.text(name, between, NORMAL, -1j)
        canvas.text(note, between, SMALL, 1j)


def joining(tail: Outline, head: Outline, path: Path) -> Path:
    """The part of a path from inside one node to inside another that lies between them."""
    return head.leaving(tail.leaving(path)[::-1])[::-1]
