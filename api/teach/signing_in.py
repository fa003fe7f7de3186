"""Coming in to /teach."""

from flask import Blueprint, Response, request

from quizgen.course.people import staff
from quizgen.store.staff import TokenKind

from ..context import current_site
from ..pages.layout import go_to
from ..pages.visitor import arrive
from .desk import memberships

blueprint = Blueprint("teach", __name__)


@blueprint.get("/teach")
def courses() -> Response:
    return go_to(f"/teach/{memberships()[0].course_id}")


@blueprint.get(staff.PATHS["link"])
def sign_in() -> Response:
    return _use("link")


def _use(kind: TokenKind) -> Response:
    visitor, database = arrive(), current_site().database
    with database.transaction():
        members = staff.use_link(database, kind, request.values.get("key", ""))
        visitor.staff_session = staff.sign_in(database, visitor.staff_session, members)
    return go_to(f"/teach/{members[0].course_id}")
