"""What the boxes and ticks hold is read as the student meant it, or not at all."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from api.pages.inputs import Input
from quizgen import load_key
from quizgen.variant import Part

PAIR = {"kind": "vector", "value": ["1/2", "2"]}
SQUARE = {"kind": "matrix", "value": [["1/2", "2"], ["3/2", "-4"]]}


def read(key, *boxes, says_none=False):
    part = Part("x", "", load_key(key))
    reading = Input(part, boxes, says_none).reading
    return reading.error or part.key.judge(reading.answer).status


@pytest.mark.parametrize(
    ("key", "boxes"),
    [
        (PAIR, ("0,5", "2")),
        (PAIR, ("(1)/(2)", "3 - 1")),
        (PAIR, ("[0.5, 2]", "")),
        (PAIR, ("", "0,5; 2")),
        (PAIR, ("0,5\t2", "")),
        (SQUARE, ("0,5", "2,0", "1,5", "-4")),
        (SQUARE, ("(0,5)", "(2)", "(3/2)", "(-4)")),
        (SQUARE, ("array([[0.5, 2.], [1.5, -4.]])", "", "", "")),
        (SQUARE, ("0,5\t2\r\n1,5\t-4", "", "", "")),
    ],
)
def test_these_are_right(key, boxes):
    assert read(key, *boxes) == "correct"


@pytest.mark.parametrize(
    ("key", "boxes", "cause"),
    [
        (PAIR, ("0,5", ""), "every box"),
        (PAIR, ("1,216", ""), "every box"),
        (SQUARE, ("0,5", "", "1,5", ""), "every box"),
        (PAIR, ("1", "2", "3"), "every box"),
        (PAIR, ("1", "1,216"), "Entry 2: "),
        (SQUARE, ("1", "2", "3; 4", "5"), "Row 2, column 1: "),
        (PAIR, ("[1, 2, 3]", ""), "3 entries"),
    ],
)
def test_these_are_sent_back(key, boxes, cause):
    assert cause in read(key, *boxes)


def test_the_instructions_speak_of_boxes_and_keep_the_tolerance():
    shown = Input(Part("x", "", load_key(SQUARE | {"abs": "0.01"}))).instructions
    assert shown == "One number in each box. Each is marked to within 0.01."


def test_none_beside_a_tick_is_sent_back():
    key = {"kind": "set", "value": ["A"], "labels": ["A", "B"]}
    assert "also says" in read(key, "A", says_none=True)


@given(st.lists(st.from_regex(r"-?\d{1,2}([.,]\d{1,2})?", fullmatch=True, alphabet="-0123456789.,"),
                min_size=4, max_size=4), st.sampled_from([1, 2, 4]))  # fmt: skip
def test_boxes_are_read_one_by_one_and_come_back_as_typed(boxes, width):
    numbers = [box.replace(",", ".") for box in boxes]
    rows = [numbers[start : start + width] for start in range(0, 4, width)]
    part = Part("x", "", load_key({"kind": "matrix", "value": rows}))
    answer = Input(part, tuple(boxes)).reading.answer
    assert part.key.judge(answer).status == "correct"
    assert Input.from_answer(part, answer).values == tuple(boxes)
