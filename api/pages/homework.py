"""One question of a student's homework. Its solution is on the results page, never here."""

from dataclasses import replace

from flask import Blueprint, Response, request, url_for

from quizgen.course import answering, hints
from quizgen.course.assessing import judging
from quizgen.course.errors import Closed, Invalid
from quizgen.course.people.students import Student
from quizgen.course.working import agenda, homework
from quizgen.course.working.agenda import Task

from ..context import current_site
from .echo import SILENT, Echo
from .inputs import Input
from .layout import go_to
from .rows import judged_rows, readable_answers
from .visitor import done, identify, student_page

blueprint = Blueprint(
    "homework", __name__, url_prefix="/work/<assessment_id>/questions/<int:number>"
)


@blueprint.get("")
def ask(assessment_id: str, number: int) -> Response:
    student, task = _found(assessment_id)
    if task.who.sitting is None:
        return go_to(url_for("work.front", assessment_id=assessment_id))
    return _page(student, task, number)


@blueprint.post("")
def act(assessment_id: str, number: int) -> Response:
    """One form has every button, so that what was typed comes back whichever is pressed."""
    (student, task), site = _found(assessment_id), current_site()
    issued = homework.problem(site.database, task, number).issued
    here = url_for(".ask", assessment_id=assessment_id, number=number)
    if request.form.get("variant") != issued.id:
        return done("This question has new numbers since then, so nothing was marked.", here)
    inputs = [Input.from_form(part, request.form) for part in issued.variant.parts]
    try:
        if "hint" in request.form:
            rung = request.form.get("hint", 0, type=int)
            homework.show_hint(site, student, issued, rung)
            return _page(student, task, number, Echo(inputs, just_shown=rung))
        submitted = homework.answer(site, student, issued, readable_answers(inputs))
    except (Closed, Invalid) as refusal:
        return _page(student, task, number, Echo.refused(refusal, inputs))
    if submitted.is_new:
        return go_to(f"{here}?checked")
    return _page(student, task, number, Echo.repeated(submitted.submission))


@blueprint.post("/fresh")
def fresh(assessment_id: str, number: int) -> Response:
    student, task = _found(assessment_id)
    try:
        taken = homework.take_fresh(current_site(), student, task, request.form["variant"])
    except Closed as refusal:
        return _page(student, task, number, Echo.refused(refusal))
    return go_to(url_for(".ask", assessment_id=assessment_id, number=taken.number))


def _found(assessment_id: str) -> tuple[Student, Task]:
    student = identify()
    return student, agenda.find(current_site().database, student, assessment_id)


def _page(student: Student, task: Task, number: int, echo: Echo = SILENT) -> Response:
    site = current_site()
    problem = homework.problem(site.database, task, number)
    variant = judging.corrected(task.assessment, problem.issued.variant)
    submission = echo.submission or answering.latest(site.database, problem.issued)
    is_over = task.state != "started" or not problem.takes_answers
    rungs = hints.rungs(site.database, problem.issued)
    retyped = [replace(each, part=variant.part(each.part.name)) for each in echo.inputs]
    return student_page(
        "work/problem.html",
        student,
        echo.status,
        task=task,
        problem=problem,
        view=variant.student_view(),
        rows=judged_rows(variant, submission, retyped),
        rungs=[rung for rung in rungs if rung.state == "shown" or not is_over],
        submission=submission,
        fresh_left=homework.fresh_left(site, task, problem),
        has_results=agenda.has_results(site.database, task),
        is_over=is_over,
        echo=echo,
    )
