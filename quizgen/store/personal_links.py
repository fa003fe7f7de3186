"""The links that sign students in. Only digests are kept."""

from collections.abc import Mapping
from datetime import timedelta

from quizgen.store.database import Database
from quizgen.store.learners import SIGNED_IN_SCHEME
from quizgen.store.staff import IS_FORMER_INSTRUCTOR
from quizgen.store.values import digest

_NOT_PAUSED = f"NOT EXISTS (SELECT 1 FROM staff WHERE id = made_by AND {IS_FORMER_INSTRUCTOR})"


def add(
    database: Database,
    course_id: str,
    tokens: Mapping[str, str],
    made_by: str = "",
    lasts: timedelta | None = None,
) -> None:
    """`tokens` are by learner."""
    shared = {
        "course_id": course_id,
        "made_by": made_by,
        "now": database.timestamp(),
        "expires_at": database.timestamp(ago=-lasts) if lasts else None,
    }
    database.write_many(
        """INSERT INTO personal_links
            (token_digest, course_id, learner_id, created_at, expires_at, made_by)
        VALUES (:digest, :course_id, :id, :now, :expires_at, :made_by)""",
        ({"id": id, "digest": digest(token), **shared} for id, token in tokens.items()),
    )


def hold(database: Database, token: str) -> tuple[str, str] | None:
    """Its course and learner, if it works. It cannot be revoked until the transaction ends."""
    works = (
        f"token_digest = :digest AND (expires_at IS NULL OR expires_at > :now) AND {_NOT_PAUSED}"
    )
    link = {"digest": digest(token), "now": database.timestamp()}
    query = f"SELECT course_id, learner_id FROM personal_links WHERE {works}"
    if database.read(query, **link) and database.write(
        f"UPDATE personal_links SET used_at = :now WHERE {works}", **link
    ):
        return database.read(query, **link)[0]
    return None


def holders(database: Database, course_id: str) -> set[str]:
    """The learners for whom the staff have made one that works."""
    rows = database.read(
        f"""SELECT learner_id FROM personal_links
        WHERE course_id = :id AND expires_at IS NULL AND {_NOT_PAUSED}""",
        id=course_id,
    )
    return {row[0] for row in rows}


def count_by_maker(database: Database, course_id: str) -> dict[str, int]:
    """For how many learners each member of staff has made one."""
    rows = database.read(
        """SELECT made_by, COUNT(DISTINCT learner_id) FROM personal_links
        WHERE course_id = :id GROUP BY made_by""",
        id=course_id,
    )
    return dict(rows)


def disown(database: Database, staff_id: str) -> None:
    """Those that they made then work, whatever becomes of them."""
    database.write("UPDATE personal_links SET made_by = '' WHERE made_by = :id", id=staff_id)


def revoke_made_by(database: Database, staff_id: str) -> None:
    """Where one was used we cannot tell by whom, so that student's browsers are signed out."""
    used = """learner_id IN
        (SELECT learner_id FROM personal_links WHERE made_by = :id AND used_at IS NOT NULL)"""
    with database.transaction():
        for statement in (
            # Waits for any that is being followed now.
            "UPDATE personal_links SET made_by = made_by WHERE made_by = :id",
            f"DELETE FROM personal_links WHERE expires_at IS NOT NULL AND {used}",
            f"DELETE FROM learner_identifiers WHERE scheme = :scheme AND {used}",
            "DELETE FROM personal_links WHERE made_by = :id",
        ):
            database.write(statement, id=staff_id, scheme=SIGNED_IN_SCHEME)


def revoke(database: Database, course_id: str, learner_id: str | None) -> None:
    """One learner's, or everyone's; and every browser's sign-in, however it came."""
    theirs = "course_id = :course_id" + (" AND learner_id = :id" if learner_id else "")
    with database.transaction():
        for statement in (
            f"DELETE FROM personal_links WHERE {theirs}",
            f"DELETE FROM learner_identifiers WHERE {theirs} AND scheme = :scheme",
        ):
            database.write(statement, course_id=course_id, id=learner_id, scheme=SIGNED_IN_SCHEME)
