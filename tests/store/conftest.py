import os

import pytest

from quizgen.store import open_database


@pytest.fixture
def database():
    return open_database(os.environ["QUIZGEN_DB"])
