import pytest

from quizgen.course import practice
from quizgen.course.errors import Invalid
from quizgen.course.site import Settings, Site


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


def test_a_practice_seed_needs_the_nonce_and_the_servers_secret(tmp_path):
    def seed(db, nonce):
        site = Site(Settings(db=str(tmp_path / db), open_practice=True))
        return practice.draw(site, "cnn.conv-layer", nonce).seed

    assert seed("ours", "7") == seed("ours", "7")
    assert len({seed("ours", "7"), seed("ours", "8"), seed("theirs", "7"), 7}) == 4
