"""All of one course's rows at once. It finds the tables for itself, by their `course_id`."""

import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager

from quizgen.store import migrations
from quizgen.store.database import Database, Row, StoreError
from quizgen.store.lti import tickets
from quizgen.store.sqlite import SQLite


def tables(database: Database) -> dict[str, list[str]]:
    """With their columns. They are in the order of making, so each refers only to earlier ones."""
    schema = "\n".join(sql for statements in migrations.MIGRATIONS for sql in statements)
    existing = database.tables()
    made = (name for name in re.findall(r"CREATE TABLE (\w+)", schema) if name in existing)
    found = {table: _columns(database, table) for table in made}
    return {table: columns for table, columns in found.items() if "course_id" in columns}


def copy(database: Database, table: str, course_id: str, to_id: str) -> None:
    """For a table whose keys are unique only within a course."""
    columns = ", ".join(f'"{name}"' for name in _columns(database, table) if name != "course_id")
    database.write(
        f"""INSERT INTO {table} (course_id, {columns})
        SELECT :to_id, {columns} FROM {table} WHERE course_id = :id""",
        id=course_id,
        to_id=to_id,
    )


@contextmanager
def snapshot(database: Database) -> Iterator[None]:
    """Reads inside see one moment, and hold up no writer."""
    is_sqlite = isinstance(database, SQLite)
    database.read("BEGIN" if is_sqlite else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
    try:
        yield
    finally:
        database.disconnect()


def rows(database: Database, table: str, columns: list[str], course_id: str) -> Iterator[Row]:
    """One at a time, however many there are."""
    sql = f"""SELECT "{'", "'.join(columns)}" FROM {table} WHERE course_id = """
    with database.translating_errors():
        if isinstance(database, SQLite):
            yield from database.connection.execute(f"{sql} ?", [course_id])
        else:
            yield from database.connection.cursor().stream(f"{sql} $1", [course_id])


def delete(database: Database, course_id: str, keeping: Collection[str] = ()) -> None:
    """Its rows in all but these tables, of which `courses` may be one. All go, or none."""
    doomed = [table for table in tables(database) if table not in keeping]
    with database.transaction():
        # Wait for work in hand, in the order in which it locks.
        for table in ("assessments", "learners", "sittings"):
            database.write(
                f"UPDATE {table} SET course_id = course_id WHERE course_id = :id", id=course_id
            )
        tickets.discard_of_course(database, course_id)
        for table in reversed(doomed):
            database.write(f"DELETE FROM {table} WHERE course_id = :id", id=course_id)
        if "courses" not in keeping:
            database.write("DELETE FROM courses WHERE id = :id", id=course_id)


def is_one_file(database: Database) -> bool:
    """If so, every course's writes wait for `delete` and `scrub`."""
    return isinstance(database, SQLite)


def scrub(database: Database) -> bool:
    """Rewrite a SQLite file and empty its log, so that neither holds what was deleted.

    False if the disk is too full for that, or another reader is in the way.
    """
    if not is_one_file(database):
        return True
    try:
        database.write("VACUUM")
        return not database.read("PRAGMA wal_checkpoint(TRUNCATE)")[0][0]
    except StoreError:
        return False


def _columns(database: Database, table: str) -> list[str]:
    with database.translating_errors():
        described = database.connection.execute(f"SELECT * FROM {table} LIMIT 0").description
    return [column[0] for column in described]
