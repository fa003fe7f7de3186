"""Keeps a whole database as it was at some moment, and puts it back, on either engine."""

import re

from quizgen.store.migrations import MIGRATIONS

# Each after those that it refers to.
TABLES = re.findall(r"CREATE TABLE (\w+)", "".join(sql for each in MIGRATIONS for sql in each))


def rows(database):
    """Without `lesson_runs`, a cache that notes when it is read."""
    kept = (table for table in TABLES if table != "lesson_runs")
    return {table: {*database.read(f"SELECT * FROM {table}")} for table in kept}


def put_back(database, wanted, present):
    changed = [table for table in wanted if wanted[table] != present[table]]
    if not changed:
        return
    # From the first table that differs, since any later one may refer to it.
    tables = [*wanted][[*wanted].index(changed[0]) :]
    with database.transaction():
        for table in reversed(tables):
            if present[table]:
                database.write(f"DELETE FROM {table}")
        for table in tables:
            if named := [{f"c{n}": cell for n, cell in enumerate(row)} for row in wanted[table]]:
                database.write_many(f"INSERT INTO {table} VALUES (:{', :'.join(named[0])})", named)
