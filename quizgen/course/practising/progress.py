"""A student's own record, beyond mastery: recurring mistakes, and a copy of it all."""

import sys
from typing import Any

from quizgen.course import attempts
from quizgen.course.experimenting import notebooks
from quizgen.course.experimenting.notebooks import Notebook
from quizgen.course.people.students import Student
from quizgen.course.practising.mastery import Mastery
from quizgen.course.site import Site
from quizgen.store import mistakes, practice_records
from quizgen.store.mistakes import Tally

MISTAKES_SHOWN = 6


def recurring_mistakes(site: Site, student: Student) -> list[Tally]:
    tallies = mistakes.recurring(site.database, student.id, MISTAKES_SHOWN)
    return [
        tally for tally in tallies if tally.template in site.syllabi.of_student(student).templates
    ]


def copy(site: Site, student: Student) -> dict[str, Any]:
    """Like any page, this holds no key or seed."""
    mastery = Mastery(site, student)
    return {
        "course": student.course,
        "exercises": [
            {
                "template": template,
                "level": mastery.level(template),
                "recent": mastery.recent(template),
                "practised_at": standing.practised_at,
                "due_at": standing.due_at,
            }
            for template, standing in sorted(mastery.standings.items())
        ],
        "questions": [
            _question(site, student, variant_id, outcome)
            for variant_id, outcome in practice_records.variant_ids(site.database, student.id)
        ],
        "lessons": list(map(_lesson, notebooks.begun(site, student))),
    }


def _lesson(book: Notebook) -> dict[str, Any]:
    return {
        "lesson": book.name,
        "prediction": book.one("prediction"),
        "runs_watched": book.runs_watched,
        "hints_shown": list(book.all("hint")),
        "questions": [_question(book.site, book.student, id, None) for id in book.all("exercise")],
        "comparison": book.one("comparison"),
        "gate": [[call._asdict() for call in calls] for calls in book.rounds],
        "takeaway": book.one("takeaway"),
    }


def _question(site: Site, student: Student, variant_id: str, outcome: str | None) -> dict[str, Any]:
    issued = attempts.find(site.database, student, variant_id)
    history = attempts.history(site.database, issued, after=0, limit=sys.maxsize)
    return {
        **issued.variant.student_view(),
        "outcome": outcome,
        "hints_shown": issued.hints_shown,
        "created_at": issued.created_at,
        "closed_at": issued.closed_at,
        "submissions": [submission._asdict() for submission in history],
    }
