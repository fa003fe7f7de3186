import os
from pathlib import Path

import pytest

from api import create_app
from quizgen.course.site import Settings
from quizgen.store import course_banks, publications
from tests.api.pages.people import Driver, Visitor
from tests.classroom import Clock
from tests.serving import serving

CONTENT = Path(__file__).parents[1] / "content"


@pytest.fixture
def clock():
    clock = Clock()
    clock.set("2030-01-07T09:00Z")
    return clock


@pytest.fixture
def start(clock):
    """A function that starts the service, again on the same database if it is called again."""

    def start(**settings):
        settings = {"content": CONTENT, "open_practice": True, **settings}
        return create_app(Settings(os.environ["QUIZGEN_DB"], **settings), clock)

    return start


@pytest.fixture
def app(start):
    return start()


@pytest.fixture
def site(app):
    return app.extensions["quizgen"]


@pytest.fixture
def ada(app):
    return Visitor(app)


@pytest.fixture
def bob(app):
    return Visitor(app)


@pytest.fixture
def publish(site):
    """A function that shows students every template, and one bank called `own`."""

    def publish(toml='[[pool]]\ntemplates = ["cnn.conv-layer"]'):
        everything = f"[[pool]]\ntemplates = {site.catalog.ids()}"
        for bank_id, text in (("own", toml), ("everything", everything)):
            course_banks.add(site.database, site.open_course_id, bank_id, text)
            publications.add(site.database, site.open_course_id, "bank", bank_id)

    return publish


@pytest.fixture
def open_browser(browser, app, site):
    """A function that gives a `Driver`. A script's error or an outside request fails the test."""
    faults, contexts = [], []

    def open_browser(expected=(), **options):
        def note(message):
            if message.type == "error" and not any(text in message.text for text in expected):
                faults.append(message.text)

        contexts.append(browser.new_context(base_url=address, **options))
        page = contexts[-1].new_page()
        page.on("console", note)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda sent: sent.url.startswith(address) or faults.append(sent.url))
        return Driver(site, page)

    with serving(app) as address:
        yield open_browser
        for context in contexts:
            context.close()
    assert faults == []
