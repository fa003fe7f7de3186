"""Giving a student numbers that they have not had before."""

from collections.abc import Callable

from quizgen.authoring.stream import Stream
from quizgen.variant import Variant

MOST_DRAWS = 30


def draw_unseen(
    draw: Callable[[Stream], Variant], stream: Stream, is_seen: Callable[[Variant], bool]
) -> tuple[Variant, bool]:
    """A variant, and whether it is a repeat after all, since some templates have few."""
    for _ in range(MOST_DRAWS):
        if not is_seen(variant := draw(stream)):
            return variant, False
    return variant, True
