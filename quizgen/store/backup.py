"""A consistent copy of a SQLite database that may be in use."""

import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from quizgen.store.database import StoreError
from quizgen.store.opening import existing_version, locate, naming
from quizgen.store.sqlite import SQLite


def back_up(location: str | None, path: Path) -> None:
    """Write a new private file, whole or not at all. The database is not migrated."""
    database = locate(location)
    if not isinstance(database, SQLite):
        raise StoreError("For PostgreSQL, use: pg_dump --format=custom --file=PATH URL")
    with naming(database):
        existing_version(database)
    # SQLite would take a leftover log for part of the copy.
    for taken in (path, Path(f"{path}-wal")):
        if os.path.lexists(taken):
            raise StoreError(f"{taken} exists, and a backup overwrites nothing.")
    try:
        with tempfile.TemporaryDirectory(prefix=".quizgen-backup-", dir=path.parent) as folder:
            draft = Path(folder, "draft")
            draft.touch(mode=0o600)
            _copy(database, draft)
            # Unlike renaming, this fails if the name has since been taken.
            os.link(draft, path)
    except (OSError, sqlite3.Error) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise StoreError(f"No backup was written to {path}: {cause}.") from error
    finally:
        database.disconnect()


def _copy(database: SQLite, path: Path) -> None:
    with closing(sqlite3.connect(path)) as copy:
        # In one step, this reads one snapshot and holds up no writer.
        database.connection.backup(copy)
        if copy.execute("PRAGMA quick_check").fetchall() != [("ok",)]:
            raise sqlite3.DatabaseError("the database is damaged")
