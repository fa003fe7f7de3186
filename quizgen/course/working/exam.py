"""An exam's paper as its student may know it: what they typed, and never what it earned."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from quizgen.course.errors import NotFound
from quizgen.course.people.students import Student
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
