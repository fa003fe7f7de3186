"""Who is at the browser: their signed cookie, their rate limit, and their forms' CSRF token."""

import hmac
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass, field, replace
from datetime import timedelta

from flask import Response, g, request
from itsdangerous import BadData, URLSafeSerializer
from werkzeug.exceptions import Forbidden

from quizgen.course.assessing import pausing
from quizgen.course.limits import Meter
from quizgen.course.people import students
from quizgen.course.people.students import Pass, Passes, Student
from quizgen.course.practising.mastery import Mastery

from ..context import current_site
from . import tabs
from .layout import allow, go_to, page

# The longest that browsers allow. Every visit renews it.
COOKIE_LIFETIME = timedelta(days=400)

_FRAMED = "quizgen-framed"


@dataclass
class Visitor:
    nonce: str
    passes: Passes
    staff_session: str = ""
    notice: str = ""
    """What was just done, for the next page to say."""
    lms_users: Mapping[str, str] = field(default_factory=dict)
    """Who last came from each LMS."""
    frame_origins: Sequence[str] = ()
    """Those of the LMS in whose frame we are shown, if we are."""


def arrive(meter: Meter | None = None) -> Visitor:
    """What every student's view calls first, directly or through `admit`."""
    site = current_site()
    if visitor := _from_cookie():
        g.visitor_sent = replace(visitor)
        (meter or site.limits.pages).count(visitor.nonce)
    else:
        site.limits.newcomers.count(request.remote_addr or "")
        visitor = Visitor(secrets.token_hex(12), ())
    sent = request.form.get("csrf", "").encode()
    if request.method == "POST" and not hmac.compare_digest(sent, _token(visitor).encode()):
        raise Forbidden("This form is out of date. Reload its page; quizgen needs cookies.")
    g.visitor = visitor
    return visitor


def identify(meter: Meter | None = None) -> Student:
    visitor = arrive(meter)
    if visitor.lms_users:
        student, visitor.passes = tabs.admit(visitor.passes)
    else:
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


def see_off(response: Response) -> Response:
    """What is done to every reply."""
    tabs.mark(response)
    if "visitor" in g and g.visitor != g.get("visitor_sent"):
        _keep(response, g.visitor, _signer().dumps(astuple(g.visitor)))
    elif "visitor" in g and request.method == "GET":
        _keep(response, g.visitor, _cookie())
    if response.mimetype == "text/html":
        # An error can come before the cookie is read, and must show in the frame too.
        visitor = g.get("visitor") or _from_cookie()
        if visitor and visitor.frame_origins and "is_for_any_frame" not in g:
            allow(response, "frame-ancestors", *visitor.frame_origins)
    return response


def set_frame_cookie(response: Response, name: str, value: str, seconds: int | None = None) -> None:
    """Browsers that block other sites' cookies allow this kind, and keep it for that site alone."""
    # It must be Secure, which a browser takes from just those addresses to which it sends this.
    if _is_https() or "Sec-Fetch-Dest" in request.headers:
        response.set_cookie(
            cookie_name(name), value, seconds, httponly=True, samesite="None", partitioned=True
        )
    else:
        response.set_cookie(name, value, seconds, httponly=True)


def cookie_name(name: str = "quizgen") -> str:
    """The prefix keeps a university's other hosts from setting it."""
    return f"__Host-{name}" if _is_https() else name


def _cookie() -> str:
    return request.cookies.get(cookie_name(_FRAMED)) or request.cookies.get(cookie_name(), "")


def _from_cookie() -> Visitor | None:
    try:
        nonce, passes, *rest = _signer().loads(_cookie())
    except BadData:
        return None
    return Visitor(nonce, tuple(Pass(*held) for held in passes), *rest)


def _keep(response: Response, visitor: Visitor, value: str) -> None:
    name, secure = cookie_name(), _is_https()
    if not visitor.frame_origins:
        response.set_cookie(
            name, value, COOKIE_LIFETIME, secure=secure, httponly=True, samesite="Lax"
        )
    else:
        # Until the browser closes, since the LMS is always there to sign them in again.
        set_frame_cookie(response, _FRAMED, value)
        if name in request.cookies:
            # An LMS on our own site. The old cookie must not come back to life afterwards.
            response.delete_cookie(name, secure=secure)
    response.cache_control.private = True


def _token(visitor: Visitor) -> str:
    return current_site().sign("csrf", visitor.nonce)[:32]


def _signer() -> URLSafeSerializer:
    return URLSafeSerializer(current_site().secret, salt="visitor")


def _is_https() -> bool:
    return current_site().public_url.lower().startswith("https:")
