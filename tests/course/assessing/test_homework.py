import pytest

from quizgen.course import attempts
from quizgen.course.assessing import allowing, homework, setting
from quizgen.course.errors import Closed
from quizgen.store import marks, sittings
from tests.classroom import right_answers

LATE = [{"until": "2027-12-19T09:00", "percent": 80}, {"until": "2027-12-20T09:00", "percent": 50}]


@pytest.fixture
def begin(classroom):
    def begin(**asked):
        work = classroom.set("homework", timezone="UTC", **asked)
        sat = classroom.start(work, classroom.enrol("ada"))
        return work, sat, *classroom.paper(sat)

    return begin


def points(classroom, sat):
    """As given out, which must be what the sitting holds."""
    (mark,) = marks.given(classroom.database, sat.assessment_id, None).values()
    assert mark.points == pytest.approx(sittings.get(classroom.database, sat.id).points)
    return mark.points


@pytest.mark.parametrize(
    ("now", "earned"),
    [
        ("2027-12-18T08:59:59.999Z", 4),
        ("2027-12-18T09:00:00Z", 3.2),
        ("2027-12-19T09:00:00Z", 2),
        ("2027-12-20T09:00:00Z", None),
    ],
)
def test_late_work_earns_the_share_of_its_step(classroom, begin, now, earned):
    work, sat, first, _ = begin(late=LATE)
    classroom.clock.set(now)
    if earned is None:
        with pytest.raises(Closed, match="has closed"):
            classroom.answer(work, sat, first)
    else:
        classroom.answer(work, sat, first)
        assert points(classroom, sat) == earned


def test_an_extension_restores_the_credit_of_late_work(classroom, begin):
    work, sat, first, _ = begin(late=LATE)
    classroom.clock.set("2027-12-18T12:00Z")
    classroom.answer(work, sat, first)
    allowing.allow(
        classroom.database, classroom.assistant, work, sat.learner_id, None, "2027-12-18T13:00"
    )
    assert points(classroom, sat) == 4


def test_the_best_attempt_at_the_best_variant_counts(classroom, begin):
    work, sat, first, _ = begin(attempts=2, variants=2)
    classroom.answer(work, sat, first)
    classroom.answer(work, sat, first, {"output_size": "-1"})
    with pytest.raises(Closed, match="No attempts"):
        classroom.answer(work, sat, first, {"output_size": "-2"})
    fresh = homework.fresh_variant(classroom.site, sat, first.id)
    assert homework.fresh_variant(classroom.site, sat, first.id) == fresh
    second = classroom.paper(sat)[1]
    assert second.variant.parameters != first.variant.parameters
    classroom.answer(work, sat, second, {"output_size": "-1"})
    assert points(classroom, sat) == 4
    with pytest.raises(Closed, match="No fresh variants"):
        homework.fresh_variant(classroom.site, sat, second.id)


def test_raising_the_attempts_reaches_work_under_way(classroom, begin):
    work, sat, first, _ = begin(attempts=1)
    classroom.answer(work, sat, first, {"output_size": "-1"})
    setting.change(classroom.site, classroom.instructor, work, {"attempts": 2})
    assert classroom.answer(work, sat, first).submission.score == 1


def test_extra_credit_adds_to_the_points_and_not_to_the_total(classroom, begin):
    work, sat, *paper = begin(extra_credit=[1])
    for issued in paper:
        classroom.answer(work, sat, issued)
    assert (points(classroom, sat), work.out_of) == (10, 6)


def test_solutions_wait_for_the_last_deadline_and_cannot_be_handed_in(classroom, begin):
    work, sat, first, _ = begin()
    database, lms, instructor = classroom.database, classroom.lms, classroom.instructor
    allowing.allow(database, instructor, work, classroom.enrol("bob"), closes="2027-12-19T09:00")
    classroom.clock.set("2027-12-19T08:59Z")
    with pytest.raises(Closed, match="not been released"):
        attempts.reveal_solution(database, lms, first.id)
    classroom.clock.set("2027-12-19T09:00Z")
    seen = attempts.reveal_solution(database, lms, first.id)
    allowing.allow(database, instructor, work, sat.learner_id, closes="2027-12-22T09:00")
    with pytest.raises(Closed, match="fresh"):
        classroom.answer(work, sat, first, right_answers(seen))
    homework.fresh_variant(classroom.site, sat, first.id)
    assert classroom.answer(work, sat, classroom.paper(sat)[1]).submission.score == 1
