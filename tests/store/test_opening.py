import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Barrier

import pytest

from quizgen.store import StoreError, courses, migrations, open_database, opening, server_secrets


@pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's folders and permissions")
def test_the_default_is_a_private_file_in_the_application_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    database = open_database()
    assert database.path == tmp_path / "quizgen" / "quizgen.db"
    assert [file.stat().st_mode & 0o777 for file in database.path.parent.iterdir()] == [0o600] * 3


@pytest.mark.parametrize("round_", range(5))
def test_workers_that_start_together_share_one_schema_and_secret(tmp_path, round_):
    together = Barrier(6)

    def start(_):
        together.wait()
        return server_secrets.find_or_create(open_database(str(tmp_path / "new.db")), "site")

    with ThreadPoolExecutor(6) as pool:
        assert len(set(pool.map(start, range(6)))) == 1


def add_migration(monkeypatch, *statements):
    for module in (migrations, opening):
        monkeypatch.setattr(module, "MIGRATIONS", (*module.MIGRATIONS, statements))


def test_a_later_migration_keeps_the_data(database, monkeypatch):
    courses.find_or_create(database, "AI")
    add_migration(monkeypatch, "ALTER TABLE courses ADD COLUMN term TEXT DEFAULT 'fall'")
    upgraded = open_database(str(database.path))
    assert upgraded.read("SELECT name, term FROM courses") == [("AI", "fall")]


def test_a_failed_migration_changes_nothing(database, monkeypatch):
    before = migrations.schema_version(database)
    add_migration(monkeypatch, "DROP TABLE replies", "NOT SQL")
    with pytest.raises(StoreError, match="syntax error"):
        open_database(str(database.path))
    assert migrations.schema_version(database) == before
    assert database.read("SELECT * FROM replies") == []


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("CREATE TABLE bookmarks (url)", "another program"),
        ("CREATE TABLE quizgen_migrations AS SELECT 999 AS number", "a newer quizgen"),
    ],
)
def test_a_database_that_is_not_ours_is_refused_untouched(tmp_path, script, cause):
    path = tmp_path / "theirs.db"
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)
    before = path.read_bytes()
    with pytest.raises(StoreError, match=cause):
        open_database(str(path))
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("name", "cause"),
    [("notes.txt", "not a database"), (".", "a folder"), ("notes.txt/a/b.db", "directory")],
)
def test_a_bad_path_is_named_with_its_cause(tmp_path, name, cause):
    (tmp_path / "notes.txt").write_text("Not a database. " * 20)
    with pytest.raises(StoreError, match=cause) as refusal:
        open_database(str(tmp_path / name))
    assert str(tmp_path) in str(refusal.value)


def test_a_postgresql_url_is_refused_without_its_password():
    with pytest.raises(StoreError, match="postgresql:// databases are not supported") as refusal:
        open_database("postgresql://ada:hunter2@localhost/quiz")
    assert "hunter2" not in str(refusal.value)
