"""The cache of lessons' runs. Rows with no result yet are the queue. None names a learner."""

from typing import NamedTuple

from quizgen.store.database import Database

MOST_BYTES = 64_000_000
MOST_WAITING = 1000


class Result(NamedTuple):
    findings: str | None
    """JSON, or None if the run failed."""
    content: str
    """JSON for the player, or why it failed."""


def find(database: Database, id: str) -> Result | None:
    rows = database.read(
        "SELECT findings, content FROM lesson_runs WHERE id = :id AND bytes > 0", id=id
    )
    return Result(*rows[0]) if rows else None


def enqueue(database: Database, id: str, job: str) -> int:
    """Give the number of runs ahead of it. A full queue takes no more, so ask again."""
    if not database.read("SELECT 1 FROM lesson_runs WHERE id = :id", id=id):
        database.write(
            """INSERT INTO lesson_runs (id, created_at, job) SELECT :id, :now, :job
            WHERE (SELECT COUNT(*) FROM lesson_runs WHERE bytes = 0) < :most
            ON CONFLICT DO NOTHING""",
            id=id,
            now=database.timestamp(),
            job=job,
            most=MOST_WAITING,
        )
    ((ahead,),) = database.read(
        """SELECT COUNT(*) FROM lesson_runs WHERE bytes = 0
        AND created_at < COALESCE((SELECT created_at FROM lesson_runs WHERE id = :id), :now)""",
        id=id,
        now=database.timestamp(),
    )
    return int(ahead)


def next_waiting(database: Database) -> tuple[str, str] | None:
    """Its id and its job."""
    rows = database.read(
        "SELECT id, job FROM lesson_runs WHERE bytes = 0 ORDER BY created_at LIMIT 1"
    )
    return (rows[0][0], rows[0][1]) if rows else None


def finish(database: Database, id: str, result: Result) -> None:
    """The oldest results make room."""
    with database.transaction():
        database.write(
            """UPDATE lesson_runs SET bytes = :bytes, findings = :findings, content = :content
            WHERE id = :id""",
            id=id,
            bytes=len(f"{id}{result.findings}{result.content}".encode()),
            **result._asdict(),
        )
        database.write(
            """DELETE FROM lesson_runs WHERE id IN (SELECT id FROM (
                SELECT id, SUM(bytes) OVER (ORDER BY created_at DESC, id) AS total
                FROM lesson_runs WHERE bytes > 0
            ) AS newest_first WHERE total > :most)""",
            most=MOST_BYTES,
        )


def discard(database: Database, id: str) -> None:
    database.write("DELETE FROM lesson_runs WHERE id = :id", id=id)
