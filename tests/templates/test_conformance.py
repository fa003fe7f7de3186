"""Every built-in template passes `quizgen check`, over fewer variants than the command draws."""

import pytest

from quizgen.checks.checker import Checker
from quizgen.checks.examination import Plan
from quizgen.checks.targets import built_in_targets
from tests.scale import share


@pytest.fixture(scope="module")
def checker():
    with Checker(workers=1) as running:
        yield running


@pytest.mark.parametrize("target", built_in_targets(), ids=lambda target: target.id)
def test_template_has_no_fault(checker, target):
    (report,) = checker.check([target], Plan(variants=share(40), count_variety=False))
    assert not report.faults, "\n".join(map(str, report.to_dict()["faults"]))
