"""Markdown, LaTeX and figures, turned into what a browser or a terminal shows."""

from pathlib import Path

ASSETS = Path(__file__).parent / "assets"
"""`question.css` and the maths font that it names, to be served side by side."""
