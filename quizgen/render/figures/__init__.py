"""Lays out and draws the figures that `quizgen.figures` describes."""

from quizgen.render.figures.formats import to_png, to_svg

__all__ = ["to_png", "to_svg"]
