"""Copies a SQLite database into PostgreSQL. It finds the tables for itself."""

from contextlib import closing

from quizgen.store import schema
from quizgen.store.database import Database, StoreError
from quizgen.store.opening import locate, naming, open_database
from quizgen.store.sqlite import SQLite

_REFERENCES = """SELECT CAST(CAST(conrelid AS regclass) AS TEXT), quote_ident(conname),
        pg_get_constraintdef(pg_constraint.oid)
    FROM pg_constraint JOIN pg_namespace ON pg_namespace.oid = connamespace
    WHERE contype = 'f' AND nspname = current_schema()"""


def copy_to_postgresql(location: str | None, url: str) -> dict[str, int]:
    """All or nothing, from one snapshot. Give each table's number of rows."""
    target = locate(url)
    if isinstance(target, SQLite) or not isinstance(locate(location), SQLite):
        raise StoreError("This copies the SQLite file that --db names to a postgresql:// URL.")
    with naming(target), target.transaction():
        target.lock_schema()
        if target.tables():
            raise StoreError("it already has tables. Give it a new, empty database")
        source = open_database(location, create=False)
        schema.migrate(target)
        # With these checked at the end, tables and rows may come in any order, even in cycles.
        references = target.read(_REFERENCES)
        for table, name, _ in references:
            target.write(f"ALTER TABLE {table} DROP CONSTRAINT {name}")
        with source.translating_errors(), closing(source.connection) as snapshot:
            snapshot.execute("BEGIN")
            counts = {table: _copy_table(source, target, table) for table in target.tables()}
        for table, name, definition in references:
            target.write(f"ALTER TABLE {table} ADD CONSTRAINT {name} {definition}")
    return counts


def _copy_table(source: Database, target: Database, table: str) -> int:
    rows = source.connection.execute(f'SELECT * FROM "{table}"')
    columns = ", ".join(f'"{column[0]}"' for column in rows.description)
    # A migration may have put rows there, which the source has too.
    target.write(f'DELETE FROM "{table}"')
    statement = f'COPY "{table}" ({columns}) FROM STDIN'
    with target.translating_errors(), target.connection.cursor().copy(statement) as copy:
        for row in rows:
            copy.write_row(row)
    had, has = (each.read(f'SELECT COUNT(*) FROM "{table}"')[0][0] for each in (source, target))
    if had != has:
        raise StoreError(f"{table} took {has:,} rows of {had:,}, so nothing was copied")
    target.write(f'ANALYZE "{table}"')
    return int(has)
