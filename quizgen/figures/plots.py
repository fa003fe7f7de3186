"""Marks on a pair of axes."""

from collections.abc import Iterable

from quizgen.figures.figure import Figure
from quizgen.figures.marks import Mark
from quizgen.figures.values import Label, Number, check_size, described, increasing, text_of

MOST_MARKS = 24


def plot(
    *marks: Mark,
    x_label: Label = None,
    y_label: Label = None,
    x_range: Iterable[Number] | None = None,
    y_range: Iterable[Number] | None = None,
    equal_scales: bool = False,
    description: str = "A plot",
    alt: str | None = None,
) -> Figure:
    """The axes cover the given ranges, and grow if a mark lies outside them."""
    check_size("marks", len(marks), MOST_MARKS)
    if not all(isinstance(mark, Mark) for mark in marks):
        raise ValueError("A plot takes marks, such as line(...) or scatter(...), one by one.")
    bars = [mark.data["names"] for mark in marks if mark.data["kind"] == "bars"]
    if bars and bars != bars[:1] * len(marks):
        raise ValueError("Bars share a plot only with other bars that have the same categories.")
    data = {
        "marks": [mark.data for mark in marks],
        "x_label": text_of(x_label),
        "y_label": text_of(y_label),
        "x_range": [] if x_range is None else increasing(x_range),
        "y_range": [] if y_range is None else increasing(y_range),
        "equal_scales": equal_scales,
    }
    sentences = [
        f"Horizontal axis: {data['x_label']}" if data["x_label"] else "",
        f"Vertical axis: {data['y_label']}" if data["y_label"] else "",
        *(mark.sentence for mark in marks),
    ]
    return described("plot", data, sentences, description, alt)
