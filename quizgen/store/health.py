"""Whether the database could take a student's answer now."""

from quizgen.store.database import Database


def probe(database: Database) -> None:
    """Raises `StoreError` if not. It commits a write, since a full disk can still be read."""
    database.check(database)
    with database.transaction():
        database.write("INSERT INTO server_secrets (name, value) VALUES ('probe', '')")
        database.write("DELETE FROM server_secrets WHERE name = 'probe'")
