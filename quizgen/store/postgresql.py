"""The PostgreSQL adapter, which makes the same SQL mean what it means on SQLite."""

import re
import selectors
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from typing import Any

import psycopg
from psycopg.abc import Buffer
from psycopg.adapt import Loader
from psycopg.conninfo import conninfo_to_dict
from psycopg.types.numeric import Int8Dumper

from quizgen.errors import QuizgenError
from quizgen.store.database import (
    BUSY_TIMEOUT_SECONDS,
    Clock,
    Database,
    Parameters,
    Row,
    StoreError,
    Unstorable,
    system_clock,
)

# Unless the URL says otherwise, a server that stops answering is given up within about 15 seconds.
_DEFAULTS = {
    "application_name": "quizgen",
    "connect_timeout": "5",
    "keepalives_idle": "10",
    "keepalives_interval": "2",
    "keepalives_count": "3",
    "tcp_user_timeout": "15000",
}
# Likewise, PostgreSQL frees the locks of a quizgen whose machine has died.
_SESSION = f"""SET default_transaction_isolation = 'read committed';
    SET lock_timeout = '{BUSY_TIMEOUT_SECONDS}s';
    SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 2; SET tcp_keepalives_count = 3;
    SELECT set_config('synchronous_commit', 'on', false)
        WHERE current_setting('synchronous_commit') = 'off'"""
# Advisory locks span the database, whose other schemas may hold other sites.
_LOCK_ID = "hashtextextended(concat('quizgen ', current_schema(), ' ', CAST(:job AS TEXT)), 0)"
_LITERAL_OR_PARAMETER = re.compile(r"'[^']*'|--.*|(?<![:\w]):(\w+)")


class _NumberLoader(Loader):
    """Sums and means of whole numbers, as int and float rather than Decimal."""

    def load(self, data: Buffer) -> int | float:
        text = bytes(data)
        return float(text) if b"." in text else int(text)


class _Connection(psycopg.Connection[Row]):
    reused_cursor: psycopg.Cursor[Row]
    selector: selectors.BaseSelector

    def __del__(self, _: object = None) -> None:
        # Servers end idle threads without telling us.
        self.close()


class PostgreSQL(Database):
    locking_rows = "FOR NO KEY UPDATE"
    _driver_error = psycopg.Error
    _begin = "BEGIN"

    def __init__(self, url: str, clock: Clock = system_clock) -> None:
        super().__init__(clock)
        given = _read_url(url)
        self._settings: dict[str, Any] = {**_DEFAULTS, **given, "client_encoding": "UTF8"}
        port = f":{given['port']}" if "port" in given else ""
        self.name = f"postgresql://{given.get('host', '')}{port}/{given.get('dbname', '')}"

    def tables(self) -> list[str]:
        rows = self.read("SELECT tablename FROM pg_tables WHERE schemaname = current_schema()")
        return sorted(name for (name,) in rows)

    def lock_schema(self) -> None:
        # Another worker's migration may be long.
        self.write("SET LOCAL lock_timeout = 0")
        self.write(f"SELECT pg_advisory_xact_lock({_LOCK_ID})", job="schema")

    @contextmanager
    def sole(self, job: str) -> Iterator[bool]:
        """If the connection is lost, so is the lock, and every statement inside then fails."""
        if not self.read(f"SELECT pg_try_advisory_lock({_LOCK_ID})", job=job)[0][0]:
            yield False
            return
        self._thread.locks += 1
        try:
            yield True
        finally:
            with suppress(StoreError):
                self.read(f"SELECT pg_advisory_unlock({_LOCK_ID})", job=job)
            self._thread.locks -= 1

    def _connect(self) -> _Connection:
        connection = _Connection.connect(
            autocommit=True, cursor_factory=psycopg.RawCursor, **self._settings
        )
        if connection.info.parameter_status("server_encoding") != "UTF8":
            raise StoreError("its encoding must be UTF8")
        # Otherwise a small number is a SMALLINT, and arithmetic on it overflows.
        connection.adapters.register_dumper(int, Int8Dumper)
        connection.adapters.register_loader("numeric", _NumberLoader)
        connection.execute(_SESSION)
        connection.reused_cursor = connection.cursor()
        connection.selector = getattr(selectors, "PollSelector", selectors.SelectSelector)()
        connection.selector.register(connection.fileno(), selectors.EVENT_READ)
        return connection

    def _is_stale(self, connection: _Connection, is_write: bool) -> bool:
        # A server says nothing to an idle connection but goodbye.
        return connection.closed or bool(connection.selector.select(0))

    def _execute(self, sql: str, parameters: Parameters) -> tuple[list[Row], int]:
        statement, names = _in_dialect(sql)
        cursor = self.connection.reused_cursor
        cursor.execute(statement, [parameters[name] for name in names])
        return cursor.fetchall() if cursor.pgresult.nfields else [], cursor.rowcount

    def _execute_many(self, sql: str, rows: list[Parameters]) -> None:
        statement, names = _in_dialect(sql)
        values = ([row[name] for name in names] for row in rows)
        self.connection.cursor().executemany(statement, values)

    def _translate(self, error: psycopg.Error) -> QuizgenError:
        if isinstance(error, psycopg.errors.NumericValueOutOfRange):
            return Unstorable("A number is too large.")
        if isinstance(error, psycopg.errors.ProgramLimitExceeded):
            return Unstorable("A name is too long to store.")
        # The lines after the first may quote a row.
        cause = error.diag.message_primary or str(error).partition("\n")[0]
        return StoreError(f"The database failed: {' '.join(cause.split())}.")


def _read_url(url: str) -> dict[str, Any]:
    """The refusal repeats none of it, since a password may be anywhere in a malformed one."""
    with suppress(psycopg.Error, UnicodeError):
        given = conninfo_to_dict(url)
        # A raw @ or / in a password puts the rest of it in these.
        place = "".join(str(given.get(name, "")) for name in ("host", "dbname"))
        if "@" not in place and re.fullmatch(r"[\d,]*", str(given.get("port", ""))):
            return given
    raise StoreError(
        "The database's URL must be like postgresql://user:password@host:5432/name, "
        "with any @, /, ? or % in the password percent-encoded."
    )


@lru_cache(maxsize=1024)
def _in_dialect(sql: str) -> tuple[bytes, tuple[str, ...]]:
    """The statement with numbered parameters, and their names in order."""
    numbers: dict[str, int] = {}

    def number(found: re.Match[str]) -> str:
        return f"${numbers.setdefault(found[1], len(numbers) + 1)}" if found[1] else found[0]

    if re.match(r"\s*(CREATE|ALTER) TABLE", sql):
        # Text sorts by code point, whatever the server's locale.
        sql = re.sub(r"\bTEXT\b", 'TEXT COLLATE "C"', sql)
    return _LITERAL_OR_PARAMETER.sub(number, sql).encode(), tuple(numbers)
