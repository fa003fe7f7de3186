import os
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from quizgen.course.people import keys
from quizgen.store import open_database
from quizgen.store.opening import locate


@pytest.fixture
def database():
    return open_database(os.environ["QUIZGEN_DB"])


@pytest.fixture
def caller(database):
    return keys.authenticate(database, keys.create(database, "lms", "moodle"))


@pytest.fixture
def race(database):
    """Run `task(database, wait, number)` in eight threads; `wait()` lines them all up.

    Each has an adapter of its own, so like separate processes they share no lock but the engine's.
    """

    def run(task):
        together = Barrier(8, timeout=20)
        with ThreadPoolExecutor(8) as pool:
            own = [locate(os.environ["QUIZGEN_DB"], database.now) for _ in range(8)]
            return list(pool.map(lambda n: task(own[n], together.wait, n), range(8)))

    return run
