"""A student's homework and exams: the list, each one's front page, and starting and finishing."""

from functools import partial

from flask import Blueprint, Response, current_app, make_response, request, url_for

from quizgen.course.assessing.pausing import Paused
from quizgen.course.errors import Closed, Forbidden, TooFast
from quizgen.course.people import students
from quizgen.course.people.students import Student
from quizgen.course.working import agenda, exam, homework
from quizgen.course.working.agenda import Task
from quizgen.store import sittings

from ..context import current_site
from ..downloads import download
from . import room
from .layout import go_to, page
from .rows import preview_reply
from .sheets import exam_page, unstored
from .visitor import current_visitor, done, identify, student_page

blueprint = Blueprint("work", __name__, url_prefix="/work")


@blueprint.get("")
def overview() -> Response:
    student, database = identify(), current_site().database
    return student_page(
        "work/list.html",
        student,
        tasks=agenda.tasks(database, student),
        has_results=partial(agenda.has_results, database),
        query_state=partial(agenda.query_state, database),
    )


@blueprint.get("/<assessment_id>")
def front(assessment_id: str) -> Response:
    return _front(*_found(assessment_id))


@blueprint.post("/<assessment_id>/start")
def start(assessment_id: str) -> Response:
    student, task = _found(assessment_id)
    site, code = current_site(), request.form.get("room_code", "")
    onward = go_to(url_for(".front", assessment_id=assessment_id))
    try:
        if task.assessment.is_exam:
            room.keep_ticket(onward, task, exam.enter(site, student, task, code))
        else:
            agenda.start(site, student, task, code)
    except (Closed, Forbidden, TooFast) as refusal:
        status = {Forbidden: 403, TooFast: 429}.get(type(refusal), 409)
        return _front(student, task, status, str(refusal))
    return onward


@blueprint.post("/<assessment_id>/finish")
def finish(assessment_id: str) -> Response:
    student, task = _admitted(assessment_id)
    home = url_for(".front", assessment_id=assessment_id)
    if request.form.get("sitting") != task.sitting.id:
        return done("That page was of an earlier paper, so nothing was finished.", home)
    agenda.finish(current_site().database, student, task)
    return go_to(home)


@blueprint.post("/<assessment_id>/previews/<variant_id>")
def preview(assessment_id: str, variant_id: str) -> Response:
    _, task = _admitted(assessment_id)
    return preview_reply(agenda.readable(current_site().database, task, variant_id).variant)


@blueprint.get("/<assessment_id>/attachments/<variant_id>/<path:name>")
def attachment(assessment_id: str, variant_id: str, name: str) -> Response:
    _, task = _admitted(assessment_id)
    return download(agenda.readable(current_site().database, task, variant_id).variant, name)


@blueprint.errorhandler(Forbidden)
def ask_for_link(refusal: Forbidden) -> Response:
    return page("work/guest.html", 403)


@blueprint.app_errorhandler(Paused)
def explain_pause(paused: Paused) -> Response:
    if request.path.startswith("/api/"):
        return make_response(current_app.handle_user_exception(Closed(str(paused), paused.code)))
    student, _ = students.admit(current_site(), current_visitor().passes)
    exam_id = sittings.exam_in_progress(current_site().database, student.id)
    return student_page("work/paused.html", student, 409, exam_id=exam_id)


def _found(assessment_id: str) -> tuple[Student, Task]:
    site = current_site()
    student = identify(site.limits.exams)
    return student, agenda.find(site.database, student, assessment_id)


def _admitted(assessment_id: str) -> tuple[Student, Task]:
    student, task = _found(assessment_id)
    room.require_ticket(student, task)
    return student, task


def _front(student: Student, task: Task, status: int = 200, refusal: str = "") -> Response:
    room.require_ticket(student, task, status, refusal)
    database = current_site().database
    show = partial(student_page, task=task, refusal=refusal)
    if task.who.sitting is None:
        return unstored(show("work/start.html", student, status))
    if task.assessment.is_exam and task.state == "started":
        return exam_page(student, task, request.args.get("question", 1, type=int))
    show = partial(show, has_results=agenda.has_results(database, task))
    if task.assessment.is_exam:
        return show("work/receipt.html", student, sheets=exam.sheets(database, task))
    problems, news = homework.problems(database, task), agenda.news(database, task)
    return show("work/homework.html", student, problems=problems, news=news)
