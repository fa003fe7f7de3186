"""A number line cut into bins, and stacks of shifted tilings."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import pairwise
from numbers import Integral
from typing import Any, Literal

from quizgen.figures.figure import Figure
from quizgen.figures.values import (
    Label,
    Number,
    check_count,
    check_size,
    coordinate,
    described,
    increasing,
    listing,
    text_of,
    texts_of,
)

MOST_BINS = 20
MOST_TILINGS = 16


def bins(
    edges: Iterable[Number],
    *,
    closed: Literal["left", "right"] = "right",
    labels: Iterable[Label] | None = None,
    state: Number | None = None,
    description: str = "A number line cut into bins",
    alt: str | None = None,
) -> Figure:
    """`edges` includes both ends of the line, and each of those two belongs to its bin."""
    if closed not in ("left", "right"):
        raise ValueError(f"Bins are closed on the 'left' or the 'right', not {closed!r}.")
    row = _row(list(edges))
    count = len(row["edges"]) - 1
    row["labels"] = texts_of("labels, one for each bin", labels, count)
    ends = [[i == 0 or closed == "left", i == count - 1 or closed == "right"] for i in range(count)]
    data = {**row, "closed": ends, "state": _state(state, [row])}
    words = {True: "included", False: "excluded"}
    spans = [
        f"from {low} {words[left]} to {high} {words[right]}" + (label and f", labelled {label}")
        for (low, high), (left, right), label in zip(
            pairwise(row["ticks"]), ends, row["labels"], strict=True
        )
    ]
    return described("bins", data, [listing("Bins", spans), _marked(state)], description, alt)


def tilings(
    starts: Iterable[Number],
    width: Number,
    tiles: int,
    *,
    weights: Sequence[Iterable[Label]] | None = None,
    numbered: bool = True,
    state: Number | None = None,
    description: str = "Tilings of a number line",
    alt: str | None = None,
) -> Figure:
    """Tiling k has `tiles` tiles of this `width`, from `starts[k]` on, and the row `weights[k]`."""
    check_size("tiles in a tiling", tiles, MOST_BINS)
    if coordinate(width) <= 0:
        raise ValueError(f"A tile's width must be positive, not {width}.")
    rows = [_row(_edges(_exact(start), _exact(width), tiles)) for start in starts]
    check_size("tilings", len(rows), MOST_TILINGS)
    if weights is not None:
        check_count("rows of weights, one for each tiling", weights, len(rows))
    sentences = ["Tiles are numbered from 0 at the left" if numbered else ""]
    for k, row in enumerate(rows):
        given = None if weights is None else weights[k]
        row["labels"] = texts_of("weights in a row, one for each tile", given, tiles)
        sentences.append(listing(f"Tiling {k} has tile edges at", row["ticks"], ", "))
        if given is not None:
            sentences.append(listing("Its weights", [w or "blank" for w in row["labels"]], ", "))
    data = {"rows": rows, "numbered": numbered, "state": _state(state, rows)}
    return described("tilings", data, [*sentences, _marked(state)], description, alt)


def _exact(number: Number) -> Fraction:
    if isinstance(number, Integral):
        return Fraction(int(number))
    return number if isinstance(number, Fraction) else Fraction(str(coordinate(number)))


def _edges(start: Fraction, width: Fraction, tiles: int) -> list[Fraction]:
    return [start + index * width for index in range(tiles + 1)]


def _row(edges: Sequence[Number]) -> dict[str, Any]:
    values = increasing(edges)
    check_size("bins", len(values) - 1, MOST_BINS)
    return {"edges": values, "ticks": [text_of(edge) for edge in edges]}


def _state(state: Number | None, rows: list[dict[str, Any]]) -> dict[str, Any] | None:
    if state is None:
        return None
    at = coordinate(state)
    if not min(row["edges"][0] for row in rows) <= at <= max(row["edges"][-1] for row in rows):
        raise ValueError(f"The state {text_of(state)} is off the end of the line.")
    return {"at": at, "label": f"s = {text_of(state)}"}


def _marked(state: Number | None) -> str:
    return "" if state is None else f"The state s = {text_of(state)} is marked"
