"""Draws a chain of boxes: rightwards if it fits a page, and otherwise downwards."""

from collections.abc import Mapping
from typing import Any

from quizgen.render.figures.canvas import Canvas
from quizgen.render.figures.geometry import Box, dot, largest, reach
from quizgen.render.figures.lettering import NORMAL, text_size
from quizgen.render.figures.placing import EDGE_FONT
from quizgen.render.figures.style import EDGE, OUTLINE, PAGE_WIDTH, PALE

_ARROW = 26


def draw_chain(data: Mapping[str, Any]) -> Canvas:
    canvas = _draw(data, forwards=1, outwards=-1j)
    if canvas.bounds().size.real <= PAGE_WIDTH:
        return canvas
    return _draw(data, forwards=1j, outwards=1)


def _draw(data: Mapping[str, Any], forwards: complex, outwards: complex) -> Canvas:
    """Outputs and the arrows' labels are on the side `outwards`; inputs and groups are opposite."""
    canvas = Canvas()
    padded = [largest([text_size(label) + complex(18, 14), 40 + 32j]) for label in data["boxes"]]
    depth = reach(largest(padded), outwards)
    lengths = [reach(size, forwards) for size in padded]
    places = _places(data, lengths, forwards)
    for index, (place, length) in enumerate(zip(places, lengths, strict=True)):
        centre, corner = place * forwards, length * forwards + depth * outwards
        if data["boxes"][index] != "…":
            canvas.shape(Box.around([centre - corner, centre + corner]), OUTLINE, PALE, 5)
        canvas.text(data["boxes"][index], centre)
        for side, label in ((-outwards, data["inputs"][index]), (outwards, data["outputs"][index])):
            if label:
                near, far = centre + side * depth, centre + side * (depth + _ARROW)
                canvas.arrow([near, far] if side == outwards else [far, near], EDGE)
                canvas.text(label, far + side * 3, NORMAL, side)
        if index:
            tail = (places[index - 1] + lengths[index - 1]) * forwards
            head = (place - length) * forwards
            canvas.arrow([tail, head], EDGE)
            canvas.text(
                data["links"][index - 1], (tail + head) / 2 + outwards * 6, EDGE_FONT, outwards
            )
    level = -outwards * (12 + max(dot(corner, -outwards) for corner in canvas.bounds().corners))
    for name, first, last in data["groups"]:
        start = (places[first] - lengths[first]) * forwards + level
        end = (places[last] + lengths[last]) * forwards + level
        canvas.lines([[start + outwards * 6, start, end, end + outwards * 6]], EDGE)
        canvas.text(name, (start + end) / 2 - outwards * 5, EDGE_FONT, -outwards)
    return canvas


def _places(data: Mapping[str, Any], lengths: list[float], forwards: complex) -> list[float]:
    """How far along each box's centre is. `lengths` are half the boxes' own."""
    needs = [
        max(length, reach(largest([text_size(source), text_size(result)]), forwards))
        for length, source, result in zip(lengths, data["inputs"], data["outputs"], strict=True)
    ]
    for name, first, last in data["groups"]:
        share = reach(text_size(name, EDGE_FONT), forwards) / (last - first + 1)
        needs[first : last + 1] = [max(need, share) for need in needs[first : last + 1]]
    places = [0.0]
    for index, link in enumerate(data["links"]):
        arrow = max(_ARROW, 2 * reach(text_size(link, EDGE_FONT), forwards) + 14)
        places.append(places[-1] + needs[index] + arrow + needs[index + 1])
    return places
