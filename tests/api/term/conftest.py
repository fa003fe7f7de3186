import os

import pytest

from api import create_app
from quizgen.course.site import Settings
from tests.api.term.people import School
from tests.classroom import Clock
from tests.serving import serving


@pytest.fixture
def school(browser, tmp_path):
    """A new server with nothing in its database. An error in it or in a script fails the test."""
    app = create_app(Settings(os.environ["QUIZGEN_DB"], tmp_path), Clock())
    with serving(app) as address:
        school = School(browser, app.extensions["quizgen"], address)
        yield school
        for context in browser.contexts:
            context.close()
    assert school.faults == []
