"""Replies to requests that carried an idempotency key, kept for a day."""

from datetime import timedelta
from typing import NamedTuple

from quizgen.store.api_keys import ApiKey
from quizgen.store.database import Database

LIFETIME = timedelta(hours=24)


class Reply(NamedTuple):
    request_digest: str
    status: int
    body: str


def find(database: Database, caller: ApiKey, idempotency_key: str) -> Reply | None:
    rows = database.read(
        """SELECT request_digest, status, body FROM replies
        WHERE api_key_id = :caller AND idempotency_key = :key AND created_at > :cutoff""",
        caller=caller.id,
        key=idempotency_key,
        cutoff=database.timestamp(ago=LIFETIME),
    )
    return Reply(*rows[0]) if rows else None


def add(database: Database, caller: ApiKey, idempotency_key: str, reply: Reply) -> bool:
    """Store the reply, unless the key is taken. Forget those that have expired."""
    database.write(
        "DELETE FROM replies WHERE created_at <= :cutoff", cutoff=database.timestamp(LIFETIME)
    )
    return bool(
        database.write(
            """INSERT INTO replies
                (api_key_id, idempotency_key, course_id, request_digest, created_at, status, body)
            VALUES (:caller, :key, :course_id, :request_digest, :now, :status, :body)
            ON CONFLICT DO NOTHING""",
            caller=caller.id,
            key=idempotency_key,
            course_id=caller.course_id,
            now=database.timestamp(),
            **reply._asdict(),
        )
    )
