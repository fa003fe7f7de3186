import sqlite3
from contextlib import closing

import pytest

from quizgen.store import StoreError, courses, learners, open_database


def course_names(database):
    """As another connection sees them, so only what was committed."""
    return [name for (name,) in open_database(str(database.path)).read("SELECT name FROM courses")]


def test_commits_are_durable_and_references_are_enforced(database):
    assert database.read("PRAGMA journal_mode") == [("wal",)]
    assert database.read("PRAGMA synchronous") == [(2,)]
    with pytest.raises(sqlite3.IntegrityError):
        learners.find_or_create(database, "no such course", "api", "ada")


def test_a_write_is_committed_and_counts_its_rows(database):
    insert = "INSERT INTO courses VALUES ('1', 'AI', '') ON CONFLICT DO NOTHING"
    assert [database.write(insert), database.write(insert)] == [1, 0]
    assert course_names(database) == ["AI"]


def test_an_inner_transaction_is_undone_with_the_outer_one(database):
    def fail_half_way():
        with database.transaction():
            with database.transaction():
                courses.find_or_create(database, "lost")
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fail_half_way()
    courses.find_or_create(database, "kept")
    assert course_names(database) == ["kept"]


def test_a_failed_commit_leaves_the_connection_usable(database):
    course = courses.find_or_create(database, "AI")
    dangling = "INSERT INTO learner_identifiers VALUES (:course, 'api', 'ada', 'nobody')"
    with pytest.raises(sqlite3.IntegrityError), database.transaction():
        database.write(dangling, course=course)
    courses.find_or_create(database, "ML")
    assert course_names(database) == ["AI", "ML"]


def test_a_transaction_locks_only_from_its_first_write(database):
    with closing(sqlite3.connect(database.path, timeout=0, isolation_level=None)) as other:
        with database.transaction():
            database.read("SELECT * FROM courses")
            other.execute("INSERT INTO courses VALUES ('1', 'AI', '')")
            courses.find_or_create(database, "ML")
            with pytest.raises(sqlite3.OperationalError, match="locked"):
                other.execute("INSERT INTO courses VALUES ('2', 'RL', '')")
        assert course_names(database) == ["AI", "ML"]


def test_a_full_disk_is_a_store_error(database):
    database.read("PRAGMA max_page_count = 1")
    with pytest.raises(StoreError, match="full"):
        courses.find_or_create(database, "x" * 100_000)


def test_every_table_of_course_data_names_its_course(database):
    tables = {
        name for (name,) in database.read("SELECT name FROM sqlite_master WHERE type='table'")
    }
    without = {
        table
        for table in tables
        if ("course_id",) not in database.read("SELECT name FROM pragma_table_info(:t)", t=table)
    }
    assert without == {"courses", "lesson_runs", "quizgen_migrations", "server_secrets"}


def test_a_learner_belongs_to_one_course(database):
    first, second = (courses.find_or_create(database, name) for name in ("AI", "ML"))
    ada = learners.find_or_create(database, first, "api", "ada")
    assert learners.find_or_create(database, first, "api", "ada") == ada
    assert learners.find_or_create(database, second, "api", "ada") != ada
