"""Which migrations a database has had, and giving it the rest."""

from quizgen.store import migrations
from quizgen.store.database import Database, StoreError


def latest_version() -> int:
    return len(migrations.MIGRATIONS)


def schema_version(database: Database) -> int:
    """0 if it is empty. One that we must not touch is refused."""
    tables = database.tables()
    if not tables:
        return 0
    if "quizgen_migrations" not in tables:
        raise StoreError("it belongs to another program")
    version: int = database.read("SELECT COALESCE(MAX(number), 0) FROM quizgen_migrations")[0][0]
    if version > latest_version():
        raise StoreError("a newer quizgen wrote it, so upgrade this one")
    return version


def migrate(database: Database) -> None:
    """Apply what is missing, all or nothing. Workers that start together take turns."""
    with database.transaction():
        database.lock_schema()
        version = schema_version(database)
        database.write("CREATE TABLE IF NOT EXISTS quizgen_migrations (number BIGINT PRIMARY KEY)")
        for number, statements in enumerate(migrations.MIGRATIONS[version:], start=version + 1):
            for statement in statements:
                database.write(statement)
            database.write("INSERT INTO quizgen_migrations VALUES (:number)", number=number)
