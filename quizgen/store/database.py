"""The SQLite adapter, through which every statement goes. Parameters are written `:name`."""

import sqlite3
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from quizgen.errors import QuizgenError
from quizgen.store.values import time_text

BUSY_TIMEOUT_SECONDS = 30

Row = tuple[Any, ...]
Clock = Callable[[], datetime]
"""Gives the time in UTC."""


def system_clock() -> datetime:
    return datetime.now(UTC)


class StoreError(QuizgenError):
    """The database cannot be opened, read or written."""


class _Connection(sqlite3.Connection):
    def __del__(self) -> None:
        # Servers end idle threads without telling us.
        self.close()


class _ThreadState(threading.local):
    connection: _Connection | None = None
    transaction: ExitStack | None = None
    writing = False


class Database:
    """One SQLite file, safe to share between threads: each gets a connection of its own."""

    def __init__(self, path: Path, clock: Clock = system_clock) -> None:
        self.path = path
        self.now = clock
        self._thread = _ThreadState()
        # Threads queue here, because SQLite's own waiting sleeps and polls.
        self._write_lock = threading.Lock()

    @property
    def connection(self) -> sqlite3.Connection:
        if self._thread.connection is None:
            connection = sqlite3.connect(
                self.path,
                timeout=BUSY_TIMEOUT_SECONDS,
                isolation_level=None,
                check_same_thread=False,
                factory=_Connection,
            )
            connection.execute("PRAGMA foreign_keys = ON")
            connection.execute("PRAGMA synchronous = FULL")
            self._thread.connection = connection
        return self._thread.connection

    def disconnect(self) -> None:
        """Close this thread's connection. The next statement opens another."""
        if self._thread.connection is not None:
            self._thread.connection.close()
            self._thread.connection = None

    def timestamp(self, ago: timedelta = timedelta()) -> str:
        return time_text(self.now() - ago)

    def read(self, sql: str, /, **parameters: object) -> list[Row]:
        return self._run(sql, parameters)[0]

    def write(self, sql: str, /, **parameters: object) -> int:
        """Return the number of rows changed. Outside a transaction, commit at once."""
        thread = self._thread
        if thread.transaction is None:
            with self._write_lock:
                return self._run(sql, parameters)[1]
        if not thread.writing:
            thread.transaction.enter_context(self._writing())
        return self._run(sql, parameters)[1]

    def write_many(self, sql: str, rows: Iterable[Mapping[str, object]]) -> None:
        with self.transaction():
            for row in rows:
                self.write(sql, **row)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Commit all the writes inside, or none. An inner transaction joins the outer one.

        Other writers wait only from the first write on, so slow work before it holds up nobody.
        As on PostgreSQL, what was read before then may have changed.
        """
        if self._thread.transaction is not None:
            yield
            return
        try:
            with ExitStack() as self._thread.transaction:
                yield
        finally:
            self._thread.transaction = None

    @contextmanager
    def _writing(self) -> Iterator[None]:
        with self._write_lock:
            self._run("BEGIN IMMEDIATE", {})
            self._thread.writing = True
            try:
                yield
                self._run("COMMIT", {})
            finally:
                self._thread.writing = False
                self.connection.rollback()

    def _run(self, sql: str, parameters: dict[str, object]) -> tuple[list[Row], int]:
        try:
            cursor = self.connection.execute(sql, parameters)
            return cursor.fetchall(), cursor.rowcount
        except sqlite3.OperationalError as error:
            raise StoreError(f"The database failed: {error}.") from error
