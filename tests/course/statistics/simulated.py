"""Exams as arrays: students of unequal ability, and pools whose templates are equally hard."""

from typing import NamedTuple

import numpy as np

from quizgen.course.statistics import measures

SHAPES = {
    "mixed": {},
    "easy, right or wrong": {"ease": 2.2, "parts": 1},
    "pick 2 of 3": {"templates": 3, "pick": 2, "pools": 5},
    "strong students get one template": {"templates": 2, "bias": 0.5},
}


class Exam(NamedTuple):
    scores: np.ndarray
    worths: np.ndarray
    pools: list
    items: dict
    gap: float
    """What template 0 was expected to lose by its handicap."""


def sit(chance, students, pools=10, templates=3, pick=1, parts=None, ease=0.7, handicap=0, bias=0):
    """A question has one to four parts, so most give partial credit. `handicap` is in logits.

    With `bias`, the first pool's last template goes to the abler students, as it might by chance.
    """
    ability = chance.normal(size=(students, 1))
    scores, items, gap = np.zeros((students, pools * pick)), {}, 0.0
    for pool in range(pools):
        here = slice(pool * pick, (pool + 1) * pick)
        order = chance.random((students, templates))
        order[:, :1] += bias * 0.3 * ability * (pool == 0)
        dealt = np.full(scores.shape, -1)
        dealt[:, here] = pool * templates + order.argsort(1)[:, :pick]
        knack = chance.normal(0, 0.6, (students, 1))
        odds = chance.uniform(0.6, 1.5) * ability + knack + chance.normal(ease, 0.6)
        count = parts or chance.integers(1, 5)
        right = sigmoid(odds - handicap * (dealt[:, here] == 0))
        scores[:, here] = chance.binomial(count, right) / count
        gap = gap if pool else float((sigmoid(odds) - sigmoid(odds - handicap)).mean())
        items |= {int(id): (pool, dealt == id) for id in np.unique(dealt[:, here])}
    worths = np.tile(np.repeat(chance.integers(2, 7, pools), pick), (students, 1)).astype(float)
    return Exam(scores, worths, [*np.repeat(range(pools), pick)], items, gap)


def flagged(exam):
    measured = measures.measure(*exam[:4])
    return [id for id, each in measured.items() if each.is_harder or each.is_backwards]


def sigmoid(odds):
    return 1 / (1 + np.exp(-odds))
