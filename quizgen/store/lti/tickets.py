"""Short-lived secrets, each with what it stands for."""

import json
from datetime import timedelta
from typing import Any, Literal

from quizgen.store.database import Database
from quizgen.store.values import digest

Kind = Literal["invitation", "login", "launch", "choice", "entry"]


def put(database: Database, kind: Kind, token: str, content: object, lasts: timedelta) -> None:
    with database.transaction():
        database.write(
            """INSERT INTO lti_tickets (token_digest, kind, expires_at, content)
            VALUES (:digest, :kind, :expires_at, :content) ON CONFLICT (token_digest) DO UPDATE
            SET kind = excluded.kind, expires_at = excluded.expires_at, content = excluded.content
            """,
            digest=digest(token),
            kind=kind,
            expires_at=database.timestamp(ago=-lasts),
            content=json.dumps(content),
        )


def find(database: Database, kind: Kind, token: str) -> Any:
    """Its content, or None."""
    rows = database.read(
        """SELECT content FROM lti_tickets
        WHERE token_digest = :digest AND kind = :kind AND expires_at > :now""",
        digest=digest(token),
        kind=kind,
        now=database.timestamp(),
    )
    return json.loads(rows[0][0]) if rows else None


def take(database: Database, kind: Kind, token: str) -> Any:
    """Its content, for only one of any racing callers."""
    content = find(database, kind, token)
    is_ours = content is not None and database.write(
        "DELETE FROM lti_tickets WHERE token_digest = :digest AND kind = :kind",
        digest=digest(token),
        kind=kind,
    )
    return content if is_ours else None


def discard_of_course(database: Database, course_id: str) -> None:
    """Those that lead into it, and launches from its LMS courses, which hold a person's name."""
    database.write(
        """DELETE FROM lti_tickets WHERE content LIKE '%' || :id || '%' OR EXISTS (
            SELECT 1 FROM lti_contexts WHERE course_id = :id AND kind = 'launch'
                AND content LIKE '%' || platform_id || '%"id": "' || lms_id || '"%')""",
        id=course_id,
    )


def discard_expired(database: Database) -> None:
    now = database.timestamp()
    if database.read("SELECT 1 FROM lti_tickets WHERE expires_at <= :now LIMIT 1", now=now):
        database.write("DELETE FROM lti_tickets WHERE expires_at <= :now", now=now)
