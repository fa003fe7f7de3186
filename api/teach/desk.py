"""What every page of a course's staff shares: its address, its sign-in and its frame."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

from flask import Blueprint, Response, g, request

from quizgen.course import access
from quizgen.course.access import Right
from quizgen.course.errors import NotFound, Unauthenticated
from quizgen.course.people import staff
from quizgen.course.review import queue
from quizgen.store import courses
from quizgen.store.staff import Staff

from ..context import current_site
from ..pages.layout import page
from ..pages.visitor import arrive

View = TypeVar("View", bound=Callable[..., Response])


def course_blueprint(name: str) -> Blueprint:
    """Its routes lie under /teach/<course_id>, and `url_for` fills that in."""
    blueprint = Blueprint(f"teach_{name}", __name__, url_prefix="/teach/<course_id>")

    @blueprint.url_defaults
    def this_course(_: str, values: dict[str, Any]) -> None:
        if "course_id" not in values:
            values["course_id"] = g.staff.course_id

    return blueprint


def staff_route(
    blueprint: Blueprint, route: str, right: Right, max_bytes: int | None = None
) -> Callable[[View], View]:
    """Serve a view at a route such as "GET /roster". Its first argument is who is asking."""
    method, _, rule = route.partition(" ")

    def register(view: View) -> View:
        @wraps(view)
        def handle(course_id: str, **path: str) -> Response:
            if max_bytes:
                request.max_content_length = request.max_form_memory_size = max_bytes
            member = next((each for each in memberships() if each.course_id == course_id), None)
            if member is None:
                raise NotFound("You teach no course at this address.")
            g.staff = member
            access.require(member, right)
            return view(member, **path)

        blueprint.add_url_rule(rule, view_func=handle, methods=[method])
        return view

    return register


def memberships() -> list[Staff]:
    """Who this browser is, in each course that it teaches."""
    if members := staff.signed_in(current_site().database, arrive().staff_session):
        return members
    raise Unauthenticated(
        "Open your sign-in link, or come from your LMS. Another instructor of the course can make "
        "you a new link, and so can `quizgen login`."
    )


def teach_page(name: str, member: Staff, status: int = 200, /, **context: object) -> Response:
    """`name` is a file in html/teach."""
    database = current_site().database
    response = page(
        f"teach/{name}",
        status,
        staff=member,
        course=courses.find(database, member.course_id),
        can_run=access.may(member, Right.RUN),
        queued=queue.count_open(database, member.course_id),
        now=database.timestamp(),
        **context,
    )
    response.headers["Cache-Control"] = "no-store"
    return response
