"""Statistics for a big class, and how often the flags are wrong or miss what was planted."""

from statistics import median

import numpy as np

from tests.benchmarks.big_class import QUESTIONS, SIZES, big_class
from tests.benchmarks.timing import each, parse_expr_cost, report
from tests.course.statistics import answering
from tests.course.statistics.simulated import SHAPES, flagged, sit

ROUNDS = 5
CLASSES = (30, 60, 120, 300, 2_000)
EXAMS = 500
HANDICAPS = (0.75, 1.5)
ANSWERING = (15, 30, 60, 120, 250, 500)
WRONG_KEYS = ("formula", "option")


def seconds(client, path):
    """Of CPU."""

    def get(_):
        assert client.get(path).status_code == 200

    return median(each(get, range(ROUNDS))) / 1e6


def speed(sizes=SIZES):
    times = {}
    for students in sizes:
        with big_class(students) as (classroom, exam):
            browser, rest = classroom.staff_browser(), classroom.app.test_client()
            rest.environ_base = classroom.rest().environ_base
            path = f"/assessments/{exam.id}/statistics"
            found = rest.get(f"/api/v1{path}").json["templates"]
            one = "{pool}/{template}".format(**max(found, key=lambda row: row["count"]))
            for name, client, address in (
                ("an exam's page", browser, classroom.root + path),
                ("an exam over REST", rest, f"/api/v1{path}"),
                ("its most dealt question", browser, f"{classroom.root}{path}/{one}"),
                ("the course by outcome", browser, f"{classroom.root}/statistics"),
            ):
                times.setdefault(name, []).append(seconds(client, address))
    unit = parse_expr_cost() / 1e6
    header = ("request", *(f"s for {n:,}" for n in sizes), f"parse_exprs for {sizes[0]:,}")
    rows = [(name, *taken, round(taken[0] / unit)) for name, taken in times.items()]
    report(f"Statistics, CPU time by students, with {QUESTIONS} questions each", header, rows)


def error_rates():
    chance, rows = np.random.default_rng(1), []
    for students in CLASSES:
        row = [f"{students:,}"]
        for shape in SHAPES.values():
            alarms = sum(bool(flagged(sit(chance, students, **shape))) for _ in range(EXAMS))
            row.append(f"{alarms / EXAMS:.1%}")
        for handicap in HANDICAPS:
            exams = [sit(chance, students, handicap=handicap) for _ in range(EXAMS)]
            found = sum(0 in flagged(exam) for exam in exams)
            gap = np.mean([exam.gap for exam in exams])
            row.append(f"{found / EXAMS:.0%} of a gap of {100 * gap:.0f}")
        rows.append(row)
    header = ("students", *SHAPES, *("planted and found" for _ in HANDICAPS))
    report(f"Fair exams that are flagged, and unfair ones found, of {EXAMS} each", header, rows)


def key_error_rates(exams=2 * EXAMS):
    chance, rows = np.random.default_rng(1), []
    for students in ANSWERING:
        row = [students]
        for design in answering.DESIGNS.values():
            sat = (answering.sit(chance, students, **design) for _ in range(exams))
            raised = np.array([(answering.doubted(*s) != [], flagged(s[0]) != []) for s in sat])
            row.append(f"{raised[:, 0].mean():.1%} ({raised.any(1).mean():.1%})")
        for wrong_key in WRONG_KEYS:
            sat = (answering.sit(chance, students, 1, wrong_key=wrong_key) for _ in range(exams))
            row.append(f"{np.mean([0 in answering.doubted(*s) + flagged(s[0]) for s in sat]):.0%}")
        rows.append(row)
    header = ("students", *answering.DESIGNS, *(f"wrong {each} found" for each in WRONG_KEYS))
    report(f"Fair exams with a key in doubt (with any flag), of {exams:,} each", header, rows)


def main():
    speed()
    error_rates()
    key_error_rates()
