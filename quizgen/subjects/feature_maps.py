"""Windows that slide over a grid of numbers, for convolution and pooling."""

from collections.abc import Sequence
from fractions import Fraction
from operator import mul

import quizgen as qg
from quizgen.subjects.layers import output_width, window

Entry = int | Fraction
Grid = Sequence[Sequence[Entry]]

_ANY_LENGTH = qg.between(1, 16)
_ANY_GRID: Grid = qg.list_of(
    qg.list_of(qg.decimals(0, 9, allow=(-10_000, 10_000)), _ANY_LENGTH, allow=(1, 16)),
    _ANY_LENGTH,
    allow=(1, 16),
)


def grids(shapes: Sequence[tuple[int, int]], entries: Sequence[int]) -> Grid:
    """A domain: a grid of one of these shapes. A pin may have up to 16 rows and columns."""

    def draw(stream: qg.Stream) -> Grid:
        rows, columns = stream.choice(shapes)
        return tuple(tuple([stream.choice(entries) for _ in range(columns)]) for _ in range(rows))

    return qg.drawn(draw, "a small grid of whole numbers", like=_ANY_GRID)


def shape_of(grid: Grid, name: str) -> tuple[int, int]:
    """Its rows and columns. `name` is the parameter to blame if it is ragged."""
    qg.require(len(set(map(len, grid))) == 1, f"the rows of {name} are equally long")
    return len(grid), len(grid[0])


def padded(grid: Grid, padding: int) -> Grid:
    side = [0] * padding
    border = [[0] * (len(grid[0]) + 2 * padding)] * padding
    return [*border, *([*side, *row, *side] for row in grid), *border]


def spans(size: int, width: int, stride: int) -> list[range]:
    """The rows, or the columns, of each window that fits wholly inside."""
    return [window(unit, width, stride) for unit in range(output_width(size, width, 0, stride))]


def patches(grid: Grid, height: int, width: int, stride: int) -> list[list[list[Entry]]]:
    """For each row and column of the output, the entries under its window in reading order."""
    across = spans(len(grid[0]), width, stride)
    return [
        [[grid[r][c] for r in rows for c in columns] for columns in across]
        for rows in spans(len(grid), height, stride)
    ]


def correlate(
    under: Sequence[Sequence[Sequence[Entry]]], weights: Sequence[Entry], bias: Entry
) -> list[list[Entry]]:
    """Each patch's weighted sum, plus the bias."""
    return [[sum(map(mul, patch, weights), bias) for patch in row] for row in under]
