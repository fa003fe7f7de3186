"""Bellman backups in a finite Markov decision process."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

import quizgen as qg


class Outcome(NamedTuple):
    probability: Fraction
    successor: str
    reward: Fraction


Mdp = dict[str, dict[str, list[Outcome]]]
"""By state and then by action. A state that has no entry is terminal."""

Values = Mapping[str, qg.Formula]
"""Terminal states are left out."""


class Sweep(NamedTuple):
    q: dict[str, list[qg.Formula]]
    v: dict[str, qg.Formula]


def action_value(outcomes: Iterable[Outcome], values: Values, gamma: qg.Formula) -> qg.Formula:
    """Σ p(s′, r | s, a) [r + γ v(s′)]."""
    terms = []
    for probability, successor, reward in outcomes:
        target = qg.as_formula(reward)
        if successor in values:
            target += gamma * values[successor]
        terms.append(target if probability == 1 else qg.as_formula(probability) * target)
    return qg.total(terms)


def written_out(outcomes: Iterable[Outcome], values: Values, gamma: Fraction) -> str:
    """The LaTeX of `action_value`, with its numbers in place."""
    return " + ".join(
        qg.fill(r"$@p\,(@r + @gamma \times @v)$", p=p, r=r, gamma=gamma, v=values.get(s, 0))[1:-1]
        for p, s, r in outcomes
    )


def sweep(
    mdp: Mdp,
    values: Values,
    gamma: qg.Formula,
    in_place: bool = False,
) -> Sweep:
    """One sweep of value iteration. A state that is missing from `values` is worth 0."""
    q, new = {}, dict(values)
    for state, actions in mdp.items():
        known = new if in_place else values
        q[state] = [action_value(outcomes, known, gamma) for outcomes in actions.values()]
        new[state] = qg.maximum(*q[state])
    return Sweep(q, new)


def from_rows(transitions: Sequence[Sequence[object]]) -> Mdp:
    """From rows of state, action, probability, next state and reward."""
    mdp: Mdp = {}
    for state, action, *outcome in transitions:
        mdp.setdefault(str(state), {}).setdefault(str(action), []).append(Outcome._make(outcome))
    qg.require(
        all(sum(o.probability for o in each) == 1 for a in mdp.values() for each in a.values()),
        "the probabilities in transitions add up to 1 for each state and action",
    )
    return mdp
