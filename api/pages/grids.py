"""Between a box for each entry of an array, and the one text that its key reads."""

import math
import re
from collections.abc import Sequence
from contextlib import suppress

from quizgen.answers.array import ArrayKey, nested
from quizgen.formula.printing import to_text
from quizgen.formula.typed import Refusal, unwrap

# Semicolons, since a comma in a box is a decimal point.
_IN_ROW, _BETWEEN_ROWS = "; ", "\n"
# With a decimal comma, as a mixed number, or with its thousands spaced.
_MAY_BE_ONE_NUMBER = re.compile(
    r"[^,;\t\n]*\d,\d[^,;\t\n]*|[-−]?\d+ +\d+/\d+|[-−]?\d{1,3}(?: \d{3})+(?:\.\d*)?"
)


class Unfilled(Refusal):
    """Only some of the boxes are filled."""


def joined(key: ArrayKey, boxes: Sequence[str]) -> str:
    """Raises `Refusal` unless the key will read the text just as it reads each box alone."""
    filled = [box for box in boxes if box]
    if not filled:
        return ""
    if len(filled) == 1 and math.prod(key.shape) > 1:
        filled = spread(key, filled[0]) or filled
    if len(filled) != math.prod(key.shape):
        raise Unfilled("Fill in every box, or leave them all empty.")
    meanings = [_read_box(key, place, box) for place, box in enumerate(filled)]
    # As typed, unless brackets in the boxes would run together.
    for entries in (filled, meanings):
        rows = nested(entries, key.shape) if len(key.shape) == 2 else [entries]
        text = _BETWEEN_ROWS.join(map(_IN_ROW.join, rows))
        with suppress(Refusal):
            if [to_text(tree) for tree in key.trees(text)] == meanings and _split(text) == entries:
                return text
    raise Refusal("Give each entry as one decimal or fraction.")


def boxes(key: ArrayKey, text: str) -> list[str]:
    """What each box holds, for text that the key reads. As typed, if it came from boxes."""
    with suppress(Refusal):
        if joined(key, _split(text)) == text:
            return _split(text)
    return [to_text(tree) for tree in key.trees(text)]


def spread(key: ArrayKey, text: str) -> list[str] | None:
    """Its entries, if the text is a whole array and cannot be one number. Raises `Refusal`."""
    if not text.startswith("[") and (_MAY_BE_ONE_NUMBER.fullmatch(text) or _is_number(key, text)):
        return None
    return [to_text(tree) for tree in key.trees(text)]


def box_name(shape: Sequence[int], place: int) -> str:
    if len(shape) == 1:
        return f"Entry {place + 1}"
    return f"Row {place // shape[1] + 1}, column {place % shape[1] + 1}"


def _split(text: str) -> list[str]:
    return re.split(f"{_IN_ROW}|{_BETWEEN_ROWS}", text)


def _is_number(key: ArrayKey, text: str) -> bool:
    try:
        key.number_tree(unwrap(text))
    except Refusal:
        return False
    return True


def _read_box(key: ArrayKey, place: int, box: str) -> str:
    try:
        return to_text(key.number_tree(unwrap(box)))
    except Refusal as refusal:
        raise Refusal(f"{box_name(key.shape, place)}: {refusal}") from None
