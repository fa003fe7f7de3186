from concurrent.futures import ThreadPoolExecutor

import pytest

from quizgen import generate
from quizgen.course import attempts, chores, hints
from quizgen.course.assessing import allowing, marks, papers, setting, settling, sitting
from quizgen.course.errors import Closed, Forbidden, Invalid
from quizgen.store import assessments, questions, sittings
from quizgen.store import marks as given_marks


@pytest.fixture
def ada(classroom):
    return classroom.enrol("ada")


def mark_of(classroom, assessment, learner_id):
    current = assessments.get(classroom.database, assessment.id)
    (mark,) = (m for m in marks.of_class(classroom.database, current) if m.learner_id == learner_id)
    return mark.status, mark.points


def given(classroom, assessment):
    settling.catch_up(classroom.database)
    found = given_marks.given(classroom.database, assessment.id, None)
    return {learner_id: (mark.status, mark.points) for learner_id, mark in found.items()}


@pytest.mark.parametrize(
    ("now", "refusal"),
    [
        ("2027-12-17T15:59:59.999Z", "opens on Fri 17 Dec 2027, 09:00"),
        ("2027-12-17T16:00:00.000Z", None),
        ("2027-12-18T15:59:59.999Z", None),
        ("2027-12-18T16:00:00.000Z", "closed on Sat 18 Dec 2027, 09:00"),
    ],
)
def test_the_window_includes_its_opening_and_not_its_close(classroom, ada, now, refusal):
    exam = classroom.set(timezone="America/Denver")
    classroom.clock.set(now)
    if refusal:
        with pytest.raises(Closed, match=refusal):
            classroom.start(exam, ada)
    else:
        assert classroom.start(exam, ada).started_at == now


def test_a_start_ten_minutes_before_closing_gets_ten_minutes_and_any_extra_time(classroom, ada):
    bob = classroom.enrol("bob", extra_percent=50)
    exam = classroom.set(timezone="UTC")
    classroom.clock.set("2027-12-18T08:50Z")
    assert classroom.start(exam, ada).deadline == "2027-12-18T09:00:00.000Z"
    assert classroom.start(exam, bob).deadline == "2027-12-18T10:00:00.000Z"


def test_the_limit_is_real_time_across_a_change_of_the_clocks(classroom, ada):
    exam = classroom.set(
        opens="2027-11-06T09:00", closes="2027-11-07T09:00", timezone="US/Mountain"
    )
    assert (exam.opens_at, exam.closes_at) == (
        "2027-11-06T15:00:00.000Z",
        "2027-11-07T16:00:00.000Z",
    )
    classroom.clock.set("2027-11-07T07:30Z")
    assert classroom.start(exam, ada).deadline == "2027-11-07T09:30:00.000Z"


@pytest.mark.parametrize(
    ("opens", "why"),
    [
        ("2027-03-14T02:30", "skipped in America/Denver"),
        ("2027-11-07T01:30", "twice.*01:30-06:00 or 2027-11-07T01:30-07:00"),
        ("2027-11-07", "not a date and time"),
        ("2027-12-18T09:00", "must close after it opens"),
    ],
)
def test_an_unclear_time_is_refused_with_the_reason(classroom, opens, why):
    with pytest.raises(Invalid, match=why):
        classroom.set(opens=opens, timezone="america/denver")


def test_a_repeated_time_with_its_offset_survives_an_edit(classroom):
    exam = classroom.set(opens="2027-11-07T01:30-07:00", timezone="America/Denver")
    changed = setting.change(classroom.site, classroom.instructor, exam, {"title": "Final"})
    assert (changed.title, changed.opens_at) == ("Final", "2027-11-07T08:30:00.000Z")


def test_what_was_saved_is_graded_when_the_time_runs_out(classroom, ada):
    exam = classroom.set()
    sat = classroom.start(exam, ada)
    first, second = classroom.paper(sat)
    classroom.clock.advance(minutes=120, milliseconds=-1)
    classroom.answer(exam, sat, first)
    assert mark_of(classroom, exam, ada) == ("in-progress", 4)
    classroom.clock.advance(milliseconds=1)
    with pytest.raises(Closed, match="over"):
        classroom.answer(exam, sat, second)
    assert mark_of(classroom, exam, ada) == ("graded", 4)


def test_unreadable_text_is_saved_and_flagged_and_the_rest_is_graded(classroom, ada):
    exam = classroom.set()
    sat = classroom.start(exam, ada)
    first = classroom.paper(sat)[0]
    classroom.answer(exam, sat, first)
    saved = classroom.answer(exam, sat, first, {"output_size": "3 +"})
    assert (saved.answers["output_size"], [*saved.errors]) == ("3 +", ["output_size"])
    assert mark_of(classroom, exam, ada)[1] == pytest.approx(4 - 4 / len(first.variant.parts))
    assert [save.answers for save in questions.saves(classroom.database, first.id)][1:] == [
        {"output_size": "3 +"}
    ]


def test_a_stale_save_from_another_tab_changes_nothing(classroom, ada):
    sat = classroom.start(classroom.set(), ada)
    first = classroom.paper(sat)[0].id
    for text, revision, is_saved in (
        ("1", 0, True),
        ("2", 5, True),
        ("3", 5, False),
        ("4", 4, False),
    ):
        saved = sitting.save(classroom.database, sat, first, {"output_size": text}, revision)
        assert saved.is_saved == is_saved
    assert saved[1:3] == (5, {"output_size": "2"})


@pytest.mark.parametrize("is_drawn_ahead", [False, True])
def test_racing_starts_give_each_student_one_paper_of_their_own(classroom, is_drawn_ahead):
    exam, learners = classroom.set(), [classroom.enrol(name) for name in "abcd"]
    if is_drawn_ahead:
        papers.restock(classroom.site, exam)
    with ThreadPoolExecutor(8) as pool:
        started = list(pool.map(lambda id: classroom.start(exam, id), sorted(learners * 3)))
    assert (
        len({(each.id, each.learner_id) for each in started}) == len({s.id for s in started}) == 4
    )
    left = sittings.papers(classroom.database, exam.id)
    assert len(left) == (papers.BATCH - 4 if is_drawn_ahead else 0)


def test_papers_are_drawn_for_the_class_and_dropped_at_the_close(classroom, ada):
    exam = classroom.set()
    while chores.draw_papers(classroom.site):
        pass
    assert len(sittings.papers(classroom.database, exam.id)) == 1 + papers.SPARE
    classroom.clock.advance(days=1)
    chores.keep_up(classroom.site)
    assert classroom.database.read("SELECT COUNT(*) FROM variants") == [(0,)]


def test_papers_are_drawn_again_when_a_template_is_edited(classroom, ada):
    exam = classroom.set()
    chores.draw_papers(classroom.site)
    before = sittings.papers(classroom.database, exam.id)
    (classroom.content / "templates").mkdir()
    (classroom.content / "templates" / "own.py").write_text("")
    chores.draw_papers(classroom.site)
    after = sittings.papers(classroom.database, exam.id)
    assert after
    assert not after.keys() & before.keys()


def test_a_room_code_is_needed_to_start(classroom, ada):
    exam = classroom.set(room_code="Blue Heron")
    for code in ("", "blue"):
        with pytest.raises(Forbidden, match="room code"):
            sitting.start(classroom.site, classroom.lms, exam, ada, code)
    assert sitting.start(classroom.site, classroom.lms, exam, ada, " blueheron")[1]


def test_results_wait_for_the_last_window_and_tell_zero_from_absent(classroom, ada):
    bob, eve = classroom.enrol("bob", extra_percent=50), classroom.enrol("eve")
    exam, database = classroom.set(timezone="UTC"), classroom.database
    allowing.allow(database, classroom.instructor, exam, eve, excused=True)
    issued = classroom.paper(sitting.finish(database, classroom.start(exam, ada)))[0]
    classroom.clock.set("2027-12-18T09:59:59Z")
    assert given(classroom, exam) == {eve: ("excused", None)}
    with pytest.raises(Forbidden):
        attempts.key(database, classroom.lms, issued.id)
    for oracle in (attempts.reveal_solution, hints.show):
        with pytest.raises(Closed):
            oracle(database, classroom.lms, issued.id)
    classroom.clock.advance(seconds=1)
    assert attempts.reveal_solution(database, classroom.lms, issued.id) == issued.variant
    with pytest.raises(Closed, match="no verdicts"):
        attempts.submit(database, classroom.lms, issued.id, {"output_size": "1"})
    expected = {ada: ("graded", 0), bob: ("absent", None), eve: ("excused", None)}
    assert given(classroom, exam) == expected


def test_other_work_is_paused_while_a_student_sits(classroom, ada):
    database, variant = classroom.database, generate("cnn.conv-layer")
    homework = classroom.start(classroom.set("homework"), ada)
    others = [attempts.issue(database, classroom.lms, "ada", variant), classroom.paper(homework)[0]]
    sat = classroom.start(classroom.set(), ada)
    with pytest.raises(Closed, match="paused"):
        attempts.issue(database, classroom.lms, "ada", variant)
    for issued in others:
        with pytest.raises(Closed, match="paused"):
            attempts.submit(database, classroom.lms, issued.id, {"output_size": "1"})
    sitting.finish(database, sat)
    for issued in others:
        assert attempts.submit(database, classroom.lms, issued.id, {"output_size": "1"}).is_new


def test_extra_minutes_open_a_sitting_that_has_just_run_out(classroom, ada):
    exam = classroom.set()
    sat = classroom.start(exam, ada)
    classroom.clock.advance(minutes=125)
    allowing.allow(classroom.database, classroom.assistant, exam, ada, extra_minutes=15)
    assert classroom.answer(exam, sat, classroom.paper(sat)[0]).is_saved


def test_after_the_release_a_make_up_is_on_a_fresh_paper_and_hidden_until_it_ends(classroom, ada):
    exam, database, instructor = classroom.set(), classroom.database, classroom.instructor
    first = classroom.start(exam, ada)
    classroom.answer(exam, first, classroom.paper(first)[0])
    classroom.clock.advance(days=2)
    with pytest.raises(Closed, match="fresh paper"):
        allowing.allow(
            database, instructor, exam, ada, closes="2027-12-25T09:00", extra_minutes=9000
        )
    allowing.allow(database, instructor, exam, ada, closes="2027-12-25T09:00")
    allowing.fresh_paper(database, instructor, exam, ada)
    second = classroom.start(exam, ada)
    classroom.answer(exam, second, classroom.paper(second)[1])
    with pytest.raises(Closed):
        sitting.reveal(database, second)
    assert given(classroom, exam) == {ada: ("graded", 4)}
    classroom.clock.advance(hours=2)
    assert given(classroom, exam) == {ada: ("graded", 6)}
    assert questions.of_sitting(database, first.id)[0].score == 1


def test_an_exam_with_work_keeps_its_questions_and_cannot_be_deleted(classroom, ada):
    exam, unused = classroom.set(), classroom.set()
    classroom.start(exam, ada)
    with pytest.raises(Closed, match="cannot change"):
        setting.change(classroom.site, classroom.instructor, exam, {"bank": "unit-6"})
    with pytest.raises(Closed, match="cannot be deleted"):
        setting.delete(classroom.database, classroom.instructor, exam)
    papers.restock(classroom.site, unused)
    setting.delete(classroom.database, classroom.instructor, unused)
    assert [each.id for each in assessments.of_course(classroom.database, classroom.id)] == [
        exam.id
    ]


def test_taking_results_back_does_not_let_a_sitting_open_again(classroom, ada):
    exam, database, instructor = classroom.set(), classroom.database, classroom.instructor
    sitting.finish(database, classroom.start(exam, ada))
    for is_out in (True, False):
        setting.release(database, instructor, exam, is_out)
        assert given(classroom, exam) == ({ada: ("graded", 0)} if is_out else {})
    with pytest.raises(Closed, match="fresh paper"):
        allowing.reopen(database, instructor, exam, ada)


@pytest.mark.parametrize("grading", [0.00002, 0.0007])
def test_a_save_takes_as_long_however_quick_its_grading(classroom, ada, monkeypatch, grading):
    exam, waits = classroom.set(), []
    sat = classroom.start(exam, ada)
    monkeypatch.setattr(sitting, "perf_counter", iter([5, 5 + grading]).__next__)
    monkeypatch.setattr(sitting, "sleep", waits.append)
    classroom.answer(exam, sat, classroom.paper(sat)[0])
    assert grading + sum(waits) == pytest.approx(0.001)
