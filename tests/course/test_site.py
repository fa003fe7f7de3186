import pytest

from quizgen.course.errors import Invalid
from quizgen.course.site import Settings


@pytest.mark.parametrize(
    ("variable", "value", "cause"),
    [
        ("QUIZGEN_OPEN", "maybe", "1 or 0"),
        ("QUIZGEN_URL", "quiz.example.edu", "https://"),
        ("QUIZGEN_URL", "https://example.edu/quiz", "no path"),
    ],
)
def test_a_bad_setting_is_refused(monkeypatch, variable, value, cause):
    monkeypatch.setenv(variable, value)
    with pytest.raises(Invalid, match=cause):
        Settings.from_environment()
