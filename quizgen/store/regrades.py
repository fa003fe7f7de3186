"""The audit log: each regrade, the marks that it moved and the variants that it replaced."""

import json
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from quizgen.store.assessments import Assessment
from quizgen.store.database import Database, Row
from quizgen.store.values import to_json


class Regrade(NamedTuple):
    id: str
    number: int
    """Its place in its assessment's log, from 1."""
    created_at: str
    actor_id: str
    actor_name: str
    summary: str
    reason: str
    gained: int
    lost: int
    spared: int
    """How many marks would have fallen, and were kept."""
    remedy: Mapping[str, Any]


class Moved(NamedTuple):
    """One student's points for one question."""

    sitting_id: str
    learner_id: str
    number: int
    before: float
    earned: float
    """Less than `after` if the mark was spared."""
    after: float


_COLUMNS = ", ".join(f"regrades.{name}" for name in Regrade._fields)
_MOVED = "sitting_id, learner_id, moved.number, points_before, points_earned, points_after"
_FROM_MOVED = "FROM regraded_marks AS moved JOIN sittings ON sittings.id = sitting_id"


def add(
    database: Database,
    assessment: Assessment,
    regrade: Regrade,
    moved: Iterable[Moved],
    old_bank_toml: str | None,
) -> None:
    names = (*Regrade._fields, "course_id", "assessment_id", "old_bank_toml")
    database.write(
        f"INSERT INTO regrades ({', '.join(names)}) VALUES (:{', :'.join(names)})",
        **regrade._asdict() | {"remedy": to_json(regrade.remedy)},
        course_id=assessment.course_id,
        assessment_id=assessment.id,
        old_bank_toml=old_bank_toml,
    )
    database.write_many(
        """INSERT INTO regraded_marks
            (regrade_id, sitting_id, number, course_id, points_before, points_earned, points_after)
        VALUES (:id, :sitting_id, :number, :course_id, :before, :earned, :after)""",
        ({**each._asdict(), "id": regrade.id, "course_id": assessment.course_id} for each in moved),
    )


def replace_variants(database: Database, regrade_id: str, contents: Mapping[str, str]) -> None:
    """Give each variant, by its id, new content. The old is kept."""
    rows = [{"id": id, "content": text, "regrade_id": regrade_id} for id, text in contents.items()]
    database.write_many(
        """INSERT INTO replaced_variants (variant_id, regrade_id, course_id, content)
        SELECT id, :regrade_id, course_id, content FROM variants WHERE id = :id""",
        rows,
    )
    database.write_many("UPDATE variants SET content = :content WHERE id = :id", rows)


def of_assessment(database: Database, assessment_id: str) -> list[Regrade]:
    """Oldest first."""
    rows = database.read(
        f"SELECT {_COLUMNS} FROM regrades WHERE assessment_id = :id ORDER BY number",
        id=assessment_id,
    )
    return [*map(_load, rows)]


def moved_by(database: Database, regrade_id: str) -> list[Moved]:
    rows = database.read(
        f"SELECT {_MOVED} {_FROM_MOVED} WHERE regrade_id = :id ORDER BY sitting_id, moved.number",
        id=regrade_id,
    )
    return [*map(Moved._make, rows)]


def of_sitting(database: Database, sitting_id: str) -> list[tuple[Regrade, Moved]]:
    """Oldest first."""
    rows = database.read(
        f"""SELECT {_COLUMNS}, {_MOVED} {_FROM_MOVED} JOIN regrades ON regrades.id = regrade_id
        WHERE sitting_id = :id ORDER BY regrades.number""",
        id=sitting_id,
    )
    split = len(Regrade._fields)
    return [(_load(row[:split]), Moved._make(row[split:])) for row in rows]


def _load(row: Row) -> Regrade:
    return Regrade._make((*row[:-1], json.loads(row[-1])))
