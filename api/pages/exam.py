"""What the page of an exam asks while it is sat: questions, saves, the time, and Finish."""

from collections.abc import Mapping

from flask import Blueprint, Response, get_template_attribute, jsonify, request, url_for

from quizgen.course.assessing import sitting
from quizgen.course.errors import Closed, Invalid
from quizgen.course.people.students import Student
from quizgen.course.working import agenda, exam
from quizgen.course.working.agenda import Task

from ..context import current_site
from . import room
from .inputs import Input
from .layout import go_to, page
from .sheets import Shown, exam_page, shown, summary, unstored
from .visitor import csrf_token, done, identify

blueprint = Blueprint("exam", __name__, url_prefix="/work/<assessment_id>")
blueprint.after_request(unstored)

_REVISIONS = range(1, 2**63)


@blueprint.get("/sheets/<variant_id>")
def sheet(assessment_id: str, variant_id: str) -> Response:
    """One question, for the script to put on the page."""
    _, task = _sitter(assessment_id)
    context = shown(task, _held(task, variant_id).sheet).context({})
    return page("work/sheet.html", task=task, **context)


@blueprint.post("/answers/<variant_id>")
def save(assessment_id: str, variant_id: str) -> Response:
    """Save the parts named. Saved or not, the reply says what is held, and how it is read."""
    _, task = _sitter(assessment_id)
    variant = sitting.on_paper(current_site().database, task.sitting, variant_id).variant
    parts = map(variant.part, dict.fromkeys(request.form.getlist("part")))
    texts = {part.name: Input.from_form(part, request.form).text for part in parts}
    is_over = False
    try:
        _save(task, variant_id, texts)
    except Closed:
        is_over = True
    held = Shown(exam.sheet(current_site().database, variant_id), variant)
    return jsonify(held=held.snapshot(), yours=texts, isOver=is_over)


@blueprint.post("/sheets/<variant_id>")
def save_and_go(assessment_id: str, variant_id: str) -> Response:
    """Without scripts, every button saves the question before it does anything else."""
    student, task = _sitter(assessment_id)
    held = _held(task, variant_id)
    number, home = held.sheet.number, url_for("work.front", assessment_id=assessment_id)
    changed = _changed(held)
    texts = {name: each.text for name, each in changed.items()}
    try:
        if changed and not _save(task, variant_id, texts):
            return exam_page(student, task, number, 409, unsaved=changed)
    except Closed:
        return done("Your last change came after the exam had ended, so it was not saved.", home)
    except Invalid as refusal:
        return exam_page(student, task, number, 422, unsaved=changed, refusal=str(refusal))
    if request.form.get("go") == "finish":
        return go_to(url_for(".offer_to_finish", assessment_id=assessment_id))
    return go_to(f"{home}?question={request.form.get('go', number, type=int)}")


@blueprint.get("/pulse")
def pulse(assessment_id: str) -> Response:
    """All that may change behind the page's back."""
    _, task = _sitter(assessment_id)
    if task.state != "started":
        return jsonify(isOver=True)
    database = current_site().database
    return jsonify(
        sitting=task.sitting.id,
        csrf=csrf_token(),
        deadline=task.deadline,
        left=task.deadline and task.seconds_until(task.deadline),
        sheets=[*map(summary, exam.sheets(database, task))],
        news=get_template_attribute("work/pieces.html", "announcements")(
            agenda.news(database, task), task
        ),
    )


@blueprint.get("/finish")
def offer_to_finish(assessment_id: str) -> Response:
    student, task = _sitter(assessment_id)
    if task.state != "started":
        return go_to(url_for("work.front", assessment_id=assessment_id))
    sheets = exam.sheets(current_site().database, task)
    return page("work/finish.html", student=student, task=task, sheets=sheets)


def _sitter(assessment_id: str) -> tuple[Student, Task]:
    site = current_site()
    student = identify(site.limits.exams)
    task = exam.find(site.database, student, assessment_id)
    room.require_ticket(student, task)
    return student, task


def _held(task: Task, variant_id: str) -> Shown:
    database = current_site().database
    issued = sitting.on_paper(database, task.sitting, variant_id)
    return Shown(exam.sheet(database, variant_id), issued.variant)


def _changed(held: Shown) -> dict[str, Input]:
    """The parts whose inputs no longer hold what was saved."""
    changed = {}
    for name, saved in held.saved.items():
        is_cleared = request.form.get("clear") == name
        typed = Input(saved.part) if is_cleared else Input.from_form(saved.part, request.form)
        if typed.text != saved.text and (typed.text or is_cleared or not saved.stray):
            changed[name] = typed
    return changed


def _save(task: Task, variant_id: str, texts: Mapping[str, str]) -> bool:
    revision = request.form.get("revision", 0, type=int)
    if revision not in _REVISIONS:
        raise Invalid("This save has no revision number. Reload the page.")
    return sitting.save(current_site().database, task.sitting, variant_id, texts, revision).is_saved
