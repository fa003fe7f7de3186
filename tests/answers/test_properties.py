import json
import operator
import os
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from pathlib import Path

import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

import quizgen
from quizgen.formula.parser import parse_stored
from quizgen.formula.printing import to_latex, to_text
from quizgen.formula.symbolic import from_sympy, to_sympy
from tests.answers.expressions import SYMBOLS, VARIABLES, random_expression
from tests.answers.keys import KEYS
from tests.scale import share

seeded = settings(derandomize=True, deadline=None, max_examples=share(150), database=None)
rationals = st.builds(
    lambda value, power: value * Fraction(10) ** power,
    st.fractions(-1000, 1000, max_denominator=1000),
    st.integers(-30, 30),
)
tolerances = st.sampled_from([{}, {"abs": "0.001"}, {"rel": "0.002"}, {"abs": "1", "rel": "1e-9"}])
CASES = Path(__file__).with_name("typed-answers.jsonl")


@seeded
@given(st.lists(rationals, min_size=4, max_size=4), tolerances)
def test_numeric_keys_accept_their_printed_forms(values, tolerance):
    texts = list(map(str, values))
    shapes = {"number": texts[0], "vector": texts, "matrix": [texts[:2], texts[2:]]}
    shapes |= {"direction": texts} if any(values) else {}
    for kind, value in shapes.items():
        key = quizgen.load_key({"kind": kind, "value": value, **tolerance})
        for form in (key.answer, str(key.to_dict()["value"]), key.latex(key.answer)):
            assert key.judge(form).status == "correct", form


@seeded
@given(rationals, st.fractions(0, 1, max_denominator=1000), st.sampled_from([1, -1]))
def test_the_bound_is_exact(value, bound, side):
    key = quizgen.load_key({"kind": "number", "value": str(value), "abs": str(bound)})
    assert key.judge(str(value + side * bound)).status == "correct"
    assert key.judge(str(value + side * (bound + Fraction(1, 10**60)))).status == "incorrect"


@seeded
@given(st.integers(-(10**30), 10**30))
def test_whole_numbers_with_any_grouping(value):
    key = quizgen.load_key({"kind": "integer", "value": str(value)})
    for form in (str(value), f"{value:,}", f"{value:_}", f"{value:,}".replace(",", " ")):
        assert key.judge(form).status == "correct"


@pytest.mark.parametrize("seed", range(share(50)))
def test_an_expression_equals_its_other_forms_and_no_perturbed_one(seed):
    rng = random.Random(seed)
    value = random_expression(rng)
    tree = from_sympy(value)
    key = quizgen.load_key({"kind": "expression", "value": to_text(tree), "variables": VARIABLES})
    forms = [value, sympy.expand(value), sympy.factor(value), value.rewrite(sympy.tanh, sympy.exp)]
    for text in (key.answer, to_latex(tree), *map(str, forms)):
        assert key.judge(text).status == "correct", text
    z, tiny = rng.choice(SYMBOLS), sympy.Rational(1, 10 ** rng.randint(1, 15))
    far = sympy.Max(0, z - rng.randint(1, 10**6))
    for wrong in (forms[1] + tiny, forms[2] * (1 + tiny), forms[3] + tiny * z, value * (1 + far)):
        assert key.judge(str(wrong)).status == "incorrect", wrong
    assert sympy.expand(to_sympy(parse_stored(key.answer, tuple(VARIABLES))) - value) == 0


PIECES = [*"0123456789.,;+-*/^()[]{}|%= \n\\$_xye²½−", "sqrt", "log", "max", r"\frac", "A", "1e9"]


@settings(seeded, max_examples=share(400))
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join) | st.text(max_size=20))
def test_any_text_gets_a_verdict_and_refusal_does_not_depend_on_the_value(text):
    for data in KEYS.values():
        key = quizgen.load_key(data)
        assert (key.judge(text).status == "invalid") == (quizgen.preview(key, text).mathml is None)
    one, other = (quizgen.load_key(KEYS["expression"] | {"value": v}) for v in ("x", "log(-y)"))
    assert (one.judge(text).status == "invalid") == (other.judge(text).status == "invalid")


def verdicts(_=None):
    cases = map(json.loads, CASES.read_text(encoding="utf-8").splitlines())
    return [list(quizgen.load_key(case["key"]).judge(case["response"])) for case in cases]


def test_the_verdict_does_not_depend_on_thread_or_process():
    expected = verdicts()
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(verdicts, range(4))) == [expected] * 4
    script = "import json, tests.answers.test_properties as t; print(json.dumps(t.verdicts()))"
    environment = os.environ | {"PYTHONHASHSEED": "123"}
    root = Path(__file__).parents[2]
    output = subprocess.check_output([sys.executable, "-c", script], env=environment, cwd=root)
    assert json.loads(output) == expected


LEAVES = st.sampled_from([*quizgen.symbols("x y"), *map(quizgen.as_formula, (1, -1, 2, 0.5, -1.5))])
OPERATORS = st.sampled_from(
    [operator.add, operator.sub, operator.mul, operator.truediv, operator.pow]
)


def combined(op, left, right):
    try:
        return -left if op is operator.sub and left is right else op(left, right)
    except ArithmeticError:
        return left


@settings(seeded, max_examples=share(300))
@given(
    st.recursive(LEAVES, lambda trees: st.builds(combined, OPERATORS, trees, trees), max_leaves=6)
)
def test_printed_formulas_read_back_the_same(tree):
    point = {"x": quizgen.as_formula(3).real, "y": quizgen.as_formula(2).real}
    try:
        expected = float(tree.evaluate(point))
    except (ArithmeticError, OverflowError):
        return
    for text in (to_text(tree), to_latex(tree)):
        assert float(parse_stored(text, ("x", "y")).evaluate(point)) == pytest.approx(expected), (
            text
        )
