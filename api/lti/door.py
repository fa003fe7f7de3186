"""What the ways in from an LMS share: a browser's proof of being one browser, and signing it in."""

import hmac
import secrets
from collections.abc import Mapping, Sequence
from urllib.parse import urlencode

from flask import Blueprint, Response, abort, g, request

from quizgen.course.errors import Invalid
from quizgen.course.lti import handshake
from quizgen.course.lti.arriving import Arrival
from quizgen.course.lti.errors import CallFailed, Refused
from quizgen.course.people import personal_links, staff, students
from quizgen.store.staff import Staff
from quizgen.store.values import digest

from ..context import current_site
from ..pages import tabs
from ..pages.layout import allow, go_to, page
from ..pages.visitor import Visitor, arrive, cookie_name, done, set_frame_cookie

MOST_FRAME_ORIGINS = 12


def door_blueprint(name: str) -> Blueprint:
    """Its refusals are pages that say what to mend."""
    blueprint = Blueprint(f"lti_{name}", __name__)
    for kind in (Refused, Invalid, CallFailed):
        blueprint.register_error_handler(kind, _refuse)
    return blueprint


def open_page(name: str, status: int = 200, /, **context: object) -> Response:
    """One on which nothing can be done in anyone's name, so that any site may frame it."""
    g.is_for_any_frame = True
    response = page(f"lti/{name}", status, **context)
    response.headers["Cache-Control"] = "no-store"
    return allow(response, "frame-ancestors", "*")


def new_state(parameters: Mapping[str, str]) -> str:
    """A name that only this browser can prove to be its own, by a cookie.

    The request comes round a second time, to show that the cookie was kept. We must know that
    first, since Moodle answers each login only once, and a new window could not then begin again.
    """
    if "state" not in request.args:
        current_site().limits.newcomers.count(request.remote_addr or "")
        state = digest(secret := secrets.token_hex(16))
        response = go_to(f"{request.path}?{urlencode({**parameters, 'state': state})}")
        set_frame_cookie(response, _state_cookie(state), secret, handshake.LASTS.seconds)
        abort(response)
    if not holds(request.args["state"]):
        abort(open_page("window.html", address=f"{request.path}?{urlencode(parameters)}"))
    return request.args["state"]


def holds(state: str) -> bool:
    secret = request.cookies.get(cookie_name(_state_cookie(state)), "")
    return bool(secret) and hmac.compare_digest(digest(secret).encode(), state.encode())


def welcome(state: str, lms: str, user: str, origins: Sequence[str], arrival: Arrival) -> Response:
    """Sign this browser in as whoever `lms` says is at it, and out as anyone else."""
    site, visitor, (course_id, who, path, notice) = current_site(), arrive(), arrival
    user = site.sign("lms user", lms, user)[:24]
    if visitor.lms_users.get(lms, user) != user:
        _sign_out(visitor)
    if not (visitor.passes or visitor.staff_session):
        # The same for all the frames of one page, which race to set the cookie.
        visitor.nonce = user
    others = [each for each in visitor.lms_users.items() if each[0] != lms]
    visitor.lms_users = dict([(lms, user), *others][: students.MOST_PASSES])
    if origins and request.headers.get("Sec-Fetch-Dest") != "document":
        every = dict.fromkeys([*origins, *visitor.frame_origins])
        visitor.frame_origins = [*every][: max(len(origins), MOST_FRAME_ORIGINS)]
    if isinstance(who, Staff):
        visitor.passes = tuple(held for held in visitor.passes if held.course_id != course_id)
        if who not in staff.signed_in(site.database, visitor.staff_session):
            visitor.staff_session = staff.sign_in(site.database, visitor.staff_session, [who])
    else:
        _stop_teaching(visitor, course_id)
        visitor.passes = students.sign_in(site, visitor.passes, course_id, who)
        tabs.stay_in(course_id)
    response = done(notice, path)
    set_frame_cookie(response, _state_cookie(state), "", seconds=0)
    return response


def _sign_out(visitor: Visitor) -> None:
    site = current_site()
    staff.sign_out(site.database, visitor.staff_session)
    visitor.passes, visitor.staff_session = personal_links.sign_out(site, visitor.passes), ""
    visitor.nonce, visitor.lms_users = secrets.token_hex(12), {}


def _stop_teaching(visitor: Visitor, course_id: str) -> None:
    database = current_site().database
    selves = staff.signed_in(database, visitor.staff_session)
    others = [each for each in selves if each.course_id != course_id]
    if others != selves:
        staff.sign_out(database, visitor.staff_session)
        visitor.staff_session = staff.sign_in(database, "", others) if others else ""


def _state_cookie(state: str) -> str:
    """One for each launch, since a page can have several."""
    return f"quizgen-launch-{digest(state)[:12]}"


def _refuse(error: Exception) -> Response:
    status = 502 if isinstance(error, CallFailed) else 400
    return open_page("refused.html", status, detail=str(error))
