"""Formulas as text that the parser reads back, and as LaTeX."""

import re
from functools import lru_cache

from flint import fmpq

from quizgen.formula.spelling import GREEK
from quizgen.formula.tree import Formula
from quizgen.numerals import exact_text, numeral_latex, rounded_text

# How tightly a printed piece holds together.
_SUM, _SIGNED, _PRODUCT, _POWER, _ATOM = range(5)
_Piece = tuple[str, int]

_IN_BASIC_FUNCTIONS = {
    "sigmoid": "1/(1 + exp(-({})))",
    "log2": "log({})/log(2)",
    "log10": "log({})/log(10)",
    "relu": "max(0, {})",
}


def to_text(tree: Formula) -> str:
    """An earlier part is written `@name`."""
    return _text(tree, closed=False)[0]


def closed_form(tree: Formula) -> str:
    """With parts written out, in fractions and in functions that any algebra system knows."""
    return _written_out(tree)[0]


def _text(tree: Formula, closed: bool) -> _Piece:
    op, number = tree.op, tree.number
    if isinstance(number, fmpq) and (closed or op == "number"):
        text = str(number) if closed else exact_text(number)
        return text, _SIGNED if text[0] == "-" else _PRODUCT if "/" in text else _ATOM
    if op == "part":
        return _written_out(tree.operands[0]) if closed else (f"@{tree.name}", _ATOM)
    if not tree.operands:
        return ("exp(1)" if op == "constant" and tree.name == "e" else tree.name), _ATOM
    pieces = [_text(operand, closed) for operand in tree.operands]
    if op in ("+", "-"):
        return _sum(op, pieces, "({})")
    if op in ("*", "/"):
        left, right = _held(pieces[0], _SIGNED), _held(pieces[1], _POWER)
        return f"{left}{op}{right}", _SIGNED if left[0] == "-" else _PRODUCT
    if op == "^":
        # The parser would ask what x^1/2 means.
        power = "(1)" if pieces[1][0] == "1" else _held(pieces[1], _ATOM)
        return f"{_held(pieces[0], _ATOM)}^{power}", _POWER
    if op == "neg":
        return f"-{_held(pieces[0], _PRODUCT)}", _SIGNED
    if op == "percent":
        return f"{_held(pieces[0], _PRODUCT)}/100", _PRODUCT
    arguments = ", ".join(text for text, _ in pieces)
    if closed and op in _IN_BASIC_FUNCTIONS:
        return _IN_BASIC_FUNCTIONS[op].format(arguments), _PRODUCT
    return f"{op}({arguments})", _ATOM


@lru_cache(maxsize=256)
def _written_out(tree: Formula) -> _Piece:
    """An earlier part is used by several later ones, and may be shared between variants."""
    return _text(tree, closed=True)


def _held(piece: _Piece, needed: int, brackets: str = "({})") -> str:
    return piece[0] if piece[1] >= needed else brackets.format(piece[0])


def _sum(op: str, pieces: list[_Piece], brackets: str) -> _Piece:
    left, right = pieces
    if op == "+" and right[1] == _SIGNED:
        return f"{left[0]} - {right[0][1:]}", _SUM
    return f"{left[0]} {op} {_held(right, _PRODUCT, brackets)}", _SUM


_LONGEST_NUMERAL = 20
_BRACKETS = r"\left({}\right)"
_LATEX_FORMS = {
    "sqrt": r"\sqrt{{{}}}",
    "abs": r"\left\lvert {}\right\rvert",
    "floor": r"\left\lfloor {}\right\rfloor",
    "ceil": r"\left\lceil {}\right\rceil",
}
_LATEX_NAMES = {
    "log": r"\ln",
    "log2": r"\log_{2}",
    "log10": r"\log_{10}",
    "sigmoid": r"\sigma",
    "relu": r"\operatorname{ReLU}",
}


def to_latex(tree: Formula) -> str:
    return _latex(tree)[0]


def name_latex(name: str) -> str:
    """`alpha_1` as a Greek letter with a subscript."""
    primes = "'" * name.count("'")
    head, _, index = name.replace("'", "").partition("_")
    if not index and (numbered := re.fullmatch(r"(\D+)(\d+)", head)):
        head, index = numbered.groups()
    shown = _word_latex(head)
    return f"{shown}_{{{_word_latex(index)}}}{primes}" if index else shown + primes


def _word_latex(word: str) -> str:
    if word in GREEK.values():
        return f"\\{word}"
    return word if len(word) == 1 or word.isdigit() else rf"\mathit{{{word.replace('_', ',')}}}"


def _latex(tree: Formula) -> _Piece:
    op = tree.op
    if isinstance(tree.number, fmpq) and op == "number":
        text = exact_text(tree.number)
        if len(text) > _LONGEST_NUMERAL and "/" not in text:
            text = rounded_text(tree.number, len(text))
        text = numeral_latex(text)
        return text, _SIGNED if text[0] == "-" else _PRODUCT if "\\" in text else _ATOM
    if op == "part" or not tree.operands:
        return name_latex(tree.name), _ATOM
    pieces = [_latex(operand) for operand in tree.operands]
    if op in ("+", "-"):
        return _sum(op, pieces, _BRACKETS)
    if op == "*":
        left, right = _held(pieces[0], _SIGNED, _BRACKETS), _held(pieces[1], _PRODUCT, _BRACKETS)
        is_numeral = right.lstrip("{")[0].isdigit() or right.startswith(r"\frac")
        dot = r" \cdot " if is_numeral else r"\,"
        return left + dot + right, _SIGNED if left[0] == "-" else _PRODUCT
    if op == "/":
        return rf"\frac{{{pieces[0][0]}}}{{{pieces[1][0]}}}", _POWER
    if op == "^":
        return f"{{{_held(pieces[0], _ATOM, _BRACKETS)}}}^{{{pieces[1][0]}}}", _POWER
    if op == "neg":
        return f"-{_held(pieces[0], _PRODUCT, _BRACKETS)}", _SIGNED
    if op == "percent":
        return rf"{_held(pieces[0], _ATOM, _BRACKETS)}\%", _POWER
    if op == "factorial":
        return f"{_held(pieces[0], _ATOM, _BRACKETS)}!", _POWER
    if op == "binomial":
        return rf"\binom{{{pieces[0][0]}}}{{{pieces[1][0]}}}", _ATOM
    arguments = ", ".join(text for text, _ in pieces)
    if op in _LATEX_FORMS:
        return _LATEX_FORMS[op].format(arguments), _ATOM
    return _LATEX_NAMES.get(op, rf"\operatorname{{{op}}}") + _BRACKETS.format(arguments), _ATOM
