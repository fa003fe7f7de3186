"""What a browser may ask of a drill."""

from flask import Blueprint, Response, request

from quizgen.course.errors import Closed, Invalid
from quizgen.course.people.students import Student
from quizgen.course.practising import practice
from quizgen.course.practising.practice import Drill

from ..context import current_site
from ..downloads import download
from .drill import address, drill_page
from .echo import Echo
from .inputs import Input
from .layout import go_to
from .rows import preview_reply, readable_answers
from .visitor import admit

blueprint = Blueprint("practice", __name__, url_prefix="/practice/<template_id>")


@blueprint.get("")
def ask(template_id: str) -> Response:
    student = admit()
    if "question" in request.args:
        return drill_page(student, _named(student, template_id))
    bank_id, is_review = request.args.get("bank", ""), "review" in request.args
    drill = practice.deal(current_site(), student, template_id, bank_id, resume=not is_review)
    return drill_page(student, drill)


@blueprint.post("")
def act(template_id: str) -> Response:
    """One form has every button, so that what was typed comes back whichever is pressed."""
    student, site = admit(), current_site()
    drill = _named(student, template_id)
    inputs = [Input.from_form(part, request.form) for part in drill.issued.variant.parts]
    try:
        if "give-up" in request.form:
            practice.give_up(site, student, drill)
            return go_to(address(drill))
        if "hint" in request.form:
            number = request.form.get("hint", 0, type=int)
            practice.show_hint(site, student, drill, number)
            drill = _named(student, template_id)
            return drill_page(student, drill, Echo(inputs, just_shown=number))
        return _check(student, drill, inputs)
    except (Closed, Invalid) as refusal:
        return drill_page(student, _named(student, template_id), Echo.refused(refusal, inputs))


@blueprint.post("/preview")
def preview(template_id: str) -> Response:
    student = admit(current_site().limits.previews)
    return preview_reply(_named(student, template_id).issued.variant)


@blueprint.get("/attachments/<path:name>")
def attachment(template_id: str, name: str) -> Response:
    return download(_named(admit(), template_id).issued.variant, name)


def _named(student: Student, template_id: str) -> Drill:
    bank_id, question_id = request.args.get("bank", ""), request.args["question"]
    return practice.find(current_site(), student, template_id, bank_id, question_id)


def _check(student: Student, drill: Drill, inputs: list[Input]) -> Response:
    answers = readable_answers(inputs)
    issued, submission, is_new = practice.answer(current_site(), student, drill, answers)
    if is_new or issued.closed_at:
        return go_to(address(drill))
    drill = _named(student, drill.series.template)
    return drill_page(student, drill, Echo.repeated(submission))
