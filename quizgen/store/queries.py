"""What waits for the staff: students' queries, and exam answers that could not be read."""

import json
from typing import Literal, NamedTuple

from quizgen.store import sittings
from quizgen.store.database import Database


class Query(NamedTuple):
    id: str
    variant_id: str
    part: str
    kind: Literal["query", "unreadable"]
    text: str
    """The student's words, or the answer that could not be read."""
    created_at: str
    reply: str = ""
    closed_at: str | None = None
    closed_by: str = ""


_COLUMNS = ", ".join(f"queries.{name}" for name in Query._fields)
_OWNED = """questions JOIN sittings ON sittings.id = sitting_id
    JOIN learners ON learners.id = learner_id"""
_SELECT = f"SELECT {_COLUMNS} FROM {_OWNED} JOIN queries USING (variant_id)"


def add(database: Database, course_id: str, query: Query) -> bool:
    """Unless its id is taken, or it is open and so is another on that part."""
    return bool(
        database.write(
            f"""INSERT INTO queries (course_id, {", ".join(Query._fields)})
            VALUES (:course_id, :{", :".join(Query._fields)}) ON CONFLICT DO NOTHING""",
            course_id=course_id,
            **query._asdict(),
        )
    )


def close(database: Database, query: Query) -> bool:
    """Unless someone else has."""
    return bool(
        database.write(
            """UPDATE queries SET reply = :reply, closed_at = :closed_at, closed_by = :closed_by
            WHERE id = :id AND closed_at IS NULL""",
            **query._asdict(),
        )
    )


def find(database: Database, course_id: str, query_id: str) -> Query | None:
    rows = database.read(
        f"SELECT {_COLUMNS} FROM queries WHERE id = :id AND course_id = :course_id",
        id=query_id,
        course_id=course_id,
    )
    return Query(*rows[0]) if rows else None


def of_sitting(database: Database, sitting_id: str) -> list[Query]:
    rows = database.read(
        _SELECT + " WHERE sitting_id = :id ORDER BY queries.created_at, queries.id", id=sitting_id
    )
    return [*map(Query._make, rows)]


def of_course(database: Database, course_id: str, is_open: bool) -> list[Query]:
    """In no order. Test students' are left out, and so are open `unreadable` answers."""
    rows = database.read(
        f"""{_SELECT} WHERE queries.course_id = :id AND standing <> 'test'
            AND closed_at IS {"NULL" if is_open else "NOT NULL"}""",
        id=course_id,
    )
    return [*map(Query._make, rows)]


def unreadable(database: Database, course_id: str) -> list[Query]:
    """Those of sittings that have ended and count, which nobody has dealt with."""
    rows = database.read(
        f"""SELECT variant_id, answers, verdicts, COALESCE(finished_at, deadline) FROM {_OWNED}
        WHERE questions.course_id = :id AND unreadable > 0
            AND standing <> 'test' AND set_aside_at IS NULL AND NOT ({sittings.IS_OPEN})""",
        id=course_id,
        now=database.timestamp(),
    )
    closed = database.read(
        "SELECT id FROM queries WHERE course_id = :id AND kind = 'unreadable'", id=course_id
    )
    dealt_with = {query_id for (query_id,) in closed}
    found = (
        Query(f"{variant_id}-{part}", variant_id, part, "unreadable", json.loads(answers)[part], at)
        for variant_id, answers, verdicts, at in rows
        for part, verdict in json.loads(verdicts).items()
        if verdict["status"] == "unreadable"
    )
    return [each for each in found if each.id not in dealt_with]
