"""The room that text takes. No font is opened, so layout is the same on every machine."""

import unicodedata
from functools import lru_cache

FONT = "Arial, Helvetica, 'Liberation Sans', 'Libertinus Serif', sans-serif"
"""The first three share their widths. The fourth, which Typst carries, is about as narrow."""
NORMAL = 14
SMALL = 12
LINE_HEIGHT = 1.2

# Upper bounds on Arial's widths, in ems.
_WIDTHS = {
    character: width
    for characters, width in {
        " ijlft.,:;!'|/\\[]I": 0.28,
        'r()-{}`"*·': 0.39,
        "abcdeghknopqsuvxyz0123456789JL#$?_^": 0.56,
        "FTZ+<=>~−×≈≤≥±αβγδεζηθκλμνξπρστυχ": 0.63,
        "ABCDEHKNPRSUVXYw&": 0.73,
        "GMOQm": 0.84,
    }.items()
    for character in characters
}


@lru_cache(maxsize=4096)
def text_size(text: str, font_size: float = NORMAL) -> complex:
    if not text:
        return 0j
    lines = text.split("\n")
    ems = max(sum(map(_width, line)) for line in lines)
    return complex(ems, LINE_HEIGHT * len(lines)) * font_size


def _width(character: str) -> float:
    if character in _WIDTHS:
        return _WIDTHS[character]
    if unicodedata.combining(character):
        return 0
    if unicodedata.decomposition(character).startswith(("<sub>", "<super>")):
        return 0.45
    base = unicodedata.normalize("NFD", character)[0]
    return _WIDTHS.get(base, 1.02)
