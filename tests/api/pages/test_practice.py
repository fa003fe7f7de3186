"""The rules of a drill: the ladder, mastery and review."""

import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import timedelta
from threading import Barrier

import pytest

from quizgen import Template, grade
from quizgen.course.practising import practice
from tests.api.pages.people import CONV, WRONG
from tests.classroom import right_answers

OWN = f"{CONV}?bank=own"
POOL = '[[pool]]\ntemplates = ["cnn.conv-layer"]\n'
PINNED = POOL + "pins = { size = 64, kernel = 5, padding = 2, stride = 2, channels = 3"


def outcomes(visitor):
    return [question["outcome"] for question in visitor.record["questions"]]


def test_a_question_stays_until_it_is_finished(ada):
    ada.get(CONV)
    first = ada.variant
    for step in (lambda: None, lambda: ada.answer(WRONG)):
        step()
        ada.get(CONV)
        assert ada.variant == first
    ada.answer(right_answers(first))
    ada.get(CONV)
    assert ada.variant.parameters != first.parameters


def test_only_a_new_readable_answer_opens_a_rung(ada):
    ada.get(CONV)
    assert ada.press("hint", 1).status_code == 409
    assert [ada.answer({"parameters": text}).status_code for text in ("1+", " ")] == [422, 422]
    assert ada.record["questions"] == []
    ada.answer(WRONG)
    assert "not a new attempt" in ada.answer({"output_size": " -1 "}).text
    assert [ada.press("hint", n).status_code for n in (2, 1, 1, 0, 4)] == [409, 200, 200, 409, 409]
    assert ada.record["questions"][0]["hints_shown"] == 1


def test_a_bank_sets_the_pins_marking_and_ladder(ada, publish):
    publish(f"hint_ladder = [3, 5, 7, 9]\nevaluated = true\n{PINNED}, filters = 16 }}")
    assert re.findall(r"Opens after (\d)", ada.get(OWN).text) == ["3", "5", "7", "9"]
    assert ada.answer({"parameters": "16*76"}).status_code == 422
    statuses = []
    for number in range(3):
        ada.answer({"parameters": str(number)})
        statuses.append(ada.press("hint", 1).status_code)
    assert statuses == [409, 409, 200]
    assert "All correct" in ada.answer({"output_size": "32", "parameters": "1216"}).text


def test_a_hint_before_the_answer_is_not_right_first_time(ada, publish):
    publish(f"hint_ladder = [0, 0, 0, 0]\n{POOL}")
    ada.get(OWN)
    ada.press("hint", 1)
    ada.solve(OWN)
    ada.solve(OWN)
    assert outcomes(ada) == ["missed", "right"]


def test_giving_up_closes_the_question_without_credit(ada):
    ada.get(CONV)
    assert "<h2>Solution" in ada.press("give-up").text
    assert ada.answer(right_answers(ada.variant)).status_code == 409
    assert (outcomes(ada), ada.record["questions"][0]["submissions"]) == (["missed"], [])


@pytest.mark.parametrize(
    ("results", "level"),
    [("1", "started"), ("11", "mastered"), ("101", "mastered"), ("011", "mastered"),
     ("1001", "started"), ("1100", "started")],
)  # fmt: skip
def test_mastery_is_two_of_the_last_three(ada, results, level):
    for result in results:
        ada.get(CONV)
        if result == "0":
            ada.answer(WRONG)
        ada.answer(right_answers(ada.variant))
    assert ada.record["exercises"][0]["level"] == level


def test_replaying_a_question_earns_nothing(ada):
    ada.solve()
    assert "Right first time" in ada.answer(right_answers(ada.variant)).text
    assert (
        ada.answer({n: f"+{a}" for n, a in right_answers(ada.variant).items()}).status_code == 409
    )
    assert ada.record["exercises"][0]["recent"] == [True]


def test_racing_first_answers_count_once(ada, monkeypatch):
    ada.get(CONV)
    together, key = Barrier(4, timeout=20), right_answers(ada.variant)

    def grade_in_step(*arguments):
        together.wait()
        return grade(*arguments)

    monkeypatch.setattr(practice, "grade", grade_in_step)
    with ThreadPoolExecutor(4) as pool:
        assert {reply.status_code for reply in pool.map(ada.answer, [key] * 4)} == {200}
    assert ada.record["exercises"][0]["recent"] == [True]


def test_seen_variants_are_avoided_and_then_do_not_count(ada, publish):
    publish(f"{PINNED} }}\ndraw = {{ filters = [8, 16] }}")
    for _ in range(2):
        ada.get(OWN)
        ada.press("give-up")
    for _ in range(2):
        assert "does not count towards mastery" in ada.solve(OWN).text
    assert outcomes(ada) == ["missed", "missed", "repeat", "repeat"]
    assert ada.record["exercises"][0]["level"] == "started"


def test_a_fixed_question_is_not_mastered_by_repeating_it(ada, publish, clock):
    publish('[[pool]]\n[[pool.question]]\ntext = "Which number is lucky?"\nanswer = 7')
    path = re.search(r'href="(/practice/own\.[^"]+)', ada.get("/?q=lucky").text)[1]
    ada.solve(path)
    for hours in (0, 11):
        clock.now += timedelta(hours=hours)
        assert "only after 12 hours" in ada.solve(path).text
    assert ada.record["exercises"][0]["recent"] == [True]
    clock.now += timedelta(hours=12)
    ada.solve(path)
    assert ada.record["exercises"][0]["level"] == "mastered"


def test_an_edit_to_the_template_changes_no_question_under_a_student(ada, bob, monkeypatch):
    ada.get(CONV)
    ada.answer(WRONG)
    bob.get(CONV)
    draw = Template.draw
    monkeypatch.setattr(Template, "draw", lambda *a: replace(draw(*a), text="Reworded."))
    assert "Reworded." not in ada.get(CONV).text
    assert bob.answer(WRONG).status_code == 404
    assert "Reworded." in bob.get(CONV).text


def test_review_takes_topics_in_turn_and_then_waits_longer(ada, clock):
    def reviewed():
        order = []
        while 'id="work"' in ada.get("/review").text:
            order.append(ada.variant.template)
            clock.now += timedelta(minutes=1)
            ada.answer(right_answers(ada.variant))
        return order

    for template in ("cnn.conv-layer", "cnn.pooling", "rl.q-update", "rl.returns"):
        clock.now += timedelta(minutes=1)
        ada.solve(f"/practice/{template}")
    assert reviewed() == []
    clock.now += timedelta(days=3)
    assert reviewed() == ["cnn.conv-layer", "rl.q-update", "cnn.pooling", "rl.returns"]
    clock.now += timedelta(days=3)
    assert reviewed() == []


def test_misses_can_be_gone_over_before_they_are_due(ada):
    ada.solve("/practice/cnn.pooling")
    ada.get(CONV)
    ada.answer(WRONG)
    missed = ada.variant
    assert "Go over your misses" in ada.get("/progress").text
    (again,) = re.findall(r'href="(/practice/[^"]+)', ada.get("/review").text)
    ada.get(again)
    assert (ada.variant.template, ada.variant == missed) == ("cnn.conv-layer", False)
    ada.answer(right_answers(ada.variant))
    assert "You are up to date" in ada.get("/review").text


def test_an_unreadable_part_is_linked_from_the_notice(ada):
    ada.get(CONV)
    page = ada.answer({"output_size": "1", "parameters": "16*(75+"}).text
    assert re.findall(r'href="#(part-\d)"', page) == ["part-2"]
    assert 'id="part-2"' in page


def test_a_miss_is_due_tomorrow_with_new_numbers(ada, clock):
    ada.get(CONV)
    ada.answer(WRONG)
    unfinished = ada.variant
    assert "in 1 day" in ada.get("/review").text
    clock.now += timedelta(days=1)
    ada.get("/review")
    assert ada.variant.parameters != unfinished.parameters


def test_a_mistake_recurs_when_it_is_made_in_two_questions(ada):
    def make_it():
        ada.get(CONV)
        slip = next(m for m in ada.variant.part("parameters").mistakes if m.name == "no-bias")
        for size in ("-1", "-2"):
            ada.answer({"output_size": size, "parameters": slip.answer})
        ada.press("give-up")
        return ada.get("/progress").text

    assert "also has a bias" not in make_it()
    assert re.search("also has a bias.*2 times", make_it(), re.S)


@pytest.mark.parametrize("by", ["topic", "outcome"])
def test_the_catalogue_lists_every_exercise_and_searches(ada, site, by):
    def listed(query):
        return set(re.findall(r'href="/practice/([^"]+)', ada.get(f"/?by={by}&q={query}").text))

    assert listed("") == {each.id for each in site.catalog.templates() if each.builtin}
    assert listed("RegulariZ") >= {"learning.regularisation"}
    for query, found in {
        "BFS": "search.breadth-first",
        "astar": "search.a-star",
        "uniform cost": "search.least-cost-first",
        "bayes rule": "probability.bayes",
        "neural network": "nets.forward",
        "entropy": "learning.information-gain",
        "temporal difference": "rl.td-zero",
    }.items():
        assert found in listed(query)
    assert listed("lstm step") >= {"rnn.lstm-step"} > listed("lstm zebra")
