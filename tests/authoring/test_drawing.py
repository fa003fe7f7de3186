import json
import math
import os
import subprocess
import sys
from collections import Counter
from fractions import Fraction

import numpy as np
import pytest
import sympy

import quizgen as qg


def question(value, *mistakes, **options):
    return qg.Question(text="", parts=[qg.number("x", "", value, *mistakes, **options)])


def test_the_same_seed_gives_the_same_bytes_in_every_process():
    script = (
        "import json, quizgen; print(json.dumps([t.draw(seed).to_dict()"
        " for t in quizgen.Catalog().templates() for seed in range(3)]))"
    )
    outputs = {
        subprocess.check_output(
            [sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": n}
        )
        for n in "12"
    }
    assert len(outputs) == 1
    assert len(json.loads(outputs.pop())) >= 33


def test_the_stream_is_shake_128_of_its_name():
    from hashlib import shake_128

    bits = int.from_bytes(shake_128(b"name 0").digest(64))
    stream = qg.Stream("name")
    assert [stream.below(10) for _ in range(3)] == [bits % 10, bits // 10 % 10, bits // 100 % 10]


def test_the_stream_is_even():
    stream = qg.Stream("even")
    counts = Counter(tuple(stream.shuffled("abc")) for _ in range(6000))
    assert len(counts) == 6
    assert all(900 < count < 1100 for count in counts.values())


def test_a_seed_that_nobody_chose_is_long():
    assert max(qg.generate("cnn.conv-layer").seed for _ in range(5)).bit_length() >= 63
    assert qg.generate("cnn.conv-layer", "7") == qg.generate("cnn.conv-layer", 7)


@pytest.mark.parametrize(
    "seed", [-1, 1.5, True, "", "1e3", "٣", "9" * 5000, [1], 10**5000], ids=type
)
def test_a_bad_seed_is_refused(seed):
    with pytest.raises(qg.BadSeed):
        qg.generate("cnn.conv-layer", seed)


@qg.template("test.square", "Doubling is squaring at 0 and 2")
def square(n=qg.between(0, 4), scale=qg.one_of(1, 2)):
    qg.require(n >= 0, "n is not negative")
    qg.prefer(n != 4, "n is not 4")
    return question(n * n, qg.Mistake("doubled", 2 * n, "Square it.", when=n != 0))


def test_collisions_and_preferences_redraw_but_a_mistake_that_cannot_apply_does_not():
    assert {square.draw(seed).parameters["n"] for seed in range(100)} == {0, 1, 3}


def test_pins_override_preferences_and_drop_colliding_mistakes():
    assert square.draw(0, {"n": 4}).parts[0].answer == "16"
    assert square.draw(0, {"n": 2}).parts[0].mistakes == ()
    assert {square.draw(seed, {"scale": 9}).parameters["n"] for seed in range(60)} == {0, 1, 3}


def test_a_key_that_zero_would_pass_is_never_drawn():
    tiny = qg.template("test.tiny", "")(lambda n=qg.between(1, 9): question(n / 10**6, places=2))
    with pytest.raises(qg.TemplateError, match=r"test\.tiny.*0 does not pass for x"):
        tiny.draw(0)


@pytest.mark.parametrize(
    ("template", "pins", "words"),
    [
        ("cnn.conv-layer", {"kernal": 5}, "no parameter “kernal”. Did you mean kernel"),
        ("cnn.conv-layer", {"stride": 0}, "stride must be a whole number from 1 to 1000"),
        ("cnn.conv-layer", {"kernel": 2.5}, "kernel must be a whole number"),
        ("cnn.conv-layer", {"kernel": True}, "kernel must be a whole number"),
        ("cnn.conv-layer", {"kernel": 10**5000}, "kernel must be a whole number"),
        ("cnn.conv-layer", {"size": 4, "kernel": 9, "padding": 0}, "kernel is no larger than size"),
        ("rl.q-update", {"alpha": "1/0"}, "alpha must be a number from 0 to 1"),
        ("rl.q-update", {"q": float("nan")}, "q must be a number"),
        ("rl.q-update", {"q": "1e999999"}, "q must be a number"),
        ("rl.q-update", {"next_values": [1, "x"]}, "next_values entry 2 must be a number"),
        ("rl.q-update", {"next_values": 3}, "next_values must be a list"),
        ("features.state-aggregation", {"edges": [0.6, 0.3]}, "edges increase"),
        ("cnn.conv-layer", [1], "Pins must map"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_pin_names_the_parameter_and_the_rule(template, pins, words):
    with pytest.raises(qg.BadPin, match=words):
        qg.generate(template, 0, pins)


@pytest.mark.parametrize("alpha", [0.3, "0.3", "3/10", Fraction(3, 10), np.float64(0.3), " .30"])
def test_a_pinned_number_is_read_as_a_decimal(alpha):
    assert qg.generate("rl.q-update", 0, {"alpha": alpha}).parameters["alpha"] == "0.3"


def test_an_error_names_file_line_and_seed():
    @qg.template("test.branch", "")
    def branch(n=qg.between(1, 9)):
        if qg.integer("a", "", n) > 3:
            return question(1)
        return question(2)

    line = branch.body.__code__.co_firstlineno + 2
    with pytest.raises(qg.TemplateError, match=rf"test_drawing.py, line {line} .*seed 5.*\.value"):
        branch.draw(5)


def only_key(part):
    return (
        qg.template("test.key", "")(lambda: qg.Question(text="", parts=[part])).draw(0).parts[0].key
    )


def test_an_irrational_key_has_its_digits_and_its_closed_form():
    key = only_key(qg.number("x", "", qg.sigmoid(1.1) * qg.log2(3))).to_dict()
    assert abs(sympy.sympify(key["exact"]).evalf(40) - sympy.Float(key["value"], 40)) < 1e-24
    assert key["rel"] == "0.002"
    assert only_key(qg.number("x", "", qg.sigmoid(100))).to_dict()["value"] == "1." + "0" * 24


def test_sympy_and_numpy_are_keys_as_they_are():
    x = sympy.Symbol("x", positive=True)
    assert (
        only_key(qg.expression("d", "", sympy.diff(x * sympy.log(x)))).judge("ln(e x)").score == 1
    )
    assert only_key(qg.expression("d", "", sympy.sqrt(x**2 + x))).to_dict()["positive"] == ["x"]
    assert only_key(qg.number("r", "", sympy.sqrt(2) / 3)).answer == "0.4714"
    assert only_key(qg.vector("v", "", np.array([0.1, 0.2]) * 3)).to_dict()["value"] == [
        "0.3",
        "0.6",
    ]
    assert only_key(qg.vector("v", "", sympy.Matrix([1, 2]) / 4)).answer == "[0.25, 0.5]"
    assert only_key(qg.matrix("m", "", np.eye(2, dtype=int))).answer == "[[1, 0], [0, 1]]"
    assert only_key(qg.integer("n", "", np.arange(4).sum())).answer == "6"


@pytest.mark.parametrize(
    ("slip", "words"),
    [
        (lambda: f"{qg.sqrt(2):.2f}", "f-string"),
        (lambda: qg.fill("$2 \times 3$"), "raw string"),
        (lambda: qg.fill("$\frac12$"), "raw string"),
        (lambda: math.exp(qg.symbols("x")[0]), r"qg\.exp"),
        (lambda: math.sqrt(2 * qg.number("x", "", 1)), "follow-through"),
        (lambda: qg.number("x", "", 1, 0.01), "abs=0.01"),
        (lambda: qg.number("x", "", 1, places=0.01), "abs=0.01"),
        (lambda: qg.number("x", "", 1, tolerance=0.01), "it has abs, "),
    ],
)
def test_a_newcomers_slip_says_how_to_mend_it(slip, words):
    with pytest.raises((TypeError, ValueError), match=words):
        slip()
