"""State aggregation of v(s) = slope·|s − centre| over the states 0, 1/steps, ..., 1."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from quizgen import figures
from quizgen.authoring.holes import fill, latex
from quizgen.authoring.rejection import require
from quizgen.authoring.stream import Stream
from quizgen.numerals import exact_text

States = range
"""Neighbouring states, each given by its index k, where s = k/steps."""


class Valley(NamedTuple):
    """The true value function."""

    steps: int
    slope: Fraction
    centre: Fraction

    def state(self, index: int) -> Fraction:
        return Fraction(index, self.steps)

    def at(self, s: Fraction) -> Fraction:
        return self.slope * abs(s - self.centre)

    def values(self, states: States) -> list[Fraction]:
        tops, bottom = self._scaled(states)
        return [Fraction(top, bottom) for top in tops]

    def mean(self, states: States) -> Fraction:
        """The weight that minimises the value error over these states, weighted evenly."""
        tops, bottom = self._scaled(states)
        return Fraction(sum(tops), bottom * len(tops))

    def scatter(self, states: States) -> Fraction:
        """The sum of squared errors that is left when the weight is the mean."""
        tops, bottom = self._scaled(states)
        count = len(tops)
        return Fraction(count * sum(top * top for top in tops) - sum(tops) ** 2, count * bottom**2)

    def bins(self, edges: Sequence[Fraction], closed: str = "right") -> list[States]:
        """The states of each bin. A state on an inner edge joins the bin that is closed there."""
        if closed == "right":
            starts = [edge.numerator * self.steps // edge.denominator + 1 for edge in edges]
        else:
            starts = [-(-edge.numerator * self.steps // edge.denominator) for edge in edges]
        return [range(*ends) for ends in pairwise([0, *starts, self.steps + 1])]

    def states_within(self, low: Fraction, high: Fraction) -> States:
        return range(-(-low * self.steps // 1), high * self.steps // 1 + 1)

    def figure(
        self, edges: Sequence[Fraction], focus: Sequence[Fraction] | None = None
    ) -> figures.Figure:
        slope, centre = float(self.slope), float(self.centre)
        corners = [(0.0, slope * centre), (centre, 0.0), (1.0, slope * (1 - centre))]
        marks = [figures.line(corners), *(figures.guide(edge, edge) for edge in edges)]
        if focus and focus[0] < focus[1]:
            marks.append(figures.span(focus[0], focus[1], "weighted states"))
        description = "The true value, with a dotted line at each inner bin edge"
        return figures.plot(
            *marks, x_label="state s", y_label="true value", description=description
        )

    def _scaled(self, states: States) -> tuple[list[int], int]:
        """The values as whole numbers over one denominator, which is much faster."""
        rise, run = self.slope.as_integer_ratio()
        top, bottom = self.centre.as_integer_ratio()
        tops = [rise * abs(k * bottom - top * self.steps) for k in states]
        return tops, run * bottom * self.steps


def intervals(edges: Sequence[Fraction]) -> list[str]:
    """Each bin in interval notation: `[0, 0.5]`, `(0.5, 1]`."""
    ends = pairwise(["0", *map(exact_text, edges), "1"])
    return [f"{'(' if place else '['}{low}, {high}]" for place, (low, high) in enumerate(ends)]


def draw_edges(stream: Stream, steps: int, bins: int, fewest_states: int) -> tuple[Fraction, ...]:
    """Inner edges that lie on states, and leave each bin `fewest_states` or more if they can."""
    fewest_states = min(fewest_states, (steps + 1) // 2)
    bins = min(bins, (steps + 1) // fewest_states)
    spare = steps + 1 - bins * fewest_states
    extras = sorted(stream.between(0, spare) for _ in range(bins - 1))
    lasts = (place * fewest_states + extra - 1 for place, extra in enumerate(extras, 1))
    return tuple(Fraction(last, steps) for last in lasts)


def checked_bins(valley: Valley, edges: Sequence[Fraction]) -> list[States]:
    bins = valley.bins(edges)
    require(all(bins), "the edges increase from 0 to below 1, and leave a state in every bin")
    return bins


def setting(valley: Valley, edges: Sequence[Fraction]) -> str:
    """How both aggregation questions begin."""
    return fill(
        r"""A task has the @count states $s = 0,\ @first,\ \ldots,\ 1$, evenly spaced. Their true
            values are $v_\pi(s) = @slope \lvert s - @centre \rvert$. State aggregation
            approximates them as $\hat{v}(s) = \mathbf{w}^\top \mathbf{x}(s)$, with one weight for
            each of these bins, in order: @bins. A square bracket includes its end point, and a
            round one does not.""",
        count=valley.steps + 1,
        first=valley.state(1),
        slope="" if valley.slope == 1 else rf"{latex(valley.slope)}\,",
        centre=valley.centre,
        bins=", ".join(f"${interval}$" for interval in intervals(edges)),
    )


def listed(values: Sequence[Fraction]) -> str:
    """For a worked solution: all the values, or the ends of a long run of them."""
    shown = [latex(value) for value in (values if len(values) <= 8 else [*values[:3], values[-1]])]
    if len(shown) < len(values):
        shown.insert(3, r"\ldots")
    return f"${', '.join(shown)}$"
