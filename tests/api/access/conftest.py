import pytest

from quizgen.course.experimenting import laboratory
from tests.api.access.term import Term


@pytest.fixture(scope="session")
def term(tmp_path_factory, new_location):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(laboratory, "IDLE_SECONDS", 0.5)
        return Term(tmp_path_factory.mktemp("term"), new_location())
