"""LaTeX to MathML."""

import re
from html import escape
from itertools import accumulate

from math_core import LatexError, LatexToMathML

from quizgen.render.markdown import printable

__all__ = ["LatexError", "compile_latex", "to_mathml"]

# math-core recurses without a limit, and overflowing its stack kills the process.
_MOST_OPENINGS = 800
# What turns MathML into other formats recurses too.
_DEEPEST = 80
# Each bracket that is never closed doubles math-core's work.
_MOST_OPEN = 16
_BRACKET = re.compile(
    r"\\(?:left|right)\b\s*(?:\\[a-zA-Z]+|\\?.)"
    r"|(?P<opens>[(\[⟨⌊⌈⟦]|\\\{|\\l(?:angle|floor|ceil|brace|brack|paren|group|[vV]ert))"
    r"|(?P<closes>[)\]⟩⌋⌉⟧]|\\\}|\\r(?:angle|floor|ceil|brace|brack|paren|group|[vV]ert))"
)

_CONVERTER = LatexToMathML(xml_namespace=True, allow_unreliable_rendering=True, fancy_error=False)
_REPAIRS = {
    # XML does not know this entity.
    "&ApplyFunction;": "\u2061",
    # math-core does not escape an operator name of one character.
    "><</": ">&lt;</",
    ">&</": ">&amp;</",
    # At some positions Chromium fails to paint this glyph, so the style sheet draws the line.
    ">\u0332</mo></mover>": ' class="qg-overline">\u0332</mo></mover>',
}


def compile_latex(latex: str, display: bool = False) -> str:
    """One `<math>` element, as well-formed XML. Raises `LatexError`."""
    openings = latex.count("{") + latex.count("\\")
    if openings > _MOST_OPENINGS:
        raise LatexError(f"A formula may have up to {_MOST_OPENINGS} commands and braces.")
    if _most_open(latex) > _MOST_OPEN:
        raise LatexError(f"More than {_MOST_OPEN} brackets are open at once.")
    mathml = _CONVERTER.convert_with_local_state(printable(latex), displaystyle=display)
    for written, repaired in _REPAIRS.items():
        mathml = mathml.replace(written, repaired)
    if openings > _DEEPEST // 4 and _depth(mathml) > _DEEPEST:
        raise LatexError("It is nested too deeply.")
    return mathml


def _most_open(latex: str) -> int:
    """Not counting those with \\left, which must be closed."""
    most = now = 0
    for found in _BRACKET.finditer(latex):
        now = max(now + bool(found["opens"]) - bool(found["closes"]), 0)
        most = max(most, now)
    return most


def _depth(mathml: str) -> int:
    tags = re.findall(r"<[^>]*[^/>]>", mathml)
    return max(accumulate(-1 if tag[1] == "/" else 1 for tag in tags))


def to_mathml(latex: str, display: bool = False) -> str:
    """As `compile_latex`, but LaTeX that does not compile is shown as its source."""
    try:
        return compile_latex(latex, display)
    except LatexError:
        return (
            '<math xmlns="http://www.w3.org/1998/Math/MathML">'
            f"<merror><mtext>{escape(printable(latex))}</mtext></merror></math>"
        )
