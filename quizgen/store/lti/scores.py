"""The outbox: the newest score of each student for each link, and whether the LMS has it."""

import json
from collections.abc import Mapping
from typing import NamedTuple

from quizgen.store.database import Database
from quizgen.store.lti.links import Link
from quizgen.store.values import to_json

NEVER = "9999"
"""The `send_at` of a score that waits for an instructor."""


class Score(NamedTuple):
    given: float | None
    """None clears the mark."""
    maximum: float
    progress: str
    earned: tuple[str, ...] = ()
    """The templates that count towards a share."""


class Waiting(NamedTuple):
    link_id: str
    subject: str
    version: int
    column_url: str
    given: float | None
    maximum: float
    progress: str
    tries: int
    problem: str
    send_at: str


_WAITING = f"SELECT {', '.join(Waiting._fields)} FROM lti_scores JOIN lti_links ON id = link_id"


def of_link(database: Database, link_id: str, subject: str | None = None) -> dict[str, Score]:
    rows = database.read(
        "SELECT subject, given, maximum, progress, earned FROM lti_scores WHERE link_id = :id"
        + (" AND subject = :subject" if subject else ""),
        id=link_id,
        subject=subject,
    )
    return {row[0]: Score._make((*row[1:4], tuple(json.loads(row[4])))) for row in rows}


def queue(database: Database, link: Link, by_subject: Mapping[str, Score]) -> None:
    """Each takes the place of any earlier one."""
    shared = {**link._asdict(), "now": database.timestamp()}
    database.write_many(
        """INSERT INTO lti_scores
            (link_id, subject, course_id, platform_id, given, maximum, progress, earned, send_at)
        VALUES (:id, :subject, :course_id, :platform_id, :given, :maximum, :progress, :earned, :now)
        ON CONFLICT (link_id, subject) DO UPDATE
        SET given = excluded.given, maximum = excluded.maximum, progress = excluded.progress,
            earned = excluded.earned, send_at = excluded.send_at, tries = 0,
            version = lti_scores.version + 1""",
        (
            {**shared, **score._asdict(), "subject": subject, "earned": to_json(score.earned)}
            for subject, score in sorted(by_subject.items())
        ),
    )


def next_due(database: Database, platform_id: str) -> Waiting | None:
    rows = database.read(
        _WAITING + " WHERE platform_id = :id AND send_at <= :now ORDER BY send_at LIMIT 1",
        id=platform_id,
        now=database.timestamp(),
    )
    return Waiting(*rows[0]) if rows else None


def record(database: Database, tried: Waiting, problem: str, again_at: str | None) -> None:
    """How a try went, unless a newer score has since taken its place."""
    database.write(
        """UPDATE lti_scores SET tries = :tries + 1, problem = :why, send_at = :again_at
        WHERE link_id = :link_id AND subject = :subject AND version = :version""",
        why=problem,
        again_at=again_at,
        **tried._asdict(),
    )


def undelivered(database: Database, course_id: str) -> list[Waiting]:
    rows = database.read(
        _WAITING
        + """ WHERE lti_scores.course_id = :id AND send_at IS NOT NULL
        ORDER BY problem DESC, link_id, subject""",
        id=course_id,
    )
    return [Waiting(*row) for row in rows]


def count_delivered(database: Database, course_id: str) -> dict[str, int]:
    """By link."""
    rows = database.read(
        """SELECT link_id, COUNT(*) FROM lti_scores
        WHERE course_id = :id AND send_at IS NULL AND given IS NOT NULL GROUP BY link_id""",
        id=course_id,
    )
    return dict(rows)


def send_again(database: Database, link_id: str, even_delivered: bool) -> int:
    return database.write(
        """UPDATE lti_scores SET send_at = :now, tries = 0, version = version + 1
        WHERE link_id = :id"""
        + ("" if even_delivered else " AND send_at IS NOT NULL"),
        id=link_id,
        now=database.timestamp(),
    )


def drop_undelivered(database: Database, context_id: str, subject: str) -> None:
    database.write(
        """DELETE FROM lti_scores WHERE subject = :subject AND send_at IS NOT NULL
            AND link_id IN (SELECT id FROM lti_links WHERE context_id = :id)""",
        id=context_id,
        subject=subject,
    )
