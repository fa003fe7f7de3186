"""Chooses the drawing for each kind of figure."""

from collections.abc import Callable, Mapping
from typing import Any

from quizgen.render.figures.canvas import Canvas
from quizgen.render.figures.chains import draw_chain
from quizgen.render.figures.flow import flowed
from quizgen.render.figures.graphs import draw_belief_network, draw_graph
from quizgen.render.figures.grids import draw_grid
from quizgen.render.figures.intervals import draw_bins, draw_tilings
from quizgen.render.figures.networks import draw_network
from quizgen.render.figures.plots import draw_plot
from quizgen.render.figures.style import HAIRLINE, PAGE_WIDTH
from quizgen.render.figures.trees import draw_tree


def draw(kind: str, data: Mapping[str, Any]) -> Canvas:
    if kind not in _DRAWINGS:
        raise ValueError(f"There is no figure of kind {kind!r}. Kinds: {', '.join(_DRAWINGS)}.")
    return _DRAWINGS[kind](data)


def _draw_panels(data: Mapping[str, Any]) -> Canvas:
    pieces = []
    for panel in data["panels"]:
        piece = draw(panel["kind"], panel["data"])
        bounds = piece.bounds()
        piece.text(panel["title"], complex(bounds.centre.real, bounds.top - 6), side=-1j)
        pieces.append(piece)
    return flowed(pieces, 0.8 * PAGE_WIDTH, 32 + 24j, divider=HAIRLINE)


_DRAWINGS: dict[str, Callable[[Mapping[str, Any]], Canvas]] = {
    "belief-network": draw_belief_network,
    "bins": draw_bins,
    "chain": draw_chain,
    "graph": draw_graph,
    "grid": draw_grid,
    "network": draw_network,
    "panels": _draw_panels,
    "plot": draw_plot,
    "tilings": draw_tilings,
    "tree": draw_tree,
}
