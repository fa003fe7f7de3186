"""What one transaction has not yet committed must hold up another that depends on it.

SQLite's one writer sees to that. On PostgreSQL it takes a lock on the right row.
"""

import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

import quizgen
from quizgen.course import attempts
from quizgen.course.errors import Closed, NotFound
from quizgen.course.people import enrolling, keys, students
from quizgen.course.people.entries import Entry
from quizgen.course.practising import practice
from quizgen.course.site import Settings, Site
from quizgen.store import assessments, candidates, people, sittings
from tests.databases import only_postgresql

pytestmark = only_postgresql

_BLOCKED = "SELECT 1 FROM pg_locks WHERE pg_backend_pid() = ANY(pg_blocking_pids(pid))"


def overlap(database, first, second, then=lambda: None):
    """Start `second` while `first` is uncommitted. Give its future."""
    with ThreadPoolExecutor() as pool, database.transaction():
        first()
        later = pool.submit(second)
        while not (later.done() or database.read(_BLOCKED)):
            time.sleep(0.005)
        then()
    return later


@pytest.fixture
def site(new_location):
    return Site(Settings(new_location(), open_practice=True))


@pytest.fixture
def student(site):
    student, _ = students.admit(site, ())
    students.new_private_link(site, student)
    return student


def test_an_answer_waits_for_a_solution_that_is_being_shown(database):
    caller = keys.authenticate(database, keys.create(database, "lms", "moodle"))
    issued = attempts.issue(database, caller, "ada", quizgen.generate("cnn.conv-layer", seed=7))
    answer = overlap(
        database,
        lambda: attempts.reveal_solution(database, caller, issued.id),
        lambda: attempts.submit(database, caller, issued.id, {"parameters": "5"}),
    )
    assert isinstance(answer.exception(), Closed)


def test_a_paper_drawn_at_start_waits_for_a_regrade(classroom):
    database, exam, ada = classroom.database, classroom.set(), classroom.enrol("ada")
    voids = ({"kind": "void", "template": "cnn.conv-layer", "part": ""},)
    started = overlap(
        database,
        lambda: assessments.set_corrections(database, replace(exam, corrections=voids)),
        lambda: classroom.start(exam, ada),
    )
    assert sittings.get(database, started.result().id).points == 4


def test_a_start_with_an_idempotency_key_locks_in_the_order_of_a_roster_change(classroom):
    database, ada = classroom.database, classroom.enrol("ada")
    work, rest = classroom.set("homework", minutes=30), classroom.rest("lms")
    path, headers = f"/api/v1/assessments/{work.id}/sittings", {"Idempotency-Key": "1"}
    started = overlap(
        database,
        lambda: assessments.lock(database, work.id),
        lambda: rest.post(path, json={"learner": "ada"}, headers=headers),
        then=lambda: candidates.lock(database, ada),
    )
    assert started.result().status_code == 201


def test_such_a_start_and_a_roster_can_both_bring_the_same_new_student(classroom):
    database, exam, rest = classroom.database, classroom.set(), classroom.rest("lms")
    path, headers = f"/api/v1/assessments/{exam.id}/sittings", {"Idempotency-Key": "1"}
    started = overlap(
        database,
        lambda: assessments.lock(database, exam.id),
        lambda: rest.post(path, json={"learner": "ada"}, headers=headers),
        then=lambda: enrolling.bring_in(database, classroom.id, [Entry({"api": "ada"}, "Ada")]),
    )
    assert started.result().status_code == 201
    assert [each.name for each in people.of_course(database, classroom.id).values()] == ["Ada"]


def test_such_a_start_keeps_that_order_when_it_loses_the_last_paper(classroom, monkeypatch):
    database, exam, rest = classroom.database, classroom.set(), classroom.rest("lms")
    path, headers = f"/api/v1/assessments/{exam.id}/sittings", {"Idempotency-Key": "1"}
    ada = classroom.enrol("ada")
    monkeypatch.setattr(sittings, "has_more_papers", lambda *_: True)
    offered = iter(["0" * 24, None])  # the first has gone by the time that it is claimed
    monkeypatch.setattr(sittings, "any_paper", lambda *_: next(offered))
    started = overlap(
        database,
        lambda: assessments.lock(database, exam.id),
        lambda: rest.post(path, json={"learner": "ada"}, headers=headers),
        then=lambda: candidates.lock(database, ada),
    )
    assert started.result().status_code == 201


def test_erasing_waits_for_practice_and_then_takes_it_too(site, student):
    drill = practice.deal(site, student, "cnn.conv-layer")
    overlap(
        site.database,
        lambda: practice.give_up(site, student, drill),
        lambda: students.erase(site, student, ()),
    ).result()
    assert site.database.read("SELECT id FROM variants UNION SELECT id FROM learners") == []


def test_practice_that_is_overtaken_by_erasing_is_refused(site, student):
    drill = practice.deal(site, student, "cnn.conv-layer")
    surrender = overlap(
        site.database,
        lambda: students.erase(site, student, ()),
        lambda: practice.give_up(site, student, drill),
    )
    assert isinstance(surrender.exception(), NotFound)
