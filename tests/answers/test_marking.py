"""How each kind is scored, and what a wrong answer is told."""

from itertools import chain, combinations
from xml.etree import ElementTree

import pytest

import quizgen
from quizgen.answers import KINDS
from tests.answers.keys import KEYS, LABELS


def key(kind, **changes):
    return quizgen.load_key(KEYS[kind] | changes)


@pytest.mark.parametrize("kind", KINDS)
def test_a_key_is_its_plain_data(kind):
    assert key(kind).to_dict() == KEYS[kind]
    assert key(kind).judge(key(kind).answer).status == "correct"


@pytest.mark.parametrize(
    ("kind", "text", "score", "words"),
    [
        ("integer", "-1216", 0, "sign"),
        ("integer", "1216.5", 0, "whole number"),
        ("number", "-0.3", 0, "sign"),
        ("number", "30", 0, "100 times too large"),
        ("number", "0.3%", 0, "100 times too small"),
        ("number", "0.32", 0, "Close"),
        ("number", "0.5", 0, "does not match"),
        ("vector", "1, -2, 0.5, 9", 3 / 4, "3 of the 4"),
        ("vector", "-1, 2, -0.5, -4", 0, "sign"),
        ("vector", "4, 0.5, -2, 1", 0, "wrong order"),
        ("matrix", "0 3; 2 4", 1 / 3, "transposed"),
        ("matrix", "0 0; 0 0", 0, "does not match"),
        ("matrix", "9 2; 3 4", 3 / 4, "3 of the 4"),
        ("direction", "-0.6, 0.8", 1, ""),
        ("direction", "3e-9, -4e-9", 1, ""),
        ("direction", "1, -1.33", 1, ""),
        ("direction", "1, -1.2", 0, "does not match"),
        ("direction", "3, 4", 0, "sign"),
        ("direction", "-4, 3", 0, "wrong order"),
        ("direction", "0, 0", 0, "no direction"),
        ("conditions", "2, -3, -2", 1, ""),
        ("conditions", "v = -2, u=2; c = -3", 1, ""),
        ("conditions", "u = -2, v=2; c = -3", 0, "Not at"),
        ("conditions", "1, -1, -1", 0, "Not at 11."),
        ("conditions", "1, 0, -1", 0, "Not at 01."),
        ("expression", "xy - x", 0, "sign"),
        ("choice", "b", 1, ""),
        ("choice", "A", 0, "does not match"),
        ("multi-select", "A", 1 / 2, "missing"),
        ("multi-select", "A, C, D", 3 / 4, "does not belong"),
        ("multi-select", "A B C D G S", 0, "does not belong"),
        ("multi-select", "none", 0, "missing"),
        ("sequence", "S A C G D", 2 / 4, "wrong order"),
        ("sequence", "S B", 0, "number 2"),
        ("sequence", "S", 0, "stops too soon"),
        ("sequence", "S A C D G B", 4 / 5, "goes on"),
        ("sequence", "A C D G", 0, "Begin the list with S"),
        ("span", "s, shifted", 1, ""),
        ("span", "one, square", 0, "No weighted sum"),
        ("span", "one, s, square", 0, "at most 2"),
    ],
)
def test_score_and_feedback(kind, text, score, words):
    verdict = key(kind).judge(text)
    assert verdict.score == pytest.approx(score)
    assert verdict.status == {0: "incorrect", 1: "correct"}.get(score, "partial")
    assert words in verdict.message


def test_too_few_digits_are_named():
    assert "keep more digits" in key("number", value="0.7503", abs="0.00001").judge("0.75").message


def test_ticking_everything_gains_nothing():
    for right in chain.from_iterable(combinations(LABELS, n) for n in range(len(LABELS))):
        assert key("multi-select", value=list(right)).judge(" ".join(LABELS)).score == 0


def test_all_or_nothing():
    assert key("vector", partial=False).judge("1, -2, 0.5, 9").score == 0


def test_listed_answers_are_as_right():
    either = key("sequence", also=[["S", "B", "G"]])
    assert [either.judge(text).score for text in ("SBG", "SB", "SACDG")] == [1, 0.5, 1]


def test_saying_that_there_is_no_solution():
    assert key("conditions", or_none=True).judge("none").status == "incorrect"
    assert key("conditions").judge("none").status == "invalid"
    never = [{"formula": "u^2 < 0", "feedback": "No."}]
    impossible = key("conditions", or_none=True, value=None, conditions=never)
    assert [impossible.judge(text).score for text in ("None", "1 2 3")] == [1, 0]


@pytest.mark.parametrize("kind", KINDS)
def test_a_preview_is_mathml(kind):
    shown = quizgen.preview(key(kind), key(kind).answer)
    assert ElementTree.fromstring(shown.mathml).tag.endswith("math")
    assert quizgen.preview(key(kind), "?").mathml is None


def test_a_preview_shows_the_structure_and_nothing_of_the_key():
    right, wrong = (quizgen.preview(key("number", value=v), "1/2^3 + 0,5") for v in ("5/8", "9"))
    assert right == wrong
    assert right.latex == r"\frac{1}{{2}^{3}} + 0.5"


def test_labels_stay_text_in_a_preview():
    odd = r"<b>\x{$}&_^~#%"
    shown = quizgen.preview(key("choice", value=odd, labels=[odd, "B"]), odd)
    assert "<b>" in "".join(ElementTree.fromstring(shown.mathml).itertext())


@pytest.mark.parametrize(
    ("data", "words"),
    [
        ({"kind": "numbr", "value": "1"}, "Did you mean number"),
        ({"kind": "number"}, "no 'value'"),
        ({"kind": "number", "value": "1", "absolute": "1"}, "no field “absolute”"),
        ({"kind": "number", "value": "1", "rel": "-1"}, "negative"),
        ({"kind": "number", "value": "one"}, "“one”"),
        ({"kind": "integer", "value": "1.5"}, "not a whole number"),
        ({"kind": "matrix", "value": [[1], [2, 3]]}, "same length"),
        ({"kind": "expression", "value": "x", "variables": []}, "“x”"),
        (KEYS["set"] | {"value": ["Z"]}, "among the labels"),
        (KEYS["conditions"] | {"value": [0, 0, 0]}, "fails its own condition"),
        (KEYS["span"] | {"value": ["square"]}, "does not work"),
    ],
)
def test_a_faulty_key_is_named(data, words):
    with pytest.raises(quizgen.BadKey, match=words):
        quizgen.load_key(data)
