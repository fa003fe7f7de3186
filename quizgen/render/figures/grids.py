"""Draws grids of square cells."""

from collections.abc import Mapping, Sequence
from typing import Any

from quizgen.render.figures.canvas import Canvas
from quizgen.render.figures.geometry import Box, largest, stretched
from quizgen.render.figures.lettering import SMALL, text_size
from quizgen.render.figures.style import EDGE, GREY, HAIRLINE, OUTLINE, SHADED, WALL, Pen

_WAYS = {"up": -1j, "right": 1, "down": 1j, "left": -1}
_BARRIER = Pen(4.5)
_ARROW = 15


def draw_grid(data: Mapping[str, Any]) -> Canvas:
    canvas = Canvas()
    texts = data["cells"]
    rows, columns = len(texts), len(texts[0])
    size = _cell_size(data)
    whole = stretched(complex(columns, rows), size)

    def box(cell: Sequence[int]) -> Box:
        return Box.at(stretched(complex(cell[1] + 0.5, cell[0] + 0.5), size), size)

    for kind, tint in (("shaded", SHADED), ("terminals", GREY), ("walls", WALL)):
        for cell in data[kind]:
            canvas.shape(box(cell), None, tint)
    for cell in data["terminals"]:
        canvas.shape(box(cell).grown(-3), EDGE)
    across = [[1j * size.imag * r, 1j * size.imag * r + whole.real] for r in range(1, rows)]
    down = [[size.real * c, size.real * c + 1j * whole.imag] for c in range(1, columns)]
    canvas.lines([*across, *down], HAIRLINE)
    canvas.shape(Box.around([0, whole]), OUTLINE)
    barriers = [
        [box(second).corners[0], box(first).corners[1]] for first, second in data["barriers"]
    ]
    canvas.lines(barriers, _BARRIER)

    pointing = {(row, column): names for row, column, names in data["arrows"]}
    for row, header in enumerate(data["row_headers"]):
        canvas.text(header, complex(-7, (row + 0.5) * size.imag), SMALL, -1)
        for column, text in enumerate(texts[row]):
            _fill(canvas, box((row, column)).centre, text, pointing.get((row, column), []))
    for column, header in enumerate(data["column_headers"]):
        canvas.text(header, complex((column + 0.5) * size.real, -4), SMALL, -1j)
    return canvas


def _fill(canvas: Canvas, centre: complex, text: str, arrows: Sequence[str]) -> None:
    """Arrows go under the text, since one to its left would read as a minus sign."""
    canvas.text(text, centre - (1j * _ARROW if arrows else 0))
    hub = centre + 0.5j * text_size(text).imag
    for way in (_WAYS[name] * _ARROW for name in arrows):
        canvas.arrow(
            [hub, hub + way] if len(arrows) > 1 else [hub - 0.8 * way, hub + 0.8 * way], EDGE
        )


def _cell_size(data: Mapping[str, Any]) -> complex:
    """Square, unless long text would make square cells very tall."""
    texts = data["cells"]
    padding = 16 + 12j if data["terminals"] else 12 + 8j
    size = largest(
        [
            32 + 32j if len(texts[0]) <= 12 else 24 + 24j,
            *(text_size(text) + padding for row in texts for text in row if text),
            *(text_size(header, SMALL).real + 8 for header in data["column_headers"]),
            *(1j * (text_size(header, SMALL).imag + 4) for header in data["row_headers"]),
            *(
                1j * (text_size(texts[r][c]) + padding + 2j * _ARROW).imag
                for r, c, _ in data["arrows"]
            ),
        ]
    )
    side = max(size.real, size.imag)
    return complex(side, side) if size.real <= 1.8 * size.imag else size
