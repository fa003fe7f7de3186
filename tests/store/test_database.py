import os
import sqlite3
from contextlib import closing, suppress

import pytest

from quizgen.store import StoreError, courses, learners, open_database
from quizgen.store.database import Unstorable
from tests.databases import only_postgresql, only_sqlite

ADD_COURSE = "INSERT INTO courses (id, name, created_at) VALUES (:name, :name, '')"


def course_names():
    """As another connection sees them, so only what was committed."""
    other = open_database(os.environ["QUIZGEN_DB"])
    return [name for (name,) in other.read("SELECT name FROM courses ORDER BY name")]


@only_sqlite
def test_commits_are_durable(database):
    assert database.read("PRAGMA journal_mode") == [("wal",)]
    assert database.read("PRAGMA synchronous") == [(2,)]


@only_postgresql
def test_a_careless_server_setting_is_overridden():
    careless = "%20-csynchronous_commit%3Doff%20-cdefault_transaction_isolation%3Dserializable"
    database = open_database(os.environ["QUIZGEN_DB"] + careless)
    assert database.read("SHOW synchronous_commit") == [("on",)]
    assert database.read("SHOW transaction_isolation") == [("read committed",)]


def test_references_are_enforced_without_quoting_the_row(database):
    with pytest.raises(StoreError, match=r"(?i)foreign key") as refusal:
        learners.find_or_create(database, "no such course", "api", "ada")
    assert "no such course" not in str(refusal.value)


def test_a_write_is_committed_and_counts_its_rows(database):
    insert = f"{ADD_COURSE} ON CONFLICT DO NOTHING"
    assert [database.write(insert, name="AI") for _ in range(2)] == [1, 0]
    assert course_names() == ["AI"]


def test_an_inner_transaction_is_undone_with_the_outer_one(database):
    def fail_half_way():
        with database.transaction():
            with database.transaction():
                courses.find_or_create(database, "lost")
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fail_half_way()
    courses.find_or_create(database, "kept")
    assert course_names() == ["kept"]


def test_a_failed_commit_leaves_the_connection_usable(database):
    course = courses.find_or_create(database, "AI")
    dangling = "INSERT INTO learner_identifiers VALUES (:course, 'api', 'ada', 'nobody')"
    with pytest.raises(StoreError), database.transaction():
        database.write(dangling, course=course)
    courses.find_or_create(database, "ML")
    assert course_names() == ["AI", "ML"]


@only_sqlite
def test_a_transaction_locks_only_from_its_first_write(database):
    with closing(sqlite3.connect(database.path, timeout=0, isolation_level=None)) as other:
        with database.transaction():
            database.read("SELECT * FROM courses")
            other.execute("INSERT INTO courses (id, name, created_at) VALUES ('1', 'AI', '')")
            courses.find_or_create(database, "ML")
            with pytest.raises(sqlite3.OperationalError, match="locked"):
                other.execute("INSERT INTO courses (id, name, created_at) VALUES ('2', 'RL', '')")
        assert course_names() == ["AI", "ML"]


@only_sqlite
def test_a_full_disk_is_a_store_error(database):
    database.read("PRAGMA max_page_count = 1")
    with pytest.raises(StoreError, match="full"):
        courses.find_or_create(database, "x" * 100_000)


def test_every_table_of_course_data_names_its_course(database):
    without = set()
    for table in database.tables():
        try:
            database.read(f"SELECT course_id FROM {table}")
        except StoreError:
            without.add(table)
    before_any_course = {"lti_keys", "lti_platforms", "lti_tickets"}
    of_the_server = {"courses", "lesson_runs", "quizgen_migrations", "server_secrets"}
    assert without == before_any_course | of_the_server


def test_a_learner_belongs_to_one_course(database):
    first, second = (courses.find_or_create(database, name) for name in ("AI", "ML"))
    ada = learners.find_or_create(database, first, "api", "ada")
    assert learners.find_or_create(database, first, "api", "ada") == ada
    assert learners.find_or_create(database, second, "api", "ada") != ada


def test_a_failure_that_is_swallowed_still_undoes_its_transaction(database):
    def carry_on():
        with database.transaction():
            database.write(ADD_COURSE, name="AI")
            with suppress(StoreError):
                database.write(ADD_COURSE, name="AI")

    with pytest.raises(StoreError, match="earlier in this transaction"):
        carry_on()
    database.write(ADD_COURSE, name="ML")
    assert course_names() == ["ML"]


def test_many_rows_are_written_together_and_sort_by_code_point(database):
    names = ["b", "B", "a b", "ab", "_z", "é", "Z", "10", "9", "😀"]
    with pytest.raises(StoreError):
        database.write_many(ADD_COURSE, ({"name": name} for name in [*names, "b"]))
    database.write_many(ADD_COURSE, [])
    assert course_names() == []
    database.write_many(ADD_COURSE, ({"name": name} for name in names))
    assert course_names() == sorted(names)


def test_a_statement_means_the_same_on_both_engines(database):
    (row,) = database.read(
        """SELECT SUM(n), AVG(n), :big * :big, ' :big 100%', :ratio -- and :nothing isn't here
        FROM (SELECT CAST(1 AS BIGINT) AS n UNION SELECT 2) AS numbers""",
        big=30_000,
        ratio=0.1,
        unused=None,
    )
    assert repr(row) == repr((3, 1.5, 900_000_000, " :big 100%", 0.1))


@pytest.mark.parametrize("value", ["a\0b", "\ud800", 2**63])
def test_what_cannot_be_stored_is_the_senders_fault(database, value):
    with pytest.raises(Unstorable):
        database.read("SELECT :value", value=value)
    with pytest.raises(Unstorable):
        database.write_many(ADD_COURSE, [{"name": "AI"}, {"name": value}])
    assert course_names() == []


def test_a_job_has_one_holder_at_a_time(database, new_location):
    rival, another_site = open_database(os.environ["QUIZGEN_DB"]), open_database(new_location())

    def gets(who, job):
        with who.sole(job) as is_ours:
            return is_ours

    with database.sole("runner") as is_ours:
        assert (is_ours, gets(rival, "runner")) == (True, False)
        assert (gets(rival, "chores"), gets(another_site, "runner")) == (True, True)
    assert gets(rival, "runner")


def cut_off(database):
    ((backend,),) = database.read("SELECT pg_backend_pid()")
    other = open_database(os.environ["QUIZGEN_DB"])
    other.read("SELECT pg_terminate_backend(CAST(:pid AS INT), 20000)", pid=backend)


@only_postgresql
def test_a_lost_connection_is_replaced_but_not_inside_a_transaction_or_a_job(database):
    def write_across_the_cut():
        with database.transaction():
            database.write(ADD_COURSE, name="before")
            cut_off(database)
            database.write(ADD_COURSE, name="after")

    with pytest.raises(StoreError):
        write_across_the_cut()
    with database.sole("runner"):
        cut_off(database)
        for _ in range(2):
            with pytest.raises(StoreError):
                database.write(ADD_COURSE, name="unlocked")
    cut_off(database)
    database.write(ADD_COURSE, name="AI")
    assert course_names() == ["AI"]
