"""Sets drawings in centred rows, like words in a paragraph."""

from collections.abc import Iterable

from quizgen.render.figures.canvas import Canvas
from quizgen.render.figures.geometry import Box


def flowed(pieces: Iterable[Canvas], width: float, gap: complex) -> Canvas:
    """The rows run down from y = 0 and are centred on x = 0. Pieces in a row share their top."""
    rows: list[list[tuple[Canvas, Box]]] = []
    for piece in pieces:
        bounds = piece.bounds()
        if not rows or _width(rows[-1], gap) + gap.real + bounds.size.real > width:
            rows.append([])
        rows[-1].append((piece, bounds))
    canvas, top = Canvas(), 0.0
    for row in rows:
        left = -_width(row, gap) / 2
        for piece, bounds in row:
            canvas.paste(piece, complex(left, top) - bounds.corners[0])
            left += bounds.size.real + gap.real
        top += max(bounds.size.imag for _, bounds in row) + gap.imag
    return canvas


def _width(row: list[tuple[Canvas, Box]], gap: complex) -> float:
    return sum(bounds.size.real + gap.real for _, bounds in row) - gap.real
