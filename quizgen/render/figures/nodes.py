"""The rounded outline of a node, with its name and note inside."""

from typing import NamedTuple

from quizgen.render.figures.canvas import Canvas
from quizgen.render.figures.geometry import Box, Path, unit
from quizgen.render.figures.lettering import NORMAL, SMALL, text_size
from quizgen.render.figures.style import OUTLINE, PALE, SHADED, Pen

LARGEST_CIRCLE = 52


def node_size(name: str, note: str = "") -> complex:
    """A circle if the text is short, and otherwise a rounded bar."""
    upper, lower = text_size(name), text_size(note, SMALL)
    text = complex(max(upper.real, lower.real), upper.imag + lower.imag)
    diameter = max(abs(text) + 4, 32)
    if diameter <= LARGEST_CIRCLE:
        return complex(diameter, diameter)
    return text + complex(22, 12)


class Outline(NamedTuple):
    box: Box
    radius: float

    @classmethod
    def at(cls, centre: complex, size: complex) -> "Outline":
        circular = size.real == size.imag <= LARGEST_CIRCLE + 8
        return cls(Box.at(centre, size), size.imag / 2 if circular else min(size.imag / 2, 16))

    def distance(self, point: complex) -> float:
        """Negative inside."""
        core = self.box.grown(-self.radius)
        across = max(core.left - point.real, point.real - core.right, 0)
        down = max(core.top - point.imag, point.imag - core.bottom, 0)
        return abs(complex(across, down)) - self.radius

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
