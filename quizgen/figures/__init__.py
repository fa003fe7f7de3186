"""Figures as plain data with alt text. They are laid out and drawn only in `quizgen.render`."""

from quizgen.figures.figure import Figure

__all__ = ["Figure"]
