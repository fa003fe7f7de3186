"""All of one learner's practice at once, for them to take away or delete."""

from quizgen.store import learners, lesson_entries
from quizgen.store.database import Database


def variant_ids(database: Database, learner_id: str) -> list[tuple[str, str]]:
    """Each drill's variant and outcome, oldest first."""
    rows = database.read(
        """SELECT variant_id, outcome FROM drills JOIN variants ON variants.id = variant_id
        WHERE drills.learner_id = :id ORDER BY created_at, number""",
        id=learner_id,
    )
    return [(variant_id, outcome) for variant_id, outcome in rows]


def erase(database: Database, learner_id: str) -> None:
    """Work that is not practice stays, and so does a learner who is known in some other way."""
    statements = (
        "DELETE FROM variants WHERE id IN (SELECT variant_id FROM drills WHERE learner_id = :id)",
        "DELETE FROM seen WHERE learner_id = :id",
        "DELETE FROM standings WHERE learner_id = :id",
        "DELETE FROM mistakes WHERE learner_id = :id",
        "DELETE FROM private_links WHERE learner_id = :id",
        "DELETE FROM learner_identifiers WHERE learner_id = :id AND scheme = :browser",
        """DELETE FROM learners WHERE id = :id AND standing = 'guest'
            AND NOT EXISTS (SELECT 1 FROM learner_identifiers WHERE learner_id = :id)""",
    )
    with database.transaction():
        # Practice locks the learner first too, so the two take turns.
        database.write("UPDATE learners SET actions = actions WHERE id = :id", id=learner_id)
        lesson_entries.erase(database, learner_id)
        for statement in statements:
            database.write(statement, id=learner_id, browser=learners.BROWSER_SCHEME)
