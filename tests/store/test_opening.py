import os
import socket
import sys
import traceback
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from quizgen.store import StoreError, courses, migrations, open_database, schema, server_secrets
from quizgen.store.opening import locate
from tests.databases import POSTGRESQL, everything


@pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's folders and permissions")
def test_the_default_is_a_private_file_in_the_application_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    database = open_database()
    assert database.path == tmp_path / "quizgen" / "quizgen.db"
    assert [file.stat().st_mode & 0o777 for file in database.path.parent.iterdir()] == [0o600] * 3


@pytest.mark.parametrize("round_", range(3))
def test_workers_that_start_together_share_one_schema_and_secret(round_):
    together = Barrier(6)

    def start(_):
        together.wait()
        return server_secrets.find_or_create(open_database(os.environ["QUIZGEN_DB"]), "site")

    with ThreadPoolExecutor(6) as pool:
        assert len(set(pool.map(start, range(6)))) == 1


def add_migration(monkeypatch, *statements):
    monkeypatch.setattr(migrations, "MIGRATIONS", (*migrations.MIGRATIONS, statements))


def test_a_later_migration_keeps_the_data(database, monkeypatch):
    courses.find_or_create(database, "AI")
    add_migration(monkeypatch, "ALTER TABLE courses ADD COLUMN season TEXT DEFAULT 'fall'")
    with ThreadPoolExecutor(4) as pool:
        upgraded, *_ = pool.map(open_database, [os.environ["QUIZGEN_DB"]] * 4)
    assert upgraded.read("SELECT name, season FROM courses") == [("AI", "fall")]


def test_a_failed_migration_changes_nothing(database, monkeypatch):
    before = schema.schema_version(database)
    add_migration(monkeypatch, "DROP TABLE replies", "NOT SQL")
    with pytest.raises(StoreError, match="syntax error"):
        open_database(os.environ["QUIZGEN_DB"])
    assert schema.schema_version(database) == before
    assert database.read("SELECT * FROM replies") == []


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("CREATE TABLE bookmarks (url TEXT)", "another program"),
        ("CREATE TABLE quizgen_migrations AS SELECT 999 AS number", "a newer quizgen"),
    ],
)
def test_a_database_that_is_not_ours_is_refused_untouched(tmp_path, script, cause):
    path = tmp_path / "theirs.db"
    path.touch()
    location = os.environ["QUIZGEN_DB"] if POSTGRESQL else str(path)
    theirs = locate(location)
    theirs.write(script)
    before = theirs.tables(), everything(theirs), path.read_bytes()
    with pytest.raises(StoreError, match=cause):
        open_database(location)
    assert (theirs.tables(), everything(theirs), path.read_bytes()) == before


@pytest.mark.parametrize(
    ("name", "cause"),
    [("notes.txt", "not a database"), (".", "a folder"), ("notes.txt/a/b.db", "directory")],
)
def test_a_bad_path_is_named_with_its_cause(tmp_path, name, cause):
    (tmp_path / "notes.txt").write_text("Not a database. " * 20)
    with pytest.raises(StoreError, match=cause) as refusal:
        open_database(str(tmp_path / name))
    assert str(tmp_path) in str(refusal.value)


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("postgresql://ada:hunter2@127.0.0.1:{port}/quiz", "refused"),
        ("postgres://127.0.0.1:{port}/quiz?password=hunter2", "refused"),
        ("postgresql://ada:a@hunter2@127.0.0.1:{port}/quiz", "percent-encoded"),
        ("postgresql://ada:hunter2/a@127.0.0.1:{port}/quiz", "percent-encoded"),
        ("postgresql://ada:hunter2%zz@127.0.0.1:{port}/quiz", "percent-encoded"),
        ("mysql://ada:hunter2@127.0.0.1:{port}/quiz", "postgresql:// URL"),
        ("host=127.0.0.1 port={port} password=hunter2", "postgresql:// URL"),
    ],
)
def test_a_url_is_refused_without_its_password(url, cause):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(StoreError, match=cause) as refusal:
            open_database(url.format(port=deaf.getsockname()[1]))
    assert "hunter2" not in "".join(traceback.format_exception(refusal.value))


def test_a_missing_driver_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    monkeypatch.delitem(sys.modules, "quizgen.store.postgresql", raising=False)
    with pytest.raises(StoreError, match=r"pip install 'psycopg\[binary\]'"):
        locate("postgresql:///quiz")
