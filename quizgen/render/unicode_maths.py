"""LaTeX as plain Unicode text, by walking its MathML.

A line of text cannot stack things, so brackets go in wherever the layout did the grouping.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple
from xml.etree.ElementTree import Element, fromstring

from quizgen.render.columns import beside, pad, text_width
from quizgen.render.mathml import LatexError, compile_latex

# No letter o, which would be read as a zero.
_LOWERED = dict(zip("0123456789+-=aehijklmnprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₌ₐₑₕᵢⱼₖₗₘₙₚᵣₛₜᵤᵥₓ", strict=True))
_RAISED = dict(zip("0123456789+-()inT⊤𝖳∘′″‴∗*", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁱⁿᵀᵀᵀ°′″‴**", strict=True))
_ACCENTS = {
    "ˆ": ("\u0302", "hat"),
    "^": ("\u0302", "hat"),
    "\u0302": ("\u0302", "hat"),
    "˜": ("\u0303", "tilde"),
    "~": ("\u0303", "tilde"),
    "¯": ("\u0304", "bar"),
    "\u0332": ("\u0304", "bar"),
    "˙": ("\u0307", "dot"),
    "¨": ("\u0308", "ddot"),
    "\u20d7": ("\u20d7", "vec"),
}
_PLAINER = str.maketrans(
    "−⋅∣\xa0\u2003\u2004\u2005\u2009\u205f", "-·|      ", "\u2061\u2062\u2063\ufe00\ufe01"
)
_SIMPLE = re.compile(r"[0-9.]+|.")
_TALL = {"[": "⎡⎢⎣", "]": "⎤⎥⎦", "(": "⎛⎜⎝", ")": "⎞⎟⎠", "{": "⎧⎪⎩", "|": "│││", "‖": "‖‖‖"}


class Role(Enum):
    """What a piece is to its neighbours, which decides the spaces and brackets round it."""

    OPERAND = auto()
    FRACTION = auto()
    ROOT = auto()
    OPERATOR = auto()
    PREFIX = auto()
    FUNCTION = auto()
    OPEN = auto()
    CLOSE = auto()
    COMMA = auto()
    SPACE = auto()


class Piece(NamedTuple):
    text: str
    role: Role = Role.OPERAND
    open_ended: bool = False
    """It ends in something like `_f`, which a letter straight after would seem to extend."""


_SIGNS = {
    **dict.fromkeys("([{⌊⌈⟨", Role.OPEN),
    **dict.fromkeys(")]}⌋⌉⟩", Role.CLOSE),
    **dict.fromkeys(",;", Role.COMMA),
    **dict.fromkeys("∑∏∫⋃⋂", Role.FUNCTION),
    **dict.fromkeys("¬∀∃∇∂", Role.PREFIX),
    **dict.fromkeys(["|", "‖", "!", ".", "′", "″", "‴", "…", "⋯", "%", ""], Role.OPERAND),
}
_STARTS_TERM = {Role.OPERAND, Role.FRACTION, Role.ROOT, Role.OPEN, Role.FUNCTION, Role.PREFIX}
_ENDS_TERM = {Role.OPERAND, Role.FRACTION, Role.ROOT, Role.CLOSE}


def to_unicode(latex: str, display: bool = False) -> str:
    """One line, except that in display maths a matrix, cases or aligned rows take several."""
    try:
        math = fromstring(compile_latex(latex, display))
    except LatexError:
        return f"${latex}$"
    return _join(_row(math, tall=display))


def _row(elements: Iterable[Element], tall: bool = False) -> list[Piece]:
    pieces: list[Piece] = []
    for element in elements:
        if element.text == "\u2061" and pieces:
            pieces[-1] = pieces[-1]._replace(role=Role.FUNCTION)
        else:
            pieces.extend(piece for piece in _pieces(element, tall) if piece.text)
    _pair_bars(pieces)
    return pieces


def _pair_bars(pieces: list[Piece]) -> None:
    """Mark as brackets the bars of an absolute value or a norm, but not that of P(a|b)."""
    opening = None
    for i, piece in enumerate(pieces):
        if piece.role is not Role.OPERAND or piece.text[0] not in "|‖":
            continue
        if i == 0 or pieces[i - 1].role not in _ENDS_TERM:
            opening = i
        elif opening is not None:
            pieces[opening] = pieces[opening]._replace(role=Role.OPEN)
            pieces[i], opening = piece._replace(role=Role.CLOSE), None


def _pieces(element: Element, tall: bool) -> list[Piece]:
    match tag := _tag(element):
        case "mi" | "mn" | "mtext":
            return [Piece("".join(element.itertext()).translate(_PLAINER))]
        case "mo":
            return [_sign(element)]
        case "mspace":
            ems = float(element.get("width", "0").rstrip("abcdefghijklmnopqrstuvwxyz"))
            return [Piece("   " if ems >= 1 else " ", Role.SPACE)] if ems > 0 else []
        case "mphantom":
            return []
        case "mfrac":
            return [_fraction(element)]
        case "msqrt":
            under = _join(_row(element))
            return [Piece(f"√{under}" if _SIMPLE.fullmatch(under) else f"√({under})", Role.ROOT)]
        case "mroot":
            radicand, degree = element
            return [Piece(f"({_grouped(_row([radicand]))}^(1/{_grouped(_row([degree]))}))")]
        case "msub" | "msup" | "msubsup" | "munder" | "mover" | "munderover":
            return _scripted(tag, element, tall)
        case "mtable":
            return [Piece(_table(element, tall))]
        case "mrow" if [_tag(child) for child in element] == ["mo", "mtable", "mo"]:
            return [_fenced_table(element, tall)]
    return _row(element, tall)


def _tag(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _sign(element: Element) -> Piece:
    sign = element.text or ""
    text = sign.translate(_PLAINER)
    if sign == "," and element.get("rspace") == "0":
        return Piece(text)  # 1{,}216
    return Piece(text, _SIGNS.get(sign, Role.OPERATOR))


def _fraction(element: Element) -> Piece:
    top, bottom = (_row([child]) for child in element)
    if element.get("linethickness") == "0":
        return Piece(f"{_grouped(top)} choose {_grouped(bottom)}")
    is_product = not any(
        piece.role in (Role.OPERATOR, Role.FRACTION, Role.COMMA) for piece in _outermost(top)
    ) and all(piece.role is not Role.FUNCTION for piece in top)
    numerator = _join(top) if is_product else _grouped(top)
    return Piece(f"{numerator}/{_grouped(bottom)}", Role.FRACTION)


def _outermost(pieces: Sequence[Piece]) -> Iterator[Piece]:
    """The pieces outside all brackets; a bracketed group shows as its closing bracket."""
    depth = 0
    for piece in pieces:
        depth += (piece.role is Role.OPEN) - (piece.role is Role.CLOSE)
        if depth <= 0 and piece.role is not Role.SPACE:
            yield piece


def _grouped(pieces: Sequence[Piece]) -> str:
    """The pieces as one operand: in brackets, unless they already read as one."""
    match list(_outermost(pieces)):
        case (
            [Piece(role=Role.OPERAND | Role.CLOSE | Role.ROOT)]
            | [Piece(role=Role.FUNCTION) | Piece(text="P"), Piece(role=Role.CLOSE)]
            | [Piece(text="∂" | "d"), Piece(role=Role.OPERAND)]
        ):
            return _join(pieces)
    return f"({_join(pieces)})"


def _scripted(tag: str, element: Element, tall: bool) -> list[Piece]:
    base, *scripts = element
    pieces = _row([base], tall)
    mark = scripts[0].text or ""
    if mark in ("⏟", "⏞"):
        return [Piece(_grouped(pieces))]
    if tag == "mover" and mark in _ACCENTS:
        (combining, name), text = _ACCENTS[mark], _join(pieces)
        return [Piece(text + combining if len(text) == 1 else f"{name}({text})")]
    if len(pieces) == 1 and pieces[0].role not in (Role.FRACTION, Role.ROOT):
        text, role, open_ended = pieces[0]
    else:
        bare = not pieces or [piece.role for piece in _outermost(pieces)] == [Role.CLOSE]
        text, role, open_ended = Piece(_join(pieces) if bare else f"({_join(pieces)})")
    suffix = ""
    for sign, script in zip("^" if tag in ("msup", "mover") else "_^", scripts, strict=False):
        written, open_ended = _script(sign, _row([script]))
        suffix += written
    first, newline, rest = text.partition("\n")
    return [Piece(first + suffix + newline + rest, role, open_ended)]


def _script(sign: str, pieces: Sequence[Piece]) -> tuple[str, bool]:
    """A subscript or superscript, in small characters if they exist; and if it is open-ended."""
    text = _join(pieces, compact=True)
    small = _LOWERED if sign == "_" else _RAISED
    has_word = any(len(piece.text) > 1 and piece.text.isalpha() for piece in pieces)
    if not has_word and all(character in small for character in text):
        return "".join(small[character] for character in text), False
    if len(text.rstrip("′")) == 1 or (len(pieces) == 1 and text.isalnum() and text.isascii()):
        return sign + text, True
    return f"{sign}({text})", False


def _table(table: Element, tall: bool) -> str:
    rows = [[_cell(cell) for cell in row] for row in table]
    styles = [cell.get("style", "") for cell in max(table, key=len, default=())]
    gap = " " if any("padding-left: 0" in style for style in styles) else "  " if tall else ", "
    if not tall:
        return "; ".join(gap.join(filter(None, row)) for row in rows)
    widths = [max(text_width(r[i]) for r in rows if i < len(r)) for i in range(len(styles))]
    sides = ["Left" if "text-align: left" in style else "Right" for style in styles]
    return "\n".join(gap.join(map(pad, row, widths, sides)) for row in rows)


def _cell(cell: Element) -> str:
    pieces = _row(cell)
    # The right half of an aligned row continues the left, so its leading minus is not a sign.
    if "padding-left: 0" in cell.get("style", ""):
        return _join([Piece(""), *pieces]).lstrip()
    return _join(pieces)


def _fenced_table(element: Element, tall: bool) -> Piece:
    left, table, right = _sign(element[0]).text, element[1], _sign(element[2]).text
    if not tall or len(table) < 2:
        # On one line, cases need an end as well.
        return Piece(left + _table(table, tall=False) + (right or "}"))

    def stretched(sign: str) -> str:
        top, middle, bottom = list(_TALL.get(sign, [sign] * 3))
        return "\n".join([top, *[middle] * (len(table) - 2), bottom])

    return Piece(beside([stretched(left), " ", _table(table, tall), " ", stretched(right)]))


def _join(pieces: Sequence[Piece], compact: bool = False) -> str:
    """Put pieces side by side, with the spaces and brackets that their neighbours call for."""
    solid = [piece for piece in pieces if piece.role is not Role.SPACE]
    parts: list[str] = []
    before, space, position = Piece("", Role.OPEN), "", 0
    for piece in pieces:
        if piece.role is Role.SPACE:
            space = max(space, piece.text)
            continue
        position += 1
        after = solid[position] if position < len(solid) else Piece("", Role.CLOSE)
        if piece.text in ("-", "+", "±") and before.role not in _ENDS_TERM:
            piece = piece._replace(role=Role.PREFIX)
        elif _would_mingle(before, piece, after):
            piece = Piece(f"({piece.text})")
        if parts and not (parts[-1].endswith(" ") or piece.text.startswith(" ")):
            parts.append(space or (" " if _stand_apart(before, piece, compact) else ""))
        parts.append(piece.text)
        before, space = piece, ""
    return beside(parts)


def _would_mingle(before: Piece, piece: Piece, after: Piece) -> bool:
    """Would a neighbour seem to be part of this fraction or root, as in 1/2x?"""
    if piece.role not in (Role.FRACTION, Role.ROOT):
        return False
    if after.role in _STARTS_TERM and after.text not in (".", "|") and after.text[0] != " ":
        return True
    return piece.role is Role.FRACTION and (
        before.role is Role.FUNCTION
        or before.text in ("/", "÷")
        or (before.role in _ENDS_TERM and not before.text.endswith((" ", "|")))
    )


def _stand_apart(left: Piece, right: Piece, compact: bool) -> bool:
    if Role.OPERATOR in (left.role, right.role) or left.role is Role.COMMA:
        return not compact and "/" not in (left.text, right.text) and left.role is not Role.OPEN
    if left.open_ended:
        return right.role in _STARTS_TERM and right.text not in (".", "|", "(")
    if left.role is Role.FUNCTION:
        return not right.text.startswith(("(", "["))
    return "\n" in left.text and "\n" in right.text
