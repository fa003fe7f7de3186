"""Filling the `@name` holes in a template's text."""

import re
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from inspect import cleandoc
from typing import Any, NamedTuple

from flint import fmpq

from quizgen.errors import suggest
from quizgen.formula.arithmetic import centre
from quizgen.formula.printing import to_latex
from quizgen.formula.tree import Formula, formula
from quizgen.numerals import exact_text, numeral_latex, rounded_text

_MARK = re.compile(
    r"@@|@(?P<name>[A-Za-z][A-Za-z0-9_]*)|@\{(?P<braced>\w+)\}|\\.|(?P<dollar>\$\$?)"
)
_AFTER_OPERATOR = re.compile(r"(?:[-+*/]|\\(?:times|cdot|div))\s*\Z")
_AFTER_EQUALS = re.compile(r"(?<![<>!\\])=\s*\Z")
_ONE_SYMBOL = re.compile(r"[\d.]+|\\?[A-Za-z]+(?:_\{\w+\})?")
_CONTROL = re.compile(r"[\0-\b\v\f\x0e-\x1f]|[\t\r](?=imes|ext\{|heta|anh|au\b|ilde|ight\W|ho\b)")
_LONGEST_EXACT = 7


class UnfilledHole(LookupError):
    """A text names a value that the template does not supply."""


class Shown(NamedTuple):
    """A value as it is written outside and inside mathematics."""

    plain: str
    latex: str
    rounded: bool = False


class _Hole(NamedTuple):
    name: str
    before: str
    before_rounded: str
    in_maths: bool
    after_operator: bool
    before_power: bool


class Scope:
    """The values that fill holes, each written out once however often it is used."""

    __slots__ = ("_shown", "_values")

    def __init__(self, values: Mapping[str, Any]) -> None:
        self._values = values
        self._shown: dict[str, Shown] = {}

    def fill(self, text: str) -> str:
        holes, tail = _compile(text)
        if not holes:
            return tail
        pieces: list[str] = []
        for name, before, before_rounded, in_maths, after_operator, before_power in holes:
            plain, latex, rounded = self._shown.get(name) or self._show(name)
            shown = latex if in_maths else plain
            if (before_power or after_operator) and self._needs_brackets(name, before_power):
                shown = rf"\left({shown}\right)" if in_maths and "\\" in shown else f"({shown})"
            pieces += (before_rounded if rounded else before, shown)
        pieces.append(tail)
        return "".join(pieces)

    def _show(self, name: str) -> Shown:
        if name not in self._values:
            advice = suggest(name, self._values)
            raise UnfilledHole(f"nothing fills @{name}: pass it to .where(). {advice}")
        shown = self._shown[name] = show(self._values[name])
        return shown

    def _needs_brackets(self, name: str, before_power: bool) -> bool:
        value, (plain, latex, _) = self._values[name], self._shown[name]
        if type(value) is str:
            return False
        if latex.startswith("-"):
            return True
        if before_power:
            return not _ONE_SYMBOL.fullmatch(latex) and not isinstance(value, list | tuple)
        return isinstance(value, Formula) and value.op in ("+", "-") and plain.startswith("$")


def fill(text: str, /, **values: Any) -> str:
    """Fill a piece of text now, so that the piece can itself fill a hole."""
    return Scope(values).fill(text)


def lost_backslash(text: str) -> str:
    r"""In ordinary quotes, Python and TOML read the \f of \frac as a form feed."""
    found = _CONTROL.search(text)
    return f"the control character {found[0]!r}" if found else ""


def hole_names(text: str) -> set[str]:
    return {hole.name for hole in _compile(text)[0]}


@lru_cache(maxsize=4096)
def _compile(text: str) -> tuple[tuple[_Hole, ...], str]:
    if lost := lost_backslash(text):
        raise ValueError(f'a text holds {lost}: write it as a raw string, r"..."')
    # Indentation is the Python source's, and in Markdown it would start a code block.
    if "\n" in text:
        text = cleandoc(text) if "```" in text else "\n".join(map(str.strip, text.split("\n")))
    text = text.strip()
    holes = []
    literal, at, in_maths = "", 0, False
    for mark in _MARK.finditer(text) if "@" in text else ():
        literal += text[at : mark.start()]
        at = mark.end()
        if name := mark["name"] or mark["braced"]:
            approximate = _AFTER_EQUALS.sub(r"\\approx " if in_maths else "≈ ", literal)
            operator = in_maths and _AFTER_OPERATOR.search(literal) is not None
            holes.append(
                _Hole(name, literal, approximate, in_maths, operator, text.startswith("^", at))
            )
            literal = ""
        else:
            in_maths ^= mark["dollar"] is not None
            literal += "@" if mark[0] == "@@" else mark[0]
    return tuple(holes), literal + text[at:]


def show(value: Any) -> Shown:
    """Whole numbers and Fractions are written exactly; formulas and floats to four digits."""
    kind = type(value)
    if kind is int or kind is Fraction:
        return _show_ratio(*value.as_integer_ratio())
    if kind is Formula:
        return _show_formula(value)
    if kind is str or kind is bool:
        return Shown(text := str(value), text)
    if isinstance(value, (list, tuple)):
        return value if isinstance(value, Shown) else _show_list(value)
    part: Shown | None = getattr(value, "shown", None)
    if part:
        return part
    if hasattr(value, "tolist"):
        return show(value.tolist())
    return _show_formula(formula(value))


@lru_cache(maxsize=4096)
def _show_ratio(top: int, bottom: int) -> Shown:
    return numeral(exact_text(fmpq(top, bottom)))


def _show_formula(tree: Formula) -> Shown:
    if tree.number is None:
        return Shown(f"${(tex := to_latex(tree))}$", tex)
    middle = centre(tree.number)
    if middle.height_bits() < 64 and isinstance(tree.number, fmpq):
        exact = _show_ratio(int(middle.p), int(middle.q))
        digits = exact.plain.lstrip("-0.")
        if middle.q == 1:
            return exact
        if len(digits) <= _LONGEST_EXACT and "/" not in digits:
            return numeral(rounded_text(middle, len(digits))) if "0.00000" in exact.plain else exact
    return numeral(rounded_text(middle), rounded=True)


def numeral(text: str, rounded: bool = False) -> Shown:
    return Shown(text, numeral_latex(text), rounded)


def _show_list(values: Sequence[Any]) -> Shown:
    if not values or (isinstance(values[0], str) and all(isinstance(x, str) for x in values)):
        return Shown(", ".join(values), ", ".join(values))
    if type(values[0]) in (list, tuple):
        rows = [[show(entry) for entry in row] for row in values]
        body = r" \\ ".join(" & ".join(entry.latex for entry in row) for row in rows)
        latex = rf"\begin{{bmatrix}} {body} \end{{bmatrix}}"
        return Shown(f"${latex}$", latex, any(entry.rounded for row in rows for entry in row))
    plain, latex_entries, rounded = zip(*map(show, values), strict=True)
    return Shown(f"({', '.join(plain)})", f"({', '.join(latex_entries)})", any(rounded))


def latex(value: Any) -> str:
    """A value as a hole inside mathematics would show it, for text that is built in a loop."""
    return show(value).latex


def joined(values: Iterable[Any], operator: str = "+") -> Shown:
    """A sum or product written out, with brackets round negative terms: `2 + (-1) + 3`."""
    plain, maths = [], []
    for place, (text, tex, _) in enumerate(map(show, values)):
        bracket = "({})" if place and tex.startswith("-") else "{}"
        plain.append(bracket.format(text))
        maths.append(bracket.format(tex))
    sign = r"\times" if operator == "×" else operator
    return Shown(f" {operator} ".join(plain), f" {sign} ".join(maths))


def table(header: Sequence[str], rows: Iterable[Sequence[Any]]) -> str:
    """A Markdown table, to fill a hole that stands in a paragraph of its own."""
    lines = [" | ".join(map(_cell, row)) for row in (header, ["---"] * len(header), *rows)]
    return "| " + " |\n| ".join(lines) + " |"


def _cell(value: Any) -> str:
    if type(value) is str:
        return value
    if type(value) is int:
        return f"${_show_ratio(value, 1).latex}$"
    plain, tex, _ = show(value)
    is_words = type(value) in (list, tuple) and all(isinstance(entry, str) for entry in value)
    return plain if is_words else f"${tex}$"
