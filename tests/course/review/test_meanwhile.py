"""A request that is overtaken by a regrade or by the release must still come out right."""

import pytest

from quizgen.course.assessing import allowing, homework, papers, settling
from quizgen.course.people import naming
from quizgen.store import marks, sittings
from tests.course.review.cases import AREA, BANK, CAPITAL, Case


@pytest.fixture
def just_before(monkeypatch):
    """Let `event` happen when this function is next called, as if the call had waited for it."""

    def arrange(module, name, event):
        original = getattr(module, name)

        def delayed(*arguments):
            monkeypatch.setattr(module, name, original)
            event()
            return original(*arguments)

        monkeypatch.setattr(module, name, delayed)

    return arrange


@pytest.mark.parametrize("kind", ["exam", "homework"])
def test_an_answer_that_waited_for_new_keys_is_marked_by_them(classroom, just_before, kind):
    case = Case(classroom, kind)
    case.paper("ada")
    case.mend_template()
    just_before(sittings, "lock_if_open", lambda: case.apply("recompute", AREA))
    case.area("ada", 3)
    assert case.points() == {"ada": 2}


@pytest.mark.parametrize("is_drawn_ahead", [False, True])
def test_a_paper_drawn_during_a_regrade_has_the_new_key(classroom, just_before, is_drawn_ahead):
    case = Case(classroom)
    case.paper("ada")
    case.write_bank(BANK.replace('answer = "Sydney"', 'answer = "Canberra"'))
    just_before(papers, "draw", lambda: case.apply("recompute", CAPITAL))
    if is_drawn_ahead:
        papers.restock(case.site, case.assessment)
    case.choose("bo", 1, "Canberra")
    assert case.points()["bo"] == 2


def test_a_save_in_time_that_commits_after_the_release_is_given_out(classroom, just_before):
    case = Case(classroom)
    case.paper("ada")
    just_before(sittings, "lock_if_open", lambda: (case.end(), settling.catch_up(case.database)))
    case.choose("ada", 1, "Sydney")
    assert [mark.points for mark in marks.given(case.database, case.id, None).values()] == [2]


def test_later_homework_overtakes_an_override_that_raised_a_mark_but_not_a_penalty(classroom):
    case = Case(classroom, "homework", variants=2)
    case.area("ada", 99)
    case.area("bo", 6)
    for name in case.sittings:
        first = case.paper(name)[0].id
        case.apply("override", variant=first, points=1, lower=True)
        homework.fresh_variant(case.site, case.sittings[name], first)
        classroom.answer(case.assessment, case.sittings[name], case.paper(name)[1])
    assert case.points() == {"ada": 4, "bo": 1}


def test_an_excusal_is_taken_back_from_a_student_who_is_on_no_roster(classroom):
    database, exam = classroom.database, classroom.set()
    guest = naming.named(database, classroom.id, "guest")
    for excused, status in ((True, "excused"), (False, "not-started")):
        allowing.allow(database, classroom.instructor, exam, guest, excused=excused)
        assert marks.given(database, exam.id, None)[guest].status == status
