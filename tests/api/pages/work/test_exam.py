"""An exam's routes, and its page without scripts."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from api.pages.inputs import Input
from quizgen import load_key
from quizgen.course.assessing import allowing
from quizgen.store import announcements
from quizgen.variant import Part

SQUARE = Part("x", "", load_key({"kind": "matrix", "value": [["1", "2"], ["3", "4"]]}))
PAIR = Part("x", "", load_key({"kind": "vector", "value": ["1", "1/2"]}))
MENUS = [
    Part("x", "", load_key({"kind": kind, "value": value, "labels": ["A", "B"]}))
    for kind, value in (("choice", "A"), ("set", ["A"]), ("sequence", ["A"]))
]
PIECES = [*"12 ,;/-[]()⟦⟧AB?\n\t", "none", "{}", "x=", "; ", "1/2"]
TEXT = st.lists(st.sampled_from(PIECES), max_size=5).map("".join)


@given(st.lists(st.just("") | st.just("1") | TEXT, min_size=4, max_size=4), st.booleans())
@settings(max_examples=150)
def test_a_grid_that_makes_no_answer_is_unreadable_and_comes_back_as_typed(boxes, says_none):
    for part, size in ((SQUARE, 4), (PAIR, 2)):
        typed = Input(part, tuple(box.strip() for box in boxes[:size]), says_none)
        back = Input.from_answer(part, typed.text)
        assert back.reading.mathml == typed.reading.mathml
        if typed.reading.error:
            assert part.key.judge(typed.text).status == "invalid"
            assert back == typed or back.stray == typed.text == "{}"


@given(TEXT)
def test_any_saved_text_is_shown_as_the_grader_reads_it(text):
    for part in (SQUARE, PAIR, *MENUS):
        is_unreadable = bool(text.strip()) and part.key.judge(text).status == "invalid"
        assert bool(Input.from_answer(part, text).reading.error) == is_unreadable


@pytest.mark.parametrize("box", ["1 1/2", "1 000", "1,5", "1 -2"])
def test_one_number_in_one_box_is_not_taken_for_two(box):
    assert PAIR.key.judge(Input(PAIR, (box, "")).text).status == "invalid"


def test_an_array_from_rest_fills_the_boxes():
    assert Input.from_answer(SQUARE, "1 2\n3 4").values == ("1", "2", "3", "4")


def test_nothing_differs_between_a_right_answer_and_a_wrong_one(sit):
    ada = sit()
    right = int(ada.fields()["answer.parameters"])

    def all_that_is_told(revision, answer):
        replies = [ada.save(revision, parameters=answer)]
        replies += map(ada.get, ("", "/pulse", "/finish", f"/sheets/{ada.paper[0].id}"))
        replies.append(ada.browser.get("/work"))
        assert {each.status_code for each in replies} == {200}
        return [(r.status, sorted(r.headers.keys()), re.sub(r"\d+", "", r.text)) for r in replies]

    assert all_that_is_told(1, right) == all_that_is_told(2, right + 1)


def test_a_stale_save_changes_nothing_and_says_what_is_held(sit):
    ada = sit()
    assert ada.save(1, output_size="3").json["held"]["state"] == "partly"
    stale = ada.save(1, output_size="4").json
    assert stale["yours"] == {"output_size": "4"}
    assert stale["held"]["parts"]["output_size"]["text"] == "3"
    assert ada.save(2, parameters="1+").json["held"]["state"] == "unreadable"
    for revision, text in ((0, "5"), (2**70, "5"), ("x", "5"), (3, "9" * 10_001)):
        assert ada.save(revision, output_size=text).status_code == 422
    assert ada.held() == {"output_size": "3", "parameters": "1+"}


def test_without_scripts_every_button_saves(sit):
    ada = sit(bank="kinds")
    sheet = f"/sheets/{ada.paper[1].id}"
    typed = {"answer.matrix": ["1", "", "3; 4", ""], "answer.choice": "one"}
    assert ada.post(sheet, {"revision": 1, "go": 3, **typed}).location.endswith("question=3")
    shown = ada.get("?question=2").text
    assert re.findall(r'name="answer.matrix" value="(.*?)"', shown) == typed["answer.matrix"]
    assert "Saved, but we cannot read it." in shown

    stale = ada.post(sheet, {"revision": 1, **typed, "answer.choice": "line"})
    assert (stale.status_code, ada.held(2)["choice"]) == (409, "one")
    assert "<q>" in stale.text
    assert re.search(r'value="line"[^>]* checked', stale.text)
    ada.post(sheet, {"revision": 2, **typed, "clear": "choice"})
    assert ada.held(2)["choice"] == ""
    asked = ada.post(sheet, {"revision": 3, "go": "finish", **typed, "answer.choice": []})
    assert "Cannot be read" in ada.browser.get(asked.location).text


def test_the_pulse_brings_news_and_time_and_then_the_questions_are_put_away(classroom, sit):
    ada, database = sit(bank="kinds"), classroom.database
    paths = [f"/sheets/{ada.paper[1].id}", f"/attachments/{ada.paper[1].id}/n.csv"]
    assert [ada.get(path).status_code for path in paths] == [200, 200]
    bob = classroom.enrol("bob")
    classroom.start(ada.assessment, bob)
    theirs = [classroom.student_browser(bob).get(ada.home + path) for path in paths]
    assert [each.status_code for each in theirs] == [404, 404]

    announcements.add(database, ada.assessment, "Read <b>twice</b>.")
    allowing.allow(database, classroom.assistant, ada.assessment, ada.id, extra_minutes=5)
    told = ada.get("/pulse").json
    assert (told["left"], "Read &lt;b&gt;twice" in told["news"]) == (125 * 60, True)

    classroom.clock.advance(minutes=125)
    assert [ada.get(path).status_code for path in paths] == [409, 409]
    assert (ada.save(1, output_size="3").json["isOver"], ada.held()) == (True, {})
    late = {"revision": 1, "answer.output_size": "3"}
    receipt = ada.post(f"/sheets/{ada.paper[0].id}", late, follow_redirects=True).text
    assert "it was not saved" in receipt
    assert ada.paper[0].variant.title not in receipt
