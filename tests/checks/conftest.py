import textwrap

import pytest

from quizgen.checks.checker import Checker
from quizgen.checks.examination import Plan

PREAMBLE = """import quizgen as qg


def ask(*parts, text="Answer this.", **more):
    return qg.Question(text=text, parts=parts or [qg.integer("x", "Find x.", 7)], **more)


@qg.template("lab.sample", "A sample", outcomes=["lstm"])
"""


@pytest.fixture(scope="package")
def checker():
    with Checker(workers=1) as running:
        yield running


@pytest.fixture
def write(tmp_path):
    """`write(function)` makes a file of the template `lab.sample`. The `def` is on line 9."""

    def written(function, name="sample.py"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(PREAMBLE + textwrap.dedent(function).lstrip(), encoding="utf-8")
        return path

    return written


@pytest.fixture
def check(checker, write):
    """`check(function)` gives its report."""

    def checked(function, variants=20, **plan):
        (report,) = checker.check(checker.find([str(write(function))]), Plan(variants, **plan))
        return report

    return checked
