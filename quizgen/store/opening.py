"""Finds the database, creates it on first use, and brings it up to date."""

import re
import sqlite3
import time
from contextlib import suppress
from pathlib import Path

import click
import sqlite_utils

from quizgen.store.database import BUSY_TIMEOUT_SECONDS, Clock, Database, StoreError, system_clock
from quizgen.store.migrations import MIGRATIONS, migrate, schema_version


def open_database(location: str | None = None, clock: Clock = system_clock) -> Database:
    """Open the file at `location`, or else the one in the user's application folder."""
    database = Database(_path_of(location), clock)
    try:
        _create_private_file(database.path)
        file = sqlite_utils.Database(database.connection, execute_plugins=False)
        version = _checked_version(database, file.table_names())
        _enable_wal(file)
        if version < len(MIGRATIONS):
            migrate(database)
    except (OSError, sqlite3.Error, StoreError) as error:
        cause = error.strerror if isinstance(error, OSError) else error.__cause__ or error
        raise StoreError(f"Cannot use the database {database.path}: {cause}.") from error
    return database


def _path_of(location: str | None) -> Path:
    if not location:
        return Path(click.get_app_dir("quizgen"), "quizgen.db")
    # The rest of a URL may hold a password, so only its scheme is repeated.
    if url := re.match(r"[\w+]{2,}://", location):
        raise StoreError(f"{url[0]} databases are not supported: give the path of a SQLite file.")
    return Path(location).expanduser().absolute()


def _create_private_file(path: Path) -> None:
    if path.is_dir():
        raise StoreError("it is a folder, not a file")
    # Never open a file that exists: closing it would drop this process's SQLite locks on it.
    with suppress(FileExistsError):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.touch(mode=0o600, exist_ok=False)


def _checked_version(database: Database, tables: list[str]) -> int:
    if not tables:
        return 0
    if "quizgen_migrations" not in tables:
        raise StoreError("it belongs to another program")
    version = schema_version(database)
    if version > len(MIGRATIONS):
        raise StoreError("a newer quizgen wrote it, so upgrade this one")
    return version


def _enable_wal(file: sqlite_utils.Database) -> None:
    # When workers start together, SQLite fails this one statement instead of waiting its turn.
    deadline = time.monotonic() + BUSY_TIMEOUT_SECONDS
    while True:
        try:
            return file.enable_wal()
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
