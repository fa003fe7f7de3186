"""Who is in each LMS course, by their id there (the subject), and in what role."""

from typing import NamedTuple

from quizgen.store.database import Database
from quizgen.store.lti.contexts import Context
from quizgen.store.lti.platforms import SCHEME_PREFIX
from quizgen.store.staff import Staff


class Member(NamedTuple):
    subject: str
    role: str
    """Empty once they have left."""
    staff_id: str | None = None


def find(database: Database, context_id: str, subject: str) -> Member | None:
    rows = database.read(
        """SELECT subject, role, staff_id FROM lti_members
        WHERE context_id = :id AND subject = :subject""",
        id=context_id,
        subject=subject,
    )
    return Member(*rows[0]) if rows else None


def of_context(database: Database, context_id: str) -> dict[str, Member]:
    rows = database.read(
        "SELECT subject, role, staff_id FROM lti_members WHERE context_id = :id", id=context_id
    )
    return {row[0]: Member(*row) for row in rows}


def save(database: Database, context: Context, member: Member) -> None:
    database.write(
        """INSERT INTO lti_members (context_id, subject, course_id, role, staff_id)
        VALUES (:id, :subject, :course_id, :role, :staff_id) ON CONFLICT (context_id, subject)
        DO UPDATE SET role = excluded.role, staff_id = excluded.staff_id""",
        id=context.id,
        course_id=context.course_id,
        **member._asdict(),
    )


def students(
    database: Database, context_id: str, learner_id: str | None = None
) -> list[tuple[str, str]]:
    """The learner's id and the subject of each, or of one learner. Merged, they can have two."""
    rows = database.read(
        f"""SELECT learner_id, subject FROM lti_contexts
        JOIN learner_identifiers ON learner_identifiers.course_id = lti_contexts.course_id
            AND scheme = '{SCHEME_PREFIX}' || platform_id
        JOIN lti_members ON context_id = lti_contexts.id AND subject = value
        WHERE lti_contexts.id = :id AND role = 'student'"""
        + (" AND learner_id = :learner_id" if learner_id else ""),
        id=context_id,
        learner_id=learner_id,
    )
    return [(learner, subject) for learner, subject in rows]


def has_work(database: Database, learner_id: str) -> bool:
    """Homework, an exam, practice or a lesson, even if only begun."""
    tables = ("sittings", "variants", "lesson_entries")
    anywhere = " OR ".join(f"EXISTS (SELECT 1 FROM {t} WHERE learner_id = :id)" for t in tables)
    return bool(database.read(f"SELECT 1 WHERE {anywhere}", id=learner_id))


def on_staff(database: Database, member: Member) -> tuple[str, bool]:
    """Their last role there, and whether they have been removed since."""
    ((role, revoked_at),) = database.read(
        "SELECT role, revoked_at FROM staff WHERE id = :id", id=member.staff_id
    )
    return role, revoked_at is not None


def other_selves(database: Database, staff_id: str) -> list[Staff]:
    """Who the LMS user behind this member of staff is, in each of their courses."""
    rows = database.read(
        """SELECT staff.id, staff.name, staff.role, staff.course_id, courses.name
        FROM lti_members AS here
        JOIN lti_contexts AS ours ON ours.id = here.context_id
        JOIN lti_members AS there ON there.subject = here.subject
        JOIN lti_contexts AS theirs
            ON theirs.id = there.context_id AND theirs.platform_id = ours.platform_id
        JOIN staff ON staff.id = there.staff_id
        JOIN courses ON courses.id = staff.course_id
        WHERE here.staff_id = :id AND revoked_at IS NULL""",
        id=staff_id,
    )
    return [Staff(*row) for row in rows]
