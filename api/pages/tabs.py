"""Keeps each tab in its own course, though all of a browser's tabs share one cookie.

For someone who came from an LMS, every page's address names its course. Whatever that page then
asks for has the address as its Referer.
"""

from urllib.parse import parse_qs, quote, urlsplit

from flask import Response, abort, g, request

from quizgen.course.errors import Forbidden
from quizgen.course.lti.addresses import with_query
from quizgen.course.people import students
from quizgen.course.people.students import Passes, Student

from ..context import current_site
from .layout import go_to

_COURSE = "in"


def admit(passes: Passes) -> tuple[Student, Passes]:
    """As `students.admit`, by the pass for this tab's course."""
    wanted = request.args.get(_COURSE) or _course_of(request.headers.get("Referer", ""))
    ordered = tuple(sorted(passes, key=lambda held: held.course_id != wanted))
    student, passes = students.admit(current_site(), ordered)
    if wanted and student.course_id != wanted:
        raise Forbidden("You are no longer signed in to this course. Open it from your LMS again.")
    stay_in(student.course_id)
    is_new_page = request.method == "GET" and request.headers.get("Sec-Fetch-Mode") == "navigate"
    if is_new_page and _COURSE not in request.args:
        abort(go_to(f"{quote(request.path)}?{request.query_string.decode()}"))
    return student, passes


def stay_in(course_id: str) -> None:
    g.tab_course = course_id


def mark(response: Response) -> None:
    if "tab_course" in g:
        response.headers["Referrer-Policy"] = "same-origin"
        onward = response.headers.get("Location", "")
        if onward.startswith("/") and not _course_of(onward):
            response.headers["Location"] = with_query(onward, **{_COURSE: g.tab_course})


def _course_of(address: str) -> str:
    try:
        return parse_qs(urlsplit(address).query).get(_COURSE, [""])[0]
    except ValueError:
        return ""
