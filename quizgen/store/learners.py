"""Learners, each known by one or more identifiers. A scheme says whose identifier it is."""

from datetime import datetime, timedelta

from quizgen.store.database import Database
from quizgen.store.values import new_id

API_SCHEME = "api"
BROWSER_SCHEME = "browser"
SIGNED_IN_SCHEME = "signed-in"
"""A browser that came by a personal link or from an LMS, and so may sit homework and exams."""


def find(database: Database, course_id: str, scheme: str, value: str) -> str | None:
    """The id of the course's learner who has this identifier."""
    rows = database.read(
        """SELECT learner_id FROM learner_identifiers
        WHERE course_id = :course_id AND scheme = :scheme AND value = :value""",
        course_id=course_id,
        scheme=scheme,
        value=value,
    )
    return str(rows[0][0]) if rows else None


def find_or_create(
    database: Database, course_id: str, scheme: str, value: str, id_if_new: str | None = None
) -> str:
    while (found := find(database, course_id, scheme, value)) is None:
        learner_id = id_if_new or new_id()
        with database.transaction():
            if add_identifier(database, course_id, scheme, value, learner_id):
                database.write(
                    """INSERT INTO learners (id, course_id, created_at)
                    VALUES (:id, :course_id, :now)""",
                    id=learner_id,
                    course_id=course_id,
                    now=database.timestamp(),
                )
                return learner_id
    return found


def add_identifier(
    database: Database, course_id: str, scheme: str, value: str, learner_id: str
) -> bool:
    """Unless someone has it already."""
    return bool(
        database.write(
            """INSERT INTO learner_identifiers (course_id, scheme, value, learner_id)
            VALUES (:course_id, :scheme, :value, :learner_id)
            ON CONFLICT DO NOTHING""",
            course_id=course_id,
            scheme=scheme,
            value=value,
            learner_id=learner_id,
        )
    )


def sign_out(database: Database, course_id: str, value: str) -> None:
    database.write(
        """DELETE FROM learner_identifiers
        WHERE course_id = :course_id AND scheme = :scheme AND value = :value""",
        course_id=course_id,
        scheme=SIGNED_IN_SCHEME,
        value=value,
    )


def signed_in(database: Database, course_id: str, value: str) -> tuple[str, str, str, str] | None:
    """The learner's id, name and standing, and the name of their course."""
    rows = database.read(
        """SELECT learner_id, learners.name, standing, courses.name FROM learner_identifiers
        JOIN learners ON learners.id = learner_id JOIN courses ON courses.id = learners.course_id
        WHERE learner_identifiers.course_id = :course_id AND scheme = :scheme AND value = :value""",
        course_id=course_id,
        scheme=SIGNED_IN_SCHEME,
        value=value,
    )
    return rows[0] if rows else None


def count_action(
    database: Database, learner_id: str, span: timedelta, weight: int
) -> tuple[datetime, int] | None:
    """Add to a count that starts afresh once `span` has passed.

    Give its start and total, or None if the learner has just been erased.
    """
    with database.transaction():
        counted = database.write(
            """UPDATE learners SET
                actions = CASE WHEN counted_since > :cutoff THEN actions ELSE 0 END + :weight,
                counted_since = CASE WHEN counted_since > :cutoff THEN counted_since ELSE :now END
            WHERE id = :id""",
            id=learner_id,
            weight=weight,
            cutoff=database.timestamp(ago=span),
            now=database.timestamp(),
        )
        if not counted:
            return None
        ((since, actions),) = database.read(
            "SELECT counted_since, actions FROM learners WHERE id = :id", id=learner_id
        )
    return datetime.fromisoformat(since), actions
