"""Which stored variants are practice, how each began, and which a learner has seen."""

from typing import Literal, NamedTuple

from quizgen.store.database import Database

Outcome = Literal["right", "missed", "repeat"]
"""Right first time without hints; or not; or seen before, and so neither."""


class Series(NamedTuple):
    """The questions that one learner gets from one template."""

    learner_id: str
    template: str
    bank: str
    """Empty outside a bank."""


def add(
    database: Database,
    course_id: str,
    variant_id: str,
    series: Series,
    number: int,
    outcome: Outcome,
) -> None:
    database.write(
        """INSERT INTO drills (variant_id, course_id, learner_id, template, bank, number, outcome)
        VALUES (:variant_id, :course_id, :learner_id, :template, :bank, :number, :outcome)""",
        variant_id=variant_id,
        course_id=course_id,
        number=number,
        outcome=outcome,
        **series._asdict(),
    )


def outcome(database: Database, variant_id: str, template: str) -> Outcome | None:
    """None unless this is a stored drill of that template."""
    rows = database.read(
        "SELECT outcome FROM drills WHERE variant_id = :id AND template = :template",
        id=variant_id,
        template=template,
    )
    return rows[0][0] if rows else None


def last(database: Database, series: Series) -> tuple[int, str | None]:
    """The number of the last drill, or 0; and its variant's id if that is still open."""
    rows = database.read(
        """SELECT number, CASE WHEN closed_at IS NULL THEN variant_id END
        FROM drills JOIN variants ON variants.id = variant_id
        WHERE drills.learner_id = :learner_id AND drills.template = :template AND bank = :bank
        ORDER BY number DESC LIMIT 1""",
        **series._asdict(),
    )
    return (rows[0][0], rows[0][1]) if rows else (0, None)


def counted(database: Database, learner_id: str) -> list[tuple[str, bool]]:
    """The template of each drill that was not a repeat, and whether it was right. Oldest first."""
    rows = database.read(
        """SELECT drills.template, outcome FROM drills JOIN variants ON variants.id = variant_id
        WHERE drills.learner_id = :id AND outcome <> 'repeat' ORDER BY created_at, number""",
        id=learner_id,
    )
    return [(template, outcome == "right") for template, outcome in rows]


def has_seen(database: Database, learner_id: str, fingerprint: str) -> bool:
    return bool(
        database.read(
            "SELECT 1 FROM seen WHERE learner_id = :learner_id AND fingerprint = :fingerprint",
            learner_id=learner_id,
            fingerprint=fingerprint,
        )
    )


def see(database: Database, course_id: str, learner_id: str, fingerprint: str) -> bool:
    """Whether this is the first time."""
    return bool(
        database.write(
            """INSERT INTO seen (learner_id, fingerprint, course_id)
            VALUES (:learner_id, :fingerprint, :course_id) ON CONFLICT DO NOTHING""",
            learner_id=learner_id,
            fingerprint=fingerprint,
            course_id=course_id,
        )
    )
