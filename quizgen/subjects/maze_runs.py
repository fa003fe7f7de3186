"""A group of actor-critic rats in the maze, as a lesson's player shows them."""

import math
from collections.abc import Sequence
from fractions import Fraction
from statistics import fmean

import quizgen as qg
from quizgen.lessons import Axis, Plot, Run, marks
from quizgen.subjects.actor_critic import JUNCTIONS, LEFT, Learner

RATS = 30
TRIALS = [*range(20), *range(20, 101, 2)]
EPSILON, BETA = 0.5, 1

Curves = list[list[float]]
"""For each of `TRIALS`, a number for each junction."""

_LOOKS: list[marks.Look] = [
    {"label": "at A", "colour": "blue"},
    {"label": "at B", "colour": "orange", "style": "dashed"},
    {"label": "at C", "colour": "green", "style": "dotted"},
]
_JUNCTIONS = [(0.0, 4.4), (-2.0, 2.2), (2.0, 2.2)]
_ENDS = [(-3.0, 0.0), (-1.0, 0.0), (1.0, 0.0), (3.0, 0.0)]


def learn(
    stream: qg.Stream, rewards: Sequence[Fraction], p_left: Sequence[float], frozen: str | None
) -> tuple[Curves, Curves]:
    """One rat's values and chances of left. `frozen` is "actor" or "critic", if either is."""
    rat = Learner(EPSILON, BETA, [0.0] * 3, [[math.log(p / (1 - p)) / BETA, 0] for p in p_left])
    if frozen == "actor":
        rat.actor = lambda m, *_: list(m)
    values, chances = [], []
    for trial in range(TRIALS[-1] + 1):
        if trial in TRIALS:
            values.append(list(rat.v))
            chances.append([rat.chance(u, LEFT) for u in range(3)])
        rat.learn(rat.explore(rewards, stream))
        if frozen == "critic":
            rat.v = [0.0] * 3
    return values, chances


def show(
    seed: int, rewards: Sequence[Fraction], p_left: Sequence[float], frozen: str | None
) -> Run:
    stream = qg.Stream(f"rats {seed}")
    rats = [learn(stream, rewards, p_left, frozen) for _ in range(RATS)]
    values, chances = (_mean(curves) for curves in zip(*rats, strict=True))
    at_a = chances[-1][0]
    even = "even" if abs(at_a - 0.5) < 0.05 else None
    turn = "left" if at_a > 0.7 else "right" if at_a < 0.3 else even
    percents = [[100 * p for p in frame] for frame in chances]
    plots = [
        _maze(rewards, _mean([list(map(_shares, own)) for _, own in rats])),
        _curves("The critic: values", Axis("value", 0, float(max(rewards))), values, "{:.2f}"),
        _curves("The actor: chance of left", Axis("%", 0, 100), percents, "{:.0f}%"),
    ]
    findings = {"turn": turn, "p_left": chances[-1], "v": values[-1]}
    return Run("Trial", TRIALS, [0, 2, 5, 10, 20, 40, 70, 100], plots, findings)


def _mean(rats: Sequence[Curves]) -> Curves:
    return [list(map(fmean, zip(*frames, strict=True))) for frames in zip(*rats, strict=True)]


def _curves(title: str, y: Axis, curves: Curves, form: str) -> Plot:
    trails = [
        marks.trail(TRIALS, curve, **look)
        for look, curve in zip(_LOOKS, zip(*curves, strict=True), strict=True)
    ]
    words = "On average, " + ", ".join(f"{form} at {u}" for u in JUNCTIONS) + "."
    captions = [words.format(*frame) for frame in curves]
    return Plot(title, Axis("trial", 0, TRIALS[-1]), y, trails, captions)


def _shares(p_left: Sequence[float]) -> list[float]:
    """The chance of passing each junction, and then each end."""
    p, q, r = p_left
    return [1, p, 1 - p, p * q, p * (1 - q), (1 - p) * r, (1 - p) * (1 - r)]


def _maze(rewards: Sequence[Fraction], shares: Curves) -> Plot:
    (a, b, c), places = _JUNCTIONS, [*_JUNCTIONS, *_ENDS]
    corridors = [(a, b), (a, c), *zip((b, b, c, c), _ENDS, strict=True)]
    discs = [
        [(*place, 0.85 * share**0.5) for place, share in zip(places, frame, strict=True)]
        for frame in shares
    ]
    labels = [*JUNCTIONS, *(f"{float(reward):g}" for reward in rewards)]
    best = 3 + rewards.index(max(rewards))
    return Plot(
        "Where the rats go",
        Axis("", -4, 4),
        Axis("", -1.3, 5.7),
        [
            marks.lines(corridors, style="faint"),
            marks.discs(discs, label="share of trials that pass here", colour="pink"),
            marks.names(zip(labels, places, strict=True)),
        ],
        [f"{s[1]:.0%} go to B, and {s[best]:.0%} reach the best reward." for s in shares],
        to_scale=True,
    )
