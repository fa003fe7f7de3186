"""Students for tests: one who sends forms directly, and one who uses a browser."""

import html
import re
from urllib.parse import parse_qsl, urlsplit

from itsdangerous import URLSafeSerializer

from quizgen.course.people import students
from quizgen.course.practising import practice
from tests.classroom import right_answers

CONV = "/practice/cnn.conv-layer"
WRONG = {"output_size": "-1"}


def student_of(site, cookie):
    _, passes, *_ = URLSafeSerializer(site.secret, salt="visitor").loads(cookie)
    return students.admit(site, tuple(students.Pass(*held) for held in passes))[0]


def dealt(site, cookie, action):
    """What only the server knows: the variant behind a form."""
    student, address = student_of(site, cookie), urlsplit(action)
    template, query = address.path.split("/")[2], dict(parse_qsl(address.query))
    drill = practice.find(site, student, template, query.get("bank", ""), query["question"])
    return drill.issued.variant


class Visitor:
    """Remembers the last form that it was shown."""

    def __init__(self, app):
        self.site, self.client = app.extensions["quizgen"], app.test_client()
        self.csrf = self.action = ""

    def get(self, path):
        return self._noting(self.client.get(path, follow_redirects=True))

    def post(self, path, fields=()):
        data = {"csrf": self.csrf, **dict(fields)}
        return self._noting(self.client.post(path, data=data, follow_redirects=True))

    def answer(self, answers):
        return self.post(self.action, {f"answer.{name}": text for name, text in answers.items()})

    def press(self, button, value=""):
        return self.post(self.action, {button: value})

    def solve(self, path=CONV):
        self.get(path)
        return self.answer(right_answers(self.variant))

    @property
    def variant(self):
        return dealt(self.site, self.client.get_cookie("quizgen").value, self.action)

    @property
    def record(self):
        return self.client.get("/data/progress.json").json

    def _noting(self, response):
        if found := re.search(r'name="csrf" value="(\w+)"', response.text):
            self.csrf = found[1]
        if found := re.search(r'id="work" method="post" action="([^"]+)"', response.text):
            self.action = html.unescape(found[1])
        return response


class Driver:
    """Works a Playwright page as a student would."""

    def __init__(self, site, page):
        self.site, self.page = site, page

    @property
    def variant(self):
        (cookie,) = self.page.context.cookies()
        return dealt(self.site, cookie["value"], self.page.get_attribute("#work", "action"))

    def part(self, name):
        return self.page.locator(f'[data-part="{name}"]')

    def enter(self, part, answer):
        field, form = self.part(part.name), part.student_view()
        if "shape" in form and answer != "none":
            entries = re.findall(r"[^\[\], ]+", answer)
            for box, entry in zip(field.get_by_role("textbox").all(), entries, strict=True):
                box.fill(entry)
        elif form["kind"] in ("integer", "number", "expression"):
            field.get_by_role("textbox").fill(answer)
        elif answer in ("{}", "none") and answer not in form.get("labels", ()):
            field.locator('[name^="none."]').check()
        else:
            for label in part.key.read_labels(answer):
                field.locator(f'[value="{label}"], [data-label="{label}"]').last.click()

    def enter_key(self):
        for part in self.variant.parts:
            self.enter(part, part.answer)

    def press(self, name):
        """Wait for the reply to be shown."""
        # Before its script has come, the form would load a whole new page.
        self.page.wait_for_load_state()
        before = self.page.query_selector("#work")
        self.page.get_by_role("button", name=name).click()
        before.wait_for_element_state("hidden")
