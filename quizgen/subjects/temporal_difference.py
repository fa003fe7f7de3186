"""The update that TD(0), Sarsa and Q-learning share. They differ in what they look ahead to."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Generic, NamedTuple, TypeVar

import quizgen as qg

Value = TypeVar("Value", float, qg.Formula)

ZERO = qg.as_formula(0)


class Update(NamedTuple, Generic[Value]):
    error: Value
    step: Value
    new: Value


def td_target(reward: Value, gamma: Value, ahead: Value) -> Value:
    return reward + gamma * ahead


def update(old: Value, target: Value, alpha: Value) -> Update[Value]:
    """Move an estimate the share α of the way to its target."""
    error = target - old
    step = alpha * error
    return Update(error, step, old + step)


def settled(value: qg.Formula) -> qg.Formula:
    """The number without its working, which in a long run would double in size at every step."""
    return qg.as_formula(value.real)


def written_out(
    old: qg.Formula,
    reward: Fraction,
    ahead: qg.Formula,
    alpha: Fraction,
    gamma: Fraction,
    new: qg.Formula,
) -> str:
    """One update as inline mathematics, with its numbers in place."""
    line = r"$@old + @alpha\,(@reward + @gamma \times @ahead - @old) = @new$"
    return qg.fill(line, old=old, alpha=alpha, reward=reward, gamma=gamma, ahead=ahead, new=new)


class Backup(NamedTuple):
    old: qg.Formula
    ahead: qg.Formula
    error: qg.Formula
    new: qg.Formula


def td_zero(
    values: Mapping[str, qg.Formula],
    transitions: Iterable[tuple[str, qg.Formula, str]],
    alpha: qg.Formula,
    gamma: qg.Formula,
    *,
    online: bool = True,
) -> list[Backup]:
    """One update for each (S, R, S′). A state that has no value is terminal.

    Without `online`, a mistake, each update reads the values as they were at the start.
    """
    v, trace = dict(values), []
    for state, reward, successor in transitions:
        old, ahead = v[state], v.get(successor, ZERO)
        error, _, new = update(old, td_target(reward, gamma, ahead), alpha)
        trace.append(Backup(old, ahead, error, new))
        if online:
            v[state] = settled(new)
    return trace
