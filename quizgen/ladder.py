"""The hint ladder: after how many attempts each hint opens, and then the solution."""

from typing import NamedTuple

MOST_ATTEMPTS = 100


class Ladder(NamedTuple):
    question: int
    narrowing: int
    fragment: int
    solution: int


USUAL_LADDER = Ladder(1, 2, 3, 4)


def read_ladder(counts: object) -> Ladder:
    """Raises `ValueError`."""
    if (
        isinstance(counts, list | tuple)
        and len(counts) == len(USUAL_LADDER)
        and all(type(count) is int and 0 <= count <= MOST_ATTEMPTS for count in counts)
        and list(counts) == sorted(counts)
    ):
        return Ladder(*counts)
    raise ValueError(
        f"A hint ladder is four whole numbers from 0 to {MOST_ATTEMPTS} that never go down, "
        "like [3, 5, 7, 9]."
    )
