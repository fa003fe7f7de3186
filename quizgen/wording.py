"""Counts and lists, as a sentence has them."""

from collections.abc import Iterable


def counted(number: float, noun: str) -> str:
    """Like “1 point” or “2,000 students”."""
    return f"{number:,.2f}".rstrip("0").rstrip(".") + f" {noun}{'s' * (number != 1)}"


def series(phrases: Iterable[str]) -> str:
    """Like “A, B and C”."""
    every = [*phrases]
    return " and ".join(filter(None, [", ".join(every[:-1]), *every[-1:]]))
