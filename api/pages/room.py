"""An exam with a room code opens only in browsers that hold their sitting's ticket."""

from flask import Response, abort, request

from quizgen.course.people.students import Student
from quizgen.course.working import exam
from quizgen.course.working.agenda import Task

from ..context import current_site
from .sheets import unstored
from .visitor import cookie_name, current_visitor, set_frame_cookie, student_page

TICKET_SECONDS = 14 * 24 * 60 * 60


def keep_ticket(response: Response, task: Task, ticket: str) -> None:
    """In a cookie of its own, since any other tab's reply may put the visitor's back as it was."""
    name = _name(task)
    if current_visitor().frame_origins:
        set_frame_cookie(response, name, ticket, TICKET_SECONDS)
    else:
        full_name = cookie_name(name)
        response.set_cookie(
            full_name,
            ticket,
            TICKET_SECONDS,
            secure=full_name != name,
            httponly=True,
            samesite="Lax",
        )


def require_ticket(student: Student, task: Task, status: int = 403, refusal: str = "") -> None:
    """Or else the reply is the page that asks for the code."""
    held = request.cookies.get(cookie_name(_name(task)), "")
    if exam.needs_room_code(current_site(), task, held):
        abort(unstored(student_page("work/room.html", student, status, task=task, refusal=refusal)))


def _name(task: Task) -> str:
    return f"quizgen-room-{task.assessment.id}"
