"""Draws bins and tilings as rows of cells, with the numbers at their edges underneath."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise
from typing import Any

from quizgen.render.figures.canvas import Canvas
from quizgen.render.figures.geometry import Box, largest, outside
from quizgen.render.figures.lettering import NORMAL, SMALL, text_size
from quizgen.render.figures.placing import EDGE_FONT
from quizgen.render.figures.style import EDGE, OUTLINE, PALE, SERIES_COLOURS, SOLID, Pen, Tint

_WIDTH = 400
_DOT = 3.5
_STATE = Pen(1.8, SERIES_COLOURS[1], dash="5 3")


def draw_bins(data: Mapping[str, Any]) -> Canvas:
    canvas = Canvas()
    edges = data["edges"]
    scale = _WIDTH / (edges[-1] - edges[0])
    # A bin too narrow for its text is widened: the numbers under it keep the picture true.
    widths = [
        max((high - low) * scale, least)
        for (low, high), least in zip(pairwise(edges), _least_widths(data), strict=True)
    ]
    xs = list(accumulate(widths, initial=0.0))
    label_height = largest(map(text_size, data["labels"])).imag
    height = label_height + 28
    written = _draw_row(canvas, data["ticks"], xs, 0, height)
    for (left, right), label, closed in zip(
        pairwise(xs), data["labels"], data["closed"], strict=True
    ):
        written.append(canvas.text(label, complex((left + right) / 2, 6), NORMAL, 1j))
        ends = complex(left + 7, height - 13), complex(right - 7, height - 13)
        canvas.lines([[ends[0] + _DOT, ends[1] - _DOT]])
        for end, included in zip(ends, closed, strict=True):
            canvas.disc(end, _DOT, OUTLINE, SOLID if included else None)
            written.append(Box.at(end, _DOT * (2 + 2j)))
    if state := data["state"]:
        index = max(bisect_left(edges, state["at"]) - 1, 0)
        fraction = (state["at"] - edges[index]) / (edges[index + 1] - edges[index])
        _draw_state(canvas, state["label"], xs[index] + fraction * widths[index], height, written)
    return canvas


def draw_tilings(data: Mapping[str, Any]) -> Canvas:
    canvas = Canvas()
    rows = data["rows"]
    low, high = min(row["edges"][0] for row in rows), max(row["edges"][-1] for row in rows)
    tile = rows[0]["edges"][1] - rows[0]["edges"][0]
    scale = max(_WIDTH / (high - low), max(max(_least_widths(row)) for row in rows) / tile)
    label_height = largest(text_size(label) for row in rows for label in row["labels"]).imag
    number_height = text_size("0", SMALL).imag if data["numbered"] else 0
    height = max(label_height + number_height + 8, 24)
    written = []
    for k, row in enumerate(rows):
        top = k * (height + 28)
        xs = [(edge - low) * scale for edge in row["edges"]]
        canvas.text(f"tiling {k}", complex(-12, top + height / 2), EDGE_FONT, -1)
        written += _draw_row(canvas, row["ticks"], xs, top, height)
        for index, (left, right) in enumerate(pairwise(xs)):
            between = complex((left + right) / 2, top + (height + number_height - label_height) / 2)
            if data["numbered"]:
                written.append(canvas.text(f"#{index}", between, SMALL, -1j))
            written.append(canvas.text(row["labels"][index], between, NORMAL, 1j))
    if state := data["state"]:
        _draw_state(canvas, state["label"], (state["at"] - low) * scale, top + height, written)
    return canvas


def _least_widths(row: Mapping[str, Any]) -> list[float]:
    ticks = [text_size(tick, SMALL).real for tick in row["ticks"]]
    return [
        max(32, text_size(label).real + 10, (left + right) / 2 + 8)
        for label, (left, right) in zip(row["labels"], pairwise(ticks), strict=True)
    ]


def _draw_row(
    canvas: Canvas, ticks: Sequence[str], xs: Sequence[float], top: float, height: float
) -> list[Box]:
    """Returns the boxes of the numbers."""
    bottom = top + height
    canvas.shape(Box(xs[0], top, xs[-1], bottom), EDGE, PALE)
    canvas.lines([[complex(x, top), complex(x, bottom + 4)] for x in xs], EDGE)
    pairs = zip(ticks, xs, strict=True)
    return [canvas.text(tick, complex(x, bottom + 5), SMALL, 1j) for tick, x in pairs]


def _draw_state(canvas: Canvas, label: str, x: float, bottom: float, written: list[Box]) -> None:
    gaps = [box.grown(1.5) for box in written if box.size]
    canvas.lines(outside([complex(x, -4), complex(x, bottom)], gaps), _STATE)
    canvas.polygon([x - 2j, x - 5 - 11j, x + 5 - 11j], None, Tint(_STATE.colour, 1))
    canvas.text(label, x - 13j, NORMAL, -1j)
