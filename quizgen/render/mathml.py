"""LaTeX to MathML."""

from html import escape

from math_core import LatexError, LatexToMathML

from quizgen.render.markdown import printable

__all__ = ["LatexError", "compile_latex", "to_mathml"]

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
    mathml = _CONVERTER.convert_with_local_state(printable(latex), displaystyle=display)
    for written, repaired in _REPAIRS.items():
        mathml = mathml.replace(written, repaired)
    return mathml


def to_mathml(latex: str, display: bool = False) -> str:
    """As `compile_latex`, but LaTeX that does not compile is shown as its source."""
    try:
        return compile_latex(latex, display)
    except LatexError:
        return (
            '<math xmlns="http://www.w3.org/1998/Math/MathML">'
            f"<merror><mtext>{escape(printable(latex))}</mtext></merror></math>"
        )
