"""A student's marked paper, and their queries about it."""

from flask import Blueprint, Response, request, url_for

from quizgen.course.errors import Closed, Invalid
from quizgen.course.people.students import Student
from quizgen.course.review import marked_papers, queue

from ..context import current_site
from ..downloads import download
from .layout import go_to
from .visitor import admit, student_page

blueprint = Blueprint("results", __name__, url_prefix="/results/<sitting_id>")


@blueprint.get("")
def show(sitting_id: str) -> Response:
    return _page(admit(), sitting_id)


@blueprint.post("")
def query(sitting_id: str) -> Response:
    student, form = admit(), request.form
    try:
        asked = queue.ask(
            current_site(), student, sitting_id, form["variant"], form["part"], form["text"]
        )
    except (Invalid, Closed) as error:
        return _page(student, sitting_id, 422 if isinstance(error, Invalid) else 409, error)
    return go_to(url_for(".show", sitting_id=sitting_id, _anchor=f"query-{asked.id}"))


@blueprint.get("/files/<variant_id>/<path:name>")
def attachment(sitting_id: str, variant_id: str, name: str) -> Response:
    _, issued = marked_papers.revealed_variant(
        current_site().database, admit(), sitting_id, variant_id
    )
    return download(issued.variant, name)


def _page(
    student: Student, sitting_id: str, status: int = 200, error: Exception | None = None
) -> Response:
    return student_page(
        "results.html",
        student,
        status,
        paper=marked_papers.results(current_site().database, student, sitting_id),
        error=error,
        max_length=queue.MAX_LENGTH,
    )
