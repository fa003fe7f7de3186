import os

import pytest
from jinja2 import FileSystemBytecodeCache
from joserfc.jwk import RSAKey

from api import create_app
from quizgen.course.lti import signing
from quizgen.course.site import Settings
from quizgen.store.lti import keys
from tests.classroom import QUIZ, Clock
from tests.lti.fake_lms import FakeLms, rsa_key
from tests.lti.school import PUBLIC, School

PAIR = 'title = "Pair"\n[[pool]]\ntemplates = ["cnn.conv-layer", "rl.q-update"]\n'


@pytest.fixture(scope="session")
def content(tmp_path_factory):
    folder = tmp_path_factory.mktemp("content")
    (folder / "banks").mkdir()
    (folder / "banks" / "quiz.toml").write_text(QUIZ)
    return folder


@pytest.fixture(scope="session")
def compiled_pages(tmp_path_factory):
    return FileSystemBytecodeCache(str(tmp_path_factory.mktemp("pages")))


@pytest.fixture
def start(content, compiled_pages):
    """A function that starts the service, with a key that is made once for all the tests."""

    def start(url=PUBLIC, clock=None):
        app = create_app(Settings(os.environ["QUIZGEN_DB"], content, url), clock or Clock())
        app.jinja_env.bytecode_cache = compiled_pages
        pem = RSAKey.import_key(rsa_key("tool")).as_pem(private=True).decode()
        keys.add(app.extensions["quizgen"].database, 1, pem, signing.STILL_PUBLISHED)
        return app

    return start


@pytest.fixture
def app(start):
    return start()


@pytest.fixture
def new_school(app):
    """A function that starts an LMS, which is not yet registered."""
    started = []

    def new_school(dialect="moodle"):
        site = app.extensions["quizgen"]
        started.append(FakeLms(dialect, site.database.now))
        return School(app, started[-1], site.public_url)

    yield new_school
    for lms in started:
        lms.close()


@pytest.fixture
def school(new_school):
    return new_school().register()


@pytest.fixture(params=["moodle", "canvas"])
def either(new_school, request):
    return new_school(request.param).register()
