"""What a browser may ask of a lesson."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from inspect import cleandoc
from typing import NamedTuple

from flask import Blueprint, Response, jsonify, request, url_for

from quizgen.course.errors import NotFound
from quizgen.course.experimenting import lesson_exercises, lessons, notebooks
from quizgen.course.experimenting.laboratory import Pending
from quizgen.course.experimenting.notebooks import Notebook
from quizgen.course.people.students import Student
from quizgen.lessons.lesson import GATE_SIZE, TO_PASS, Brief
from quizgen.render.html import question_html, to_html

from ..context import current_site
from ..downloads import download, send
from .inputs import Input
from .layout import go_to
from .rows import Row, judged_rows, readable_answers
from .visitor import admit, student_page

blueprint = Blueprint("lessons", __name__, url_prefix="/lessons/<name>")
# A lesson's texts keep the indentation of its file, which Markdown would take for code.
blueprint.add_app_template_filter(cleandoc)


class Opening(NamedTuple):
    text: str
    picture: str | None
    file_name: str | None


@blueprint.app_template_global()
def notebooks_of(student: Student) -> dict[str, Notebook]:
    return notebooks.notebooks(current_site(), student)


@blueprint.errorhandler(Pending)
def not_ready(pending: Pending) -> tuple[Response, int]:
    return jsonify(ahead=pending.ahead), 202


@blueprint.get("")
def show(name: str) -> Response:
    return _page(_notebook(name), {})


@blueprint.get("/data")
def data(name: str) -> Response:
    book = _notebook(name)
    if "question" in request.args:
        _, worked = lesson_exercises.find(book, request.args["question"])
        return download(worked.issued.variant, request.args["file"])
    if attachment := book.lesson.brief(book.seed).attachment:
        return send(attachment)
    raise NotFound("This lesson has no data to download.")


@blueprint.get("/run")
def run(name: str) -> Response:
    content = lessons.run(_notebook(name), *_wanted_run())
    return Response(content, 200, {"Cache-Control": "no-store"}, mimetype="application/json")


@blueprint.post("/run")
def finish_watching(name: str) -> Response:
    lessons.finish_watching(_notebook(name), *_wanted_run())
    return _back_to(name)


@blueprint.post("/predict")
def predict(name: str) -> Response:
    lessons.predict(_notebook(name), request.form.get("choice", ""))
    return _back_to(name)


@blueprint.post("/questions/<question_id>")
def answer(name: str, question_id: str) -> Response:
    book = _notebook(name)
    place, worked = lesson_exercises.find(book, question_id)
    if "give-up" in request.form:
        lesson_exercises.give_up(book, worked)
        return _back_to(name)
    inputs = [Input.from_form(part, request.form) for part in worked.issued.variant.parts]
    if any(each.reading.error for each in inputs):
        return _page(book, {place: [Row(each) for each in inputs]})
    lesson_exercises.answer(book, place, worked.issued, readable_answers(inputs))
    return _back_to(name)


@blueprint.post("/hint")
def hint(name: str) -> Response:
    lessons.show_hint(_notebook(name))
    return _back_to(name)


@blueprint.post("/compare")
def compare(name: str) -> Response:
    lessons.compare(_notebook(name))
    return _back_to(name)


@blueprint.post("/gate")
def open_gate(name: str) -> Response:
    lessons.open_gate(_notebook(name))
    return _back_to(name)


@blueprint.post("/gate/<call_id>")
def call(name: str, call_id: str) -> Response:
    lessons.call(_notebook(name), call_id, request.form.get("choice", ""))
    return _back_to(name)


@blueprint.post("/takeaway")
def takeaway(name: str) -> Response:
    lessons.save_takeaway(_notebook(name), request.form.get("takeaway", ""))
    return _back_to(name)


def _notebook(name: str) -> Notebook:
    return notebooks.notebook(current_site(), admit(), name)


def _wanted_run() -> tuple[dict[str, str], str]:
    selected = request.args.to_dict()
    return selected, selected.pop("gate-variant", "")


def _back_to(name: str) -> Response:
    return go_to(url_for(".show", name=name))


def _page(book: Notebook, unreadable: Mapping[int, list[Row]]) -> Response:
    exercises = lesson_exercises.exercises(book)
    rows = {n: judged_rows(each.issued.variant, each.submission) for n, each in exercises.items()}
    return student_page(
        "lesson.html",
        book.student,
        422 if unreadable else 200,
        book=book,
        opening=_opening(book.lesson.brief, book.seed),
        exercises=exercises,
        rows={**rows, **unreadable},
        unreadable=unreadable,
        gate_size=GATE_SIZE,
        to_pass=TO_PASS,
        most_characters=lessons.MOST_TAKEAWAY_CHARACTERS,
    )


@lru_cache(maxsize=512)
def _opening(brief: Callable[[int], Brief], seed: int) -> Opening:
    """As HTML. Drawing the figure is most of the cost of the page."""
    text, figure, file = brief(seed)
    picture = question_html({"text": "", "figures": [figure._asdict()]}) if figure else None
    return Opening(to_html(cleandoc(text)), picture, file.name if file else None)
