"""Coming in to /teach, choosing a course, and leaving."""

from flask import Blueprint, Response, request, url_for

from quizgen.course.access import Right, may
from quizgen.course.errors import Invalid
from quizgen.course.people import personal_links, staff, team
from quizgen.store.staff import Staff, TokenKind

from ..context import current_site, full_address
from ..pages.identity import link_key
from ..pages.layout import go_to, page
from ..pages.visitor import arrive, current_visitor, done
from .desk import memberships

blueprint = Blueprint("teach", __name__)


@blueprint.get("/teach")
def home() -> Response:
    members = staff.signed_in(current_site().database, arrive().staff_session)
    if not members:
        return page("teach/people/welcome.html")
    return go_to(url_for(".courses") if members[1:] else f"/teach/{members[0].course_id}")


@blueprint.get(staff.PATHS["link"])
def sign_in() -> Response:
    return _use("link")


@blueprint.get(staff.PATHS["invitation"])
def invitation() -> Response:
    """It only asks, so that a mail scanner cannot spend the link."""
    arrive()
    members = staff.invited(current_site().database, "invitation", link_key())
    return page("teach/people/invitation.html", members=members, key=link_key())


@blueprint.post(staff.PATHS["invitation"])
def accept() -> Response:
    return _use("invitation")


@blueprint.get("/teach/courses")
def courses() -> Response:
    return _courses(memberships())


@blueprint.post("/teach/courses")
def new_course() -> Response:
    members, database, visitor = memberships(), current_site().database, current_visitor()
    try:
        with database.transaction():
            founder = team.new_course(database, members, request.form.get("name", ""))
            staff.extend(database, visitor.staff_session, founder)
    except Invalid as error:
        return _courses(members, 422, error=error)
    return done(f"Made {founder.course}.", f"/teach/{founder.course_id}")


@blueprint.post("/teach/device-link")
def device_link() -> Response:
    members = memberships()
    link = staff.new_link(current_site().database, "invitation", members)
    return _courses(members, link=full_address(link))


@blueprint.post("/teach/sign-out")
def sign_out() -> Response:
    visitor, site = arrive(), current_site()
    staff.sign_out(site.database, visitor.staff_session)
    # A test student could still open the exams.
    visitor.staff_session, visitor.passes = "", personal_links.sign_out(site, visitor.passes)
    return done("You are signed out.", url_for(".home"))


def _use(kind: TokenKind) -> Response:
    visitor, database = arrive(), current_site().database
    with database.transaction():
        members = staff.use_link(database, kind, link_key())
        visitor.staff_session = staff.sign_in(database, visitor.staff_session, members)
    return go_to(f"/teach/{members[0].course_id}")


def _courses(members: list[Staff], status: int = 200, **context: object) -> Response:
    response = page(
        "teach/people/courses.html",
        status,
        members=members,
        may_found=any(may(member, Right.RUN) for member in members),
        days=staff.LIFETIMES["invitation"].days,
        **context,
    )
    response.headers["Cache-Control"] = "no-store"
    return response
