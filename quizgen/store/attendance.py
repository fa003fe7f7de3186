"""How far sittings have got, counted by the database. None of it says what is right."""

from collections.abc import Sequence
from typing import NamedTuple

from quizgen.store import sittings
from quizgen.store.database import Database


class Progress(NamedTuple):
    answered: int = 0
    """Questions with an answer to at least one part."""
    unreadable: int = 0
    """Parts."""


class Turnout(NamedTuple):
    started: int = 0
    working: int = 0


def progress(database: Database, sitting_ids: Sequence[str]) -> dict[str, Progress]:
    ids = {f"id{place}": each for place, each in enumerate(sitting_ids)}
    if not ids:
        return {}
    # An answer that was typed and then deleted is stored as empty text.
    rows = database.read(
        f"""SELECT sitting_id, COUNT(DISTINCT number), SUM(unreadable) FROM questions
        WHERE sitting_id IN ({", ".join(f":{name}" for name in ids)})
            AND REPLACE(answers, :emptied, '') LIKE :any_text
        GROUP BY sitting_id""",
        emptied='":""',
        any_text='%":"%',
        **ids,
    )
    return {sitting_id: Progress(*counts) for sitting_id, *counts in rows}


def turnout(database: Database, course_id: str) -> dict[str, Turnout]:
    """By assessment. Trials are left out."""
    rows = database.read(
        f"""SELECT assessment_id, COUNT(*), SUM(CASE WHEN {sittings.IS_OPEN} THEN 1 ELSE 0 END)
        FROM learners JOIN sittings ON learner_id = learners.id
        WHERE learners.course_id = :id AND standing <> 'test' AND set_aside_at IS NULL
        GROUP BY assessment_id""",
        id=course_id,
        now=database.timestamp(),
    )
    return {assessment_id: Turnout(*counts) for assessment_id, *counts in rows}
