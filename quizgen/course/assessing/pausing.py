"""While a student sits an exam, nothing else tells them whether an answer is right."""

from quizgen.course.errors import Closed
from quizgen.store import Database, sittings


class Paused(Closed):
    def __init__(self) -> None:
        super().__init__(
            "Practice and homework are paused while this student sits an exam.", "paused"
        )


def check(database: Database, learner_id: str) -> None:
    if sittings.exam_in_progress(database, learner_id):
        raise Paused
