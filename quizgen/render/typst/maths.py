"""LaTeX as a Typst equation, by walking its MathML.

Every character is escaped, and nothing is parted by spaces, so Typst spaces it by TeX's rules.
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from xml.etree.ElementTree import Element, fromstring

from quizgen.render.markdown import printable
from quizgen.render.mathml import LatexError, compile_latex

_IN_STRING = str.maketrans({"\\": "\\\\", '"': '\\"', "\n": "\\n", "\t": " "})
_INVISIBLE = str.maketrans("", "", "\u2061\u2062\u2063\u2064\ufe00\ufe01")
_NUMERAL = re.compile(r"[0-9]+(\.[0-9]+)?")
_SIGNS = {r"\times": "×", r"\approx": "≈"}
_ARITHMETIC = re.compile(r"(?:[-+=/()0-9., ]|\\times\b|\\approx\b)+")
_INFIX = re.compile(r"(?<=[0-9)])[−+×]|(?<=.)[=≈]")
_EMS = re.compile(r"-?[0-9.]+em")
_COLOUR = re.compile(r"color:(#[0-9A-Fa-f]{6})")
_KEPT_ON_ONE_LINE = 16
_NOTHING = '""'
_ACCENTS = dict(
    zip(
        "ˆ^˜~¯˙¨ˇ˘´`˚",
        "\u0302\u0302\u0303\u0303\u0304\u0307\u0308\u030c\u0306\u0301\u0300\u030a",
        strict=True,
    )
)
_SPANNING = {
    ("mover", "\u0332"): "overline",
    ("munder", "\u0332"): "underline",
    ("mover", "⏞"): "overbrace",
    ("munder", "⏟"): "underbrace",
}
_SCRIPTS = {
    **dict.fromkeys(("msub", "munder"), ("b",)),
    **dict.fromkeys(("msup", "mover"), ("t",)),
    **dict.fromkeys(("msubsup", "munderover"), ("b", "t")),
}
_TEXT_STYLES = {"b": "bold", "i": "italic", "code": "mono"}


def string(text: str) -> str:
    """A Typst string literal."""
    return f'"{printable(text).translate(_IN_STRING)}"'


@lru_cache(maxsize=16384)
def as_plain_text(latex: str) -> str | None:
    """Bare arithmetic, which looks the same as text and is much quicker to set. Else None."""
    if not _ARITHMETIC.fullmatch(latex):
        return None
    signs = re.sub(r"\\[a-z]+", lambda command: _SIGNS[command[0]], latex)
    tight = signs.replace(" ", "").replace("-", "−")
    text = _INFIX.sub("\xa0\\g<0> ", tight).replace(",", ", ").strip(" ")
    return text.replace(" ", "\xa0") if len(text) <= _KEPT_ON_ONE_LINE else text


@lru_cache(maxsize=16384)
def equation(latex: str, display: bool = False) -> str:
    """LaTeX that does not compile is shown as its source."""
    try:
        mathml = compile_latex(latex, display)
    except LatexError:
        return f"#raw({string(latex)})"
    body = _row(fromstring(re.sub(' xmlns="[^"]*"', "", mathml, count=1))) or _NOTHING
    if display:
        return f"$ {body} $"
    # Typst would shrink a matrix, and let whatever is tall run into the next line.
    if "<mtable" in mathml or 'displaystyle="true"' in mathml:
        return f"#box(inset: (y: 0.45em), $display({body})$)"
    return f"${body}$"


def _row(elements: Iterable[Element]) -> str:
    return "".join([_element(element) for element in elements])


def _argument(element: Element) -> str:
    return _element(element) or _NOTHING


def _element(element: Element) -> str:
    match element.tag:
        case "mi":
            return _identifier(element)
        case "mn":
            text = element.text or ""
            return text if _NUMERAL.fullmatch(text) else _escaped(text)
        case "mo":
            return _operator(element)
        case "mtext" | "b" | "i" | "code" | "span":
            return _words(element)
        case "mspace":
            width = _EMS.search(element.get("width") or element.get("style", ""))
            return f"#h({width[0]});" if width else ""
        case "mfrac":
            return _fraction(element)
        case "msqrt":
            return f"sqrt({_row(element) or _NOTHING})"
        case "mroot":
            return f"root({_argument(element[1])},{_argument(element[0])})"
        case "mphantom":
            return f"#hide(${_row(element)}$);"
        case "menclose" if element.get("notation") == "box":
            return f"#box(stroke: 0.5pt, inset: (x: 3pt), outset: (y: 3pt), ${_row(element)}$);"
        case "menclose":
            return f"cancel({_row(element) or _NOTHING})"
        case "mmultiscripts":
            return _multiscripts(element)
        case "mtable":
            return _table(element)
        case tag if tag in _SCRIPTS:
            return _scripted(element)
    return _group(element)


def _escaped(text: str) -> str:
    visible = text.translate(_INVISIBLE)
    return "".join('" "' if each.isspace() else f"\\{each}" for each in visible)


def _identifier(element: Element) -> str:
    text = (element.text or "").translate(_INVISIBLE)
    if len(text) > 1:
        return string(text)
    return (
        f"upright({_escaped(text)})" if text and "mathvariant" in element.attrib else _escaped(text)
    )


def _words(element: Element) -> str:
    text = string(element.text.replace("\xa0", " ")) if element.text else ""
    body = text + _row(element)
    return f"{_TEXT_STYLES[element.tag]}({body})" if body and element.tag in _TEXT_STYLES else body


def _operator(element: Element) -> str:
    text, left, right = element.text or "", element.get("lspace"), element.get("rspace")
    sign = _escaped(text)
    if not sign:
        # The invisible sign between a function and its argument carries the space.
        return f"#h({left});" if left and _EMS.fullmatch(left) else ""
    if len(text) > 1 and text.isalpha():
        return f"op({string(text)})"
    if size := _EMS.fullmatch(element.get("minsize", "")):
        return f"stretch({sign},size:#{size[0]})"
    # As in 1{,}216, |-x| and a{=}b.
    if right == "0" and (text == "," or (left == "0" and text not in "∑∏∫")):
        return f'class("normal",{sign})'
    return sign


def _group(element: Element) -> str:
    if len(element) > 2 and _stretches(element[0]) and _stretches(element[-1]):
        return _fenced(element)
    body = _row(element)
    if not body:
        return ""
    if colour := _COLOUR.match(element.get("style", "")):
        return f'#text(rgb("{colour[1]}"), ${body}$);'
    if style := element.get("displaystyle"):
        return f"{'display' if style == 'true' else 'inline'}({body})"
    return body


def _stretches(element: Element) -> bool:
    return (
        element.tag == "mo"
        and element.get("stretchy") != "false"
        and "minsize" not in element.attrib
        and (element.text or "") in "()[]{}|‖⟨⟩⌊⌋⌈⌉\u2063"
    )


def _fenced(element: Element) -> str:
    left, right = (_escaped(end.text or "") for end in (element[0], element[-1]))
    if len(element) == 3 and element[1].tag == "mtable":
        ends = (string(end[1:]) if end else "none" for end in (left, right))
        return _table(element[1], f"({', '.join(ends)})")
    return f"lr({left}{_row(element[1:-1])}{right})" if left or right else _row(element)


def _fraction(element: Element) -> str:
    top, bottom = map(_argument, element)
    if element.get("linethickness") == "0":
        return f"vec(delim:#none,{top},{bottom})"
    style = {"true": "display", "false": "inline"}.get(element.get("displaystyle", ""))
    return f"{style}(frac({top},{bottom}))" if style else f"frac({top},{bottom})"


def _scripted(element: Element) -> str:
    base, mark = _argument(element[0]), element[1].text or ""
    if spanning := _SPANNING.get((element.tag, mark)):
        return f"{spanning}({base})"
    if element.get("accent") == "true" and len(mark) == 1:
        return f"accent({base},{string(_ACCENTS.get(mark, mark))})"
    if mark and not mark.strip("′") and element.tag == "msup":
        return f"attach({base},tr:primes(#{len(mark)}))"
    # LaTeX puts limits beside a sum in a line of text, as Typst does when it is left to choose.
    if element.tag.startswith(("munder", "mover")) and (element[0].text or " ") not in "∑∏⋃⋂":
        base = f"limits({base})"
    places = zip(_SCRIPTS[element.tag], element[1:], strict=True)
    return f"attach({base}{''.join(f',{place}:{_argument(script)}' for place, script in places)})"


def _multiscripts(element: Element) -> str:
    scripts, places = "", ["br", "tr"]
    for child in element[1:]:
        if child.tag == "mprescripts":
            places = ["bl", "tl"]
        elif places:
            scripts += f",{places.pop(0)}:{_argument(child)}"
    return f"attach({_argument(element[0])}{scripts})"


def _table(table: Element, delimiters: str = "none") -> str:
    # Cells of half the width only centre an `align`, and hold its number.
    rows = [[cell for cell in row if "width: 50%" not in cell.get("style", "")] for row in table]
    if not any(rows):
        return ""
    styles = [cell.get("style", "") for cell in max(rows, key=len)]
    wrap = "display({})" if table.get("displaystyle") == "true" else "{}"
    lines, gap = [], "0.9em"
    for row in rows:
        cells = [_cell(cell, wrap) for cell in row]
        lines.append(",".join(cells) or _NOTHING)
    if any("padding-left: 0" in style for style in styles):
        gap = "0em"
    upright = [n for n, style in enumerate(styles[:-1], 1) if "border-right" in style]
    level = [
        n for n, row in enumerate(rows) if n and row and "border-top" in row[0].get("style", "")
    ]
    rules = f"augment:#(vline:{tuple(upright)},hline:{tuple(level)})," * bool(upright or level)
    return f"mat(delim:#{delimiters},column-gap:#{gap},row-gap:#0.35em,{rules}{';'.join(lines)};)"


def _cell(cell: Element, wrap: str) -> str:
    style, body = cell.get("style", ""), _row(cell)
    # The right half of an aligned row continues the left, so its first sign is not unary.
    body = wrap.format(_NOTHING + body if "padding-left: 0" in style or not body else body)
    if "text-align: left" in style:
        return f"&{body}"
    return f"{body}&" if "text-align: right" in style else f'{body}""'
