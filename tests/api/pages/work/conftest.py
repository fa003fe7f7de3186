import shutil

import pytest

from quizgen.store import questions
from tests.api.pages.conftest import CONTENT
from tests.classroom import Classroom, right_answers

KINDS = """title = "Kinds"
[[pool]]
templates = ["cnn.conv-layer"]
[[pool]]
templates = ["own.kinds"]
[[pool]]
templates = ["own.drop"]
"""


@pytest.fixture
def classroom(tmp_path):
    """It also has the bank `kinds`, whose second question has every kind of part."""
    (tmp_path / "templates").mkdir()
    shutil.copy(CONTENT / "templates" / "own.py", tmp_path / "templates")
    made = Classroom(tmp_path)
    (tmp_path / "banks" / "kinds.toml").write_text(KINDS)
    return made


@pytest.fixture
def app(classroom):
    return classroom.app


class Sitter:
    """A student who has started an assessment."""

    def __init__(self, classroom, kind="exam", **asked):
        self.classroom, self.id = classroom, classroom.enrol("ada", "Ada <Lovelace>")
        self.assessment = classroom.set(kind, **asked)
        self.sitting = classroom.start(self.assessment, self.id)
        self.paper = classroom.paper(self.sitting)
        self.browser, self.home = classroom.student_browser(self.id), f"/work/{self.assessment.id}"

    def get(self, path=""):
        return self.browser.get(self.home + path)

    def post(self, path, fields=(), **options):
        return self.browser.post(self.home + path, fields, **options)

    def fields(self, number=1):
        """The right answers."""
        answers = right_answers(self.paper[number - 1].variant)
        return {f"answer.{name}": text for name, text in answers.items()}

    def save(self, revision, number=1, **answers):
        fields = {f"answer.{name}": text for name, text in answers.items()}
        path = f"/answers/{self.paper[number - 1].id}"
        return self.post(path, {"revision": revision, "part": [*answers], **fields})

    def held(self, number=1):
        return questions.get(self.classroom.database, self.paper[number - 1].id).answers


@pytest.fixture
def sit(classroom):
    return lambda *kind, **asked: Sitter(classroom, *kind, **asked)
