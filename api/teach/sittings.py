"""One student's paper, as the staff see it."""

from flask import Response

from quizgen.course.access import Right
from quizgen.course.errors import NotFound
from quizgen.course.review import marked_papers
from quizgen.store.staff import Staff

from ..context import current_site
from ..downloads import download
from .desk import course_blueprint, staff_route, teach_page

blueprint = course_blueprint("sittings")


@staff_route(blueprint, "GET /sittings/<sitting_id>", Right.ASSIST)
def show(member: Staff, sitting_id: str) -> Response:
    paper = marked_papers.inspect(current_site().database, member, sitting_id)
    return teach_page("sitting.html", member, paper=paper)


@staff_route(blueprint, "GET /sittings/<sitting_id>/files/<variant_id>/<path:name>", Right.ASSIST)
def attachment(member: Staff, sitting_id: str, variant_id: str, name: str) -> Response:
    for place in marked_papers.inspect(current_site().database, member, sitting_id).places:
        for work in place.draws:
            if work.issued.id == variant_id:
                return download(work.issued.variant, name)
    raise NotFound("This sitting has no such variant.")
