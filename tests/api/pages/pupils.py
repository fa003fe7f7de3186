"""For tests of lessons: a student who sends their forms, and the manual's example as content."""

import re
import time
from pathlib import Path

from quizgen.course.experimenting import notebooks
from tests.api.pages.people import Visitor, student_of

MANUAL = (Path(__file__).parents[3] / "docs" / "lessons.md").read_text(encoding="utf-8")
EXAMPLE = re.search(r"^```python\n(.*?)^```", MANUAL, re.M | re.S)[1]


def write_content(folder, source=EXAMPLE):
    (folder / "templates" / "own").mkdir(parents=True, exist_ok=True)
    (folder / "templates" / "own" / "lesson_descent.py").write_text(source, encoding="utf-8")
    return folder


def notebook(site, cookie, name):
    """What only the server knows."""
    return notebooks.notebook(site, student_of(site, cookie), name)


def issued(book):
    """The latest round of the gate, with its keys."""
    return book.all("gate")[str(len(book.rounds))]


def patiently(ask):
    pause = 0.01
    while (response := ask()).status_code == 202:
        assert pause < 5, "the run never came"
        time.sleep(pause := pause * 1.3)
    return response


class Pupil(Visitor):
    def __init__(self, app, name="descent"):
        super().__init__(app)
        self.name, self.path = name, f"/lessons/{name}"
        self.get(self.path)

    @property
    def book(self):
        return notebook(self.site, self.client.get_cookie("quizgen").value, self.name)

    def do(self, action, **fields):
        return patiently(lambda: self.post(f"{self.path}/{action}", fields))

    def run(self, query):
        return patiently(lambda: self.get(f"{self.path}/run?{query}"))

    def reach_gate(self):
        self.do("predict", choice="settles")
        self.do("run?rate=1.1")
        self.do("compare")
        return self.do("gate")

    def call(self, *are_right):
        number, variants = len(self.book.rounds), issued(self.book)
        for place, (variant, is_right) in enumerate(zip(variants, are_right, strict=False), 1):
            label = next(o for o in variant["options"] if (o == variant["key"]) == is_right)
            page = self.do(f"gate/{number}-{place}", choice=label)
        return page
