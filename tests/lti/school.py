"""quizgen and a fake LMS that share a clock, with short ways to go between them."""

import re
from html import unescape
from urllib.parse import parse_qsl, urlsplit

from quizgen.course.assessing import setting, sitting
from quizgen.course.lti import delivering, registering
from quizgen.course.people import students
from quizgen.course.practising import practice
from quizgen.store import learners, questions, staff, variants
from quizgen.store.lti import contexts, platforms
from tests.classroom import right_answers

PUBLIC = "http://localhost"
DATES = {"opens": "2027-12-17T09:00", "closes": "2027-12-18T09:00", "timezone": "America/Edmonton"}


def field(response, name):
    return unescape(re.search(f'name="{name}"[^>]* value="([^"]*)"', response.text)[1])


def words(response):
    return " ".join(unescape(re.sub("<[^>]*>", " ", response.text)).split())


class User:
    """A browser."""

    def __init__(self, app):
        self.client = app.test_client()
        self.get = self.client.get

    def post(self, page, path=None, **data):
        """A form that was on this page."""
        data["csrf"] = field(page, "csrf")
        return self.client.post(path or page.request.path, data=data, follow_redirects=True)


class School:
    """User 1 teaches the LMS's course 2, and users 5 and 6 take it."""

    def __init__(self, app, lms, public=PUBLIC):
        self.app, self.lms, self.site = app, lms, app.extensions["quizgen"]
        self.database, self.clock, self.public = self.site.database, lms.clock, public
        lms.tool_keys = lambda: app.test_client().get("/lti/jwks").json
        lms.enrol("1", "instructor")
        for user in "56":
            lms.enrol(user)

    def invitation(self):
        return registering.invite(self.database, self.public, [self.lms.address], "Campus")

    def register(self):
        before = platforms.every(self.database)
        reply = self.app.test_client().get(f"{self.invitation()}?{self.lms.registration_query()}")
        assert reply.status_code == 200, words(reply)
        (self.platform_id,) = (
            each.id for each in platforms.every(self.database) if each not in before
        )
        return self

    @property
    def platform(self):
        return platforms.get(self.database, self.platform_id)

    def begin(self, browser, user, link=None, context="2"):
        """Give the state, and the claims that the LMS would sign."""
        login = self.lms.login_request(user, link, context)
        onward = browser.get(browser.client.post("/lti/login", data=login).location).location
        assert onward.startswith(f"{self.lms.address}/auth?")
        asked = dict(parse_qsl(urlsplit(onward).query))
        return asked["state"], self.lms.claims(asked)

    def hand_in(self, browser, state, token, **headers):
        form = {"state": state, "id_token": token}
        return browser.client.post("/lti/launch", data=form, follow_redirects=True, headers=headers)

    def launch(self, user, link=None, context="2", browser=None, **headers):
        """Give the browser, and the page at which it arrives."""
        browser = browser or User(self.app)
        state, claims = self.begin(browser, user, link, context)
        return browser, self.hand_in(browser, state, self.lms.sign(claims), **headers)

    def choose(self, choice, points="", context="2"):
        """As the instructor. Give the new link's id."""
        browser, page = self.launch("1", "choose", context)
        page = browser.post(page, choice=choice, **{f"points:{choice}": points})
        action = unescape(re.search('action="([^"]*)"', page.text)[1])
        added = self.lms.app.test_client().post(action, data={"JWT": field(page, "JWT")})
        assert added.status_code == 200
        return added.text.split()[-1]

    def course_id(self, context="2"):
        if not contexts.find(self.database, self.platform_id, context):
            self.launch("1", context=context)
        return contexts.find(self.database, self.platform_id, context).course_id

    def instructor(self, context="2"):
        everyone = staff.of_course(self.database, self.course_id(context))
        return next(each for each in everyone if each.role == "instructor")

    def learner(self, user, context="2"):
        return learners.find(self.database, self.course_id(context), self.platform.scheme, user)

    def student(self, user, context="2"):
        ids = self.course_id(context), self.learner(user, context)
        return students.admit(self.site, students.sign_in(self.site, (), *ids))[0]

    def set(self, kind, **asked):
        """From a bank of two questions, worth 4 and 6."""
        usual = {"kind": kind, "bank": "quiz", **DATES}
        return setting.create(self.site, self.instructor(), usual | asked)

    def sit(self, assessment, user):
        """Give the student, their sitting and its variants."""
        student = self.student(user)
        sat, _ = sitting.start(self.site, student, assessment, student.id, "")
        paper = questions.of_sitting(self.database, sat.id)
        return (
            student,
            sat,
            [variants.get(self.database, sat.course_id, q.variant_id) for q in paper],
        )

    def practise(self, user, template, *results):
        student = self.student(user)
        for is_right in results:
            drill = practice.deal(self.site, student, template, "", resume=False)
            if is_right:
                practice.answer(self.site, student, drill, right_answers(drill.issued.variant))
            else:
                practice.answer(
                    self.site, student, drill, {drill.issued.variant.parts[0].name: "-77"}
                )
            self.clock.advance(seconds=1)

    def deliver(self, **wait):
        self.clock.advance(**wait or {"seconds": 2})
        delivering.serve(self.site, self.platform)

    def status(self, context="2"):
        """The instructor's browser, and their page about the LMS."""
        browser, _ = self.launch("1", context=context)
        return browser, browser.get(f"/teach/{self.course_id(context)}/lms")
