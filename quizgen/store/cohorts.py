"""A whole class's work on one assessment, read in bulk and left undecoded, for statistics."""

from collections.abc import Sequence
from typing import NamedTuple

from quizgen.store import sittings
from quizgen.store.assessments import Assessment
from quizgen.store.database import Database

_AT_ONCE = 500


class Sitter(NamedTuple):
    sitting_id: str
    learner_id: str
    points: float
    is_open: bool


class Response(NamedTuple):
    """An exam's last answers to a question, or homework's first."""

    sitting_id: str
    number: int
    template: str
    variant_id: str
    score: float
    override: float | None
    verdicts: str
    answers: str


def sitters(database: Database, assessment_id: str) -> list[Sitter]:
    """All but test students, excused students and sittings that were set aside."""
    rows = database.read(
        f"""SELECT sittings.id, learners.id, points, {sittings.IS_OPEN}
        FROM sittings JOIN learners ON learners.id = sittings.learner_id
        LEFT JOIN allowances ON allowances.assessment_id = :id
            AND allowances.learner_id = learners.id
        WHERE sittings.assessment_id = :id AND set_aside_at IS NULL AND standing <> 'test'
            AND COALESCE(is_excused, 0) = 0
        ORDER BY sittings.id""",
        id=assessment_id,
        now=database.timestamp(),
    )
    return [*map(Sitter._make, rows)]


def responses(database: Database, assessment: Assessment) -> list[Response]:
    """One for each place on each claimed paper."""
    placed = "sitting_id, number, template, questions.variant_id"
    papers = "sittings JOIN questions ON sitting_id = sittings.id"
    claimed = "assessment_id = :id AND learner_id IS NOT NULL"
    if assessment.is_exam:
        rows = database.read(
            f"SELECT {placed}, score, override, verdicts, answers FROM {papers} WHERE {claimed}",
            id=assessment.id,
        )
        return [*map(Response._make, rows)]
    rows = database.read(
        f"""SELECT {placed}, COALESCE(submissions.score, questions.score), NULL,
            COALESCE(submissions.verdicts, questions.verdicts),
            COALESCE(submissions.answers, questions.answers)
        FROM {papers} LEFT JOIN submissions
            ON submissions.variant_id = questions.variant_id AND attempt = 1
        WHERE {claimed} ORDER BY COALESCE(attempt, 0), draw DESC""",
        id=assessment.id,
    )
    # The last in this order is the earliest variant that was attempted.
    return [*{row[:2]: Response._make(row) for row in rows}.values()]


def contents(database: Database, variant_ids: Sequence[str]) -> dict[str, str]:
    """Each of these variants, as it is stored."""
    found: dict[str, str] = {}
    for first in range(0, len(variant_ids), _AT_ONCE):
        ids = {f"id{n}": id for n, id in enumerate(variant_ids[first : first + _AT_ONCE])}
        listed = ", ".join(f":{name}" for name in ids)
        found.update(
            database.read(f"SELECT id, content FROM variants WHERE id IN ({listed})", **ids)
        )
    return found
