"""From the name that an API client gives a student, to the learner."""

from quizgen.store import Database, learners


def named(database: Database, course_id: str, learner: str) -> str:
    """The id of the learner whom an API client calls this. They are made if they are new."""
    return learners.find_or_create(database, course_id, learners.API_SCHEME, learner)
