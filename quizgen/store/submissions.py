"""Graded attempts. The answers are kept as typed, beside their verdicts."""

import json
from collections.abc import Mapping
from typing import Any, NamedTuple

from quizgen.store.database import Database, Row
from quizgen.store.values import digest, to_json

_SELECT = """SELECT attempt, answers, score, verdicts, created_at
    FROM submissions WHERE variant_id = :variant_id"""


class Submission(NamedTuple):
    attempt: int
    answers: Mapping[str, str]
    score: float
    parts: Mapping[str, Any]
    created_at: str


def add(database: Database, variant_id: str, submission: Submission) -> bool:
    """Store it, unless the variant is closed, or this attempt is taken or past the limit, or the
    same answers are there. One statement decides, so racing requests cannot slip past it.
    """
    return bool(
        database.write(
            f"""INSERT INTO submissions (variant_id, attempt, course_id, answers, answers_digest,
                score, verdicts, created_at)
            SELECT id, :attempt, course_id, :answers, :digest, :score, :verdicts, :created_at
            FROM variants WHERE id = :variant_id AND closed_at IS NULL
                AND (max_attempts IS NULL OR :attempt <= max_attempts) {database.locking_rows}
            ON CONFLICT DO NOTHING""",
            variant_id=variant_id,
            attempt=submission.attempt,
            answers=to_json(submission.answers),
            digest=_answers_digest(submission.answers),
            score=submission.score,
            verdicts=to_json(submission.parts),
            created_at=submission.created_at,
        )
    )


def find_same(database: Database, variant_id: str, answers: Mapping[str, str]) -> Submission | None:
    rows = database.read(
        _SELECT + " AND answers_digest = :digest",
        variant_id=variant_id,
        digest=_answers_digest(answers),
    )
    return _submission(rows[0]) if rows else None


def count_answered(database: Database, variant_id: str) -> int:
    """How many are not wholly blank."""
    rows = database.read(
        "SELECT COUNT(*) FROM submissions WHERE variant_id = :id AND answers_digest <> :blank",
        id=variant_id,
        blank=_answers_digest({}),
    )
    return int(rows[0][0])


def oldest_first(database: Database, variant_id: str, after: int, limit: int) -> list[Submission]:
    rows = database.read(
        _SELECT + " AND attempt > :after ORDER BY attempt LIMIT :limit",
        variant_id=variant_id,
        after=after,
        limit=limit,
    )
    return [_submission(row) for row in rows]


def _answers_digest(answers: Mapping[str, str]) -> str:
    """The same whatever the order of the parts, the spaces round them, and the blank ones."""
    typed = sorted((name, text.strip()) for name, text in answers.items() if text.strip())
    return digest(to_json(typed))


def _submission(row: Row) -> Submission:
    attempt, answers, score, verdicts, created_at = row
    return Submission(attempt, json.loads(answers), score, json.loads(verdicts), created_at)
