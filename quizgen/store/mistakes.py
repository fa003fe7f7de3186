"""In how many practice questions a learner has made each named mistake."""

from typing import NamedTuple

from quizgen.store.database import Database


class Tally(NamedTuple):
    template: str
    name: str
    feedback: str
    """What they were last told."""
    questions: int


def count(
    database: Database, course_id: str, learner_id: str, template: str, name: str, feedback: str
) -> None:
    database.write(
        """INSERT INTO mistakes
            (learner_id, template, name, course_id, feedback, questions, last_made_at)
        VALUES (:learner_id, :template, :name, :course_id, :feedback, 1, :now)
        ON CONFLICT (learner_id, template, name) DO UPDATE SET feedback = excluded.feedback,
            questions = mistakes.questions + 1, last_made_at = excluded.last_made_at""",
        learner_id=learner_id,
        template=template,
        name=name,
        course_id=course_id,
        feedback=feedback,
        now=database.timestamp(),
    )


def recurring(database: Database, learner_id: str, limit: int) -> list[Tally]:
    """Those made more than once, latest first."""
    rows = database.read(
        """SELECT template, name, feedback, questions FROM mistakes
        WHERE learner_id = :learner_id AND questions > 1
        ORDER BY last_made_at DESC, template, name LIMIT :limit""",
        learner_id=learner_id,
        limit=limit,
    )
    return [Tally(*row) for row in rows]
