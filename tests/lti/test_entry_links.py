import json
import re

from quizgen.course.people import roster
from tests.lti.school import User, words
from tests.lti.test_registering import MANUAL


def open_link(classroom, browser=None, **asked):
    reply = classroom.rest("lms").post("/api/v1/entry-links", json={"learner": "ada", **asked})
    assert reply.status_code == 201, reply.json
    return reply.json["url"], (browser or User(classroom.app)).get


def test_a_link_opens_the_pages_once_for_one_learner(classroom):
    classroom.enrol("ada", "Ada Byron")
    exam = classroom.set()
    for asked, path in (
        ({}, "/work"),
        ({"template": "rl.q-update"}, "/practice/rl.q-update"),
        ({"assessment": exam.id}, f"/work/{exam.id}"),
    ):
        url, get = open_link(classroom, **asked)
        page = get(url, follow_redirects=True)
        assert (page.status_code, page.request.path) == (200, path)
        assert "Ada Byron" in page.text
        assert page.headers["Content-Security-Policy"].endswith("frame-ancestors 'none'")
        assert "used already" in words(get(url, follow_redirects=True))


def test_a_link_is_short_lived_and_is_not_spent_without_cookies(classroom):
    url, get = open_link(classroom, minutes=2)
    scanner = classroom.app.test_client(use_cookies=False)
    assert "Open in a new window" in words(scanner.get(url, follow_redirects=True))
    assert get(url, follow_redirects=True).request.path == "/work"
    url, get = open_link(classroom, minutes=2)
    classroom.clock.advance(minutes=2)
    assert "has expired" in words(get(url, follow_redirects=True))


def test_a_link_works_over_plain_http_where_no_secure_cookie_is_kept(classroom):
    url, get = open_link(classroom)
    assert "Secure" not in get(url).headers["Set-Cookie"]


def test_the_manuals_example_can_be_framed_by_its_site(classroom):
    asked = json.loads(re.search(r"-d '(.*?)'", MANUAL.read_text("utf-8"), re.S)[1])
    url, get = open_link(classroom, **asked)
    policy = get(url, follow_redirects=True).headers["Content-Security-Policy"]
    assert policy.endswith(f"frame-ancestors {asked['frame_origin']}")


def test_bad_requests_are_refused(classroom):
    foreign, rest = classroom.another_course().set(), classroom.rest("lms")
    roster.set_active(classroom.database, classroom.instructor, classroom.enrol("left"), False)
    for asked, status in (
        ({"assessment": foreign.id}, 404),
        ({"bank": "quiz"}, 404),
        ({"lesson": "none"}, 404),
        ({"template": "rl.q-update", "bank": "unit-6"}, 422),
        ({"minutes": 61}, 422),
        ({"frame_origin": "*"}, 422),
        ({"learner": "left"}, 403),
    ):
        reply = rest.post("/api/v1/entry-links", json={"learner": "ada", **asked})
        assert reply.status_code == status, asked
