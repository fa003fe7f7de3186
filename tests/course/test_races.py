"""Every racer has read before any writes, which is the worst order for a limit."""

import threading

import pytest

import quizgen
from quizgen.course import attempts, idempotency
from quizgen.course.errors import Closed
from quizgen.store import learners, values


@pytest.fixture(scope="module")
def variant():
    return quizgen.generate("cnn.conv-layer", seed=7)


@pytest.fixture
def submit_together(database, caller, variant, race, monkeypatch):
    def run(answer_of, max_attempts):
        issued = attempts.issue(database, caller, "ada", variant, max_attempts)
        thread = threading.local()

        def grade_in_step(*arguments):
            vars(thread).pop("wait", lambda: None)()
            return quizgen.grade(*arguments)

        def submit(own_database, wait, number):
            thread.wait = wait
            try:
                return attempts.submit(own_database, caller, issued.id, answer_of(number))
            except Closed:
                return None

        monkeypatch.setattr(attempts, "grade", grade_in_step)
        outcomes = [outcome for outcome in race(submit) if outcome]
        return outcomes, attempts.history(database, issued, after=0, limit=100)

    return run


@pytest.mark.parametrize(("limit", "expected"), [(3, 3), (None, 8)])
def test_racing_answers_stay_within_the_limit(submit_together, limit, expected):
    outcomes, history = submit_together(lambda number: {"parameters": str(number)}, limit)
    assert len(outcomes) == expected
    assert [each.attempt for each in history] == list(range(1, expected + 1))


@pytest.mark.parametrize("limit", [1, None])
def test_the_same_racing_answers_count_once(submit_together, limit):
    outcomes, history = submit_together(lambda _: {"parameters": "5"}, limit)
    assert sorted(outcome.is_new for outcome in outcomes) == [False] * 7 + [True]
    assert [outcome.submission for outcome in outcomes] == history * 8


def test_an_answer_overtaken_by_the_solution_is_refused(database, caller, variant, monkeypatch):
    issued = attempts.issue(database, caller, "ada", variant)

    def grade_slowly(*arguments):
        attempts.reveal_solution(database, caller, issued.id)
        return quizgen.grade(*arguments)

    monkeypatch.setattr(attempts, "grade", grade_slowly)
    with pytest.raises(Closed, match="solution"):
        attempts.submit(database, caller, issued.id, {"parameters": "5"})


def test_racing_first_variants_make_one_learner(database, caller, race, monkeypatch):
    thread = threading.local()

    def new_id_in_step():
        thread.wait()
        return values.new_id()

    def meet(own_database, wait, _):
        thread.wait = wait
        return learners.find_or_create(own_database, caller.course_id, "api", "ada")

    monkeypatch.setattr(learners, "new_id", new_id_in_step)
    assert {(learner,) for learner in race(meet)} == set(database.read("SELECT id FROM learners"))
    assert database.read("SELECT COUNT(*) FROM learners") == [(1,)]


def test_racing_retries_take_effect_once(database, caller, variant, race):
    def retry(own_database, wait, _):
        def issue():
            wait()
            return 201, attempts.issue(own_database, caller, "ada", variant).id

        return idempotency.once(own_database, caller, "key", "the request", issue)

    outcomes = race(retry)
    assert [(outcome.body,) for outcome in outcomes] == database.read("SELECT id FROM variants") * 8
    assert sum(not outcome.replayed for outcome in outcomes) == 1
