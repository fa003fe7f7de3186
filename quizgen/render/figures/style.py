"""Pens and tints. Ink follows the page's text colour and tints are translucent, for dark mode."""

from typing import NamedTuple

INK = "currentColor"
# Okabe and Ito's hues, which colour-blind readers tell apart, at a lightness that shows on both
# white and black.
BLUE = "#2b83c9"
SERIES_COLOURS = (BLUE, "#d9640a", "#009e73", "#c4659b", INK)

PAGE_WIDTH = 600
"""A figure that has the choice wraps or runs downwards to stay within this."""


class Pen(NamedTuple):
    width: float = 1.3
    colour: str = INK
    opacity: float = 1
    dash: str | None = None


class Tint(NamedTuple):
    colour: str
    opacity: float


OUTLINE = Pen()
HEAVY = Pen(2.4)
EDGE = Pen(1.2, opacity=0.8)
HAIRLINE = Pen(0.8, opacity=0.5)
RULING = Pen(0.8, opacity=0.15)

SOLID = Tint(INK, 1)
WALL = Tint(INK, 0.65)
GREY = Tint(INK, 0.13)
PALE = Tint(BLUE, 0.08)
SHADED = Tint(BLUE, 0.42)
