"""What every statement goes through, on either engine. Parameters are written `:name`."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext, suppress
from datetime import UTC, datetime, timedelta
from typing import Any

from quizgen.errors import QuizgenError
from quizgen.store.values import time_text

BUSY_TIMEOUT_SECONDS = 30

Row = tuple[Any, ...]
Parameters = Mapping[str, object]
Clock = Callable[[], datetime]
"""Gives the time in UTC."""


def system_clock() -> datetime:
    return datetime.now(UTC)


class StoreError(QuizgenError):
    """The database cannot be opened, read or written. The message holds no password or data."""


class Unstorable(QuizgenError):
    """A value that came from outside cannot go in a database."""


class _ThreadState(threading.local):
    connection: Any = None
    transaction: ExitStack | None = None
    writing = False
    failed = False
    locks = 0


class Database(ABC):
    """Safe to share between threads: each gets a connection of its own."""

    name: str
    """Where it is, fit to be shown."""
    locking_rows = ""
    """Ends the SELECT in a write, so that it waits for whoever is changing the rows it reads."""
    _driver_error: type[Exception]
    _begin: str

    def __init__(self, clock: Clock = system_clock) -> None:
        self.now = clock
        self.check: Callable[[Database], None] = lambda _: None
        """Run on each new connection, which is used only if this raises nothing."""
        self._thread = _ThreadState()
        self._write_lock: AbstractContextManager[object] = nullcontext()

    @property
    def connection(self) -> Any:
        """The driver's, for this thread."""
        thread = self._thread
        if thread.connection is None:
            thread.connection = self._connect()
            try:
                self.check(self)
            except BaseException:
                thread.connection = None
                raise
        return thread.connection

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
        if self._thread.transaction is None:
            with self._write_lock:
                return self._run(sql, parameters, is_write=True)[1]
        self._start_writing()
        return self._run(sql, parameters, is_write=True)[1]

    def write_many(self, sql: str, rows: Iterable[Parameters]) -> None:
        if batch := [_storable(row) for row in rows]:
            with self.transaction():
                self._start_writing()
                with self.translating_errors():
                    self._execute_many(sql, batch)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Commit all the writes inside, or none. An inner transaction joins the outer one.

        It begins at the first write, so slow work before that holds up nobody. What was read may
        since have changed: on PostgreSQL, only the rows that it has written are held still.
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
    def translating_errors(self) -> Iterator[None]:
        """For work on the driver's own connection."""
        try:
            yield
        except (self._driver_error, UnicodeEncodeError, OverflowError) as error:
            raise self._failure(error) from None

    @abstractmethod
    def tables(self) -> list[str]: ...

    @abstractmethod
    def lock_schema(self) -> None:
        """Wait for anyone else who is changing the tables, and hold them off until the commit."""

    @abstractmethod
    def sole(self, job: str) -> AbstractContextManager[bool]:
        """Whether nobody else, in any process, is doing this job, as nobody can until this ends.

        The lock is lifted if its holder is killed.
        """

    @abstractmethod
    def _connect(self) -> Any: ...

    @abstractmethod
    def _is_stale(self, connection: Any, is_write: bool) -> bool:
        """Whether it no longer leads to the database."""

    @abstractmethod
    def _execute(self, sql: str, parameters: Parameters) -> tuple[list[Row], int]: ...

    @abstractmethod
    def _execute_many(self, sql: str, rows: list[Parameters]) -> None: ...

    @abstractmethod
    def _translate(self, error: Any) -> QuizgenError: ...

    def _start_writing(self) -> None:
        if self._thread.transaction is not None and not self._thread.writing:
            self._thread.transaction.enter_context(self._writing())

    @contextmanager
    def _writing(self) -> Iterator[None]:
        thread = self._thread
        with self._write_lock:
            self._run(self._begin, {}, is_write=True)
            thread.writing = True
            try:
                yield
                self._run("COMMIT", {})
            except BaseException:
                with suppress(self._driver_error):
                    thread.connection.rollback()
                raise
            finally:
                thread.writing = thread.failed = False

    def _run(
        self, sql: str, parameters: Parameters, is_write: bool = False
    ) -> tuple[list[Row], int]:
        thread = self._thread
        if thread.failed:
            # The engine may have undone the earlier writes, so the rest must not be committed.
            raise StoreError("The database failed earlier in this transaction.")
        try:
            # A transaction or a lock belongs to its connection, and cannot move to a new one.
            may_move = thread.connection is not None and not (thread.writing or thread.locks)
            if may_move and self._is_stale(thread.connection, is_write):
                thread.connection = None
            return self._execute(sql, _storable(parameters))
        except (self._driver_error, UnicodeEncodeError, OverflowError) as error:
            # Not chained, since the driver's message may quote a row or a password.
            raise self._failure(error) from None

    def _failure(self, error: Exception) -> QuizgenError:
        self._thread.failed = self._thread.writing
        if isinstance(error, UnicodeEncodeError):
            return Unstorable("Text must be valid Unicode.")
        if isinstance(error, OverflowError):
            return Unstorable("A number is too large.")
        return self._translate(error)


def _storable(parameters: Parameters) -> Parameters:
    """PostgreSQL has no NUL. SQLite is held to the same, so that its rows can always be moved."""
    for value in parameters.values():
        if isinstance(value, str) and "\0" in value:
            raise Unstorable("Text cannot hold a NUL character.")
    return parameters
