"""Issued variants. Each is stored whole, so later edits to its template cannot change it."""

import json
from functools import lru_cache
from typing import NamedTuple

from quizgen.ladder import Ladder
from quizgen.store import learners
from quizgen.store.database import Database
from quizgen.store.values import to_json
from quizgen.variant import Variant


class Issued(NamedTuple):
    id: str
    variant: Variant
    ladder: Ladder
    created_at: str
    learner_id: str
    learner: str | None = None
    """An API client's own id for the student."""
    max_attempts: int | None = None
    attempts: int = 0
    hints_shown: int = 0
    closed_at: str | None = None


def add(database: Database, course_id: str, issued: Issued) -> bool:
    """Store it, unless its id is taken."""
    return bool(
        database.write(
            """INSERT INTO variants
                (id, course_id, learner_id, template, max_attempts, ladder, created_at, content)
            VALUES (:id, :course_id, :learner_id, :template, :max_attempts, :ladder, :now, :content)
            ON CONFLICT DO NOTHING""",
            id=issued.id,
            course_id=course_id,
            learner_id=issued.learner_id,
            template=issued.variant.template,
            max_attempts=issued.max_attempts,
            ladder=to_json(issued.ladder),
            now=issued.created_at,
            content=to_json(issued.variant.to_dict()),
        )
    )


def find(database: Database, course_id: str, variant_id: str) -> Issued | None:
    rows = database.read(
        """SELECT content, ladder, created_at, learner_id,
            (SELECT MIN(value) FROM learner_identifiers
                WHERE learner_id = variants.learner_id AND scheme = :scheme),
            max_attempts,
            (SELECT COALESCE(MAX(attempt), 0) FROM submissions WHERE variant_id = :id),
            hints_shown, closed_at
        FROM variants WHERE id = :id AND course_id = :course_id""",
        id=variant_id,
        course_id=course_id,
        scheme=learners.API_SCHEME,
    )
    if not rows:
        return None
    content, ladder, *rest = rows[0]
    return Issued(variant_id, _load(content), Ladder(*json.loads(ladder)), *rest)


@lru_cache(maxsize=1024)
def _load(content: str) -> Variant:
    """Previews and retries come in runs. Cached by the text itself, this cannot go stale."""
    return Variant.from_dict(json.loads(content))


def show_hints(database: Database, variant_id: str, count: int) -> None:
    database.write(
        "UPDATE variants SET hints_shown = :count WHERE id = :id AND hints_shown < :count",
        id=variant_id,
        count=count,
    )


def close(database: Database, variant_id: str) -> None:
    database.write(
        "UPDATE variants SET closed_at = :now WHERE id = :id AND closed_at IS NULL",
        id=variant_id,
        now=database.timestamp(),
    )
