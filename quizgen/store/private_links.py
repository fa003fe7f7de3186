"""The link, one for each learner, that takes their progress to another device."""

from typing import NamedTuple

from quizgen.store.database import Database
from quizgen.store.values import digest


class PrivateLink(NamedTuple):
    learner_id: str
    course_id: str
    course_link_id: str | None
    """The course link that let its owner in."""


def replace(database: Database, link: PrivateLink, token: str) -> None:
    database.write(
        """INSERT INTO private_links (learner_id, course_id, course_link_id, token_digest)
        VALUES (:learner_id, :course_id, :course_link_id, :digest)
        ON CONFLICT (learner_id) DO UPDATE
        SET course_link_id = excluded.course_link_id, token_digest = excluded.token_digest""",
        digest=digest(token),
        **link._asdict(),
    )


def find(database: Database, token: str) -> PrivateLink | None:
    rows = database.read(
        """SELECT learner_id, course_id, course_link_id FROM private_links
        WHERE token_digest = :digest""",
        digest=digest(token),
    )
    return PrivateLink(*rows[0]) if rows else None
