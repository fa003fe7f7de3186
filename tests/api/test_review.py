"""Results, queries, the queue and regrades, through REST and the pages."""

import html
import json
import re
from pathlib import Path

import pytest

from quizgen.course.assessing import allowing, setting, sitting
from quizgen.course.review import queue
from tests.course.review.cases import AREA, Case
from tests.databases import everything

API = "/api/v1"


@pytest.fixture
def exam(classroom):
    """Ada is right and marked wrong, Bo the reverse, and one of Cy's answers is unreadable."""
    case = Case(classroom, release="manual")
    case.area("ada", 2)
    case.area("ada", 3)
    case.area("bo", 6)
    case.area("cy", 6, twice="<b>12 +")
    return case


def release(case):
    case.end()
    setting.release(case.database, case.room.instructor, case.assessment, True)


def hidden(page):
    found = re.findall(r'type="hidden" name="(\w+)" value="(.*?)"', page.text)
    return {name: html.unescape(value) for name, value in found}


def test_results_wait_for_the_release_and_pause_for_another_exam(exam):
    room, ada = exam.room, exam.sittings["ada"]
    lms, browser = room.rest("lms"), room.student_browser(ada.learner_id)
    asked = {"variant": exam.paper("ada")[0].id, "part": "area", "text": "Half?"}

    def statuses():
        return {
            lms.get(f"{API}/sittings/{ada.id}/results").status_code,
            lms.post(f"{API}/sittings/{ada.id}/queries", json=asked).status_code,
            browser.get(f"/results/{ada.id}").status_code,
            browser.post(f"/results/{ada.id}", asked).status_code,
        }

    exam.end()
    assert statuses() == {409}
    release(exam)
    assert statuses() == {200, 201, 303}
    assert browser.get(f"/results/{exam.sittings['bo'].id}").status_code == 404
    theirs = {**asked, "variant": exam.paper("bo")[0].id}
    assert browser.post(f"/results/{ada.id}", theirs).status_code == 404
    assert room.another_course().rest().get(f"{API}/sittings/{ada.id}/paper").status_code == 404
    room.start(room.set(closes="2028-01-01T09:00"), ada.learner_id)
    assert statuses() == {409}


def test_staff_change_nothing_by_looking_and_only_instructors_see_keys_early(exam):
    room, cy, issued = exam.room, exam.sittings["cy"], exam.paper("cy")[0]
    sitting.finish(exam.database, cy)
    instructor, assistant = room.staff_browser(), room.staff_browser(room.assistant)
    lms, paths = room.rest("lms"), (f"{room.root}/sittings/{cy.id}", f"{room.root}/queue")
    before = everything(exam.database)
    for path in paths:
        for browser, is_shown in ((instructor, True), (assistant, False)):
            text = browser.get(path).text
            assert "&lt;b&gt;12 +" in text
            for secret in ("The area is", 'class="right-answer"', "2 of 4", "Override"):
                assert (secret in text) == is_shown, (path, secret)
    assert "Correct" not in assistant.get(paths[0]).text
    paper = lms.get(f"{API}/sittings/{cy.id}/paper").json
    (work,) = paper["questions"][0]["variants"]
    withheld = [paper["points"], paper["questions"][0]["points"], work["solution"]]
    assert [*withheld, work["parts"]["area"]["key"], work["parts"]["area"]["verdict"]] == [None] * 5
    assert everything(exam.database) == before
    assert assistant.get(f"{room.root}/assessments/{exam.id}/regrades").status_code == 403
    assert lms.get(f"{API}/assessments/{exam.id}/corrections").status_code == 403
    release(exam)
    assert issued.variant.solution in assistant.get(paths[0]).text
    allowing.fresh_paper(exam.database, room.instructor, exam.assessment, cy.learner_id)
    assert "Set aside" in instructor.get(paths[0]).text
    assert queue.count_open(exam.database, room.id) == 0


def test_a_query_leads_to_a_regrade_over_rest(exam):
    room, ada, variant = exam.room, exam.sittings["ada"], exam.paper("ada")[0].id
    api, regrades = room.rest(), f"{API}/assessments/{exam.id}/regrades"
    assert api.get(f"{API}/queue").json["items"] == []
    release(exam)

    def ask(text):
        asked = {"variant": variant, "part": "area", "text": text}
        return api.post(f"{API}/sittings/{ada.id}/queries", json=asked)

    assert [ask(text).status_code for text in (" ", "x" * 2001, "Half?", "Well?")] == [
        *(422, 422, 201, 409)
    ]
    first = api.get(f"{API}/queue?limit=1").json
    (unreadable,) = first["items"]
    (query,) = api.get(f"{API}/queue?cursor={first['next']}").json["items"]
    assert (unreadable["learner"], unreadable["text"], query["text"]) == ("cy", "<b>12 +", "Half?")

    exam.mend_template()
    remedy = {"kind": "recompute", "template": AREA}
    preview = api.post(f"{regrades}/preview", json=remedy).json
    moves = {c["learner"]: (c["before"], c["earned"], c["after"]) for c in preview["changes"]}
    assert moves == {"ada": (0, 2, 2), "bo": (2, 0, 2), "cy": (2, 0, 2)}
    asked = {**remedy, "reason": "The half was missing.", "closing": query["id"]}
    assert api.post(regrades, json={**asked, "fingerprint": "old"}).status_code == 409
    assert queue.count_open(exam.database, room.id) == 2
    asked["fingerprint"] = preview["fingerprint"]
    assert [api.post(regrades, json=asked).status_code for _ in "12"] == [201, 200]
    (logged,) = api.get(regrades).json["items"]
    changes = api.get(f"{regrades}/{logged['id']}").json["changes"]
    assert sorted(changes, key=str) == sorted(preview["changes"], key=str)

    results = api.get(f"{API}/sittings/{ada.id}/results").json
    question = results["questions"][0]
    (work,) = question["variants"]
    assert (results["points"], question["regrades"][0]["reason"]) == (2, asked["reason"])
    assert (work["queries"][0]["reply"], len(work["history"])) == (asked["reason"], 2)
    assert work["parts"]["area"]["reading"]["latex"] == work["parts"]["area"]["key"]

    def close(item, reply):
        return api.post(f"{API}/queue/{item['id']}/close", json={"reply": reply}).status_code

    assert [close(unreadable, reply) for reply in ("", "", "Other")] == [200, 200, 409]
    for text in ("Second", "Third"):
        item = ask(text).json
        assert [close(item, ""), close(item, "No.")] == [422, 200]
    assert ask("Fourth").status_code == 409
    assert queue.count_open(exam.database, room.id) == 0
    assert len(api.get(f"{API}/queue?state=closed").json["items"]) == 4


def test_refused_forms_keep_what_was_typed(exam):
    room, ada = exam.room, exam.sittings["ada"]
    release(exam)
    asked = {"variant": exam.paper("ada")[0].id, "part": "area", "text": "long " * 500}
    refused = room.student_browser(ada.learner_id).post(f"/results/{ada.id}", asked)
    assert (refused.status_code, asked["text"] in refused.text) == (422, True)

    staff, path = room.staff_browser(), f"{room.root}/assessments/{exam.id}/regrades"
    filled = staff.get(f"{path}?template={AREA}&part=area&mistake=added&answer=17/3").text
    assert ('value="added" selected' in filled, 'value="17/3"' in filled) == (True, True)
    assert staff.get(f"{path}?template=nothing").status_code == 200
    refused = staff.post(path, {"kind": "tolerance", "template": AREA, "part": "area", "rel": "77"})
    assert (refused.status_code, 'value="77"' in refused.text) == (422, True)
    override = {"kind": "override", "variant": exam.paper("bo")[0].id}
    assert staff.post(path, {**override, "points": "lots"}).status_code == 422

    form = {**hidden(staff.post(path, {**override, "points": "1"})), "reason": "Copied."}
    refused = staff.post(f"{path}/apply", form)
    assert (refused.status_code, "Copied." in refused.text) == (422, True)
    exam.apply("void", AREA)
    stale = staff.post(f"{path}/apply", {**form, "lower": "1"})
    assert (stale.status_code, "Copied." in stale.text, exam.points()["bo"]) == (409, True, 4)
    staff.post(f"{path}/apply", {**form, **hidden(stale), "lower": "1"})
    assert exam.points()["bo"] == 1


def test_test_students_stay_out_of_the_queue(exam):
    exam.end()
    assert queue.count_open(exam.database, exam.room.id) == 1
    exam.database.write("UPDATE learners SET standing = 'test'")
    assert queue.count_open(exam.database, exam.room.id) == 0


def test_the_manuals_remedies_each_raise_a_mark(classroom):
    exam, api = classroom.set(), classroom.rest()
    sat = classroom.start(exam, classroom.enrol("ada"))
    issued = classroom.paper(sat)[0]
    size, parameters = issued.variant.part("output_size"), issued.variant.part("parameters")
    (slip,) = (each.answer for each in parameters.mistakes if each.name == "no-bias")
    classroom.answer(exam, sat, issued, {size.name: f"{int(size.answer) + 1}", "parameters": slip})
    manual = (Path(__file__).parents[2] / "docs" / "regrading.md").read_text(encoding="utf-8")
    path, earned = f"{API}/assessments/{exam.id}/regrades/preview", []
    for line in re.findall(r'^\{"kind".*', manual, re.M):
        earned += [each["earned"] for each in api.post(path, json=json.loads(line)).json["changes"]]
    assert earned == [1, 2, 4]
