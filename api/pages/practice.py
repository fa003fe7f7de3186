"""The catalogue, and one question to answer."""

from flask import Blueprint, Response, request

from quizgen.course import practice
from quizgen.errors import Unreadable
from quizgen.grading import grade
from quizgen.outcomes import TOPICS

from ..context import current_site
from ..downloads import download
from .layout import page

blueprint = Blueprint("practice", __name__)


@blueprint.get("/")
def catalog() -> Response:
    return page("catalog.html", topics=TOPICS, templates=practice.templates(current_site()))


@blueprint.get("/practice/<template_id>")
def ask(template_id: str) -> Response:
    nonce = request.args.get("question") or practice.new_nonce()
    variant = practice.draw(current_site(), template_id, nonce)
    return page("question.html", view=variant.student_view(), nonce=nonce, typed={}, errors={})


@blueprint.post("/practice/<template_id>")
def answer(template_id: str) -> Response:
    nonce = request.args["question"]
    variant = practice.draw(current_site(), template_id, nonce)
    typed = {part.name: request.form.getlist(f"answer.{part.name}") for part in variant.parts}
    answers = {name: ", ".join(texts) for name, texts in typed.items()}
    result, errors = None, {}
    try:
        result = grade(variant, answers)
    except Unreadable as unreadable:
        errors = unreadable.errors
    is_over = "give-up" in request.form or (result is not None and result.score == 1)
    return page(
        "question.html",
        422 if errors and not is_over else 200,
        view=variant.student_view(),
        nonce=nonce,
        typed=typed,
        errors=errors,
        result=result,
        solved=variant if is_over else None,
    )


@blueprint.get("/practice/<template_id>/attachments/<path:name>")
def attachment(template_id: str, name: str) -> Response:
    return download(practice.draw(current_site(), template_id, request.args["question"]), name)
