"""The list, starting, and homework."""

import re

from quizgen.course import limits
from quizgen.course.assessing import setting
from quizgen.render.html import to_html
from quizgen.store import sittings
from tests.classroom import Browser

LATE = [{"until": "2027-12-19T09:00", "percent": 50}]


def words(response):
    return " ".join(re.sub(r"<[^>]*>", "", response.text).split())


def test_a_student_sees_their_own_time_and_nobody_elses(classroom):
    ada, bob = classroom.enrol("ada"), classroom.enrol("bob", extra_percent=50)
    home = f"/work/{classroom.set().id}"
    ada, bob = map(classroom.student_browser, (ada, bob))
    assert "3 hours, including your extra 1 hour" in words(bob.get(home))
    assert "18 Dec 2027, 10:00 MST" in bob.get("/work").text
    assert "you have 2 hours." in words(ada.get(home))
    for path in ("/work", home):
        assert not re.search("10:00 MST|18T17:00", ada.get(path).text)
    classroom.clock.set("2027-12-18T15:50Z")
    assert "you have 10 minutes." in words(ada.get(home))
    classroom.clock.advance(minutes=10)
    late = ada.post(f"{home}/start")
    assert (late.status_code, "closed before you started" in late.text) == (409, True)
    assert "Missed" in ada.get("/work").text
    assert "need your personal link" in Browser(classroom.app).get("/work").text


def test_room_codes_cannot_be_guessed_fast_and_a_double_start_is_harmless(classroom):
    exam = classroom.set(room_code="Maple 7")
    ada, start = classroom.student_browser(classroom.enrol("ada")), f"/work/{exam.id}/start"
    assert "Maple" not in ada.get(f"/work/{exam.id}").text
    tries = [ada.post(start, {"room_code": "oak"}) for _ in range(limits.ROOM_CODES)]
    assert {(each.status_code, 'value="oak"' in each.text) for each in tries} == {(403, True)}
    classroom.site.limits = limits.Limits(classroom.database)  # as in another worker
    assert ada.post(start, {"room_code": "maple7"}).status_code == 429
    classroom.clock.advance(minutes=1)
    assert [ada.post(start, {"room_code": "maple7"}).status_code for _ in "12"] == [303, 303]
    assert sittings.count_claimed(classroom.database, exam.id) == 1


def test_an_exam_pauses_homework_but_not_the_list_or_another_exam(classroom, sit):
    homework, second, ada = classroom.set("homework"), classroom.set(), sit()
    for path in ("/", f"/work/{homework.id}"):
        paused = ada.browser.get(path)
        assert (paused.status_code, f'href="{ada.home}"' in paused.text) == (409, True)
    assert "Ada &lt;Lovelace&gt;" in ada.browser.get("/work").text
    assert ada.browser.post(f"/work/{second.id}/start", follow_redirects=True).status_code == 200
    asked = {"template": "cnn.conv-layer", "learner": "ada"}
    assert "paused" in classroom.rest().post("/api/v1/variants", json=asked).json["detail"]


def test_homework_counts_the_best_and_never_shows_a_solution(classroom, sit):
    ada = sit("homework", attempts=2, variants=2, late=LATE, extra_credit=[2])
    first, pages = ada.paper[0], []

    def act(fields, path="", variant=first):
        sent = {"variant": variant.id, **fields}
        pages.append(ada.post(f"/questions/1{path}", sent, follow_redirects=True))
        return words(pages[-1])

    assert "2 attempts left" in act({"answer.output_size": "1+"})
    assert "1 attempt left" in act({**ada.fields(), "answer.parameters": "-1"})
    assert "Show hint 1" in pages[-1].text
    act({"hint": 1})
    assert to_html(first.variant.hints[0]) in pages[-1].text
    assert "No attempts left" in act({"answer.output_size": "-1"})
    assert "2 of 4 points" in words(ada.get())
    assert "Extra credit" in ada.get().text

    classroom.clock.set("2027-12-18T16:00Z")
    assert "now earn 50%" in act({}, "/fresh")
    assert "nothing was marked" in act(ada.fields())
    ada.paper = classroom.paper(ada.sitting)
    assert "All correct You have 2 of 4" in act(ada.fields(2), variant=ada.paper[1])
    assert "No fresh variants" in act({}, "/fresh", ada.paper[1])

    classroom.clock.advance(days=1)
    pages.append(ada.get("/questions/2"))
    assert f"/results/{ada.sitting.id}" in pages[-1].text
    for issued in ada.paper:
        solution = to_html(issued.variant.solution)
        assert not any(solution in each.text or "right-answer" in each.text for each in pages)
    assert not any("give-up" in each.text for each in pages)


def test_only_a_test_student_finishes_homework(classroom, sit):
    ada = sit("homework")
    assert ada.post("/finish", {"sitting": ada.sitting.id}).status_code == 409
    classroom.database.write("UPDATE learners SET standing = 'test'")
    assert "You are a test student" in ada.get().text
    finished = ada.post("/finish", {"sitting": ada.sitting.id}, follow_redirects=True)
    assert f"/results/{ada.sitting.id}" in finished.text


def test_an_exams_mark_waits_for_the_release(classroom, sit):
    ada = sit()
    classroom.answer(ada.assessment, ada.sitting, ada.paper[0])
    ada.post("/finish", {"sitting": ada.sitting.id})
    assert not re.search("of 10|/results/", ada.browser.get("/work").text + ada.get().text)
    setting.release(classroom.database, classroom.instructor, ada.assessment, True)
    listed = ada.browser.get("/work")
    assert "4 of 10" in words(listed)
    assert f"/results/{ada.sitting.id}" in listed.text


def test_a_question_with_full_marks_and_no_attempt_can_be_opened(classroom, sit):
    ada = sit("homework")
    classroom.database.write("UPDATE questions SET score = 1, points = 4 WHERE number = 1")
    assert "Nothing more to do You have 4 of 4" in words(ada.get("/questions/1"))
