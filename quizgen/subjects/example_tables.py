"""Tables of training examples whose last column is the target: how they are drawn and shown."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

import quizgen as qg
from quizgen.authoring.domains import Misfit, as_domain

Cell = str | bool | int
Rows = tuple[tuple[Cell, ...], ...]
Bits = tuple[int, ...]

_MOST_COLUMNS = 21
_MOST_ROWS = 500
_LONGEST_CELL = 40
_COLUMN_NAME = re.compile(r"[^\W_](?: ?[\w.'+/?%#<>=()-]){0,39}")
_COLUMN_WORDS = "a name of up to 40 letters, digits, spaces and . ' + - _ / ? % # < > = ( )"
_CELL_WORDS = f"a word of up to {_LONGEST_CELL} characters, true, false or a whole number"
_MARKDOWN = re.compile(r"[\\`*_$|<>\[\]&~]")

# Each lists its features, and then its target.
_SUBJECTS = (
    {
        "Sender": ("friend", "shop", "stranger"),
        "Length": ("short", "long"),
        "Sent": ("day", "night"),
        "Links": ("none", "some"),
        "Spam": ("yes", "no"),
    },
    {
        "Soil": ("clay", "loam", "sand"),
        "Light": ("sun", "shade"),
        "Watered": ("daily", "weekly"),
        "Pot": ("small", "large"),
        "Flowers": ("yes", "no"),
    },
    {
        "Genre": ("comedy", "drama", "horror"),
        "Era": ("old", "new"),
        "Sequel": ("yes", "no"),
        "Screen": ("phone", "cinema"),
        "Verdict": ("liked", "disliked"),
    },
    {
        "Line": ("coast", "city", "valley"),
        "Weather": ("dry", "wet"),
        "Time": ("peak", "quiet"),
        "Engine": ("diesel", "electric"),
        "Arrival": ("late", "punctual"),
    },
)
_VALUES = {name: values for subject in _SUBJECTS for name, values in subject.items()}

YES_NO_COLUMNS = {
    "email": ("Known", "Long", "Link", "Spam"),
    "plant": ("Sunny", "Fed", "Potted", "Flowers"),
    "film": ("Funny", "Recent", "Sequel", "Liked"),
    "train": ("Rain", "Peak", "Diesel", "Late"),
}
"""By what one example is: three features and a target, each of them 1 or 0."""


def column_names() -> tuple[str, ...]:
    """A domain: three features and a target."""

    def draw(stream: qg.Stream) -> tuple[str, ...]:
        *features, target = stream.choice(_SUBJECTS)
        return (*stream.sample(features, 3), target)

    names = qg.list_of(_text(_read_name, _COLUMN_WORDS), 4, allow=(2, _MOST_COLUMNS))
    return qg.drawn(draw, "three features and a target", like=names)


@lru_cache(maxsize=256)
def word_rows(columns: tuple[str, ...]) -> Rows:
    """A domain: examples in which every column takes each of its values at least twice."""

    def draw(stream: qg.Stream) -> Rows:
        size = stream.between(8, 10)
        cells = []
        for name in columns:
            values = _VALUES.get(name, ("yes", "no"))
            others = [stream.choice(values) for _ in range(size - 2 * len(values))]
            cells.append(stream.shuffled([*values, *values, *others]))
        return tuple(zip(*cells, strict=True))

    example = qg.list_of(_text(_read_cell, _CELL_WORDS), len(columns))
    return qg.drawn(draw, "8 to 10 examples", like=qg.list_of(example, 8, allow=(1, _MOST_ROWS)))


def bits(count: int) -> Bits:
    """A domain: `count` values, each 0 or 1."""
    return qg.list_of(qg.between(0, 1, allow=(0, 1)), count)


def cell_text(cell: Cell) -> str:
    """Cells are the same value when they read the same, so true is not 1."""
    return str(cell).lower() if isinstance(cell, bool) else str(cell)


@lru_cache(maxsize=1024)
def escaped(text: str) -> str:
    """Markdown that shows this text as it stands."""
    return _MARKDOWN.sub(r"\\\g<0>", text)


def numbered_table(columns: Sequence[str], rows: Sequence[Sequence[Any]]) -> str:
    return qg.table(["Example", *columns], [(n, *row) for n, row in enumerate(rows, 1)])


def _text(read: Callable[[Any], Cell], wanted: str) -> Any:
    """Wider than `qg.label`, since textbooks have cells such as `<=30` and `$$$`."""
    return replace(as_domain(""), read=read, accepts=lambda: wanted)


def _read_name(pinned: Any) -> str:
    if not (
        isinstance(pinned, str)
        and _COLUMN_NAME.fullmatch(pinned)
        and re.fullmatch(r"(?:[^()]|\([^()]*\))*", pinned)
    ):
        raise Misfit(_COLUMN_WORDS, pinned)
    return pinned


def _read_cell(pinned: Any) -> Cell:
    if isinstance(pinned, int) and abs(pinned) < 10**_LONGEST_CELL:
        return pinned
    if (
        isinstance(pinned, str)
        and pinned.isprintable()
        and 0 < len(pinned.strip()) <= _LONGEST_CELL
    ):
        return " ".join(pinned.split())
    raise Misfit(_CELL_WORDS, pinned)
