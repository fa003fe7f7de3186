"""Functions of a state s on [0, END] that are made of straight pieces, and features that fit them.

Such a function is fixed by its value and slope at 0 and by its jumps and changes of slope, and sums
of functions add these up. So they serve as coordinates, and a fit is exact when they all agree.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

import quizgen as qg
from quizgen.answers.conditions import Condition
from quizgen.authoring.symbolic_parts import LabelPart
from quizgen.figures import Figure
from quizgen.subjects.linear import combination

END = 6
KNOTS = range(1, END)

Feature = tuple[str, int]
"""Its kind and its knot, which is 0 for `one` and `line`."""
Term = tuple[str, int, int]
"""A feature and its weight."""
Coordinate = tuple[str, int]
Function = dict[Coordinate, int]
"""Each `jump` and `bend` that is not 0, by place. Those at 0 are the first value and slope."""

BASES = (("one", 0), ("line", 0))
JUMPS, BENDS = ("above", "below"), ("ramp", "fall", "distance")
_LATEX = {
    "one": "1",
    "line": "s",
    "above": r"[s \ge {}]",
    "below": "[s < {}]",
    "ramp": r"\max(0, s - {})",
    "fall": r"\max(0, {} - s)",
    "distance": r"\lvert s - {} \rvert",
}
_MISFITS = {"jump": ("value", "jump"), "bend": ("slope", "change of slope")}
_KIND, _KNOT = qg.one_of(*_LATEX), qg.between(0, END - 1, allow=(0, END - 1))
FEATURES = qg.list_of(qg.row(_KIND, _KNOT), 2, allow=(0, 8))
TERMS = qg.list_of(qg.row(_KIND, _KNOT, qg.between(-3, 3, allow=(-100, 100))), 2, allow=(1, 6))
CONVENTIONS = (
    "The state $s$ is any real number in that range, and the points are joined by straight lines. "
    "At a jump, a function takes the value on the right. "
    "A condition in square brackets is 1 where it holds and 0 where it does not."
)


class Piece(NamedTuple):
    left: int
    right: int
    value: int
    """At the left end."""
    slope: int


@cache
def coordinates(feature: Feature) -> Function:
    kind, k = feature
    qg.require((k == 0) == ((kind, 0) in BASES), "one and line have the knot 0, and no others do")
    return {
        "one": {("jump", 0): 1},
        "line": {("bend", 0): 1},
        "above": {("jump", k): 1},
        "below": {("jump", 0): 1, ("jump", k): -1},
        "ramp": {("bend", k): 1},
        "fall": {("jump", 0): k, ("bend", 0): -1, ("bend", k): 1},
        "distance": {("jump", 0): k, ("bend", 0): -1, ("bend", k): 2},
    }[kind]


def weighted_sum(functions: Iterable[tuple[Function, int]]) -> Function:
    total: Function = {}
    for function, weight in functions:
        for coordinate, size in function.items():
            total[coordinate] = total.get(coordinate, 0) + weight * size
    return {coordinate: size for coordinate, size in total.items() if size}


def function_of(terms: Iterable[Term]) -> Function:
    return weighted_sum((coordinates((kind, k)), weight) for kind, k, weight in terms)


def pieces(function: Function) -> list[Piece]:
    starts = sorted({0, *(k for _, k in function)})
    found, value, slope = [], 0, 0
    for left, right in zip(starts, [*starts[1:], END], strict=True):
        value += function.get(("jump", left), 0)
        slope += function.get(("bend", left), 0)
        found.append(Piece(left, right, value, slope))
        value += slope * (right - left)
    return found


def corners(function: Function) -> list[tuple[int, int]]:
    """The points that the graph joins, with two at each jump."""
    ends = (
        end
        for left, right, value, slope in pieces(function)
        for end in ((left, value), (right, value + slope * (right - left)))
    )
    return list(dict.fromkeys(ends))


def outline(function: Function) -> str:
    """The corners in words, since a picture cannot be read exactly."""
    return ", ".join(f"$({s}, {value})$" for s, value in corners(function))


def graph(function: Function, name: str) -> Figure:
    line = qg.figures.line(corners(function))
    return qg.figures.plot(line, x_label="state s", y_label=f"{name}(s)")


def trace(function: Function) -> str:
    """A table of the pieces."""
    rows = [[f"{left} to {right}", value, slope] for left, right, value, slope in pieces(function)]
    return qg.table(["Piece", "Starting height", "Slope"], rows)


def feature_latex(feature: Feature) -> str:
    return _LATEX[feature[0]].format(feature[1])


def sum_latex(terms: Iterable[Term]) -> str:
    text = ""
    for kind, k, weight in terms:
        size, body = abs(weight), feature_latex((kind, k))
        term = str(size) if kind == "one" else body if size == 1 else rf"{size}\,{body}"
        text += f" - {term}" if weight < 0 else f" + {term}"
    return text.removeprefix(" + ").strip()


def draw_features(stream: qg.Stream, count: int) -> list[Feature]:
    """Jumps and corners, each at a different knot."""
    return [(stream.choice(JUMPS + BENDS), k) for k in stream.sample(KNOTS, count)]


def draw_terms(stream: qg.Stream, features: Iterable[Feature]) -> tuple[Term, ...]:
    """Slopes are kept gentle, and jumps large enough to see beside them."""
    return tuple(
        (kind, k, stream.choice((-1, 1)) * stream.choice(_sizes(kind)))
        for kind, k in sorted(features, key=_place)
    )


def _sizes(kind: str) -> tuple[int, ...]:
    return (2, 3, 4) if kind in ("one", *JUMPS) else (1, 2)


def _place(feature: Feature) -> tuple[int, int]:
    return feature[1], list(_LATEX).index(feature[0])


def features_of(terms: Iterable[Term]) -> list[Feature]:
    return [(kind, k) for kind, k, _ in terms]


def confused(feature: Feature) -> Feature:
    """A corner in place of a jump, or a jump in place of a corner."""
    kind, k = feature
    return ("ramp" if kind in JUMPS else "above", k) if k else feature


def menu(needed: Sequence[Feature], others: Iterable[Feature]) -> dict[Feature, str]:
    """Each feature on offer and its label, in an order that does not show which are needed."""
    offered = sorted({*BASES, *needed, *map(confused, needed), *others}, key=_place)
    return {feature: f"x{n}" for n, feature in enumerate(offered, 1)}


def selection(
    name: str,
    prompt: str,
    offered: dict[Feature, str],
    needed: Sequence[Feature],
    targets: Sequence[Function],
    *mistakes: tuple[str, Iterable[Feature], str],
) -> LabelPart:
    """A part that takes any choice of features, no more than `needed`, that fits every target."""
    axes = sorted({axis for feature in offered for axis in coordinates(feature)})
    swapped = (
        "jump-for-corner",
        map(confused, needed),
        "Your features change at the right places. Check which make a jump, and which a corner.",
    )
    return qg.span(
        name,
        prompt,
        [offered[feature] for feature in needed],
        *[
            qg.Mistake(label, {offered[feature] for feature in features}, feedback)
            for label, features, feedback in (swapped, *mistakes)
        ],
        options={
            label: f"$x_{{{label[1:]}}} = {feature_latex(f)}$" for f, label in offered.items()
        },
        features={label: along(axes, coordinates(f)) for f, label in offered.items()},
        targets=[along(axes, target) for target in targets],
        most=len(set(needed)),
        shuffle=False,
    )


def along(axes: Iterable[Coordinate], function: Function) -> list[int]:
    return [function.get(axis, 0) for axis in axes]


def fit(
    weights: Sequence[qg.Formula], features: Sequence[Function], target: Function
) -> list[Condition]:
    """The conditions under which these weights on these features give the target exactly."""
    axes = {axis for function in (*features, target) for axis in function}
    return [
        qg.holds(
            combination([feature.get(axis, 0) for feature in features], weights),
            "=",
            target.get(axis, 0),
            f"Your sum has the wrong {_MISFITS[axis[0]][axis[1] > 0]} at $s = {axis[1]}$.",
        )
        for axis in sorted(axes, key=lambda axis: (axis[1], axis[0] == "bend"))
    ]
