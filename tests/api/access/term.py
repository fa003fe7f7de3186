"""A course with one of everything in it, and a way for each role to send a line of routes.txt."""

import shutil
from pathlib import Path
from string import Template
from urllib.parse import quote

from api import create_app
from quizgen.course.limits import Limits
from quizgen.course.people import keys
from quizgen.course.site import Settings
from quizgen.course.working import exam
from tests.api.access import moments, story
from tests.api.access.routes import Line
from tests.api.pages.pupils import write_content
from tests.classroom import Browser, Classroom, Clock


class Term:
    def __init__(self, folder, location):
        shutil.copy(
            Path(__file__).parents[1] / "content" / "templates" / "own.py",
            write_content(folder) / "templates",
        )
        self.app = create_app(Settings(location, folder, "http://localhost"), Clock())
        self.ours = Classroom(folder, story.TEXT, self.app)
        self.theirs = self.ours.another_course()
        self.site, self.database = self.ours.site, self.ours.database
        self.client = self.app.test_client(use_cookies=False)
        self.names, self.own_names, self.moments = {}, {}, {}
        self.browsers = {
            "nobody": Browser(self.app),
            "assistant": self.ours.staff_browser(self.ours.assistant),
            "instructor": self.ours.staff_browser(),
            "their instructor": self.theirs.staff_browser(),
        }
        self.keys = {
            "lms key": keys.create(self.database, "lms", story.TEXT, self.ours.name),
            "instructor's key": keys.create(self.database, "instructor", "Ours", self.ours.name),
            "their instructor's key": keys.create(
                self.database, "instructor", "K", self.theirs.name
            ),
        }
        story.tell(self)

    def keep(self, moment):
        self.moments[moment] = self.rows()

    def rows(self):
        return moments.rows(self.database)

    def go_to(self, moment):
        """Gives what is then stored."""
        moments.put_back(self.database, self.moments[moment], self.rows())
        self.site.limits = Limits(self.database)
        return self.moments[moment]

    def filled(self, value, role="ada", escape=str):
        """With real things in place of the $names."""
        if isinstance(value, dict):
            return {self.filled(k, role): self.filled(v, role) for k, v in value.items()}
        if isinstance(value, list):
            return [self.filled(each, role) for each in value]
        if not isinstance(value, str) or "$" not in value:
            return value
        names, template = self.names | self.own_names.get(role, {}), Template(value)
        return template.substitute({n: escape(names[n]) for n in template.get_identifiers()})

    def address(self, line, role="ada"):
        return self.filled(line.address, role, quote)

    def send(self, role, line, changes=(), **headers):
        """`changes` go into the form as they are, and None takes a field out."""
        body, browser = self.filled(line.body, role), self.browsers.get(role)
        if browser:
            headers.setdefault("Cookie", f"quizgen={browser.cookie}{self._room_cookie(role)}")
        else:
            headers["Authorization"] = f"Bearer {self.keys[role]}"
        if not line.is_rest and line.method == "POST":
            form = {"csrf": browser and browser.csrf, **(body or {}), **dict(changes)}
            body = {"data": {name: value for name, value in form.items() if value is not None}}
        else:
            body = {"json" if isinstance(body, dict) else "data": body}
        address = self.address(line, role)
        return self.client.open(address, method=line.method, headers=headers, buffered=True, **body)

    def _room_cookie(self, role):
        """As if they had typed the exam's room code."""
        sat = self.own_names.get(role, {}).get("my_exam_sitting")
        return f"; quizgen-room-{self.exam.id}={exam.ticket(self.site, sat)}" if sat else ""

    def follow(self, role, line, changes=()):
        """Send it, and go on to the page that says what was done."""
        reply = self.send(role, line, changes)
        if reply.status_code != 303 or not reply.location.startswith("/"):
            return reply
        cookie = reply.headers.get("Set-Cookie", "").partition(";")[0]
        onward = Line((), "GET", reply.location.replace("$", "$$"))
        return self.send(role, onward, **{"Cookie": cookie} if cookie else {})
