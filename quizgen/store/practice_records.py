"""All of one learner's practice at once, for them to take away or delete."""

from collections.abc import Collection

from quizgen.store import candidates, learners
from quizgen.store.database import Database


def variant_ids(database: Database, learner_id: str) -> list[tuple[str, str]]:
    """Each drill's variant and outcome, oldest first."""
    rows = database.read(
        """SELECT variant_id, outcome FROM drills JOIN variants ON variants.id = variant_id
        WHERE drills.learner_id = :id ORDER BY created_at, number""",
        id=learner_id,
    )
    return [(variant_id, outcome) for variant_id, outcome in rows]


def erase(database: Database, learner_id: str, sparing: Collection[str] = ()) -> None:
    """Work that is not practice stays, and so does a learner who is known in some other way.

    So does practice of the templates and lessons in `sparing`.
    """
    spared = {f"spared_{place}": name for place, name in enumerate(sparing)}
    names = ", ".join(["''", *(f":{key}" for key in spared)])
    entries = f"FROM lesson_entries WHERE learner_id = :id AND lesson NOT IN ({names})"
    statements = (
        f"DELETE FROM variants WHERE id IN (SELECT name {entries} AND kind = 'exercise')",
        f"DELETE {entries}",
        f"""DELETE FROM variants WHERE id IN
            (SELECT variant_id FROM drills WHERE learner_id = :id AND template NOT IN ({names}))""",
        """DELETE FROM seen WHERE learner_id = :id
            AND NOT EXISTS (SELECT 1 FROM drills WHERE learner_id = :id)""",
        f"DELETE FROM standings WHERE learner_id = :id AND template NOT IN ({names})",
        "DELETE FROM mistakes WHERE learner_id = :id",
        "DELETE FROM private_links WHERE learner_id = :id",
        "DELETE FROM learner_identifiers WHERE learner_id = :id AND scheme = :browser",
        """DELETE FROM learners WHERE id = :id AND standing = 'guest'
            AND NOT EXISTS (SELECT 1 FROM learner_identifiers WHERE learner_id = :id)""",
    )
    with database.transaction():
        # Practice locks the learner first too, so the two take turns.
        candidates.lock(database, learner_id)
        for statement in statements:
            database.write(statement, id=learner_id, browser=learners.BROWSER_SCHEME, **spared)
