"""The private keys with which we sign. The one with the highest number is in use."""

from datetime import timedelta

from quizgen.store.database import Database


def newest_first(database: Database, retired_within: timedelta) -> list[tuple[int, str]]:
    rows = database.read(
        """SELECT number, pem FROM lti_keys WHERE retired_at IS NULL OR retired_at > :then
        ORDER BY number DESC""",
        then=database.timestamp(ago=retired_within),
    )
    return [(number, pem) for number, pem in rows]


def add(database: Database, number: int, pem: str, keep_retired: timedelta) -> None:
    """Of racing keys with one number, the first stands. Earlier ones are retired."""
    with database.transaction():
        database.write(
            "INSERT INTO lti_keys (number, pem) VALUES (:number, :pem) ON CONFLICT DO NOTHING",
            number=number,
            pem=pem,
        )
        database.write(
            "UPDATE lti_keys SET retired_at = :now WHERE number < :number AND retired_at IS NULL",
            number=number,
            now=database.timestamp(),
        )
        database.write(
            "DELETE FROM lti_keys WHERE retired_at <= :then",
            then=database.timestamp(ago=keep_retired),
        )
