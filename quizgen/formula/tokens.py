"""Cutting typed text into tokens. Plain text, Python and simple LaTeX give the same ones."""

import re
import unicodedata
from typing import Any

from flint import fmpq

from quizgen.formula.digits import power_of_ten, read_digits
from quizgen.formula.names import Names
from quizgen.formula.spelling import FROM_SUPERSCRIPT, GREEK, SUBSCRIPTS, SUPERSCRIPTS
from quizgen.formula.tree import Formula, literal, symbol
from quizgen.formula.typed import Refusal, Typed

Token = tuple[str, Any, int, int]
"""Kind, value, start and end."""

MAX_TOKENS = 400
MAX_DIGITS = 200

_LETTER = f"A-Za-z{''.join(GREEK)}"
VULGAR = "½⅓⅔¼¾⅕⅖⅗⅘⅙⅚⅐⅛⅜⅝⅞⅑⅒"
_SPACE = r"(?:\s|\\[,;:! ]|\\(?:left|right|[bB]igg?[lr]?|displaystyle|quad)(?![a-z]))*+"


def _pattern(digit_marks: str) -> re.Pattern[str]:
    return re.compile(
        rf"""{_SPACE}(?:
        (?P<number>
            (?P<digits>(?:\d++|(?=\.\d))
                (?:(?:{digit_marks}|\{{,\}}|\\[,\ ])\d++
                    |\ \d{{3}}(?!\d)|(?<=\ \d{{3}})\ \d++)*+\.?+)
            (?:(?P<e>\ ?[eE]\ ?)(?P<exponent>[+-]?\ ?\d++))?)
        |(?P<symbol>\*\*|/(?!/)|[-+*^,%!|()\[\]{{}}⌊⌋⌈⌉√]|\.[*/^])
        |(?P<times>(?<!\b0)[xX](?=\s*+[\d(]))
        |(?P<command>\\(?:(?:[cdst]|nice)?frac|cdot|times|ast|div|[lr]floor|[lr]ceil|[lr]?vert)(?![a-z])
            |\\[%{{}}])
        |\\(?:operatorname|mathrm|mathit|text)\{{(?P<styled>\w++)\}}
        |(?:(?:np|numpy|jnp|math|torch|tf|F)\.)?
            (?P<word>\\?(?:sqrt|ln|log₂|log₁₀)(?=\d)
                |\\?[{_LETTER}](?:[{_LETTER}{SUBSCRIPTS}\d]|_\{{[^{{}}]++\}}|_(?=\w))*+'*+)
        |(?P<raised>[{SUPERSCRIPTS}]++)
        |(?P<vulgar>[{VULGAR}])
        |(?P<part>@\w++(?:\[\d++\])?)
        |(?P<other>//|.)
        |\Z)""",
        re.VERBOSE | re.DOTALL | re.ASCII,
    )


# Where a function of several values is about, a comma parts them and is never inside a numeral.
_TOKEN, _TOKEN_IN_LISTS = _pattern("[.,'_]"), _pattern("[.'_]")
_LISTS = re.compile(
    r"max|min|pick|pow|binom|comb|ncr|nchoosek|(?-i:(?<![A-Za-z])C\()", re.IGNORECASE
)

_MARKS: dict[str, tuple[str, Any]] = {mark: (mark, None) for mark in "+-*/^,%!|"} | {
    "**": ("^", None),
    **{f".{mark}": (mark, None) for mark in "*/^"},  # MATLAB's
    "√": ("function", "sqrt"),
    r"\%": ("%", None),
    r"\div": ("/", None),
    **dict.fromkeys((r"\cdot", r"\times", r"\ast"), ("*", None)),
    **{rf"\{style}frac": ("frac", None) for style in ("", "c", "d", "s", "t", "nice")},
    **dict.fromkeys((r"\vert", r"\lvert", r"\rvert"), ("|", None)),
}
for _opening, _closing, _pair in (
    *(("(", ")", "("), ("[", "]", "["), ("{", "}", "{"), (r"\{", r"\}", "{")),
    *(("⌊", "⌋", "floor"), (r"\lfloor", r"\rfloor", "floor")),
    *(("⌈", "⌉", "ceil"), (r"\lceil", r"\rceil", "ceil")),
):
    _MARKS |= {_opening: ("open", _pair), _closing: ("close", _pair)}

_ADVICE = {
    "=": "cannot be read. Give only the final answer, with no working.",
    "±": "cannot be read. Give one value, with no range.",
    "//": "cannot be read. Write a/b to divide, or floor(a/b) to round down.",
    "∞": "is not a finite number.",
    ";": "cannot be read. Give one answer.",
}


def tokenize(typed: Typed, names: Names, whole_number: bool, stored: bool) -> list[Token]:
    """`stored` text is our own: it may refer to parts, and has no limit of size."""
    text, first, last = typed
    pattern = _TOKEN_IN_LISTS if "," in text and _LISTS.search(text, first, last) else _TOKEN
    tokens: list[Token] = []
    while (found := pattern.match(text, first, last)) and (group := found.lastgroup):
        start, first = found.span(group)
        spelt = found[group]
        if group == "number":
            if len(spelt) > MAX_DIGITS and not stored:
                raise typed.refusal(start, first, f"has more than {MAX_DIGITS} digits.")
            value, first = _number(found, typed, names, whole_number)
            tokens.append(("number", Formula("number", (), value), start, first))
        elif group == "symbol" or group == "command":
            kind, meaning = _MARKS[spelt]
            tokens.append((kind, meaning, start, first))
        elif group == "times" and not names.declared and tokens:
            tokens.append(("*", None, start, first))
        elif group == "word" and stored and spelt == "pick":
            tokens.append(("function", spelt, start, first))
        elif group in ("word", "styled", "times"):
            if group == "times" and (word := _WORD.match(text, start, last)):
                spelt, first = word[0], word.end()
            tokens += [(*each, start, first) for each in names.read(typed, start, first, spelt)]
            if group == "styled":
                first = found.end()
        elif group == "raised":
            tokens += _superscript(typed.within(start, first), names)
        elif group == "vulgar":
            tokens.append(("vulgar", literal(vulgar_value(spelt)), start, first))
        elif group == "part" and stored:
            tokens.append(("name", symbol(spelt[1:]), start, first))
        else:
            raise typed.refusal(start, first, _ADVICE.get(spelt, "cannot be read."))
        if len(tokens) > MAX_TOKENS and not stored:
            raise Refusal(f"This has more than {MAX_TOKENS} numbers, names and signs.")
    tokens.append(("end", None, last, last))
    return tokens


_WORD = re.compile(rf"[{_LETTER}{SUBSCRIPTS}0-9_]++")


def _superscript(raised: Typed, names: Names) -> list[Token]:
    """`²` is one token, and `ⁿ⁻¹` is those of `^(n-1)`."""
    text, start, end = raised
    plain = raised.content.translate(FROM_SUPERSCRIPT)
    if re.fullmatch(r"[+-]?\d{1,9}", plain):
        return [("raised", literal(fmpq(int(plain))), start, end)]
    if re.search(r"[a-z]\d", plain):
        raise raised.refusal(start, end, "is unclear. Write the power with ^ and brackets.")
    lowered = Typed(text[:start] + plain, start, end)
    inner = tokenize(lowered, names, whole_number=False, stored=False)[:-1]
    return [("^", None, start, end), ("open", "(", start, end), *inner, ("close", "(", start, end)]


def vulgar_value(glyph: str) -> fmpq:
    top, bottom = unicodedata.normalize("NFKC", glyph).split("⁄")
    return fmpq(int(top), int(bottom))


def _number(
    found: re.Match[str], typed: Typed, names: Names, whole_number: bool
) -> tuple[fmpq, int]:
    """A numeral's value, and where it ends."""
    start, end = found.span("number")
    digits, e, exponent = found.group("digits", "e", "exponent")
    if e is None or e.strip() in names.declared:
        return read_digits(digits, typed, start, whole_number), start + len(digits)
    tight = exponent.replace(" ", "")
    spaced_like_a_sum = e.endswith(" ") and tight != exponent
    if spaced_like_a_sum or (names.declared and " " in e + exponent):
        raise typed.ambiguity(start, end, f"{digits}e{tight}", f"{digits}*e {exponent}")
    return read_digits(digits, typed, start, False) * power_of_ten(tight, typed, start, end), end
