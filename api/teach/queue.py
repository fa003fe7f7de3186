"""The course's queue of queries and unreadable answers."""

from flask import Response, request, url_for

from quizgen.course.access import Right
from quizgen.course.errors import Closed, Invalid
from quizgen.course.review import marked_papers, queue
from quizgen.store.staff import Staff

from ..context import current_site
from ..pages.visitor import done
from .desk import course_blueprint, staff_route, teach_page
from .paging import paged

blueprint = course_blueprint("queue")

PAGE_SIZE = 15


@staff_route(blueprint, "GET /queue", Right.ASSIST)
def show(member: Staff) -> Response:
    return _page(member)


@staff_route(blueprint, "POST /queue", Right.ASSIST)
def close(member: Staff) -> Response:
    try:
        queue.close(current_site().database, member, request.form["item"], request.form["reply"])
    except (Invalid, Closed) as error:
        return _page(member, 422 if isinstance(error, Invalid) else 409, error)
    notice = "Your reply is with the student's results." if request.form["reply"] else "Closed."
    return done(notice, url_for(".show", page=request.args.get("page")))


def _page(member: Staff, status: int = 200, error: Exception | None = None) -> Response:
    database, is_closed = current_site().database, "closed" in request.args
    items = queue.dealt_with(database, member) if is_closed else queue.waiting(database, member)
    shown, page = paged(items, PAGE_SIZE)
    if "item" in request.values:
        first = queue.find(database, member, request.values["item"])
        shown = [first, *(each for each in shown if each.id != first.id)]
    return teach_page(
        "queue.html",
        member,
        status,
        items=[(each, marked_papers.excerpt(database, member, each.variant_id)) for each in shown],
        is_closed=is_closed,
        page=page,
        error=error,
        max_length=queue.MAX_LENGTH,
    )
