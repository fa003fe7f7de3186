"""Issued variants. Each is stored whole, so later edits to its template cannot change it."""

import json
from collections.abc import Mapping
from typing import NamedTuple

from quizgen.ladder import Ladder
from quizgen.store import learners, sittings
from quizgen.store.database import Database
from quizgen.store.values import to_json
from quizgen.variant import Variant

_INSERT = """INSERT INTO variants
        (id, course_id, learner_id, template, max_attempts, ladder, created_at, content)
    VALUES (:id, :course_id, :learner_id, :template, :max_attempts, :ladder, :now, :content)
    ON CONFLICT DO NOTHING"""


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
    sitting_id: str | None = None
    """The homework or exam paper that it is on."""
    is_paused: bool = False
    """Whether its learner is sitting an exam."""


class Packed(NamedTuple):
    """A variant with its stored text, which is slow enough to be written before taking a lock."""

    variant: Variant
    content: str


def pack(variant: Variant) -> Packed:
    return Packed(variant, to_json(variant.to_dict()))


def add(database: Database, course_id: str, issued: Issued) -> bool:
    """Store it, unless its id is taken."""
    return bool(
        database.write(
            _INSERT,
            id=issued.id,
            course_id=course_id,
            learner_id=issued.learner_id,
            template=issued.variant.template,
            max_attempts=issued.max_attempts,
            ladder=to_json(issued.ladder),
            now=issued.created_at,
            content=pack(issued.variant).content,
        )
    )


def add_to_paper(
    database: Database,
    course_id: str,
    by_id: Mapping[str, Packed],
    ladder: Ladder,
    max_attempts: int | None,
) -> None:
    """They belong to whoever claims the paper."""
    shared = {
        "course_id": course_id,
        "learner_id": None,
        "max_attempts": max_attempts,
        "ladder": to_json(ladder),
        "now": database.timestamp(),
    }
    database.write_many(
        _INSERT,
        (
            {"id": id, "template": variant.template, "content": content, **shared}
            for id, (variant, content) in by_id.items()
        ),
    )


def find(database: Database, course_id: str, variant_id: str) -> Issued | None:
    if not variant_id.isalnum():
        return None
    rows = database.read(
        f"""SELECT content, ladder, created_at, owner,
            (SELECT MIN(value) FROM learner_identifiers
                WHERE learner_id = owner AND scheme = :scheme),
            max_attempts,
            (SELECT COALESCE(MAX(attempt), 0) FROM submissions WHERE variant_id = :id),
            hints_shown, closed_at, sitting_id,
            EXISTS (SELECT 1 FROM sittings
                WHERE learner_id = owner AND kind = 'exam' AND {sittings.IS_OPEN})
        FROM (
            SELECT variants.*, sitting_id,
                COALESCE(variants.learner_id, sittings.learner_id) AS owner
            FROM variants LEFT JOIN questions ON variant_id = variants.id
                LEFT JOIN sittings ON sittings.id = sitting_id
            WHERE variants.id = :id AND variants.course_id = :course_id
        ) AS found WHERE owner IS NOT NULL""",
        now=database.timestamp(),
        id=variant_id,
        course_id=course_id,
        scheme=learners.API_SCHEME,
    )
    if not rows:
        return None
    content, ladder, *rest = rows[0]
    variant = Variant.from_dict(json.loads(content))
    return Issued(variant_id, variant, Ladder(*json.loads(ladder)), *rest)


def get(database: Database, course_id: str, variant_id: str) -> Issued:
    """One on a paper that has been claimed."""
    found = find(database, course_id, variant_id)
    assert found is not None
    return found


def show_hints(database: Database, variant_id: str, count: int) -> None:
    database.write(
        "UPDATE variants SET hints_shown = :count WHERE id = :id AND hints_shown < :count",
        id=variant_id,
        count=count,
    )


def close_all(database: Database, sitting_id: str) -> None:
    database.write(
        """UPDATE variants SET closed_at = :now WHERE closed_at IS NULL
        AND id IN (SELECT variant_id FROM questions WHERE sitting_id = :id)""",
        id=sitting_id,
        now=database.timestamp(),
    )


def limit_attempts(database: Database, assessment_id: str, most: int | None) -> None:
    database.write(
        """UPDATE variants SET max_attempts = :most WHERE id IN (
            SELECT variant_id FROM questions JOIN sittings ON sittings.id = sitting_id
            WHERE assessment_id = :id)""",
        id=assessment_id,
        most=most,
    )


def close(database: Database, variant_id: str) -> None:
    database.write(
        "UPDATE variants SET closed_at = :now WHERE id = :id AND closed_at IS NULL",
        id=variant_id,
        now=database.timestamp(),
    )
