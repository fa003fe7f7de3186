"""The arithmetic, against scipy and on simulated exams whose truth is known."""

import numpy as np
import pytest
from scipy import linalg, stats

from quizgen.course.statistics import measures, shares
from tests.course.statistics.simulated import SHAPES, flagged, sit


@pytest.mark.parametrize("freedom", [17, 100, 200, 201, 2_000, 60_000])
def test_students_distribution(freedom):
    for t in (-1e9, -40, -11, -8, -6, -4.5, -3, -1, 0, 0.5, 9):
        expected = stats.t.cdf(t, freedom)
        assert measures.lower_tail(t, freedom) == pytest.approx(expected, rel=1e-6, abs=1e-24)


def test_wilsons_bound():
    confidence = 1 - 2 * stats.norm.sf(3)
    for count, out_of in ((0, 5), (2, 2), (80, 100), (7, 2_000)):
        low = stats.binomtest(count, out_of).proportion_ci(confidence, "wilson").low
        assert shares.at_least(count, out_of) == pytest.approx(low, abs=1e-12)


@pytest.mark.parametrize("shape", SHAPES.values(), ids=SHAPES)
def test_each_measure_agrees_with_scipy(shape):
    exam = sit(np.random.default_rng(2), 150, handicap=0.8, **shape)
    earned = exam.scores * exam.worths
    for id, got in measures.measure(*exam[:4]).items():
        pool, dealt = exam.items[id]
        rest = earned.sum(1, keepdims=True) - earned
        own = exam.scores[dealt]
        assert (got.mean, got.error) == pytest.approx((stats.tmean(own), stats.sem(own, ddof=0)))
        assert got.discrimination == pytest.approx(stats.pearsonr(own, rest[dealt]).statistic)

        here = np.array(exam.pools) == pool
        ability = np.repeat(earned[:, ~here].sum(1), here.sum())
        y = exam.scores[:, here].ravel()
        x = np.column_stack([dealt[:, here].ravel(), ability, np.ones(len(y))])
        fit, squares, *_ = linalg.lstsq(x, y)
        freedom, bread = len(y) - 3, linalg.inv(x.T @ x)
        meat = x.T @ (x * (y - x @ fit)[:, None] ** 2) * len(y) / freedom
        error = max(squares / freedom * bread[0, 0], (bread @ meat @ bread)[0, 0]) ** 0.5
        assert got.gap == pytest.approx((-fit[0], error, stats.t.cdf(fit[0] / error, freedom)))
    covariances, places = np.cov(earned.T), earned.shape[1]
    alpha = places / (places - 1) * (1 - covariances.trace() / covariances.sum())
    assert measures.reliability(earned) == pytest.approx(alpha)


def test_at_most_5_percent_of_fair_exams_are_flagged():
    chance = np.random.default_rng(3)
    exams = [
        sit(chance, students, **{**shape, "pools": 4})
        for students in (40, 100, 300)
        for shape in SHAPES.values()
        for _ in range(25)
    ]
    assert sum(bool(flagged(exam)) for exam in exams) <= 0.05 * len(exams)


def test_a_planted_unfair_template_is_found_and_no_other():
    chance = np.random.default_rng(4)
    found = [flagged(sit(chance, 300, pools=4, handicap=1.5)) for _ in range(20)]
    assert sum(each == [0] for each in found) >= 18


def test_a_template_is_not_blamed_for_going_to_weaker_students():
    exam = sit(np.random.default_rng(5), 3_000, pools=20, templates=2, bias=1)
    measured = measures.measure(*exam[:4])
    assert measured[1].mean - measured[0].mean > measures.MARKED_GAP
    assert flagged(exam) == []


def test_a_sure_but_slight_gap_is_not_marked():
    got = measures.measure(*sit(np.random.default_rng(6), 20_000, 3, handicap=0.25)[:4])[0]
    assert (got.gap.p < 1e-6, got.is_harder) == (True, False)


def test_a_question_that_rewards_the_weak_is_flagged():
    exam = sit(np.random.default_rng(7), 200, templates=1)
    exam.scores[:, 3] = 1 - exam.scores[:, 3]
    assert flagged(exam) == [3]


@pytest.mark.parametrize("pools", [1, 3])
def test_when_everyone_scores_alike_nothing_is_claimed(pools):
    exam = sit(np.random.default_rng(8), 90, pools)
    exam.scores[:] = 0.1
    assert (flagged(exam), measures.reliability(exam.scores)) == ([], None)
    assert {each.discrimination for each in measures.measure(*exam[:4]).values()} == {None}
