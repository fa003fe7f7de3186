import pytest

from quizgen.catalog import Catalog
from quizgen.lessons.shelf import Shelf


@pytest.fixture(scope="session")
def lessons():
    return {name: shelved.lesson for name, shelved in Shelf(Catalog()).built_in.items()}
