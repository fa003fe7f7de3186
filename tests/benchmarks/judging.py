"""`judge` against sympy, on texts that neither has seen before."""

import json
import random
from fractions import Fraction
from pathlib import Path
from statistics import median

import lark
import sympy
from sympy.core.cache import clear_cache

import quizgen
from tests.answers.expressions import VARIABLES, random_expression
from tests.benchmarks.timing import each, percentile, report

CASES = Path(__file__).parents[1] / "answers" / "typed-answers.jsonl"
PLAIN_GRAMMAR = """
?sum: product | sum "+" product | sum "-" product
?product: signed | product "*" signed | product "/" signed
?signed: atom | atom "**" signed | "-" signed
?atom: NUMBER | "(" sum ")"
%import common.NUMBER
"""
NUMERALS = {
    "decimal": lambda r: f"{r.uniform(-9, 9):.4f}",
    "whole": lambda r: str(r.randrange(10**7)),
    "fraction": lambda r: f"{r.randrange(-999, 999)}/{r.randrange(1, 999)}",
    "scientific": lambda r: f"{r.uniform(1, 9):.3f}e-{r.randrange(12)}",
    "times ten to": lambda r: f"{r.uniform(1, 9):.3f}*10**-{r.randrange(12)}",
}


def judge(pair):
    key, text = pair
    return key.judge(text)


def numbers(rng):
    library = lark.Lark(PLAIN_GRAMMAR, start="sum", parser="lalr")
    rows = []
    for form, make in NUMERALS.items():
        texts = list({make(rng) for _ in range(1000)})
        # Half the answers are right; wrong ones cost more, since they get feedback.
        values = [Fraction(str(sympy.Rational(sympy.parse_expr(text)))) for text in texts]
        keys = [
            quizgen.load_key({"kind": "number", "value": str(value + n % 2), "rel": "0.002"})
            for n, value in enumerate(values)
        ]
        clear_cache()
        ours = median(each(judge, list(zip(keys, texts, strict=True))))
        theirs, parsing = median(each(sympy.parse_expr, texts)), median(each(library.parse, texts))
        rows.append((form, ours, theirs, theirs / ours, theirs / parsing))
    header = ("form", "judge µs", "parse_expr µs", "times faster", "Lark's parse alone")
    report("Judging numbers (target: 10 times faster)", header, rows)


def generated_pairs(rng):
    """A key, and an answer in another form, which is right two times in three."""
    count = 0
    while count < 300:
        key = random_expression(rng)
        answer = rng.choice([sympy.expand, sympy.together])(key)
        if answer != key:
            count += 1
            data = {"kind": "expression", "value": as_typed(key), "variables": VARIABLES}
            yield data, as_typed(answer if count % 3 else 2 * answer)


def as_typed(expression):
    return str(expression).replace("E", "e")


def collected_pairs():
    cases = map(json.loads, CASES.read_text(encoding="utf-8").splitlines())
    for case in cases:
        # sympy would never finish with the towers of powers that we refuse.
        if case["key"]["kind"] == "expression" and case["expect"] in ("correct", "incorrect"):
            yield case["key"], case["response"]


def expressions(name, pairs):
    functions = {"sigmoid": lambda z: 1 / (1 + sympy.exp(-z)), "relu": lambda z: sympy.Max(z, 0)}
    readable, theirs, pairs = [], [], list(pairs)
    clear_cache()
    for data, text in pairs:
        names = {v: sympy.Symbol(v, real=True) for v in data["variables"]} | functions
        try:
            value = sympy.parse_expr(data["value"].replace("^", "**"), {"e": sympy.E} | names)
            theirs += each(lambda t, n=names, v=value: simplified(t, n, v), [text])
        except (SyntaxError, TypeError, ValueError):
            continue  # syntax that sympy does not read
        readable.append((quizgen.load_key(data), text))
    ours = each(judge, readable)
    for label, share in (("median", 0.5), ("99th percentile", 0.99)):
        a, b = percentile(ours, share), percentile(theirs, share)
        yield f"{name} ({len(ours)}), {label}", a, b, b / a


def simplified(text, names, value):
    return sympy.simplify(sympy.parse_expr(text.replace("^", "**"), {"e": sympy.E} | names) - value)


def refusals():
    key = quizgen.load_key({"kind": "expression", "value": "x", "variables": ["x"]})
    texts = {
        "9^9^9^9": "9^9^9^9",
        "ten thousand brackets": "(" * 10_000,
        "nine hundred brackets": "(" * 900 + "x" + ")" * 900,
        "a thousand terms": "x+" * 999 + "x",
    }
    rows = [(name, median(each(key.judge, [text] * 20))) for name, text in texts.items()]
    report("Refusing what is too large", ("text", "µs"), rows)


def main():
    rng = random.Random()
    numbers(rng)
    rows = [
        *expressions("generated", generated_pairs(rng)),
        *expressions("cases", collected_pairs()),
    ]
    header = ("texts", "judge µs", "parse_expr + simplify µs", "times faster")
    report("Judging expressions (targets: 30 times faster, and 100 at the tail)", header, rows)
    refusals()
