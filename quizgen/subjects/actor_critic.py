"""Dayan and Abbott's maze of three junctions, and the actor-critic that learns it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

import quizgen as qg
from quizgen.formula.arithmetic import ball
from quizgen.subjects.temporal_difference import Value

JUNCTIONS = "ABC"
TURNS = ("left", "right")
LEFT, RIGHT = range(2)

MAZE = """A rat starts each trial at junction A of the maze in the figure. Turning left there leads
to B and turning right leads to C, with no reward. One more turn, at B or at C, brings the reward
shown and ends the trial. Nothing is discounted."""

RULES = r"""The critic keeps a value $v(u)$ for each junction $u$. The actor keeps an action value
$m_b(u)$ for each turn $b$, and takes that turn with probability $P[b; u]$, proportional to
$\exp(\beta\, m_b(u))$. After turn $a$ at $u$ brings the reward $r$ and leads to $u'$, the TD error
is $\delta = r + v(u') - v(u)$, with $v(u') = 0$ if the trial has ended. Then

$$v(u) \leftarrow v(u) + \epsilon\,\delta, \qquad
m_b(u) \leftarrow m_b(u) + \epsilon\,(I_b - P[b; u])\,\delta$$

for both turns $b$, where $I_b$ is 1 if $b = a$ and 0 otherwise. Both updates use $\delta$ and $P$
as they were before either."""

_FINEST_CHANCE = 2**30


def maze_rewards() -> tuple[Fraction, ...]:
    """A domain: the rewards for B left, B right, C left and C right."""

    def draw(stream: qg.Stream) -> tuple[Fraction, ...]:
        pairs = zip(stream.sample(range(3, 10), 2), stream.sample(range(3), 2), strict=True)
        return tuple([Fraction(reward) for pair in pairs for reward in stream.shuffled(pair)])

    like = qg.list_of(qg.decimals(0, 9, allow=(-10_000, 10_000)), 4)
    return qg.drawn(draw, "a large and a small reward at each of B and C", like=like)


def maze_figure(
    rewards: Sequence[Fraction], notes: Mapping[str, str] | None = None
) -> qg.figures.Figure:
    def junction(name: str, ends: Sequence[Fraction | qg.figures.Node]) -> qg.figures.Node:
        note = notes[name] if notes else None
        return qg.figures.node(name, dict(zip(TURNS, ends, strict=True)), note=note)

    return qg.figures.tree(
        junction("A", [junction("B", rewards[:2]), junction("C", rewards[2:])]),
        description="A maze with three junctions and a reward at each of its four ends",
    )


def expected(p_left: Fraction, left: Fraction, right: Fraction) -> Fraction:
    return right + p_left * (left - right)


def maze_values(rewards: Sequence[Fraction], p_left: Sequence[Fraction]) -> list[Fraction]:
    """v(A), v(B) and v(C) under a fixed policy."""
    b, c = expected(p_left[1], *rewards[:2]), expected(p_left[2], *rewards[2:])
    return [expected(p_left[0], b, c), b, c]


def maze_working(rewards: Sequence[Fraction], p_left: Sequence[Fraction]) -> list[str]:
    """The sums behind v(A), v(B) and v(C), as inline mathematics."""
    values = maze_values(rewards, p_left)
    ends = (values[1:], rewards[:2], rewards[2:])
    line = r"$v(@u) = @p \times @left + @q \times @right = @v$"
    return [
        qg.fill(line, u=u, p=p, q=1 - p, left=left, right=right, v=v)
        for u, p, (left, right), v in zip(JUNCTIONS, p_left, ends, values, strict=True)
    ]


def td_error(reward: Value, next_value: Value, value: Value) -> Value:
    return reward + next_value - value


def actor_step(m: Sequence[Value], turn: int, chance: Value, step: Value) -> list[Value]:
    """m_b + (I_b − P[b]) εδ, where `step` is εδ and `chance` is P of the turn taken."""
    change = (1 - chance) * step
    return [m[b] + change if b == turn else m[b] - change for b in (LEFT, RIGHT)]


def chosen_only(m: Sequence[Value], turn: int, chance: Value, step: Value) -> list[Value]:
    """A mistake: the turn not taken is left alone."""
    updated = list(m)
    updated[turn] = actor_step(m, turn, chance, step)[turn]
    return updated


def without_chance(m: Sequence[Value], turn: int, chance: Value, step: Value) -> list[Value]:
    """A mistake: I_b in place of I_b − P[b]."""
    return [m[b] + step if b == turn else m[b] for b in (LEFT, RIGHT)]


class Trial(NamedTuple):
    first: int
    second: int
    reward: Fraction


@dataclass(slots=True)
class Learner:
    """Junctions are numbered from A, so turn t there leads to junction 1 + t."""

    epsilon: float
    beta: float
    v: list[float]
    m: list[list[float]]
    actor: Callable[[Sequence[float], int, float, float], list[float]] = actor_step
    backwards: bool = False
    """A mistake: a trial's second step is learnt from before its first."""

    def chance(self, junction: int, turn: int) -> float:
        lead = self.m[junction][turn] - self.m[junction][1 - turn]
        # Python's own tanh and exp differ in their last bit from one platform to another.
        return (1 + float(ball(self.beta * lead / 2).tanh())) / 2

    def learn(self, trial: Trial) -> None:
        steps = [(0, trial.first), (1 + trial.first, trial.second)]
        for u, turn in reversed(steps) if self.backwards else steps:
            reward, ahead = (float(trial.reward), 0.0) if u else (0.0, self.v[1 + turn])
            step = self.epsilon * td_error(reward, ahead, self.v[u])
            self.m[u] = self.actor(self.m[u], turn, self.chance(u, turn), step)
            self.v[u] += step

    def explore(self, rewards: Sequence[Fraction], stream: qg.Stream) -> Trial:
        """One trial under the present policy, not yet learnt from."""

        def turn_at(junction: int) -> int:
            luck = stream.below(_FINEST_CHANCE) / _FINEST_CHANCE
            return LEFT if luck < self.chance(junction, LEFT) else RIGHT

        first = turn_at(0)
        second = turn_at(1 + first)
        return Trial(first, second, rewards[2 * first + second])

    def leads(self) -> list[float]:
        """m_left − m_right at each junction."""
        return [left - right for left, right in self.m]
