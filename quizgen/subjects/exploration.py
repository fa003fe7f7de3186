"""Greedy and ε-greedy choices among the actions of one state."""

from collections.abc import Sequence
from fractions import Fraction

import quizgen as qg

EPSILON_GREEDY = r"""with probability $\varepsilon$ it picks uniformly at random from all the
actions, and otherwise it takes an action of highest estimated value"""


def greedy_actions(q_values: Sequence[Fraction | float]) -> list[int]:
    best = max(q_values)
    return [action for action, q in enumerate(q_values) if q == best]


def epsilon_greedy(actions: int, greedy: Sequence[int], epsilon: qg.Formula) -> list[qg.Formula]:
    """π(a) for each action, when those in `greedy` share the greedy choice equally."""
    explored = epsilon / actions
    favoured = explored + (1 - epsilon) / len(greedy)
    return [favoured if action in greedy else explored for action in range(actions)]


def exploring_others(actions: int, greedy: Sequence[int], epsilon: qg.Formula) -> list[qg.Formula]:
    """A mistake: the random choice leaves out the greedy actions."""
    favoured, explored = (1 - epsilon) / len(greedy), epsilon / max(actions - len(greedy), 1)
    return [favoured if action in greedy else explored for action in range(actions)]


def action_table(rows: dict[str, Sequence[Fraction | qg.Formula]]) -> str:
    """A column for each of the actions a₁, a₂, ..., and a row under each heading."""
    count = max(map(len, rows.values()))
    header = ["Action", *[f"$a_{{{n}}}$" for n in range(1, count + 1)]]
    return qg.table(header, [[heading, *row] for heading, row in rows.items()])
