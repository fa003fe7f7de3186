"""Markdown with `$LaTeX$` as Typst markup. What an author wrote is never run as Typst code."""

from quizgen.render.typst.maths import string
from quizgen.render.typst.prose import PRELUDE, to_inline_typst, to_typst

__all__ = ["PRELUDE", "string", "to_inline_typst", "to_typst"]
