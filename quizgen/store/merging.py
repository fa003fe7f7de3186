"""Moves every row of one learner to another."""

from quizgen.store import sittings
from quizgen.store.database import Database

MOVED: dict[str, tuple[str, ...] | None] = {
    "learner_identifiers": None,
    "personal_links": None,
    "private_links": (),
    "variants": None,
    "drills": None,
    "seen": ("fingerprint",),
    "standings": ("template",),
    "mistakes": ("template", "name"),
    "lesson_entries": ("lesson", "kind", "name"),
    "allowances": ("assessment_id",),
    "sittings": None,
}
"""Each table's columns that are unique for a learner, or None if a learner's rows cannot clash.

Of two rows that clash, the kept learner's stays.
"""
DROPPED = ("marks",)
"""They are worked out again."""

_SAT = "SELECT assessment_id FROM sittings WHERE set_aside_at IS NULL AND learner_id ="
_SET_ASIDE = f"""UPDATE sittings SET set_aside_at = :now,
        finished_at = CASE WHEN {sittings.IS_OPEN} THEN :now ELSE finished_at END
    WHERE set_aside_at IS NULL AND learner_id ="""
_FIRST = (
    # A paper that was only opened gives way to one that was worked on.
    f"""{_SET_ASIDE} :kept AND saved_at IS NULL AND EXISTS (SELECT 1 FROM sittings AS theirs
        WHERE theirs.learner_id = :other AND theirs.assessment_id = sittings.assessment_id
            AND theirs.set_aside_at IS NULL AND theirs.saved_at IS NOT NULL
            AND theirs.points >= sittings.points)""",
    f"{_SET_ASIDE} :other AND assessment_id IN ({_SAT} :kept)",
    # A sitting that stands keeps the terms on which it was sat.
    f"""DELETE FROM allowances WHERE learner_id = :kept AND assessment_id IN ({_SAT} :other)
    AND assessment_id IN (SELECT assessment_id FROM allowances WHERE learner_id = :other)""",
    f"""DELETE FROM allowances
    WHERE learner_id = :other AND is_excused = 1 AND assessment_id IN ({_SAT} :kept)""",
    """UPDATE learner_identifiers SET is_spare = 1 WHERE learner_id = :other
    AND scheme IN (SELECT scheme FROM learner_identifiers WHERE learner_id = :kept)""",
)


def absorb(database: Database, kept_id: str, other_id: str) -> None:
    """The other learner is then no more."""
    statements = [*_FIRST]
    for table, unique in MOVED.items():
        if unique is not None:
            same = "".join(f" AND own.{column} = {table}.{column}" for column in unique)
            statements.append(
                f"""DELETE FROM {table} WHERE learner_id = :other
                AND EXISTS (SELECT 1 FROM {table} AS own WHERE own.learner_id = :kept{same})"""
            )
        statements.append(f"UPDATE {table} SET learner_id = :kept WHERE learner_id = :other")
    statements += (f"DELETE FROM {table} WHERE learner_id = :other" for table in DROPPED)
    with database.transaction():
        for statement in (*statements, "DELETE FROM learners WHERE id = :other"):
            database.write(statement, kept=kept_id, other=other_id, now=database.timestamp())
