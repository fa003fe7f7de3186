"""Discounted returns, G_t = R_{t+1} + γG_{t+1}, on Fractions or on formulas."""

from collections.abc import Sequence
from fractions import Fraction
from typing import TypeVar

from quizgen.formula.tree import Formula

Value = TypeVar("Value", Fraction, Formula)


def discounted_returns(rewards: Sequence[Value], gamma: Value) -> list[Value]:
    """G_0, ..., G_{T-1} for an episode whose rewards are R_1, ..., R_T."""
    returns = list(rewards)
    for t in reversed(range(len(returns) - 1)):
        returns[t] = rewards[t] + returns[t + 1] * gamma
    return returns


def repeating_return(cycle: Sequence[Value], gamma: Value) -> Value:
    """The return when the rewards in `cycle` come round for ever. It needs γ < 1."""
    shrink = gamma ** len(cycle) if len(cycle) > 1 else gamma
    return discounted_returns(cycle, gamma)[0] / (1 - shrink)
