"""The variants on a paper, each with the answers that count and what they earned."""

import json
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from quizgen.store.database import Database, Row
from quizgen.store.values import to_json


class Question(NamedTuple):
    variant_id: str
    sitting_id: str
    number: int
    """Its place on the paper, from 1."""
    draw: int
    """1, or more for homework's fresh variants."""
    template: str
    score: float = 0.0
    """From 0 to 1, as the grader has it."""
    points: float = 0.0
    """What counts: after late credit, and not lowered by a regrade unless that was asked for."""
    override: float | None = None
    revision: int | None = None
    saved_at: str | None = None
    answers: Mapping[str, str] = {}
    """An exam's latest, or homework's best."""
    verdicts: Mapping[str, Any] = {}
    """By part, as a submission has them. An exam's may also have the status `unreadable`."""

    @property
    def errors(self) -> dict[str, str]:
        return {n: v["feedback"] for n, v in self.verdicts.items() if v["status"] == "unreadable"}


class Save(NamedTuple):
    number: int
    created_at: str
    answers: Mapping[str, str]
    """Only the parts that it changed."""


COLUMNS = ", ".join(f"questions.{name}" for name in Question._fields)


def counted(draws: Iterable[Question]) -> float:
    """The points of one place on a paper, as `sittings.add_up` has them."""
    best = max(draws, key=lambda each: (each.override is not None, each.points))
    return round(best.points if best.override is None else best.override, 9)


def add(database: Database, course_id: str, questions: Iterable[Question]) -> None:
    database.write_many(
        """INSERT INTO questions (variant_id, course_id, sitting_id, number, draw, template,
            score, points, unreadable, answers, verdicts)
        VALUES (:variant_id, :course_id, :sitting_id, :number, :draw, :template,
            :score, :points, :unreadable, :answers, :verdicts)""",
        ({**_stored(question), "course_id": course_id} for question in questions),
    )


def update(database: Database, question: Question) -> None:
    database.write(
        """UPDATE questions SET score = :score, points = :points, override = :override,
            unreadable = :unreadable, revision = :revision, saved_at = :saved_at,
            answers = :answers, verdicts = :verdicts
        WHERE variant_id = :variant_id""",
        **_stored(question),
    )


def lift_overtaken(database: Database, better: Question) -> int:
    """An override gives way to work that earns more, unless it was a penalty. Call it first."""
    return database.write(
        """UPDATE questions SET override = NULL
        WHERE sitting_id = :id AND number = :number AND override > 0 AND override < :points
            AND override >= (SELECT MAX(points) FROM questions AS draws
                WHERE draws.sitting_id = :id AND draws.number = :number)""",
        id=better.sitting_id,
        number=better.number,
        points=better.points,
    )


def get(database: Database, variant_id: str) -> Question:
    rows = database.read(f"SELECT {COLUMNS} FROM questions WHERE variant_id = :id", id=variant_id)
    return from_row(rows[0])


def of_sitting(database: Database, sitting_id: str) -> list[Question]:
    rows = database.read(
        f"SELECT {COLUMNS} FROM questions WHERE sitting_id = :id ORDER BY number, draw",
        id=sitting_id,
    )
    return [*map(from_row, rows)]


def add_save(database: Database, variant_id: str, now: str, changed: Mapping[str, str]) -> None:
    database.write(
        """INSERT INTO saves (variant_id, number, course_id, created_at, answers)
        SELECT variant_id, (SELECT COALESCE(MAX(number), 0) + 1 FROM saves WHERE variant_id = :id),
            course_id, :now, :answers
        FROM questions WHERE variant_id = :id""",
        id=variant_id,
        now=now,
        answers=to_json(changed),
    )


def saves(database: Database, variant_id: str) -> list[Save]:
    rows = database.read(
        "SELECT number, created_at, answers FROM saves WHERE variant_id = :id ORDER BY number",
        id=variant_id,
    )
    return [Save(number, created_at, json.loads(answers)) for number, created_at, answers in rows]


def from_row(row: Row) -> Question:
    return Question._make((*row[:-2], json.loads(row[-2]), json.loads(row[-1])))


def _stored(question: Question) -> dict[str, object]:
    return {
        **question._asdict(),
        "unreadable": len(question.errors),
        "answers": to_json(question.answers),
        "verdicts": to_json(question.verdicts),
    }
