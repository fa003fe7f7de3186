"""An exam's paper as its student may know it: what they typed, and never what it earned."""

import hmac
from collections.abc import Mapping
from typing import Literal, NamedTuple

from quizgen.course.assessing import sitting
from quizgen.course.errors import NotFound
from quizgen.course.people.students import Student
from quizgen.course.site import Site
from quizgen.course.working import agenda
from quizgen.course.working.agenda import Task
from quizgen.store import Database, questions
from quizgen.store.questions import Question

State = Literal["blank", "partly", "answered", "unreadable"]


class Sheet(NamedTuple):
    """One question. This is an allow-list: add with care."""

    variant_id: str
    number: int
    state: State
    revision: int
    saved_at: str | None
    answers: Mapping[str, str]


def find(database: Database, student: Student, assessment_id: str) -> Task:
    task = agenda.find(database, student, assessment_id)
    if not task.assessment.is_exam:
        raise NotFound("This is homework, and not an exam.")
    return task


def enter(site: Site, student: Student, task: Task, room_code: str) -> str:
    """Start it, or carry on in another browser. Give the ticket for that browser to keep."""
    if task.assessment.room_code and (task.state == "open" or task.who.sitting):
        site.limits.count_room_code(student.id)
    sat, _ = sitting.start(site, student, task.assessment, student.id, room_code)
    sitting.check_room_code(task.assessment, room_code)
    return ticket(site, sat.id)


def ticket(site: Site, sitting_id: str) -> str:
    """It does not depend on the code, which can so be set or changed while students work."""
    return site.sign("room", sitting_id)


def needs_room_code(site: Site, task: Task, held: str) -> bool:
    """Whether a browser that holds this ticket must give the code before it goes on."""
    if not (task.assessment.is_exam and task.assessment.room_code and task.state == "started"):
        return False
    return not hmac.compare_digest(held.encode(), ticket(site, task.sitting.id).encode())


def sheets(database: Database, task: Task) -> list[Sheet]:
    return [*map(_sheet, questions.of_sitting(database, task.sitting.id))]


def sheet(database: Database, variant_id: str) -> Sheet:
    """Of a variant that is known to be on the student's paper."""
    return _sheet(questions.get(database, variant_id))


def _sheet(question: Question) -> Sheet:
    filled = sum(bool(text.strip()) for text in question.answers.values())
    state: State
    if question.errors:
        state = "unreadable"
    elif filled:
        state = "partly" if filled < len(question.verdicts) else "answered"
    else:
        state = "blank"
    revision, saved_at = question.revision or 0, question.saved_at
    return Sheet(question.variant_id, question.number, state, revision, saved_at, question.answers)
