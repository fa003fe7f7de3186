"""Figures as plain data with alt text. They are laid out and drawn only in `quizgen.render`."""

from quizgen.figures.chains import chain
from quizgen.figures.figure import Figure
from quizgen.figures.graphs import belief_network, graph
from quizgen.figures.grids import grid
from quizgen.figures.intervals import bins, tilings
from quizgen.figures.marks import (
    Mark,
    arrow,
    bars,
    curve,
    guide,
    histogram,
    line,
    scatter,
    span,
    steps,
)
from quizgen.figures.networks import network
from quizgen.figures.panels import side_by_side
from quizgen.figures.plots import plot
from quizgen.figures.trees import Node, node, tree

__all__ = [
    "Figure",
    "Mark",
    "Node",
    "arrow",
    "bars",
    "belief_network",
    "bins",
    "chain",
    "curve",
    "graph",
    "grid",
    "guide",
    "histogram",
    "line",
    "network",
    "node",
    "plot",
    "scatter",
    "side_by_side",
    "span",
    "steps",
    "tilings",
    "tree",
]
