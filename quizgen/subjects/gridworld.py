"""Evaluating and improving policies on a rectangular grid."""

from collections.abc import Collection, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

import quizgen as qg

Cell = tuple[int, int]
Moves = Mapping[Cell, Mapping[str, Cell]]
"""For each cell, where each move that stays on the grid leads."""

STEPS = {"up": (-1, 0), "right": (0, 1), "down": (1, 0), "left": (0, -1)}

# Sweeps stay exact until their denominator needs more bits than this.
_PRECISION_BITS = 400
# An in-place sweep divides many times over, so even a short run is given some spare digits.
_FEWEST_DIVISIONS = 12


@lru_cache(maxsize=64)
def moves(rows: int, columns: int) -> Moves:
    return {
        (row, column): {
            move: (row + down, column + across)
            for move, (down, across) in STEPS.items()
            if 0 <= row + down < rows and 0 <= column + across < columns
        }
        for row in range(rows)
        for column in range(columns)
    }


class Sweeps(NamedTuple):
    """v_0, v_1, ... as whole numbers over one denominator, as far as they go on changing."""

    numerators: list[dict[Cell, int]]
    denominator: int
    columns: int

    def after(self, sweeps: int) -> list[list[qg.Formula]]:
        numerators = self.numerators[min(sweeps, len(self.numerators) - 1)].values()
        whole = qg.as_formula(self.denominator)
        distinct = {top: top / whole for top in dict.fromkeys(numerators)}
        flat = [distinct[top] for top in numerators]
        return [flat[at : at + self.columns] for at in range(0, len(flat), self.columns)]


def evaluate_random_policy(
    rows: int,
    columns: int,
    terminals: Collection[Cell],
    reward: Fraction,
    gamma: Fraction,
    sweeps: int,
    *,
    in_place: bool = False,
    bounce: bool = True,
) -> Sweeps:
    """v_{k+1}(s) = r + γ · the mean of v_k(s′) over the four moves, from v_0 = 0."""
    grid = moves(rows, columns)
    share, divisor = gamma.numerator, len(STEPS) * gamma.denominator
    divisions = min(max(sweeps, _FEWEST_DIVISIONS), _PRECISION_BITS // divisor.bit_length())
    scale = divisor**divisions
    earned = reward.numerator * scale
    successors = {
        cell: [*ways.values(), *[cell] * (len(STEPS) - len(ways)) * bounce]
        for cell, ways in grid.items()
        if cell not in terminals
    }
    trace = [dict.fromkeys(grid, 0)]
    for _ in range(sweeps):
        new = dict(trace[-1])
        value = (new if in_place else trace[-1]).__getitem__
        for cell, reached in successors.items():
            new[cell] = earned + share * sum(map(value, reached)) // divisor
        if new == trace[-1]:
            break
        trace.append(new)
    return Sweeps(trace, reward.denominator * scale, columns)


def route(grid: Moves, policy: Mapping[Cell, str], cell: Cell) -> list[Cell]:
    """The cells entered on the way to a terminal one, which is a cell that `policy` leaves out."""
    entered: list[Cell] = []
    while cell in policy:
        qg.require(
            policy[cell] in grid[cell] and len(entered) < len(grid),
            "the policy stays on the grid and reaches a goal from every cell",
        )
        cell = grid[cell][policy[cell]]
        entered.append(cell)
    return entered


def greedy(grid: Moves, policy: Mapping[Cell, str], worth: Mapping[Cell, int]) -> dict[Cell, str]:
    """The move into the neighbour of most worth. A tie keeps the old move, or takes the first."""
    improved = dict(policy)
    for cell in policy:
        ways = grid[cell]
        for move, neighbour in ways.items():
            if worth[neighbour] > worth[ways[improved[cell]]]:
                improved[cell] = move
    return improved


def wandering_policy(stream: qg.Stream, rows: int, columns: int) -> dict[Cell, str]:
    """Moves that lead from every cell to one random goal, seldom by the best way."""
    grid = moves(rows, columns)
    goal, *waiting = stream.shuffled(list(grid))
    policy: dict[Cell, str] = {}
    while waiting:
        cell = waiting.pop(0)
        if ways := [move for move, to in grid[cell].items() if to in policy or to == goal]:
            policy[cell] = stream.choice(ways)
        else:
            waiting.append(cell)
    return policy
