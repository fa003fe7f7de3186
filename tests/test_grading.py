import json

import pytest

import quizgen as qg

CONV = {"size": 64, "kernel": 5, "padding": 2, "stride": 2, "channels": 3, "filters": 16}
LSTM = {"z_f": 1.1, "z_i": -0.3, "z_o": 0.5, "z_c": 0.8, "c_prev": 1}
UPDATE = {"q": 1, "reward": 2, "alpha": 0.4, "gamma": 0.5, "next_values": [3, 1]}
TILES = {"tilings": 2, "width": 2, "state": 3.5, "weights": [[1, 2, 4], [8, 16, 32]]}


def graded(template, pins, **answers):
    """Through JSON, since a stored variant must grade with no help from its template."""
    stored = json.dumps(qg.generate(template, 7, pins).to_dict())
    return qg.grade(qg.Variant.from_dict(json.loads(stored)), answers)


def test_right_answers():
    result = graded("cnn.conv-layer", CONV, output_size="32", parameters="1,216")
    assert (result.score, result.parts["output_size"].status) == (1, "correct")


def test_a_named_mistake_gets_its_feedback():
    result = graded("cnn.conv-layer", CONV, output_size="32", parameters="1200")
    assert result.score == 0.5
    assert result.parts["parameters"] == ("incorrect", 0, "Each filter also has a bias.", "no-bias")


def test_two_mistakes_with_one_answer_both_speak():
    part = graded("cnn.conv-layer", CONV, output_size="31").parts["output_size"]
    assert part.mistake == "padded-once"
    assert "both sides" in part.feedback
    assert "position that it starts in" in part.feedback


@pytest.mark.parametrize("answers", [{}, {"parameters": ""}, {"parameters": " \n"}])
def test_no_answer_is_blank(answers):
    assert graded("cnn.conv-layer", CONV, **answers).parts["parameters"][:2] == ("blank", 0)


def test_one_unreadable_answer_grades_nothing():
    with pytest.raises(qg.Unreadable) as caught:
        graded("cnn.conv-layer", CONV, output_size="32x32", parameters="1216")
    assert list(caught.value.errors) == ["output_size"]


def test_an_unknown_part_is_named():
    with pytest.raises(qg.UnknownPart, match="Did you mean parameters"):
        graded("cnn.conv-layer", CONV, parameter="1")


@pytest.mark.parametrize(
    ("template", "pins", "answers", "status"),
    [
        ("rnn.lstm-step", LSTM, {"c": "0.5", "h": "0.2876"}, "follow-through"),
        ("rnn.lstm-step", LSTM, {"c": "0.5", "h": "0.4824"}, "correct"),
        ("rnn.lstm-step", LSTM, {"c": "0.5", "h": "0.3"}, "incorrect"),
        ("rnn.lstm-step", LSTM, {"h": "0.2876"}, "incorrect"),
        ("rnn.lstm-step", LSTM, {"c": "0", "h": "0"}, "incorrect"),
        ("rnn.lstm-step", LSTM, {"c": "50", "h": "0.6225"}, "incorrect"),
        ("rnn.lstm-step", LSTM, {"f": "0.5", "c": "0.7826"}, "follow-through"),
        ("rnn.lstm-step", LSTM, {"f": "1.5", "c": "1.7826"}, "incorrect"),
        # The next step may start from a right answer as typed, or from more digits of it.
        ("rnn.lstm-step", LSTM, {"f": "0.5", "i": "0.4265", "c": "0.7817"}, "follow-through"),
        ("rnn.lstm-step", LSTM, {"f": "0.5", "i": "0.4265", "c": "0.7841"}, "follow-through"),
        ("rl.q-update", UPDATE, {"target": "5", "q_new": "2.6"}, "follow-through"),
        ("rl.q-update", UPDATE, {"target": "1", "q_new": "1"}, "incorrect"),
        ("rl.q-update", UPDATE | {"q": 2}, {"target": "1", "q_new": "1.6"}, "follow-through"),
        ("features.tile-step-size", {"tau": 10}, {"norm": "1", "alpha": "0.1"}, "incorrect"),
        ("features.tile-coding", TILES, {"active": "0, 1", "value": "17"}, "follow-through"),
        ("features.tile-coding", TILES, {"active": "0, 0", "value": "9"}, "incorrect"),
        ("features.tile-coding", TILES, {"active": "1, 7", "value": "2"}, "incorrect"),
    ],
)
def test_follow_through(template, pins, answers, status):
    part = graded(template, pins, **answers).parts[list(answers)[-1]]
    assert (part.status, part.score) == (status, status != "incorrect")


def test_typing_the_question_back_earns_nothing():
    with pytest.raises(qg.Unreadable, match="not worked out"):
        graded("rnn.gradient-scale", {"factor": 0.6, "steps": 25}, scale="0.6^25")
    with pytest.raises(qg.Unreadable):
        graded("rnn.lstm-step", LSTM, f="sigmoid(1.1)")


def test_an_instructor_can_demand_evaluated_numbers_throughout():
    answers = {"parameters": "16*(75+1)"}
    assert qg.grade(qg.generate("cnn.conv-layer", 1, CONV), answers).score == 0.5
    with pytest.raises(qg.Unreadable):
        qg.grade(qg.generate("cnn.conv-layer", 1, CONV, evaluated=True), answers)


@qg.template("test.kinds", "A mistake of every kind")
def kinds(n=qg.between(2, 9)):
    x, y = qg.symbols("x y")
    menu = {"a": [1, 1], "b": [0, 1], "c": [2, 2]}

    def slip(value):
        return qg.Mistake("slip", value, "Look at @n.")

    must = [qg.holds(x + y, "=", n, "The sum is not @n.")]
    return qg.Question(
        text="",
        parts=[
            qg.integer("integer", "", n, slip(n + 1), weight=0.1),
            qg.number("number", "", qg.sqrt(n), slip(n), weight=0.2),
            qg.vector("vector", "", [n, 1], slip([n, 2])),
            qg.matrix("matrix", "", [[n, 1]], slip([[1, n]])),
            qg.direction("direction", "", [n, 1], slip([1, n])),
            qg.conditions("conditions", "", [n, 0], slip([n, n]), entries=[x, y], must=must),
            qg.expression("expression", "", n * x, slip(x + n)),
            qg.choice("choice", "", "a", slip("b"), options=list(menu)),
            qg.multi_select("multi", "", "ab", slip("c"), options=list(menu)),
            qg.order("order", "", "abc", slip("cba")),
            qg.subset("subset", "", "a", slip(""), labels=menu),
            qg.span(
                "span",
                "",
                "a",
                slip("b"),
                options=menu.keys(),
                features=menu,
                targets=[[3, 3]],
                most=1,
            ),
        ],
    )


def test_every_kind_has_named_mistakes():
    variant = kinds.draw(1, {"n": 3})
    assert qg.grade(variant, {part.name: part.answer for part in variant.parts}).score == 1
    result = qg.grade(variant, {part.name: part.mistakes[0].answer for part in variant.parts})
    assert {part[2:] for part in result.parts.values()} == {("Look at 3.", "slip")}
    assert qg.grade(variant, {"expression": "3 + x"}).parts["expression"].mistake == "slip"
    assert (
        qg.grade(variant, {"conditions": "1 1"}).parts["conditions"].feedback == "The sum is not 3."
    )
    assert qg.grade(variant, {"number": "1.732"}).score == pytest.approx(0.2 / 10.3)


def test_the_students_view_is_the_same_whatever_the_keys_are():
    views = [kinds.draw(1, {"n": n}).student_view() for n in (3, 5)]
    assert views[0] == views[1]
