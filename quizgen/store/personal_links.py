"""The links that sign students in. Only digests are kept."""

from collections.abc import Mapping
from datetime import timedelta

from quizgen.store.database import Database
from quizgen.store.learners import SIGNED_IN_SCHEME
from quizgen.store.values import digest


def add(
    database: Database, course_id: str, tokens: Mapping[str, str], lasts: timedelta | None = None
) -> None:
    """`tokens` are by learner."""
    shared = {
        "course_id": course_id,
        "now": database.timestamp(),
        "expires_at": database.timestamp(ago=-lasts) if lasts else None,
    }
    database.write_many(
        """INSERT INTO personal_links (token_digest, course_id, learner_id, created_at, expires_at)
        VALUES (:digest, :course_id, :id, :now, :expires_at)""",
        ({"id": id, "digest": digest(token), **shared} for id, token in tokens.items()),
    )


def hold(database: Database, token: str) -> tuple[str, str] | None:
    """Its course and learner, if it works. It cannot be revoked until the transaction ends."""
    works = "token_digest = :digest AND (expires_at IS NULL OR expires_at > :now)"
    link = {"digest": digest(token), "now": database.timestamp()}
    query = f"SELECT course_id, learner_id FROM personal_links WHERE {works}"
    if database.read(query, **link) and database.write(
        f"UPDATE personal_links SET created_at = created_at WHERE {works}", **link
    ):
        return database.read(query, **link)[0]
    return None


def holders(database: Database, course_id: str) -> set[str]:
    """The learners for whom the staff have made one."""
    rows = database.read(
        "SELECT learner_id FROM personal_links WHERE course_id = :id AND expires_at IS NULL",
        id=course_id,
    )
    return {row[0] for row in rows}


def revoke(database: Database, course_id: str, learner_id: str | None) -> None:
    """One learner's, or everyone's; and every browser's sign-in, however it came."""
    theirs = "course_id = :course_id" + (" AND learner_id = :id" if learner_id else "")
    with database.transaction():
        for statement in (
            f"DELETE FROM personal_links WHERE {theirs}",
            f"DELETE FROM learner_identifiers WHERE {theirs} AND scheme = :scheme",
        ):
            database.write(statement, course_id=course_id, id=learner_id, scheme=SIGNED_IN_SCHEME)
