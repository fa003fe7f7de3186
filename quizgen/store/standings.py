"""One row for each learner and template, so that no page has to read their history."""

from typing import NamedTuple

from quizgen.store.database import Database


class Standing(NamedTuple):
    recent: str = ""
    """A 1 or a 0 for each of the last few questions that counted, oldest first."""
    practised_at: str = ""
    due_at: str = ""


def by_template(database: Database, learner_id: str) -> dict[str, Standing]:
    rows = database.read(
        "SELECT template, recent, practised_at, due_at FROM standings WHERE learner_id = :id",
        id=learner_id,
    )
    return {template: Standing(recent, practised, due) for template, recent, practised, due in rows}


def lock(database: Database, course_id: str, learner_id: str, template: str) -> tuple[str, str]:
    """Hold the row until the transaction ends. Give its `recent`, and its scheduler's card."""
    row = {"learner_id": learner_id, "template": template}
    database.write(
        """INSERT INTO standings
            (learner_id, template, course_id, recent, practised_at, due_at, card)
        VALUES (:learner_id, :template, :course_id, '', '', '', '')
        ON CONFLICT (learner_id, template) DO UPDATE SET course_id = excluded.course_id""",
        course_id=course_id,
        **row,
    )
    ((recent, card),) = database.read(
        """SELECT recent, card FROM standings
        WHERE learner_id = :learner_id AND template = :template""",
        **row,
    )
    return recent, card


def update(
    database: Database, learner_id: str, template: str, standing: Standing, card: str
) -> None:
    database.write(
        """UPDATE standings
        SET recent = :recent, practised_at = :practised_at, due_at = :due_at, card = :card
        WHERE learner_id = :learner_id AND template = :template""",
        learner_id=learner_id,
        template=template,
        card=card,
        **standing._asdict(),
    )
