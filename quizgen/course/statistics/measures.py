"""The arithmetic, on arrays alone. A paper's tables have a row a student and a column a place."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from flint import arb
from numpy.typing import NDArray

from quizgen.course.statistics.shares import ENOUGH_FOR_CORRELATION, FEW

Numbers = NDArray[np.float64]
Mask = NDArray[np.bool_]

MARKED_GAP = 0.10
BACKWARDS = -0.10
# The chances of a false alarm anywhere on a fair paper, with room left under 5%.
UNFAIR_RISK, BACKWARDS_RISK = 0.025, 0.005

_NO_SPREAD = 1e-9


class Gap(NamedTuple):
    """How much less a template scored than the rest of its pool, for students of equal ability."""

    size: float
    error: float
    p: float
    """One-sided, and before any allowance for the number of comparisons."""


class Measured(NamedTuple):
    mean: float
    error: float
    discrimination: float | None
    gap: Gap | None
    is_harder: bool = False
    is_backwards: bool = False


def measure(
    scores: Numbers, worths: Numbers, pools: Sequence[int], items: Mapping[int, tuple[int, Mask]]
) -> dict[int, Measured]:
    """`items` gives each template's pool, and where it was dealt. What is void is worth 0."""
    earned = scores * worths
    all_earned, all_worth = earned.sum(1, keepdims=True), worths.sum(1, keepdims=True)
    rest = _share(all_earned - earned, all_worth - worths)
    measured, sizes = {}, {}
    for pool in dict.fromkeys(pool for pool, _ in items.values()):
        here = np.array(pools) == pool
        members = {id: dealt[:, here] for id, (at, dealt) in items.items() if at == pool}
        # Ability is judged outside the pool, so that it does not depend on what the pool dealt.
        ability = _share(earned[:, ~here].sum(1), worths[:, ~here].sum(1))
        abilities = np.broadcast_to(ability[:, None], scores[:, here].shape)
        compared = np.logical_or.reduce([*members.values()])
        pool_scores, pool_rest = scores[:, here], rest[:, here]
        for id, dealt in members.items():
            own = pool_scores[dealt]
            sizes[id] = len(own)
            measured[id] = alone(own)._replace(
                discrimination=correlation(own, pool_rest[dealt]),
                gap=gap(pool_scores[compared], dealt[compared], abilities[compared]),
            )
    gaps = sum(each.gap is not None for each in measured.values())
    correlations = sum(each.discrimination is not None for each in measured.values())
    return {
        id: each._replace(
            is_harder=_is_harder(each.gap, gaps),
            is_backwards=_is_backwards(each.discrimination, sizes[id], correlations),
        )
        for id, each in measured.items()
    }


def alone(scores: Numbers) -> Measured:
    return Measured(float(scores.mean()), float(scores.std() / math.sqrt(len(scores))), None, None)


def correlation(one: Numbers, other: Numbers) -> float | None:
    if len(one) < ENOUGH_FOR_CORRELATION or min(one.std(), other.std()) < _NO_SPREAD:
        return None
    covariance = ((one - one.mean()) * (other - other.mean())).mean()
    return float(np.clip(covariance / one.std() / other.std(), -1, 1))


def gap(scores: Numbers, is_ours: Mask, ability: Numbers) -> Gap | None:
    """By least squares of the score on ability and on having had this template."""
    if min(is_ours.sum(), (~is_ours).sum()) < FEW:
        return None
    y, x = _unexplained(scores, ability), _unexplained(is_ours.astype(float), ability)
    if x.std() < _NO_SPREAD:
        return None
    spread, freedom = (x * x).sum(), len(y) - 2 - int(ability.std() >= _NO_SPREAD)
    slope = (x * y).sum() / spread
    squares = (y - slope * x) ** 2
    # Scores are skewed, and groups unequal. Each estimate is then too small where the other is
    # not, so take the larger: the classical one, or White's (HC1).
    classical = squares.sum() / freedom / spread
    robust = (x * x * squares).sum() / spread**2 * len(y) / freedom
    error = max(math.sqrt(max(classical, robust)), _NO_SPREAD)
    return Gap(float(-slope), error, lower_tail(float(slope) / error, freedom))


def lower_tail(t: float, freedom: int) -> float:
    """Of Student's distribution."""
    t = max(min(t, 12.0), -12.0) if freedom > 200 else t  # beyond this it is slow, and under 1e-24
    beyond = arb(freedom / (freedom + t * t)).beta_lower(freedom / 2, 0.5, regularized=True)
    return float(beyond) / 2 if t < 0 else 1 - float(beyond) / 2


def reliability(earned: Numbers) -> float | None:
    """Cronbach's alpha, over the places whose points vary."""
    students, places = len(earned), int((earned.std(0) >= _NO_SPREAD).sum())
    if students < ENOUGH_FOR_CORRELATION or places < 2 or earned.sum(1).std() < _NO_SPREAD:
        return None
    return float(places / (places - 1) * (1 - earned.var(0).sum() / earned.sum(1).var()))


def _is_harder(found: Gap | None, comparisons: int) -> bool:
    return found is not None and found.size >= MARKED_GAP and found.p * comparisons < UNFAIR_RISK


def _is_backwards(r: float | None, count: int, comparisons: int) -> bool:
    if r is None or r > BACKWARDS:
        return False
    t = r * math.sqrt((count - 2) / max(1 - r * r, _NO_SPREAD))
    return lower_tail(t, count - 2) * comparisons < BACKWARDS_RISK


def _share(earned: Numbers, worth: Numbers) -> Numbers:
    return np.where(worth > _NO_SPREAD, earned / np.maximum(worth, _NO_SPREAD), 0.0)


def _unexplained(values: Numbers, ability: Numbers) -> Numbers:
    left: Numbers = values - values.mean()
    if ability.std() < _NO_SPREAD:
        return left
    centred = ability - ability.mean()
    left -= centred * (centred * left).sum() / (centred * centred).sum()
    return left
