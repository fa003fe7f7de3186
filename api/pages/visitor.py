"""Who is at the browser: their signed cookie, their rate limit, and their forms' CSRF token."""

import hmac
import secrets
from dataclasses import astuple, dataclass, replace
from datetime import timedelta

from flask import Response, g, request
from itsdangerous import BadData, URLSafeSerializer
from werkzeug.exceptions import Forbidden

from quizgen.course import students
from quizgen.course.assessing import pausing
from quizgen.course.limits import Meter
from quizgen.course.mastery import Mastery
from quizgen.course.students import Pass, Passes, Student

from ..context import current_site
from .layout import go_to, page

# The longest that browsers allow. Every visit renews it.
COOKIE_LIFETIME = timedelta(days=400)


@dataclass
class Visitor:
    nonce: str
    passes: Passes
    staff_session: str = ""
    notice: str = ""
    """What was just done, for the next page to say."""


def arrive(meter: Meter | None = None) -> Visitor:
    """What every student's view calls first, directly or through `admit`."""
    site = current_site()
    try:
        nonce, passes, *rest = _signer().loads(request.cookies.get(_cookie_name(), ""))
    except BadData:
        site.limits.newcomers.count(request.remote_addr or "")
        visitor = Visitor(secrets.token_hex(12), ())
    else:
        (meter or site.limits.pages).count(nonce)
        visitor = Visitor(nonce, tuple(Pass(*held) for held in passes), *rest)
    sent = request.form.get("csrf", "").encode()
    if request.method == "POST" and not hmac.compare_digest(sent, _token(visitor).encode()):
        raise Forbidden("This form is out of date. Reload its page; quizgen needs cookies.")
    g.visitor, g.visitor_sent = visitor, replace(visitor)
    return visitor


def identify(meter: Meter | None = None) -> Student:
    visitor = arrive(meter)
    student, visitor.passes = students.admit(current_site(), visitor.passes)
    return student


def admit(meter: Meter | None = None) -> Student:
    """For every page but those of an exam, which pauses them."""
    student = identify(meter)
    if student.holds.is_stored:
        pausing.check(current_site().database, student.id)
    return student


def current_visitor() -> Visitor:
    visitor: Visitor = g.visitor
    return visitor


def student_page(name: str, student: Student, status: int = 200, /, **context: object) -> Response:
    site = current_site()
    mastery = Mastery(site, student)
    syllabus = site.syllabi.of_student(student)
    return page(name, status, student=student, mastery=mastery, syllabus=syllabus, **context)


def done(notice: str, address: str) -> Response:
    """Go on to a page that says what was just done."""
    current_visitor().notice = notice[:500]
    return go_to(address)


def take_notice() -> str:
    if "visitor" not in g:
        return ""
    notice, g.visitor.notice = g.visitor.notice, ""
    return str(notice)


def csrf_token() -> str:
    return _token(current_visitor())


def set_cookie(response: Response) -> Response:
    if "visitor" in g and (request.method == "GET" or g.visitor != g.visitor_sent):
        response.set_cookie(
            _cookie_name(),
            _signer().dumps(astuple(g.visitor)),
            COOKIE_LIFETIME,
            secure=_is_https(),
            httponly=True,
            samesite="Lax",
        )
        response.cache_control.private = True
    return response


def _token(visitor: Visitor) -> str:
    return current_site().sign("csrf", visitor.nonce)[:32]


def _signer() -> URLSafeSerializer:
    return URLSafeSerializer(current_site().secret, salt="visitor")


def _is_https() -> bool:
    return current_site().public_url.lower().startswith("https:")


def _cookie_name() -> str:
    """The prefix keeps a university's other hosts from setting it."""
    return "__Host-quizgen" if _is_https() else "quizgen"
