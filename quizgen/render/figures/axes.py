"""A plot's axes: round ticks, and the map from values to pixels."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from quizgen.render.figures.geometry import largest
from quizgen.render.figures.lettering import SMALL, text_size

WIDTH = 350
HEIGHT = 220
INSET = 8
"""Pixels between the last tick and the frame, so that a marker there stays inside."""
_MOST_STEPS = 8


class Axis(NamedTuple):
    low: float
    high: float
    ticks: list[tuple[float, str]]
    length: float

    def pixel(self, value: float) -> float:
        return INSET + (value - self.low) / (self.high - self.low) * self.length

    @property
    def extent(self) -> float:
        return self.length + 2 * INSET

    def legible(self) -> "Axis":
        """For a horizontal axis: with ticks left out until their labels stand apart."""
        widest = largest(text_size(text, SMALL) for _, text in self.ticks).real
        stride = math.ceil((widest + 8) * (len(self.ticks) - 1) / self.length)
        return self._replace(ticks=self.ticks[::stride])


def numeric_axis(values: Sequence[float], length: float, room: Sequence[float] = ()) -> Axis:
    """It reaches to the values in `room` too, though they are not data."""
    low, high = _range([*values, *room])
    return _axis(low, high, _step(high - low, values), length)


def equal_axes(xs: Sequence[float], ys: Sequence[float]) -> tuple[Axis, Axis]:
    """Two axes with one scale, the shorter padded so that the plot is not a sliver."""
    ranges = _range(xs), _range(ys)
    longest = max(high - low for low, high in ranges)
    step = _step(longest, [*xs, *ys])
    padded = []
    for low, high in ranges:
        padding = max(0.5 * longest - (high - low), 0) / 2
        padded.append(_axis(low - padding, high + padding, step, 0))
    scale = 0.85 * WIDTH / max(axis.high - axis.low for axis in padded)
    x, y = (axis._replace(length=(axis.high - axis.low) * scale) for axis in padded)
    return x, y


def category_axis(names: Sequence[str], least_slot: float) -> Axis:
    slot = max(least_slot, *(text_size(name, SMALL).real + 10 for name in names))
    length = max(slot * len(names), min(WIDTH, 80 * len(names)))
    return Axis(-0.5, len(names) - 0.5, list(enumerate(names)), length)


def _range(values: Sequence[float]) -> tuple[float, float]:
    low, high = min(values, default=0), max(values, default=1)
    padding = 0 if low < high else abs(low) / 2 or 1
    return low - padding, high + padding


def _step(span: float, values: Sequence[float]) -> float:
    """Between ticks. Whole values get whole ticks."""
    if span < _MOST_STEPS and all(value % 1 == 0 for value in values):
        return 1
    power = 10.0 ** math.floor(math.log10(span / _MOST_STEPS))
    return next(m * power for m in (1, 2, 5, 10) if span / (m * power) <= _MOST_STEPS + 1e-6)


def _axis(low: float, high: float, step: float, length: float) -> Axis:
    first, last = math.floor(low / step + 1e-6), math.ceil(high / step - 1e-6)
    values = [index * step for index in range(first, last + 1)]
    places = max(0, -math.floor(math.log10(step) + 1e-6))
    form = f".{places}f" if 1e-6 < step < 1e7 else ".10g"
    ticks = [(value, format(value, form).replace("-", "−") if value else "0") for value in values]
    return Axis(values[0], values[-1], ticks, length)
