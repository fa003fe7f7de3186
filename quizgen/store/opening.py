"""Finds the database, creates it on first use, and brings it up to date."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import click

from quizgen.store import schema, server_secrets
from quizgen.store.database import Clock, Database, StoreError, system_clock
from quizgen.store.sqlite import SQLite


def open_database(
    location: str | None = None, clock: Clock = system_clock, *, create: bool = True
) -> Database:
    """`location` is a file or a postgresql:// URL. By default, it is in the application folder."""
    database = locate(location, clock)
    with naming(database):
        if create and isinstance(database, SQLite):
            database.create_file()
        version = schema.schema_version(database) if create else existing_version(database)
        if isinstance(database, SQLite):
            database.enable_wal()
        if version < schema.latest_version():
            schema.migrate(database)
        identity = server_secrets.find_or_create(database, "database")
    database.check = partial(_check_unchanged, identity)
    return database


def locate(location: str | None, clock: Clock = system_clock) -> Database:
    """The adapter, with nothing yet opened or changed."""
    if not location:
        return SQLite(Path(click.get_app_dir("quizgen"), "quizgen.db").absolute(), clock)
    if location.startswith(("postgresql://", "postgres://")):
        try:
            from quizgen.store.postgresql import PostgreSQL
        except ImportError as error:
            raise StoreError("PostgreSQL needs a driver: pip install 'psycopg[binary]'") from error
        return PostgreSQL(location, clock)
    # Neither is repeated, since it may hold a password.
    if re.search(r"[\w+]{2,}://|\b(password|dbname) *=|^postgres(ql)?:", location):
        raise StoreError("The database must be the path of a SQLite file, or a postgresql:// URL.")
    return SQLite(Path(location).expanduser().absolute(), clock)


def existing_version(database: Database) -> int:
    if version := schema.schema_version(database):
        return version
    raise StoreError("it is empty")


@contextmanager
def naming(database: Database) -> Iterator[None]:
    """Say which database a failure is about."""
    try:
        yield
    except (OSError, StoreError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        cause = str(cause).removeprefix("The database failed: ").removesuffix(".")
        raise StoreError(f"Cannot use the database {database.name}: {cause}.") from None


def _check_unchanged(identity: str, database: Database) -> None:
    """A backup may take a lost database's place. A new and empty one may not."""
    found = database.read(
        """SELECT value, (SELECT MAX(number) FROM quizgen_migrations)
        FROM server_secrets WHERE name = 'database'"""
    )
    if not found or found[0][0] != identity:
        raise StoreError("The database failed: another has taken its place. Restore it or restart.")
    if found[0][1] != schema.latest_version():
        raise StoreError("The database failed: it is now in another version's format. Restart.")
