"""Homework and exams over REST."""

import json
import re
from pathlib import Path
from typing import get_args

import pytest

from quizgen.course.assessing import setting
from quizgen.course.errors import Code
from quizgen.store import learners, people
from tests.classroom import right_answers

API = "/api/v1"
EXAM = {
    "kind": "exam",
    "bank": "quiz",
    "opens": "2027-12-17T09:00",
    "closes": "2027-12-18T09:00",
    "timezone": "America/Denver",
    "minutes": 120,
}


class Client:
    def __init__(self, classroom, role):
        self.client = classroom.rest(role)

    def __call__(self, call, status=200, **body):
        method, path = call.split()
        sent = {"json": body} if body or method in ("PUT", "PATCH") else {}
        response = self.client.open(API + path, method=method, **sent)
        assert response.status_code == status, response.json
        return response.json


@pytest.fixture
def teacher(classroom):
    return Client(classroom, "instructor")


@pytest.fixture
def lms(classroom):
    return Client(classroom, "lms")


def set_work(teacher, **changes):
    return f"/assessments/{teacher('POST /assessments', 201, **{**EXAM, **changes})['id']}"


def test_an_exam_is_set_sat_and_released(classroom, teacher, lms):
    exam = teacher("POST /assessments", 201, **EXAM)
    assert exam["opens_at"] == "2027-12-17T16:00:00.000Z"
    assert "cnn.conv-layer" in exam["warnings"][0]
    assert "at home" in exam["warnings"][0]
    path = f"/assessments/{exam['id']}"
    sat = lms(f"POST {path}/sittings", 201, learner="ada")
    assert (sat["now"], sat["deadline"]) == ("2027-12-17T17:00:00.000Z", "2027-12-17T19:00:00.000Z")
    assert lms(f"POST {path}/sittings", learner="ada") == sat
    first = sat["variants"][0]["id"]
    own, save = f"/sittings/{sat['id']}", f"PUT /sittings/{sat['id']}/answers/{first}"
    right = {p["name"]: p["answer"] for p in teacher(f"GET /variants/{first}/key")["parts"]}

    flagged = lms(save, answers={**right, "output_size": "3+"}, revision=2)
    assert (flagged["saved"], [*flagged["errors"]]) == (True, ["output_size"])
    assert lms(save, answers=right, revision=2) == {**flagged, "saved": False}
    saved = lms(save, answers={"output_size": right["output_size"]}, revision=3)
    assert saved == {"saved": True, "errors": {}, "revision": 3, "answers": right}
    lms(save, 422, answers={"nothing": "1"})
    lms(save, 422, answers={}, revision=2**63)
    teacher(f"POST {path}/announcements", 201, text="Take $x = 1$. <b>")
    resumed = lms(f"GET {own}")
    assert resumed["variants"][0] == {**sat["variants"][0], "answers": right, "revision": 3}
    assert "&lt;b&gt;" in resumed["announcements"][0]["html"]
    assert lms(f"GET {path}/announcements")["items"] == resumed["announcements"]

    assert lms(f"POST {own}/finish")["status"] == "finished"
    lms(save, 409, answers=right)
    assert teacher(f"POST {own}/reopen")["status"] == "in-progress"
    classroom.clock.advance(hours=2)
    assert lms(f"GET {own}")["status"] == "timed-out"
    for call, status in (("GET {}/key", 403), ("GET {}/hints", 409), ("POST {}/solution", 409)):
        lms(call.format(f"/variants/{first}"), status)
    assert lms(f"GET {path}/students")["items"][0]["points"] is None
    assert teacher(f"GET {path}/students")["items"][0]["points"] == 4
    assert "still open" in teacher(f"POST {path}/release")["warnings"][-1]
    assert lms(f"GET {path}/students")["items"][0]["points"] == 4
    assert teacher(f"POST {path}/withhold")["released"] is False
    lms(f"GET /variants/{first}/key", 403)


def test_an_lms_key_cannot_run_an_exam_or_learn_its_secrets(classroom, teacher, lms):
    classroom.enrol("ada", extra_percent=50)
    path = set_work(teacher, room_code="heron")
    sat = lms(f"POST {path}/sittings", 201, learner="ada", room_code=" Heron")
    told, hidden = teacher(f"GET {path}"), lms("GET /assessments")["items"][0]
    assert told["last_closes_at"] == "2027-12-18T17:00:00.000Z"
    assert told.keys() - hidden.keys() == {"room_code", "last_closes_at", "warnings"}
    (told,), (hidden,) = (each(f"GET {path}/students")["items"] for each in (teacher, lms))
    assert told.keys() - hidden.keys() == {"deadline", "extra_percent", "allowance"}
    lms("POST /assessments", 403, **EXAM)
    lms(f"POST {path}/announcements", 403, text="Hello")
    for call in ("PATCH {}", "DELETE {}", "POST {}/release", "POST {}/withhold"):
        lms(call.format(path), 403)
    lms(f"PUT {path}/allowances/ada", 403)
    for action in ("reopen", "set-aside"):
        lms(f"POST /sittings/{sat['id']}/{action}", 403)
    stranger = Client(classroom.another_course(), "instructor")
    stranger(f"GET {path}", 404)
    stranger(f"GET /sittings/{sat['id']}", 404)


def test_a_refusal_leaves_no_new_learner(classroom, teacher, lms):
    path = set_work(teacher, room_code="heron")
    lms(f"POST {path}/sittings", 403, learner="ada")
    teacher(f"PUT {path}/allowances/ada", 404, extra_minutes=5)
    classroom.clock.advance(days=1)
    lms(f"POST {path}/sittings", 409, learner="ada", room_code="heron")
    assert people.of_course(classroom.database, classroom.id) == {}


def test_a_change_keeps_what_it_does_not_name(teacher, lms):
    late = [{"until": "2027-12-19T09:00", "percent": 80}]
    path = set_work(teacher, kind="homework", late=late, extra_credit=[2], attempts=None)
    before = teacher(f"GET {path}")
    assert (before["late"], before["out_of"], before["warnings"]) == (late, 4, [])
    assert teacher(f"PATCH {path}", minutes=None) == {**before, "minutes": None}
    for bad in (
        {"opens": "2027-03-14T02:30"},
        {"timezone": "Edmonton"},
        {"minutes": 10**30},
        {"title": None},
        {"late": [{"percent": 5}]},
        {"extra_credit": [3]},
        {"kind": "exam"},
    ):
        teacher(f"PATCH {path}", 422, **bad)
    lms(f"POST {path}/sittings", 201, learner="ada")
    teacher(f"PATCH {path}", 409, bank="unit-6")
    teacher(f"DELETE {path}", 409)
    unused = set_work(teacher)
    teacher(f"DELETE {unused}")
    teacher(f"GET {unused}", 404)


def test_taking_time_from_those_who_are_working_must_be_confirmed(teacher, lms):
    path = set_work(teacher)
    ada, _, cy = (lms(f"POST {path}/sittings", 201, learner=name) for name in ("ada", "bo", "cy"))
    lms(f"POST /sittings/{cy['id']}/finish")
    for slip in ({"minutes": 12}, {"closes": "2027-12-17T11:00", "shorten": False}):
        refusal = teacher(f"PATCH {path}", 409, title="Final", **slip)
        assert refusal["code"] == "would-shorten"
        assert re.search('from 2 students .* "shorten": true', refusal["detail"])
    assert (teacher(f"GET {path}")["title"], lms(f"GET /sittings/{ada['id']}")) == ("Quiz", ada)
    teacher(f"PATCH {path}", closes="2027-12-17T12:00")  # nobody's deadline is later
    teacher(f"PATCH {path}", minutes=12, shorten=True)
    assert lms(f"GET /sittings/{ada['id']}")["deadline"] == "2027-12-17T17:12:00.000Z"


def test_so_must_an_earlier_due_date_though_late_credit_runs_as_long(teacher, lms):
    late = [{"until": "2027-12-19T09:00", "percent": 80}]
    path = set_work(teacher, kind="homework", minutes=None, late=late)
    lms(f"POST {path}/sittings", 201, learner="ada")
    assert teacher(f"PATCH {path}", 409, closes="2027-12-17T12:00")["code"] == "would-shorten"


def test_a_client_can_tell_the_refusals_of_a_sitting_apart(classroom, teacher, lms):
    def code(call, **body):
        return teacher(call, 409, **body)["code"]

    def start(path, learner):
        sat = lms(f"POST {path}/sittings", 201, learner=learner)
        return f"/sittings/{sat['id']}", sat["variants"][0]["id"]

    exam, later = set_work(teacher), set_work(teacher, opens="2027-12-18T08:00")
    work, problem = start(set_work(teacher, kind="homework"), "ada")
    assert code(f"PUT {work}/answers/{problem}", answers={}) == "wrong-kind"
    assert code(f"POST {work}/variants/{problem}/fresh") == "no-fresh-variant"
    assert code(f"POST {later}/sittings", learner="ada") == "not-open"
    sat, question = start(exam, "ada")
    assert code(f"POST {work}/variants/{problem}/fresh") == "paused"
    assert code(f"DELETE {exam}") == "already-started"
    teacher(f"PUT {later}/allowances/ada", excused=True)
    assert code(f"POST {later}/sittings", learner="ada") == "excused"
    lms(f"POST {sat}/finish")
    assert code(f"PUT {sat}/answers/{question}", answers={}) == "sitting-over"
    assert code(f"POST /variants/{question}/solution") == "not-released"
    classroom.clock.advance(days=1)
    assert code(f"POST {exam}/sittings", learner="bo") == "closed"
    assert code(f"POST {sat}/reopen") == "results-seen"
    teacher(f"POST {sat}/set-aside")
    assert code(f"POST {sat}/reopen") == "set-aside"
    teacher("PUT /roster", students=[{"learner": "bo"}])
    teacher("PUT /roster", students=[{"learner": "cy"}])
    assert code(f"POST {exam}/sittings", learner="bo") == "inactive"


def test_the_manual_lists_every_code():
    listed = (Path(__file__).parents[2] / "docs/rest.md").read_text("utf-8").split("| `code` |")[1]
    assert set(re.findall(r"`([a-z-]+)`(?=[^|\n]*\|[^|\n]+\|\n)", listed)) == set(get_args(Code))


def test_late_credit_added_after_the_close_takes_the_solutions_back(classroom, teacher):
    path = set_work(teacher, kind="homework")
    classroom.clock.advance(days=1)
    assert teacher(f"GET {path}")["released"]
    late = [{"until": "2027-12-20T09:00", "percent": 50}]
    assert not teacher(f"PATCH {path}", late=late)["released"]


def test_a_make_up_is_on_a_fresh_paper_which_a_repeated_call_leaves_alone(classroom, teacher, lms):
    path = set_work(teacher)
    old = lms(f"POST {path}/sittings", 201, learner="a/da")["id"]
    classroom.clock.advance(days=2)
    assert teacher(f"POST /sittings/{old}/set-aside")["status"] == "set-aside"
    given = teacher(f"PUT {path}/allowances/a/da", closes="2027-12-20T09:00", extra_minutes=30)
    assert (given["status"], given["allowance"]["closes"]) == ("not-started", "2027-12-20T09:00")
    new = lms(f"POST {path}/sittings", 201, learner="a/da")
    assert new["deadline"] == "2027-12-19T19:30:00.000Z"
    teacher(f"POST /sittings/{old}/set-aside")
    teacher(f"POST /sittings/{old}/reopen", 409)
    assert lms(f"GET /sittings/{new['id']}") == new


def test_homework_has_verdicts_and_fresh_variants_except_during_an_exam(classroom, teacher, lms):
    work = classroom.set("homework", variants=2)
    ada = learners.find_or_create(classroom.database, classroom.id, "student_id", "007")
    sat = classroom.start(work, ada)
    first, _ = classroom.paper(sat)
    assert lms(f"GET /variants/{first.id}")["learner"] == "007"
    lms(f"POST /variants/{first.id}/submissions", 201, answers=right_answers(first.variant))
    lms(f"PUT /sittings/{sat.id}/answers/{first.id}", 409, answers={})
    replace = f"POST /sittings/{sat.id}/variants/{{}}/fresh".format
    exam = classroom.start(classroom.set(), ada)
    lms(replace(first.id), 409)
    lms(f"POST /sittings/{exam.id}/finish")
    fresh = lms(replace(first.id))
    entry, _ = lms(f"GET /sittings/{sat.id}")["variants"]
    assert (entry["id"], entry["draw"], entry["earned"]) == (fresh["id"], 2, 4)
    lms(replace(fresh["id"]), 409)


def test_the_live_view_counts_answers_and_pages_by_status(classroom, teacher):
    ada, bob, _, _ = map(classroom.enrol, ("ada", "bob", "cy", "di"))
    exam = classroom.set()
    for learner, texts in ((ada, ["3+"]), (bob, ["3", ""])):
        sat = classroom.start(exam, learner)
        for text in texts:
            classroom.answer(exam, sat, classroom.paper(sat)[0], {"output_size": text})
    path = f"GET /assessments/{exam.id}/students"
    working = teacher(f"{path}?status=in-progress")["items"]
    assert [(each["answered"], each["unreadable"]) for each in working] == [(1, 1), (0, 0)]
    page = teacher(f"{path}?limit=3")
    rest = teacher(f"{path}?cursor={page['next']}")
    assert [each["learner"] for each in page["items"] + rest["items"]] == ["ada", "bob", "cy", "di"]


def test_the_manuals_example_is_a_day_long_exam(teacher):
    manual = (Path(__file__).parents[2] / "docs" / "assessments.md").read_text(encoding="utf-8")
    exam = teacher("POST /assessments", 201, **json.loads(manual.split("```")[1][len("json") :]))
    assert (exam["minutes"], exam["closes_at"]) == (120, "2027-12-18T16:00:00.000Z")


def test_an_announcement_that_nests_too_deeply_is_shown_as_typed(teacher):
    told = teacher(f"POST {set_work(teacher)}/announcements", 201, text=">" * 2000)
    assert told["html"] == f"<p>{'&gt;' * 2000}</p>"


def test_the_loser_of_two_deletes_is_told_so(classroom, teacher, monkeypatch):
    exam = classroom.set()
    teacher(f"DELETE /assessments/{exam.id}")
    monkeypatch.setattr(setting, "find", lambda *_: exam)
    assert "just been deleted" in teacher(f"DELETE /assessments/{exam.id}", 404)["detail"]


def test_a_variant_and_its_key_show_a_widened_tolerance(classroom, teacher):
    (classroom.content / "banks" / "cell.toml").write_text(
        '[[pool]]\ntemplates = ["rnn.lstm-step"]'
    )
    path = set_work(teacher, bank="cell")
    (entry,) = teacher(f"POST {path}/sittings", 201, learner="ada")["variants"]
    variant = f"GET /variants/{entry['id']}"
    part = teacher(variant)["parts"][0]["name"]
    wider = {"kind": "tolerance", "template": "rnn.lstm-step", "part": part, "abs": "0.05"}
    seen = teacher(f"POST {path}/regrades/preview", **wider)["fingerprint"]
    teacher(f"POST {path}/regrades", 201, reason="Too strict", fingerprint=seen, **wider)
    assert teacher(variant)["parts"][0]["tolerance"]["abs"] == "0.05"
    assert teacher(f"{variant}/key")["parts"][0]["key"]["abs"] == "0.05"


def test_a_whole_number_says_so_when_its_tolerance_is_widened(teacher):
    path = set_work(teacher)
    entry, _ = teacher(f"POST {path}/sittings", 201, learner="ada")["variants"]
    variant = f"GET /variants/{entry['id']}"
    assert teacher(variant)["parts"][1]["instructions"] == "A whole number."
    wider = {"kind": "tolerance", "template": "cnn.conv-layer", "part": "parameters", "abs": "2"}
    seen = teacher(f"POST {path}/regrades/preview", **wider)["fingerprint"]
    teacher(f"POST {path}/regrades", 201, reason="Unclear", fingerprint=seen, **wider)
    assert teacher(variant)["parts"][1]["instructions"] == "A whole number, to within 2."


def test_an_announcement_is_withdrawn_from_its_own_assessment_only(teacher):
    one, other = (f"{set_work(teacher)}/announcements" for _ in range(2))
    wrong, right = (teacher(f"POST {one}", 201, text=text) for text in ("Wrong", "Right"))
    teacher(f"DELETE {other}/{wrong['id']}", 404)
    assert teacher(f"DELETE {one}/{wrong['id']}") == wrong
    assert teacher(f"GET {one}")["items"] == [right]
