"""Issued variants. Each is stored whole, so later edits to its template cannot change it."""

import json
from functools import lru_cache
from typing import NamedTuple

from quizgen.store import learners
from quizgen.store.database import Database
from quizgen.store.values import new_id, timestamp, to_json
from quizgen.variant import Variant


class Issued(NamedTuple):
    id: str
    learner: str
    """The caller's own id for the student."""
    max_attempts: int | None
    attempts: int
    created_at: str
    closed_at: str | None
    variant: Variant


def add(
    database: Database, course_id: str, learner: str, variant: Variant, max_attempts: int | None
) -> Issued:
    issued = Issued(new_id(), learner, max_attempts, 0, timestamp(), None, variant)
    content = to_json(variant.to_dict())
    with database.transaction():
        database.write(
            """INSERT INTO variants
                (id, course_id, learner_id, template, max_attempts, created_at, content)
            VALUES (:id, :course_id, :learner_id, :template, :max_attempts, :now, :content)""",
            id=issued.id,
            course_id=course_id,
            learner_id=learners.find_or_create(database, course_id, learners.API_SCHEME, learner),
            template=variant.template,
            max_attempts=max_attempts,
            now=issued.created_at,
            content=content,
        )
    return issued


def find(database: Database, course_id: str, variant_id: str) -> Issued | None:
    rows = database.read(
        """SELECT
            (SELECT MIN(value) FROM learner_identifiers
                WHERE learner_id = variants.learner_id AND scheme = :scheme),
            max_attempts,
            (SELECT COALESCE(MAX(attempt), 0) FROM submissions WHERE variant_id = :id),
            created_at, closed_at, content
        FROM variants WHERE id = :id AND course_id = :course_id""",
        id=variant_id,
        course_id=course_id,
        scheme=learners.API_SCHEME,
    )
    if not rows:
        return None
    learner, max_attempts, attempts, created_at, closed_at, content = rows[0]
    return Issued(
        variant_id, learner, max_attempts, attempts, created_at, closed_at, _load(content)
    )


@lru_cache(maxsize=1024)
def _load(content: str) -> Variant:
    """Previews and retries come in runs. Cached by the text itself, this cannot go stale."""
    return Variant.from_dict(json.loads(content))


def close(database: Database, variant_id: str) -> None:
    database.write(
        "UPDATE variants SET closed_at = :now WHERE id = :id AND closed_at IS NULL",
        id=variant_id,
        now=timestamp(),
    )
