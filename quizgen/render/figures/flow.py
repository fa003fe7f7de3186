"""Sets drawings in centred rows, like words in a paragraph."""

from collections.abc import Iterable

from quizgen.render.figures.canvas import Canvas
from quizgen.render.figures.geometry import Box, Path
from quizgen.render.figures.style import Pen


def flowed(
    pieces: Iterable[Canvas], width: float, gap: complex, divider: Pen | None = None
) -> Canvas:
    """The rows run down from y = 0 and are centred on x = 0. Pieces in a row share their top."""
    rows: list[list[tuple[Canvas, Box]]] = []
    for piece in pieces:
        bounds = piece.bounds()
        if not rows or _width(rows[-1], gap) + gap.real + bounds.size.real > width:
            rows.append([])
        rows[-1].append((piece, bounds))
    canvas, top = Canvas(), 0.0
    half = max((_width(row, gap) for row in rows), default=0) / 2
    dividers: list[Path] = []
    for row in rows:
        left = -_width(row, gap) / 2
        height = max(bounds.size.imag for _, bounds in row)
        if top:
            dividers.append([complex(x, top - gap.imag / 2) for x in (-half, half)])
        for index, (piece, bounds) in enumerate(row):
            if index:
                dividers.append([complex(left - gap.real / 2, y) for y in (top, top + height)])
            canvas.paste(piece, complex(left, top) - bounds.corners[0])
            left += bounds.size.real + gap.real
        top += height + gap.imag
    if divider:
        canvas.lines(dividers, divider)
    return canvas


def _width(row: list[tuple[Canvas, Box]], gap: complex) -> float:
    return sum(bounds.size.real + gap.real for _, bounds in row) - gap.real
