"""Fixtures that every part of the suite shares."""

import os
import shutil

import pytest

BROWSERS = ("chromium", "chromium-browser", "google-chrome")


@pytest.fixture(autouse=True)
def private_settings(tmp_path_factory, monkeypatch):
    """Keep each test away from the developer's own database and settings."""
    for name in ("QUIZGEN_CONTENT", "QUIZGEN_URL", "QUIZGEN_OPEN"):
        monkeypatch.delenv(name, raising=False)
    # Named but not made: most tests open no database, and making a folder is slow.
    folder = tmp_path_factory.getbasetemp() / "databases" / os.urandom(8).hex()
    monkeypatch.setenv("QUIZGEN_DB", str(folder / "quizgen.db"))


@pytest.fixture(scope="module")
def browser():
    """The Chromium on PATH. Scoped to a module, since Playwright holds the thread's event loop."""
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if path is None:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("this test needs Chromium, and there is none on PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path)
        yield chromium
        chromium.close()


@pytest.fixture
def browser_page(browser):
    """A Playwright page with cookies and storage of its own."""
    with browser.new_context() as context:
        yield context.new_page()
