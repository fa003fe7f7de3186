import os
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from click.testing import CliRunner

from quizgen.cli import main
from quizgen.course.people import keys
from quizgen.store import StoreError, backup, migrations, open_database, schema
from quizgen.store.opening import locate
from tests.databases import everything, only_postgresql, only_sqlite


def run(*arguments):
    return CliRunner().invoke(main, [str(each) for each in arguments])


@only_sqlite
def test_a_backup_taken_among_writers_is_one_moments_rows(database, tmp_path):
    path, acknowledged = tmp_path / "copy.db", []

    def write():
        while len(acknowledged) < 5 or not path.exists():
            acknowledged.append(keys.create(database, "lms", "key", f"course {len(acknowledged)}"))

    first = keys.create(database, "lms", "first")
    with ThreadPoolExecutor() as pool:
        writing = pool.submit(write)
        result = run("backup", path)
        path.touch()
        writing.result()
    assert (result.exit_code, [*tmp_path.iterdir()]) == (0, [path])
    assert sys.platform == "win32" or path.stat().st_mode & 0o777 == 0o600
    restored = open_database(str(path))
    assert keys.authenticate(restored, first).name == "first"
    assert len(keys.listed(restored)) == len(restored.read("SELECT id FROM courses"))


@only_sqlite
def test_a_backup_before_an_upgrade_is_of_the_old_format(database, tmp_path, monkeypatch):
    before = everything(database)
    monkeypatch.setattr(migrations, "MIGRATIONS", (*migrations.MIGRATIONS, ("DROP TABLE seen",)))
    assert run("backup", tmp_path / "copy.db").exit_code == 0
    assert everything(locate(str(tmp_path / "copy.db"))) == everything(database) == before
    assert schema.schema_version(database) == schema.latest_version() - 1


@only_sqlite
@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["taken"], "overwrites nothing"),
        (["no/folder"], "No such file"),
        (["new", "--db", "typo.db"], "missing"),
        (["new", "--db", "postgresql:///quiz"], "pg_dump"),
    ],
)
def test_a_refused_backup_leaves_nothing(database, tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "taken").write_text("precious")
    result = run("backup", *arguments)
    assert (result.exit_code, cause in result.stderr) == (1, True)
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {"taken": "precious"}


@only_sqlite
def test_an_interrupted_backup_leaves_nothing(database, tmp_path, monkeypatch):
    def copy_and_stop(database, draft):
        shutil.copy(database.path, draft)
        raise KeyboardInterrupt

    monkeypatch.setattr(backup, "_copy", copy_and_stop)
    assert (run("backup", tmp_path / "copy.db").exit_code, [*tmp_path.iterdir()]) == (130, [])


@pytest.fixture
def source(tmp_path, monkeypatch):
    """With a table that the command cannot know of, whose rows refer to each other."""
    rings = """CREATE TABLE a_ring (id BIGINT PRIMARY KEY, words TEXT, score DOUBLE PRECISION,
        next BIGINT REFERENCES a_ring (id), course_id TEXT REFERENCES courses (id))"""
    monkeypatch.setattr(migrations, "MIGRATIONS", (*migrations.MIGRATIONS, (rings,)))
    source = open_database(str(tmp_path / "source.db"))
    source.token = keys.create(source, "lms", "moodle")
    source.write(
        """INSERT INTO a_ring VALUES
        (1, :words, 0.1, 2, (SELECT id FROM courses)), (2, '', :third, 1, NULL)""",
        words="tab\t line\r\n \\N \\. é😀",
        third=1 / 3,
    )
    return source


@only_postgresql
def test_a_transfer_copies_every_table_once(source):
    url = os.environ["QUIZGEN_DB"]
    assert run("transfer", url, "--db", source.path).exit_code == 0
    target = open_database(url)
    assert everything(target) == everything(source)
    assert keys.authenticate(target, source.token).name == "moodle"
    with pytest.raises(StoreError, match="foreign key"):
        target.write("DELETE FROM a_ring WHERE id = 1")
    assert "already has tables" in run("transfer", url, "--db", source.path).stderr
    assert everything(target) == everything(source)


@only_postgresql
@pytest.mark.parametrize("damage", ["next = 7", "score = 'high'", "words = 'a' || char(0)"])
def test_a_failed_transfer_leaves_the_target_empty(source, damage):
    source.read("PRAGMA foreign_keys = OFF")
    source.write(f"UPDATE a_ring SET {damage}")
    result = run("transfer", os.environ["QUIZGEN_DB"], "--db", source.path)
    assert (result.exit_code, result.stderr.count("\n")) == (1, 1)
    assert locate(os.environ["QUIZGEN_DB"]).tables() == []
