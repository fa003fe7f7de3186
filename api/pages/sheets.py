"""An exam's questions as its page shows them. Nothing here is given a verdict or a score."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from flask import Response, get_template_attribute

from quizgen.course.assessing import judging
from quizgen.course.people.students import Student
from quizgen.course.working import agenda, exam
from quizgen.course.working.agenda import Task
from quizgen.course.working.exam import Sheet
from quizgen.variant import Variant

from ..context import current_site
from .inputs import Input
from .layout import page
from .rows import Row


class Shown(NamedTuple):
    sheet: Sheet
    variant: Variant

    @property
    def saved(self) -> dict[str, Input]:
        answers = self.sheet.answers
        return {
            part.name: Input.from_answer(part, answers.get(part.name, ""))
            for part in self.variant.parts
        }

    def snapshot(self) -> dict[str, Any]:
        """What the server holds, for the page's script."""
        reading = get_template_attribute("part.html", "reading")
        parts = {
            name: {
                "text": self.sheet.answers.get(name, ""),
                "entry": {"values": each.values, "none": each.says_none},
                "reading": reading(each, True).strip(),
                "isUnreadable": bool(each.reading.error),
            }
            for name, each in self.saved.items()
        }
        return {**summary(self.sheet), "parts": parts}

    def context(self, unsaved: Mapping[str, Input]) -> dict[str, Any]:
        return {
            "sheet": self.sheet,
            "view": self.variant.student_view(),
            "rows": [Row(each) for each in {**self.saved, **unsaved}.values()],
            "snapshot": self.snapshot(),
        }


def summary(sheet: Sheet) -> dict[str, Any]:
    return {"revision": sheet.revision, "savedAt": sheet.saved_at or "", "state": sheet.state}


def shown(task: Task, sheet: Sheet) -> Shown:
    issued = agenda.readable(current_site().database, task, sheet.variant_id)
    return Shown(sheet, judging.corrected(task.assessment, issued.variant))


def exam_page(
    student: Student,
    task: Task,
    number: int,
    status: int = 200,
    *,
    unsaved: Mapping[str, Input] | None = None,
    refusal: str = "",
) -> Response:
    """With one question, since a whole class asks for this at once. The script fetches the rest."""
    database = current_site().database
    sheets = exam.sheets(database, task)
    current = shown(task, sheets[min(max(number, 1), len(sheets)) - 1])
    response = page(
        "work/exam.html",
        status,
        student=student,
        task=task,
        sheets=sheets,
        news=agenda.news(database, task),
        refusal=refusal,
        clashes={name: current.saved[name] for name in unsaved or {} if not refusal},
        is_unsaved=bool(unsaved),
        **current.context(unsaved or {}),
    )
    return unstored(response)


def unstored(response: Response) -> Response:
    """So that Back shows neither a stale answer nor a question of an exam that is over."""
    response.headers["Cache-Control"] = "no-store"
    return response
