"""The SQLite adapter: one file, which may fill its disk, vanish or be replaced while in use."""

import os
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from quizgen.store.database import (
    BUSY_TIMEOUT_SECONDS,
    Clock,
    Database,
    Parameters,
    Row,
    StoreError,
    system_clock,
)


class _Connection(sqlite3.Connection):
    file: int | None = None
    log: int | None = None
    """The inodes that it has open: the database's, and its write-ahead log's."""

    def close(self) -> None:
        self.file = self.log = None
        super().close()

    def __del__(self) -> None:
        # Servers end idle threads without telling us.
        self.close()


class SQLite(Database):
    _driver_error = sqlite3.Error
    _begin = "BEGIN IMMEDIATE"

    def __init__(self, path: Path, clock: Clock = system_clock) -> None:
        super().__init__(clock)
        self.path, self.name, self._log = path, str(path), f"{path}-wal"
        # Threads queue here, because SQLite's own waiting sleeps and polls.
        self._write_lock = threading.Lock()
        self._latest: _Connection | None = None

    def create_file(self) -> None:
        if self.path.is_dir():
            raise StoreError("it is a folder, not a file")
        if _inode(self._log) and not _inode(self.name):
            raise StoreError(
                "it is missing, but its -wal file is there. Put it back, or delete that"
            )
        # Never open a file that exists: closing it would drop this process's SQLite locks on it.
        with suppress(FileExistsError):
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.path.touch(mode=0o600, exist_ok=False)

    def enable_wal(self) -> None:
        # When workers start together, SQLite fails this one statement instead of waiting its turn.
        deadline = time.monotonic() + BUSY_TIMEOUT_SECONDS
        with self.translating_errors():
            while True:
                try:
                    self.connection.execute("PRAGMA journal_mode = WAL")
                    break
                except sqlite3.OperationalError as error:
                    if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                        raise
                    time.sleep(0.01)
        # The next connection notes which log it has.
        self.disconnect()

    def tables(self) -> list[str]:
        rows = self.read(
            "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB 'sqlite_*'"
        )
        return sorted(name for (name,) in rows)

    def lock_schema(self) -> None:
        self._start_writing()

    @contextmanager
    def sole(self, job: str) -> Iterator[bool]:
        with (
            self.translating_errors(),
            closing(sqlite3.connect(f"{self.path}-{job}", timeout=0)) as lock,
        ):
            try:
                lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    raise
            yield lock.in_transaction

    def _connect(self) -> _Connection:
        file = _inode(self.name)
        if file is None:
            raise StoreError("The database failed: its file is missing or out of reach.")
        self._refuse_another_files_log(file)
        connection = sqlite3.connect(
            f"{self.path.as_uri()}?mode=rw",
            uri=True,
            timeout=BUSY_TIMEOUT_SECONDS,
            isolation_level=None,
            check_same_thread=False,
            factory=_Connection,
        )
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute("PRAGMA synchronous = FULL")
        connection.file, connection.log = file, _inode(self._log)
        self._latest = connection
        return connection

    def _refuse_another_files_log(self, file: int) -> None:
        """SQLite would take the two for a pair, and corrupt the database."""
        known = self._latest
        if known and known.log and (file == known.file) != (_inode(self._log) == known.log):
            if file == known.file:
                # The log was deleted, but what it held can still be saved.
                known.execute("PRAGMA wal_checkpoint")
                raise StoreError("The database failed: its -wal file is gone. Restart quizgen.")
            raise StoreError(
                "The database failed: its file was replaced. Delete the old -wal and -shm files."
            )

    def _is_stale(self, connection: _Connection, is_write: bool) -> bool:
        # SQLite would go on writing to a deleted file.
        return _inode(self.name) != connection.file or (
            is_write and _inode(self._log) != connection.log
        )

    def _execute(self, sql: str, parameters: Parameters) -> tuple[list[Row], int]:
        cursor = self.connection.execute(sql, parameters)
        return cursor.fetchall(), cursor.rowcount

    def _execute_many(self, sql: str, rows: list[Parameters]) -> None:
        self.connection.executemany(sql, rows)

    def _translate(self, error: sqlite3.Error) -> StoreError:
        return StoreError(f"The database failed: {error}.")


def _inode(path: str) -> int | None:
    try:
        return os.stat(path).st_ino  # noqa: PTH116 (before every statement, and Path is slower)
    except OSError:
        return None
