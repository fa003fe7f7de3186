"""Turns an author's numbers and names into the text and floats that a figure stores."""

import math
from collections.abc import Iterable, Sequence, Sized
from fractions import Fraction
from itertools import pairwise
from numbers import Integral
from typing import Any, SupportsFloat, TypeAlias

from quizgen.figures.figure import Figure
from quizgen.numerals import exact_text, rounded_text

Number: TypeAlias = SupportsFloat
Label: TypeAlias = str | SupportsFloat | None
"""Text, a number, or `None` for no label."""


def text_of(label: Label) -> str:
    """Integers and fractions are shown exactly, and other numbers to four significant digits."""
    if label is None:
        return ""
    if type(label) is int:
        return str(label).replace("-", "−")
    if isinstance(label, str):
        if label.isprintable():
            return " ".join(label.split())
        if not "".join(label.split()).isprintable():
            raise ValueError(f"The label {label!r} holds a character that cannot be shown.")
        return "\n".join(" ".join(line.split()) for line in label.strip().split("\n"))
    if isinstance(label, bool):
        return str(label)
    if type(label) is Fraction:
        text = exact_text(label)
    elif isinstance(label, Integral):
        text = str(int(label))
    else:
        text = rounded_text(coordinate(label))
    return text.replace("-", "−")


def coordinate(number: Number) -> float:
    """Rounded, so that a platform's last bits never reach a variant."""
    try:
        value = float(number)
    except (TypeError, ValueError, OverflowError):
        value = math.nan
    if not math.isfinite(value):
        raise ValueError(f"A figure needs a finite number here, not {number!r}.")
    return float(f"{value:.7g}") + 0.0  # The sum turns -0.0 into 0.0.


def point_of(point: Iterable[Number]) -> list[float]:
    pair = [coordinate(each) for each in point] if isinstance(point, Iterable) else []
    if len(pair) != 2:
        raise ValueError(f"A point is a pair (x, y), not {point!r}.")
    return pair


def increasing(edges: Iterable[Number]) -> list[float]:
    values = [coordinate(edge) for edge in edges]
    if len(values) < 2 or any(left >= right for left, right in pairwise(values)):
        raise ValueError(f"Expected two or more numbers in increasing order, not {values}.")
    return values


def check_count(what: str, given: Sized, count: int) -> None:
    if len(given) != count:
        raise ValueError(f"Expected {count} {what}, not {len(given)}.")


def check_size(what: str, count: int, most: int) -> None:
    if not 1 <= count <= most:
        raise ValueError(f"A figure can show 1 to {most} {what}, not {count}.")


def texts_of(what: str, labels: Iterable[Label] | None, count: int) -> list[str]:
    """One text for each of `count` things; all are empty if there are no labels."""
    if labels is None:
        return [""] * count
    texts = [text_of(label) for label in labels]
    check_count(what, texts, count)
    return texts


def listing(heading: str, items: Sequence[str], separator: str = "; ") -> str:
    """A sentence of alt text, or nothing if there are no items."""
    return f"{heading}: {separator.join(items)}" if items else ""


def described(
    kind: str, data: dict[str, Any], sentences: Iterable[str], description: str, alt: str | None
) -> Figure:
    """The figure, with the author's `alt` or else the description followed by the sentences."""
    if alt is None:
        alt = " ".join(f"{each.removesuffix('.')}." for each in (description, *sentences) if each)
    if not alt.strip():
        raise ValueError("A figure needs alt text. Leave out `alt` to have it written for you.")
    return Figure(kind, text_of(alt.replace("\n", " ")), data)
