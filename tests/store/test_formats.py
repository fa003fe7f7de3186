"""A database of each format, as the quizgen of its day left it, must open whole.

`formats/N.sql` is SQLite's dump of one. `formats/N.json` has what that quizgen said of it, to the
keys and cookies that it had given out. Never edit these: a new format adds a pair.
"""

import json
import os
import sqlite3
from contextlib import closing
from datetime import datetime
from pathlib import Path

import pytest

from api import create_app
from quizgen.course.site import Settings
from quizgen.store import migrations, open_database, schema
from quizgen.store.transfer import copy_to_postgresql
from tests.databases import POSTGRESQL, only_sqlite

FORMATS = Path(__file__).parent / "formats"
every_format = pytest.mark.parametrize("number", range(1, schema.latest_version() + 1))


def restored(number, path):
    with closing(sqlite3.connect(path)) as file:
        file.executescript((FORMATS / f"{number}.sql").read_text(encoding="utf-8"))
    return str(path)


def read(path, sql):
    with closing(sqlite3.connect(path)) as file:
        return file.execute(sql).fetchall()


def columns(path):
    sql = """SELECT t.name, c.name, c.type, c."notnull", c.dflt_value
        FROM sqlite_master AS t, pragma_table_info(t.name) AS c WHERE t.type = 'table'"""
    return read(path, sql)


def within(old, new):
    """`new`, less the fields that have been added since."""
    if isinstance(old, dict):
        return {name: within(value, new[name]) for name, value in old.items()}
    if isinstance(old, list) and len(old) == len(new):
        return [*map(within, old, new)]
    return new


@every_format
def test_it_opens_whole(number, tmp_path, monkeypatch):
    original, location = (restored(number, tmp_path / name) for name in ("original", "opened"))
    if POSTGRESQL:
        with monkeypatch.context() as of_its_day:
            of_its_day.setattr(migrations, "MIGRATIONS", migrations.MIGRATIONS[:number])
            copy_to_postgresql(location, location := os.environ["QUIZGEN_DB"])
    said = json.loads((FORMATS / f"{number}.json").read_text(encoding="utf-8"))
    app = create_app(Settings(location), lambda: datetime.fromisoformat(said["now"]))

    database = app.extensions["quizgen"].database
    for table in {row[0] for row in columns(original)} - {"quizgen_migrations"}:
        names = ", ".join(f'"{row[1]}"' for row in columns(original) if row[0] == table)
        sql = f"SELECT {names} FROM {table}"
        assert set(database.read(sql)) >= set(read(original, sql)), table

    client = app.test_client(use_cookies=False)
    for each in said["reads"]:
        reply = client.get(each["path"], headers=each["headers"])
        assert reply.status_code == 200, each["path"]
        assert within(each["reply"], reply.json) == each["reply"]


@only_sqlite
@every_format
def test_its_migrations_have_not_been_edited(number, tmp_path):
    upgraded, fresh = restored(number, tmp_path / "upgraded"), str(tmp_path / "fresh")
    for path in (upgraded, fresh):
        open_database(path).disconnect()
    indexes = "SELECT name FROM sqlite_master WHERE type = 'index' ORDER BY name"
    assert sorted(columns(upgraded), key=str) == sorted(columns(fresh), key=str)
    assert read(upgraded, indexes) == read(fresh, indexes)
