"""Finding the rows and entries of a typed vector or matrix. The parser then reads each entry."""

import re
from collections.abc import Iterator

from quizgen.formula.tokens import VULGAR
from quizgen.formula.typed import Refusal, Typed, peel

Shape = tuple[int, ...]
Rows = list[list[Typed]]

_OPENING, _CLOSING = "([{", ")]}"
_BRACKET = re.compile(r"[][(){}]")
_ENVIRONMENT = re.compile(
    r"(?:\\left[(\[]\s*+)?\\begin\{([bpBvV]?matrix|array)\}(?:\{[lcr|]*+\})?(?P<body>.*)\\end\{\1\}"
    r"(?:\s*+\\right[)\]])?|\\left[(\[](?P<sized>.*)\\right[)\]]|<(?P<angled>[^<>]*+)>"
    r"|(?:\\left)?\\langle(?P<spelt>.*?)(?:\\right)?\\rangle",
    re.DOTALL,
)
_TRANSPOSE = re.compile(r"(?<=[])}])\s*+(?:\^\s*+\{?\s*+(?:[Tt⊤]|\\top)\s*+\}?|[ᵀ⊤T]|\.?'|\.T)\Z")
_COMMON_FACTOR = re.compile(r"(1\.0e[+-]\d+) \*[ \r]*+\n")  # MATLAB's console
_NUMERAL = r"(?:[\d.]++|(?:√|\\?sqrt)(?:\d++|\(\d++\)|\{\d++\}))"
_SCALAR = (
    rf"(?:{_NUMERAL}(?: ?/ ?{_NUMERAL})?|[{VULGAR}]|\(-?{_NUMERAL}(?: ?/ ?{_NUMERAL})?\)"
    rf"|\\[dt]?frac(?:\d\d|\{{{_NUMERAL}\}}\{{{_NUMERAL}\}}))"
)
_SCALED = re.compile(
    rf"(?P<minus>-)? *+(?:(?P<factor>{_SCALAR})\s*+(?:\*|\\cdot|\\times)?\s*+)?"
    r"(?P<array>(?:[(\[]|\\begin|\\left|(?:np\.)?array).*?[])}'Tᵀ])"
    rf"(?: *+/ *+(?P<divisor>{_NUMERAL}))?",
    re.DOTALL,
)
_ROW_BREAK = re.compile(r"\s*+(?:;|\\\\(?:\[[\d.]++[a-z]{2}\])?|\\cr\b)\s*+|[^\S\r\n]*+[\r\n]\s*+")
_BETWEEN_GROUPS = re.compile(r"(?<=[])}])\s*+[,;]?\s*+(?=[(\[{])")
_LISTED = re.compile(r"[,;]|[\d.]\s++-?[\d.]")
_COMMA = re.compile(r"(?<!\\),|&")
# What parts rows and what parts entries. The later styles leave room for decimal commas.
_STYLES = (
    (_ROW_BREAK, _COMMA),
    (_ROW_BREAK, re.compile(r",\s|&")),
    (re.compile(r"[\r\n]++"), re.compile(";")),
)
# As in MATLAB, `1 -2` is two entries and `1 - 2` is one.
_GAP = re.compile(r"(?<=[^\s+\-*/^])\s++(?=[+-][^\s]|[^\s+\-*/^%])|\s*+[\t&]\s*+")


class Layout:
    """The entries of a typed array, row by row, if they make the shape that was asked for."""

    def __init__(self, typed: Typed, shape: Shape, may_be_scaled: bool) -> None:
        self.negated = False
        self.factor: Typed | None = None
        self.divisor: Typed | None = None
        if factor := _COMMON_FACTOR.match(*typed):
            self.factor = typed.within(*factor.span(1))
            typed = typed.within(factor.end(), typed.end)
        elif (found := _SCALED.fullmatch(*typed)) and found["array"] != typed.content:
            array = peel(typed.within(*found.span("array")), may_be_labelled=False)
            if max(shape) > 1 and _is_enclosed(array):
                if not may_be_scaled:
                    raise typed.refusal(*found.span(), "is not worked out. Give each entry.")
                self.negated = bool(found["minus"])
                self.factor, self.divisor = (
                    typed.within(*found.span(name)) if found[name] else None
                    for name in ("factor", "divisor")
                )
                typed = array
        self._find_entries(typed, shape)

    def _find_entries(self, typed: Typed, shape: Shape) -> None:
        text, start, end = typed
        if mark := _TRANSPOSE.search(text, max(start, end - 20), end):
            typed = peel(typed.within(start, mark.start()), may_be_labelled=False)
        if found := _ENVIRONMENT.fullmatch(*typed):
            if found[1] in ("vmatrix", "Vmatrix"):
                problem = "has bars, which mean a determinant or a norm. Write bmatrix."
                raise typed.refusal(*found.span(1), problem)
            typed = typed.within(*found.span(found.lastgroup or 0))
        self._depths = bracket_depths(typed)
        body = self._inside(typed)
        first_try = None
        for row_break, separator in _STYLES if ";" in text else _STYLES[:2]:
            rows = [self._entries(line, separator) for line in self._lines(body, row_break)]
            if mark and len({len(row) for row in rows}) == 1:
                rows = [list(column) for column in zip(*rows, strict=True)]
            if _fits(rows, shape):
                self.entries = [entry for row in rows for entry in row]
                return
            first_try = first_try or rows
        raise Refusal(_misfit(first_try or [], shape))

    def _inside(self, typed: Typed) -> Typed:
        """Without the one pair of brackets, if any, that holds all the rest."""
        text, start, end = typed
        if end - start < 2 or text[start] not in _OPENING or text[end - 1] not in _CLOSING:
            return typed
        closes_early = min(self._depths[start + 1 : end - 1], default=end) <= self._depths[start]
        return typed if closes_early else typed.within(start + 1, end - 1)

    def _lines(self, body: Typed, row_break: re.Pattern[str]) -> list[Typed]:
        groups = list(self._split(_without_last_comma(body), _BETWEEN_GROUPS))
        insides = [self._inside(group) for group in groups]
        if all(inside != group for inside, group in zip(insides, groups, strict=True)):
            return insides
        return [line for line in self._split(body, row_break) if line.start < line.end]

    def _entries(self, line: Typed, separator: re.Pattern[str]) -> list[Typed]:
        line = _without_last_comma(self._inside(line))
        entries = list(self._split(line, separator))
        if len(entries) == 1:
            entries = list(self._split(line, _GAP))
        elif separator is _COMMA and any(_two_numerals(entry) for entry in entries):
            return []
        return entries

    def _split(self, typed: Typed, separator: re.Pattern[str]) -> Iterator[Typed]:
        """Cut wherever `separator` stands outside all the brackets in `typed`."""
        start = typed.start
        for found in separator.finditer(*typed):
            if self._depths[found.start()] == self._depths[typed.start]:
                yield typed.within(start, found.start())
                start = found.end()
        yield typed.within(start, typed.end)


def _is_enclosed(typed: Typed) -> bool:
    """Whether this is one list in brackets, as `(1, 2)` is, and `(1), (2)` and `(1/2)` are not."""
    if mark := _TRANSPOSE.search(*typed):
        typed = typed.within(typed.start, mark.start())
    if _ENVIRONMENT.fullmatch(*typed):
        return True
    inside = bracket_depths(typed)[typed.start + 1 : typed.end - 1]
    return all(inside) and _LISTED.search(*typed) is not None


def _without_last_comma(typed: Typed) -> Typed:
    return typed.within(typed.start, typed.end - 1) if typed.content.endswith(",") else typed


def _two_numerals(entry: Typed) -> bool:
    """As the middle of `0,5 0,25` is, when cut at its commas."""
    return re.fullmatch(r"\d+\s+-?\d+", entry.content) is not None


def bracket_depths(typed: Typed) -> list[int]:
    """How many brackets are open around each character. A bracket is outside itself."""
    depths = [0] * typed.start
    opened: list[int] = []
    for found in _BRACKET.finditer(*typed):
        at = found.start()
        depths += [len(opened)] * (at - len(depths))
        if found[0] in _OPENING:
            depths.append(len(opened))
            opened.append(at)
        elif opened and _OPENING.index(typed.text[opened.pop()]) == _CLOSING.index(found[0]):
            depths.append(len(opened))
        else:
            raise typed.refusal(at, at + 1, "does not match an opening bracket.")
    if opened:
        raise typed.refusal(opened[-1], opened[-1] + 1, "is never closed.")
    return depths + [0] * (typed.end + 1 - len(depths))


def _fits(rows: Rows, shape: Shape) -> bool:
    lengths = [len(row) for row in rows]
    if len(shape) == 2 and 1 not in shape:
        return lengths == [shape[1]] * shape[0]
    size = max(shape)
    return lengths == [size] or lengths == [1] * size or _is_wrapped(rows, size)


def _is_wrapped(rows: Rows, size: int) -> bool:
    """A long vector that runs over several lines, as numpy prints one."""
    if not all(rows) or sum(map(len, rows)) != size:
        return False
    text = rows[0][0].text
    return text.count("[") == 1 and ";" not in text


def _misfit(rows: Rows, shape: Shape) -> str:
    lengths = [len(row) for row in rows]
    if len(shape) == 1:
        wanted = f"Give {shape[0]} entries, separated by commas"
    else:
        wanted = f"Give {shape[0]} rows of {shape[1]} entries, with ; between the rows"
    if 0 in lengths or not lengths:
        return f"It is not clear where the entries begin and end. {wanted}."
    if lengths == [1] and _BRACKET.search(*rows[0][0]) and _LISTED.search(*rows[0][0]):
        return f"A function or power of a whole list cannot be read. {wanted}."
    if len(lengths) == 1:
        return f"This has {lengths[0]} {'entry' if lengths[0] == 1 else 'entries'}. {wanted}."
    if len(set(lengths)) > 1:
        sizes = ", ".join(map(str, lengths[:12]))
        return f"The rows have different lengths ({sizes}). {wanted}."
    flipped = ", so it may be transposed" * (shape == (lengths[0], len(lengths)))
    return f"This has {len(lengths)} rows of {lengths[0]}{flipped}. {wanted}."
