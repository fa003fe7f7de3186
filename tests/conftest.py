"""Fixtures that every part of the suite shares."""

import gc
import os
import shutil
from os import urandom  # Taken before tests/chance.py replaces it.

import pytest
from flask import Flask
from jinja2 import FileSystemBytecodeCache

from tests.databases import POSTGRESQL, everything

BROWSERS = ("chromium", "chromium-browser", "google-chrome")
UNWANTED_FEATURES = (
    # These load two hidden pages into each window, which is a fifth of the browser's work.
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,"
    # Our list replaces Playwright's, so it repeats what would call out or disturb a test.
    "AimEnabled,AvoidCorsURLLoaderRestartOnRedirect,AvoidUnnecessaryBeforeUnloadCheckSync,"
    "DestroyProfileOnBrowserClose,HttpsFirstBalancedModeAutoEnable,HttpsUpgrades,LensOverlay,"
    "MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PaintHolding,PreconnectToSearch,"
    "ThirdPartyStoragePartitioning"
)


def pytest_configure(config):
    # A hook in this file would not hear of the session's fixtures.
    config.pluginmanager.import_plugin("tests.chance")
    # With sympy, SciPy and scikit-learn loaded, each search for garbage is long.
    gc.set_threshold(50_000)


@pytest.fixture(scope="session", autouse=True)
def compiled_pages(tmp_path_factory):
    """Tests make hundreds of apps, and each would compile the same Jinja templates."""
    cache = FileSystemBytecodeCache(tmp_path_factory.mktemp("jinja"))
    Flask.jinja_options = {"bytecode_cache": cache}


@pytest.fixture(scope="session")
def new_location(tmp_path_factory):
    """A function that says where a new database may go, on the engine under test."""
    if not POSTGRESQL:
        # Named but not made: most tests open no database, and making a folder is slow.
        folder = tmp_path_factory.getbasetemp() / "databases"
        yield lambda: str(folder / urandom(8).hex() / "quizgen.db")
        return
    import psycopg

    schemas = []

    def new_schema():
        schemas.append(name := f"test_{urandom(8).hex()}")
        server.execute(f"CREATE SCHEMA {name}")
        return f"{POSTGRESQL}{'&' if '?' in POSTGRESQL else '?'}options=-csearch_path%3D{name}"

    with psycopg.connect(POSTGRESQL, autocommit=True) as server:
        yield new_schema
        for name in schemas:
            server.execute(f"DROP SCHEMA {name} CASCADE")


@pytest.fixture
def stored(database):
    """A function that gives everything in the database, as a line for each row."""
    return lambda: everything(database)


@pytest.fixture(autouse=True)
def private_settings(new_location, monkeypatch):
    """Keep each test away from the developer's own database and settings."""
    for name in ("QUIZGEN_CONTENT", "QUIZGEN_URL", "QUIZGEN_OPEN"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("QUIZGEN_DB", new_location())


@pytest.fixture(scope="session")
def browser():
    """The Chromium on PATH. Playwright holds this thread's event loop: run asyncio in another."""
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if path is None:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("this test needs Chromium, and there is none on PATH")
    from playwright.sync_api import expect, sync_playwright

    # As long as a click may wait. The usual 5 s is less than a page's pause between retries.
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        # An error page would reload itself after a second, across a test's own navigation.
        options = ["--disable-auto-reload", f"--disable-features={UNWANTED_FEATURES}"]
        chromium = playwright.chromium.launch(executable_path=path, args=options)
        yield chromium
        chromium.close()


@pytest.fixture
def browser_page(browser):
    """A Playwright page with cookies and storage of its own."""
    with browser.new_context() as context:
        yield context.new_page()


@pytest.fixture
def classroom(tmp_path):
    from tests.classroom import Classroom

    return Classroom(tmp_path)
