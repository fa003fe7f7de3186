"""A course with a clock that tests can set, and short ways to put people and work in it."""

import os
from datetime import UTC, datetime, timedelta
from pathlib import Path

from itsdangerous import URLSafeSerializer

from api import create_app
from quizgen.course import attempts
from quizgen.course.assessing import setting, sitting
from quizgen.course.people import keys, naming, staff, students
from quizgen.course.site import Settings
from quizgen.store import questions, variants
from quizgen.store import staff as staff_table
from tests.api.conftest import DocumentedClient

QUIZ = """title = "Quiz"
[[pool]]
templates = ["cnn.conv-layer"]
points = 4
[[pool]]
templates = ["rl.q-update", "rnn.lstm-step"]
points = 6
"""


class Clock:
    def __init__(self):
        self.now = datetime(2027, 12, 17, 17, 0, tzinfo=UTC)  # 10:00 in Denver

    def __call__(self):
        return self.now

    def advance(self, **span):
        self.now += timedelta(**span)

    def set(self, utc):
        self.now = datetime.fromisoformat(utc)


class Browser:
    """A test client with cookies of its own. `post` adds the CSRF token."""

    def __init__(self, app, passes=(), staff_session=""):
        self.client, site = app.test_client(), app.extensions["quizgen"]
        nonce = os.urandom(12).hex()
        cookie = URLSafeSerializer(site.secret, salt="visitor").dumps(
            [nonce, passes, staff_session]
        )
        self.client.set_cookie("quizgen", cookie)
        self.cookie, self.csrf = cookie, site.sign("csrf", nonce)[:32]
        self.get = self.client.get

    def post(self, path, data=(), **options):
        return self.client.post(path, data={"csrf": self.csrf, **dict(data)}, **options)


class Classroom:
    """`content` is an empty folder. It gets the bank `quiz`: two questions, worth 4 and 6."""

    def __init__(self, content, name="CMPUT 366", app=None):
        self.content = Path(content)
        (self.content / "banks").mkdir(exist_ok=True)
        (self.content / "banks" / "quiz.toml").write_text(QUIZ)
        self.app = app or create_app(Settings(os.environ["QUIZGEN_DB"], self.content), Clock())
        self.site = self.app.extensions["quizgen"]
        self.database, self.name = self.site.database, name
        self.clock = self.database.now
        self.lms = keys.authenticate(self.database, keys.create(self.database, "lms", "LMS", name))
        self.id = self.lms.course_id
        self.instructor = staff_table.add(self.database, self.id, "Instructor", "instructor")
        self.assistant = staff_table.add(self.database, self.id, "Assistant", "assistant")
        self.root = f"/teach/{self.id}"

    def another_course(self, name="Another course"):
        return Classroom(self.content, name, self.app)

    def enrol(self, label, name="", extra_percent=0):
        """Put a student on the roster, known over REST as `label`. Gives the learner's id."""
        learner_id = naming.named(self.database, self.id, label)
        self.database.write(
            """UPDATE learners SET name = :name, standing = 'active', extra_percent = :extra
            WHERE id = :id""",
            id=learner_id,
            name=name or label.title(),
            extra=extra_percent,
        )
        return learner_id

    def set(self, kind="exam", **asked):
        """Open from 09:00 today for 24 hours. An exam lasts 120 minutes."""
        usual = {
            "kind": kind,
            "bank": "quiz",
            "opens": "2027-12-17T09:00",
            "closes": "2027-12-18T09:00",
            "timezone": "America/Denver",
            "minutes": 120 if kind == "exam" else None,
        }
        return setting.create(self.site, self.instructor, {**usual, **asked})

    def start(self, assessment, learner_id):
        return sitting.start(self.site, self.lms, assessment, learner_id, assessment.room_code)[0]

    def paper(self, sat):
        """Each variant on it, as `Issued`."""
        found = questions.of_sitting(self.database, sat.id)
        return [variants.get(self.database, self.id, each.variant_id) for each in found]

    def answer(self, assessment, sat, issued, answers=None):
        """By default, rightly."""
        answers = right_answers(issued.variant) if answers is None else answers
        if assessment.is_exam:
            return sitting.save(self.database, sat, issued.id, answers)
        return attempts.submit(self.database, self.lms, issued.id, answers)

    def rest(self, role="instructor"):
        """A client with an API key, whose replies are held to the OpenAPI document."""
        if "SPEC" not in self.app.config:
            self.app.config["SPEC"] = self.app.test_client().get("/api/v1/openapi.json").json
        client = DocumentedClient(self.app, self.app.response_class)
        token = keys.create(self.database, role, role, self.name)
        client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {token}"
        return client

    def staff_browser(self, member=None):
        session = staff.sign_in(self.database, "", [member or self.instructor])
        return Browser(self.app, staff_session=session)

    def student_browser(self, learner_id):
        return Browser(self.app, students.sign_in(self.site, (), self.id, learner_id))


def right_answers(variant):
    return {part.name: part.answer for part in variant.parts}
