"""Users' text stays text. All that was written in the term is markup, formula and Jinja at once."""

import pytest
from flask import Response

from quizgen.export import FORMATS
from tests.api.access import markup
from tests.api.access.routes import LINES, Line
from tests.api.access.story import TEXT


def test_in_every_page_reply_and_file(term):
    found, shown_in = {}, set()
    for line in (each for each in LINES if each.allowed):
        # Late in the term, unless the line needs a moment of its own.
        term.go_to("passed" if (line.method, line.moment) == ("GET", "usual") else line.moment)
        reply = term.follow(line.allowed[0], line)
        if faults := markup.faults(reply):
            found[str(line)] = faults
        if b"q-z" in reply.data:
            shown_in.add(reply.mimetype)
    assert found == {}
    assert shown_in >= {"text/html", "application/json", "text/csv"}


@pytest.mark.parametrize("format", [each for each in FORMATS if each != "pdf"])
def test_in_every_export(term, format):
    term.go_to("usual")
    line = Line((), "GET", f"/api/v1/banks/secret/export?format={format}&variants=1")
    reply = term.send("instructor's key", line)
    assert (reply.status_code, markup.faults(reply)) == (200, [])


@pytest.mark.parametrize("format", ["canvas", "moodle", "blackboard", "brightspace", "csv"])
def test_in_every_grade_file(term, format):
    term.go_to("usual")
    line = Line((), "GET", f"/api/v1/gradebook/file?format={format}&assessments=$past")
    reply = term.send("lms key", line)
    assert (reply.status_code, markup.faults(reply)) == (200, [])
    assert "q-z" in reply.text


@pytest.mark.parametrize(
    ("mimetype", "body"),
    [
        ("text/html", TEXT),
        ("text/html", f'<input value="{TEXT.replace("<", "&lt;")}">'),
        ("text/html", '<a href="javascript:q">a</a>'),
        ("text/plain", "Z1337Z"),
        ("text/csv", TEXT),
        ("application/json", '{"parts": [{"html": "<q-z>"}]}'),
    ],
)
def test_the_check_can_fail(mimetype, body):
    assert markup.faults(Response(body, mimetype=mimetype))
