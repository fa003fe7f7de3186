"""Which learning outcomes a bank's papers test."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from math import comb, prod
from typing import NamedTuple

from quizgen.banks.bank import Bank, Drawn


class Covered(NamedTuple):
    outcome: str
    chance: Fraction
    """That a given student's paper tests it."""
    pools: tuple[int, ...]

    @property
    def status(self) -> str:
        return "sure" if self.chance == 1 else "chance" if self.chance else "missing"


def coverage(bank: Bank, outcomes: Iterable[str]) -> dict[str, Covered]:
    """A pool repeats no source until it has given them all, and favours none."""
    misses: dict[str, dict[int, Fraction]] = {outcome: {} for outcome in outcomes}
    for pool in bank.pools:
        size = len(pool.sources)
        hand = min(pool.pick, size)
        drawn = (each.template for each in pool.sources if isinstance(each, Drawn))
        for outcome, count in Counter(o for each in drawn for o in {*each.outcomes}).items():
            missed = Fraction(comb(size - count, hand), comb(size, hand))
            misses.setdefault(outcome, {})[pool.number] = missed
    return {
        outcome: Covered(outcome, 1 - Fraction(prod(by_pool.values())), tuple(by_pool))
        for outcome, by_pool in misses.items()
    }
