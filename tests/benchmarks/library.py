"""Drawing and grading each template, in calls of `sympy.parse_expr("0.75")`."""

import random
from functools import partial
from statistics import fmean, median

import quizgen
from tests.benchmarks.timing import each, parse_expr_cost, report

VARIANTS = 200


def grade(pair):
    return quizgen.grade(*pair)


def main():
    rows = []
    for template in quizgen.Catalog().ids():
        draw = partial(quizgen.generate, template)
        seeds = [random.getrandbits(63) for _ in range(VARIANTS)]
        variants = [draw(seed) for seed in range(VARIANTS // 4)]
        right = [(v, {part.name: part.answer for part in v.parts}) for v in variants]
        wrong = [
            (v, {p.name: p.mistakes[-1].answer for p in v.parts if p.mistakes}) for v in variants
        ]
        unit, drawing = parse_expr_cost(), fmean(each(draw, seeds))
        grading = [fmean(each(grade, pairs)) for pairs in (right, wrong)]
        rows.append((template, drawing, drawing / unit, *grading))
    columns = list(zip(*rows, strict=True))[1:]
    rows += [("median", *map(median, columns)), ("slowest", *map(max, columns))]
    header = ("template", "draw µs", "÷ parse_expr", "grade right µs", "grade wrong µs")
    report("The library, for each variant (targets: median 2, slowest 35)", header, rows)
