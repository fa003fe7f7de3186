"""What is said when there are too few students to tell."""

from types import SimpleNamespace

import pytest

from quizgen.course.statistics import advice
from quizgen.course.statistics.findings import Statistics, Template


@pytest.mark.parametrize(
    ("count", "error", "said"),
    [
        (8, None, ["too few to tell discrimination", "if the pool was even"]),
        (25, 0.1, ["less than about 30 percentage points"]),
        (400, 0.02, []),
    ],
)
def test_cautions(count, error, said):
    known = {"examined": count, "gap": error and 0.0, "gap_error": error}
    pool = [Template(id, id, 1, "", count, False, [], **known) for id in "ab"]
    found = Statistics(2 * count, 0, 1, None, pool)
    cautions = advice.cautions(SimpleNamespace(is_exam=True), found)
    assert all(phrase in caution for phrase, caution in zip(said, cautions, strict=True))
