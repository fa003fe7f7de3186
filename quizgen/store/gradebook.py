"""The sittings and allowances of one assessment, by learner.

They are read apart. Joined to the learners, they take PostgreSQL quadratic time until it has
statistics on a new course.
"""

from quizgen.store.candidates import Allowance
from quizgen.store.database import Database
from quizgen.store.sittings import COLUMNS, Sitting


def sittings(database: Database, assessment_id: str) -> dict[str, Sitting]:
    """Those that count."""
    rows = database.read(
        f"""SELECT {COLUMNS} FROM sittings
        WHERE assessment_id = :id AND learner_id IS NOT NULL AND set_aside_at IS NULL""",
        id=assessment_id,
    )
    return {each.learner_id: each for each in map(Sitting._make, rows)}


def allowances(database: Database, assessment_id: str) -> dict[str, Allowance]:
    rows = database.read(
        """SELECT learner_id, opens_at, closes_at, extra_minutes, is_excused FROM allowances
        WHERE assessment_id = :id""",
        id=assessment_id,
    )
    return {row[0]: Allowance._make((*row[1:4], bool(row[4]))) for row in rows}
