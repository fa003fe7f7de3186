"""Gridworlds, mazes, images and kernels."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeAlias

from quizgen.figures.figure import Figure
from quizgen.figures.values import Label, check_size, described, listing, text_of, texts_of

Cell: TypeAlias = Sequence[int]
"""A row and a column, counted from 0 at the top left."""

DIRECTIONS = ("up", "right", "down", "left")
MOST_PER_SIDE = 32
_COUNTS = [[str(first + step) for step in range(MOST_PER_SIDE)] for first in (0, 1)]


def grid(
    cells: Iterable[Iterable[Label]] | Mapping[tuple[int, int], Label] = (),
    *,
    size: tuple[int, int] | None = None,
    walls: Iterable[Cell] = (),
    barriers: Iterable[tuple[Cell, Cell]] = (),
    shaded: Iterable[Cell] = (),
    terminals: Iterable[Cell] = (),
    arrows: Mapping[tuple[int, int], str | Iterable[str]] | None = None,
    row_headers: Iterable[Label] | None = None,
    column_headers: Iterable[Label] | None = None,
    description: str = "A grid",
    alt: str | None = None,
) -> Figure:
    """`cells` is a matrix of labels or, with `size=(rows, columns)`, maps some cells to labels."""
    texts = _texts(cells, size)
    size = len(texts), len(texts[0])
    data: dict[str, Any] = {
        "cells": texts,
        "walls": _cells(walls, size),
        "barriers": sorted(_barrier(pair, size) for pair in barriers),
        "shaded": _cells(shaded, size),
        "terminals": _cells(terminals, size),
        "arrows": sorted([*_cell(at, size), _ways(ways)] for at, ways in (arrows or {}).items()),
        "row_headers": texts_of("row headers", row_headers, size[0]),
        "column_headers": texts_of("column headers", column_headers, size[1]),
    }
    for row, column in data["walls"]:
        texts[row][column] = ""
    data["arrows"] = [each for each in data["arrows"] if each[2] and each[:2] not in data["walls"]]
    return described("grid", data, _sentences(data), description, alt)


def _texts(
    cells: Iterable[Iterable[Label]] | Mapping[tuple[int, int], Label], size: tuple[int, int] | None
) -> list[list[str]]:
    if size is None:
        if isinstance(cells, Mapping):
            raise ValueError("A grid given cell by cell needs size=(rows, columns).")
        texts = [[text_of(label) for label in row] for row in cells]
    else:
        texts = [[""] * size[1] for _ in range(size[0])]
        if isinstance(cells, Mapping):
            for cell, label in cells.items():
                row, column = _cell(cell, size)
                texts[row][column] = text_of(label)
        elif list(cells):
            raise ValueError("A grid given as a matrix has its own size: leave out `size`.")
    check_size("rows", len(texts), MOST_PER_SIDE)
    check_size("columns", len(texts[0]), MOST_PER_SIDE)
    if any(len(row) != len(texts[0]) for row in texts):
        raise ValueError("The rows of a grid must be equally long.")
    return texts


def _cell(cell: Cell, size: tuple[int, int]) -> list[int]:
    if len(cell) != 2 or cell[0] not in range(size[0]) or cell[1] not in range(size[1]):
        raise ValueError(f"{cell!r} is not a (row, column) of a {size[0]} by {size[1]} grid.")
    return [int(cell[0]), int(cell[1])]


def _cells(cells: Iterable[Cell], size: tuple[int, int]) -> list[list[int]]:
    return sorted(_cell(cell, size) for cell in cells)


def _barrier(pair: tuple[Cell, Cell], size: tuple[int, int]) -> list[list[int]]:
    first, second = _cells(pair, size)
    if abs(first[0] - second[0]) + abs(first[1] - second[1]) != 1:
        raise ValueError(f"A barrier lies between two neighbouring cells, not {pair!r}.")
    return [first, second]


def _ways(ways: str | Iterable[str]) -> list[str]:
    chosen = ways.split() if isinstance(ways, str) else list(ways)
    if not set(chosen) <= set(DIRECTIONS):
        raise ValueError(f"An arrow points up, right, down or left, not {ways!r}.")
    return [direction for direction in DIRECTIONS if direction in chosen]


def _naming(lines: str, names: list[str], side: str) -> str:
    for first, numerals in enumerate(_COUNTS):
        if names == numerals[: len(names)]:
            return f"{lines} are numbered from {first} at the {side}"
    return f"{lines} are headed {', '.join(names)}, from the {side}"


def _sentences(data: Mapping[str, Any]) -> Iterator[str]:
    texts = data["cells"]
    rows = [header or str(index) for index, header in enumerate(data["row_headers"])]
    columns = [header or str(index) for index, header in enumerate(data["column_headers"])]

    def name(cell: Cell) -> str:
        return f"row {rows[cell[0]]} column {columns[cell[1]]}"

    yield f"It has {len(rows)} by {len(columns)} cells (rows by columns)"
    yield _naming("Rows", rows, "top")
    yield _naming("Columns", columns, "left")
    filled = [(r, c) for r, row in enumerate(texts) for c, text in enumerate(row) if text]
    if 2 * len(filled) > len(rows) * len(columns):
        words = [[text or "blank" for text in row] for row in texts]
        for r, c in data["walls"]:
            words[r][c] = "wall"
        for header, row in zip(rows, words, strict=True):
            yield listing(f"Row {header}", row, ", ")
    else:
        yield listing("Labels", [f"{texts[r][c]} in {name((r, c))}" for r, c in filled])
        yield listing("Walls", [name(cell) for cell in data["walls"]])
    yield listing("Barriers", [f"between {name(a)} and {name(b)}" for a, b in data["barriers"]])
    yield listing("Shaded", [name(cell) for cell in data["shaded"]])
    yield listing("Terminal", [name(cell) for cell in data["terminals"]])
    yield listing("Arrows", [f"{' and '.join(each[2])} in {name(each)}" for each in data["arrows"]])
