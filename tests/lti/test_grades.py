import threading

import pytest
from flask import Response, request

from quizgen.course import attempts
from quizgen.course.assessing import allowing, setting, sitting
from quizgen.course.banking import bank_editing, publishing
from quizgen.course.experimenting import lessons, notebooks
from quizgen.course.lti import delivering
from quizgen.course.people import merging, students
from quizgen.course.practising import practice
from quizgen.course.review import regrading
from quizgen.course.review.remedies import Remedy
from quizgen.store import assessments, practice_records
from quizgen.store.lti import scores
from tests.classroom import right_answers
from tests.lti.conftest import PAIR
from tests.lti.school import words


def linked(school, kind, points="", **asked):
    """An assessment, and its link, which both students have opened."""
    assessment = school.set(kind, **asked)
    link = school.choose(f"assessment:{assessment.id}", points)
    for user in "56":
        assert school.launch(user, link)[1].request.path == f"/work/{assessment.id}"
    return assessment, link


def answer(school, assessment, user, *numbers):
    student, sat, paper = school.sit(assessment, user)
    for issued in (paper[number - 1] for number in numbers):
        if assessment.is_exam:
            sitting.save(school.database, sat, issued.id, right_answers(issued.variant))
        else:
            attempts.submit(school.database, student, issued.id, right_answers(issued.variant))


def test_homework_goes_back_scaled_and_only_the_newest_score_is_sent(either):
    homework, link = linked(either, "homework", "50")
    either.lms.calls.clear()
    answer(either, homework, "5", 1, 2)
    answer(either, homework, "6", 1)
    either.deliver()
    assert sorted(either.lms.scores) == [(link, "5", 50), (link, "6", 20)]
    answer(either, homework, "6", 2)
    either.deliver()
    either.deliver()
    assert either.lms.scores[2:] == [(link, "6", 50)]
    assert either.lms.calls.count("/token") == 1


def test_a_score_is_queued_in_the_transaction_that_earns_it(school):
    homework, _ = linked(school, "homework")
    school.sit(homework, "5")
    with pytest.raises(ZeroDivisionError), school.database.transaction():  # noqa: PT012
        answer(school, homework, "5", 1)
        assert len(scores.undelivered(school.database, homework.course_id)) == 1
        raise ZeroDivisionError
    school.deliver()
    assert school.lms.scores == []


def test_an_exam_goes_only_once_released_and_the_absent_get_no_zero(school):
    exam, link = linked(school, "exam", release="manual")
    answer(school, exam, "5", 2)
    school.deliver(days=2)
    late = school.choose(f"assessment:{exam.id}")
    school.launch("5", late)
    school.deliver()
    assert school.lms.scores == []
    setting.release(school.database, school.instructor(), exam, True)
    school.deliver()
    assert sorted(school.lms.scores) == [(link, "5", 6), (late, "5", 6)]


def test_holding_an_exams_results_back_clears_them_from_the_gradebook(school):
    exam, link = linked(school, "exam", release="manual")
    answer(school, exam, "5", 2)
    school.deliver(days=2)
    for is_out, grade in ((True, 6), (False, None), (True, 6)):
        setting.release(school.database, school.instructor(), exam, is_out)
        school.deliver()
        assert school.lms.grade(link, "5") == grade


def test_a_regrade_goes_again(school):
    exam, link = linked(school, "exam")
    answer(school, exam, "5", 2)
    school.clock.advance(days=2)
    setting.release(school.database, school.instructor(), exam, True)
    school.deliver()
    void = Remedy("void", "cnn.conv-layer")
    asked = school.site, school.instructor(), assessments.get(school.database, exam.id), void
    regrading.apply(*asked, regrading.Decision("Unclear.", regrading.preview(*asked).fingerprint))
    school.deliver()
    assert school.lms.scores == [(link, "5", 6), (link, "5", 10)]


def test_excusing_takes_a_mark_back_and_extra_credit_passes_the_maximum(new_school):
    school = new_school("canvas").register()
    homework, link = linked(school, "homework", extra_credit=[1])
    answer(school, homework, "5", 1, 2)
    school.deliver()
    for user in "56":
        who = school.learner(user)
        allowing.allow(school.database, school.instructor(), homework, who, excused=True)
    school.deliver()
    assert school.lms.links[link]["lineItem"]["scoreMaximum"] == 6
    assert school.lms.scores == [(link, "5", 10), (link, "5", None)]


def test_moodles_refusal_within_one_second_is_tried_again(school):
    homework, link = linked(school, "homework")
    for number in (1, 2):
        answer(school, homework, "5", number)
        school.deliver(milliseconds=100)
    assert school.lms.grade(link, "5") == 4
    school.deliver()
    assert school.lms.grade(link, "5") == 10


def test_a_score_that_changes_while_it_is_being_sent_is_sent_again(school):
    homework, link = linked(school, "homework")
    answer(school, homework, "5", 1)

    def overtake():
        if request.path.endswith("/scores") and not school.lms.scores:
            answer(school, homework, "5", 2)
            school.database.disconnect()

    school.lms.interfere = overtake
    school.deliver()
    school.deliver()
    assert school.lms.scores == [(link, "5", 4), (link, "5", 10)]


def test_a_days_outage_loses_nothing_and_is_not_hammered(school):
    homework, link = linked(school, "homework")
    for user in "56":
        answer(school, homework, user, 1)
    school.lms.interfere, school.lms.calls = lambda: Response("Down for maintenance", 503), []
    for _ in range(60):
        school.deliver(seconds=1)
    assert len(school.lms.calls) == 5  # After 0, 2, 6, 14 and 30 seconds.
    for _ in range(24):
        school.deliver(hours=1)
    school.lms.interfere = lambda: None
    assert words(school.status()[1]).count("answered 503: Down for maintenance.") == 2
    school.deliver(minutes=10)
    assert (school.lms.grade(link, "5"), school.lms.grade(link, "6")) == (4, 4)
    assert "No mark is waiting" in words(school.status()[1])


def test_the_instructor_sees_why_and_can_retry(school, monkeypatch):
    monkeypatch.setattr(delivering, "MOST_REFUSALS", 2)
    homework, link = linked(school, "homework")
    answer(school, homework, "5", 1)
    school.lms.links[link]["is_unpublished"] = True
    for _ in range(5):
        school.deliver(hours=1)
    assert sum(path.endswith("/scores") for path in school.lms.calls) == 3
    assert "has refused some marks" in words(school.launch("1")[1])
    browser, page = school.status()
    assert "User 5 Quiz 4 / 10" in words(page)
    assert "422: This assignment is still unpublished. When you retry" in words(page)
    school.lms.links[link]["is_unpublished"] = False
    assert "Sending 1 mark now" in words(browser.post(page, f"{page.request.path}/retry"))
    school.deliver()
    school.lms._tokens.clear()
    browser.post(page, f"{page.request.path}/retry", link=scores_link(school))
    school.deliver()
    assert school.lms.scores == [(link, "5", 4)] * 2
    assert "None yet" in words(
        browser.post(page, f"{page.request.path}/forget", link=scores_link(school))
    )


def scores_link(school):
    return school.database.read("SELECT id FROM lti_links")[0][0]


def test_a_stalled_lms_does_not_hold_up_another(new_school):
    slow, quick = new_school().register(), new_school().register()
    for school in (slow, quick):
        homework, _ = linked(school, "homework")
        answer(school, homework, "5", 1)
    is_asked, may_answer = threading.Event(), threading.Event()
    slow.lms.interfere = lambda: is_asked.set() or (may_answer.wait(10) and None)
    delivering.send_grades(slow.site)
    assert is_asked.wait(10)
    delivering._senders[quick.platform_id].join(10)
    delivering.serve(slow.site, slow.platform)  # Another worker leaves it alone.
    assert (slow.lms.scores, quick.lms.scores) == ([], [("1", "5", 4)])
    may_answer.set()
    delivering._senders[slow.platform_id].join(10)
    assert slow.lms.scores == [("1", "5", 4)]


def test_marks_reach_a_link_that_was_made_later_and_that_nobody_opens(school):
    homework = school.set("homework")
    school.launch("5")
    answer(school, homework, "5", 2)
    school.practise("5", "cnn.conv-layer", True, True, False, False)
    choices = (f"assessment:{homework.id}", "template:rl.q-update", "template:cnn.conv-layer")
    first, _, third = map(school.choose, choices)
    school.deliver(minutes=1)
    assert sorted(school.lms.scores) == [(first, "5", 6), (third, "5", 10)]


def test_work_done_before_the_first_launch_counts_once_the_two_are_merged(school):
    homework, link = linked(school, "homework")
    answer(school, homework, "6", 1)
    school.lms.enrol("7")
    school.launch("7", link)
    merging.merge(school.database, school.instructor(), school.learner("7"), school.learner("6"))
    school.deliver()
    assert school.lms.grade(link, "7") == 4


def test_deleting_practice_does_not_deal_marked_questions_again(school):
    school.launch("5", school.choose("template:cnn.conv-layer"))
    student, templates = school.student("5"), ("cnn.conv-layer", "rl.q-update")
    for template in templates:
        school.practise("5", template, True)
    students.erase(school.site, student, ())
    assert [practice.deal(school.site, student, each).number for each in templates] == [2, 1]


def test_practice_reports_the_share_ever_mastered_which_never_falls(school):
    teacher = school.instructor()
    bank_editing.create(school.site, teacher, PAIR, "pair")
    publishing.publish(school.site, teacher, "bank", "pair")
    link = school.choose("bank:pair", "8")
    page = words(school.launch("5", link)[1])
    assert "ever mastered, so it never falls" in page
    assert "0 of 2 mastered" in page
    assert "Unit 6" not in page
    school.practise("5", "cnn.conv-layer", True, False)
    school.deliver()
    assert school.lms.scores == []
    school.practise("5", "cnn.conv-layer", True, False, False)
    school.deliver()
    practice_records.erase(school.database, school.learner("5"))
    assert "So far you have 50%" in words(school.launch("5", link)[1])
    bank_editing.replace(
        school.site, teacher, "pair", PAIR.replace('"]', '", "rnn.lstm-step"]'), None
    )
    assert "So far you have 50%" in words(school.launch("5", link)[1])
    school.practise("5", "rl.q-update", True, True)
    school.deliver()
    assert [grade for *_, grade in school.lms.scores] == [4, pytest.approx(8 * 2 / 3)]


def test_a_lesson_reports_its_gate(school):
    name = school.site.syllabi.of_course(school.course_id()).lessons[0]
    link = school.choose(f"lesson:{name}", "5")
    page = school.launch("5", link)[1]
    assert page.request.path == f"/lessons/{name}"
    assert "Pass this lesson's gate for full marks" in words(page)
    student = school.student("5")
    call = {"text": "", "prompt": "", "options": {"a": "", "b": ""}, "key": "a", "why": ""}
    notebooks.notebook(school.site, student, name).write("gate", [call] * 3, "1")
    for call_id, label, expected in (("1-1", "a", None), ("1-2", "b", None), ("1-3", "a", 5)):
        lessons.call(notebooks.notebook(school.site, student, name), call_id, label)
        school.deliver()
        assert school.lms.grade(link, "5") == expected
    later = school.choose(f"lesson:{name}", "3")
    school.deliver(minutes=1)
    assert school.lms.grade(later, "5") == 3


def test_a_link_that_is_given_other_content_loses_its_old_marks(school):
    homework, link = linked(school, "homework")
    answer(school, homework, "5", 1)
    school.deliver()
    school.lms.links[link] = school.lms.links.pop(school.choose("template:rl.q-update"))
    school.launch("6", link)
    school.deliver()
    assert school.lms.scores == [(link, "5", 4), (link, "5", None)]
