"""The flags for a wrong key, on simulated exams whose truth is known."""

import numpy as np
import pytest
from scipy import stats

from quizgen.course.statistics import doubts
from tests.course.statistics.answering import doubted, sit


def test_the_binomial_distribution():
    for asked in ((0, 17, 0.2), (3, 12, 0.5), (380, 2_000, 0.2), (600, 2_000, 0.5)):
        assert doubts.chance_of_at_most(*asked) == pytest.approx(stats.binom.cdf(*asked), 1e-6, 0)


@pytest.mark.parametrize(("students", "templates"), [(15, 1), (60, 3), (250, 3)])
def test_fair_exams_with_hard_questions_are_seldom_doubted(students, templates):
    chance = np.random.default_rng(1)
    assert sum(bool(doubted(*sit(chance, students, templates, 0.0))) for _ in range(40)) <= 2


@pytest.mark.parametrize(("wrong_key", "least"), [("formula", 16), ("option", 11)])
def test_a_planted_wrong_key_is_mostly_found(wrong_key, least):
    chance = np.random.default_rng(1)
    assert sum(0 in doubted(*sit(chance, 120, 1, wrong_key=wrong_key)) for _ in range(20)) >= least
