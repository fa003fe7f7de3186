"""Learners, each known by one or more identifiers. A scheme says whose identifier it is."""

from quizgen.store.database import Database
from quizgen.store.values import new_id, timestamp

API_SCHEME = "api"


def find_or_create(database: Database, course_id: str, scheme: str, value: str) -> str:
    """The id of the course's learner who has this identifier."""
    identifier = {"course_id": course_id, "scheme": scheme, "value": value}
    while True:
        if found := database.read(
            """SELECT learner_id FROM learner_identifiers
            WHERE course_id = :course_id AND scheme = :scheme AND value = :value""",
            **identifier,
        ):
            return str(found[0][0])
        learner_id = new_id()
        with database.transaction():
            if database.write(
                """INSERT INTO learner_identifiers (course_id, scheme, value, learner_id)
                VALUES (:course_id, :scheme, :value, :learner_id)
                ON CONFLICT DO NOTHING""",
                learner_id=learner_id,
                **identifier,
            ):
                database.write(
                    """INSERT INTO learners (id, course_id, created_at)
                    VALUES (:id, :course_id, :now)""",
                    id=learner_id,
                    course_id=course_id,
                    now=timestamp(),
                )
                return learner_id
