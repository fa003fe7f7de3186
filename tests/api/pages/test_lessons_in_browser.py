"""Each lesson from prediction to takeaway, in Chromium, with a restart of the service."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from quizgen.course.experimenting import laboratory
from tests.api.pages.pupils import issued, notebook
from tests.api.pages.test_every_page import WCAG
from tests.scale import some

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "color_scheme": "dark"}


@pytest.fixture(autouse=True)
def brief_idling(monkeypatch):
    monkeypatch.setattr(laboratory, "IDLE_SECONDS", 2)


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def loaded(page):
    page.locator(".curtain").wait_for(state="hidden")
    return page.get_by_role("slider")


def predict(page, name):
    page.goto(f"/lessons/{name}")
    expect(page.get_by_role("button", name="Play")).to_be_disabled()
    page.get_by_role("radio").first.check()
    press(page, "Lock in my prediction")


@pytest.mark.parametrize(
    ("name", "device"),
    some([("activations", PHONE), ("oja", {}), ("actor-critic", {}), ("tie-breaking", PHONE)]),
)
def test_from_prediction_to_takeaway(open_browser, app, site, start, name, device):
    page = open_browser(reduced_motion="reduce", **device).page
    predict(page, name)
    needed = page.locator(".step", has_text="Needed to compare")
    needed.first.wait_for()
    page.locator(".exercise").first.get_by_role("textbox").first.fill("12345")
    for left in reversed(range(needed.count())):
        press(needed.first, "Load")
        expect(loaded(page)).to_have_value("0")
        pictures = page.locator(".plot").get_by_role("img")
        before = [each.get_attribute("aria-label") for each in pictures.all()]
        loaded(page).press("End")
        assert len(before) == 3
        assert before != [each.get_attribute("aria-label") for each in pictures.all()]
        expect(needed).to_have_count(left)
    expect(page.locator(".exercise").first.get_by_role("textbox").first).to_have_value("12345")
    press(page, "Compare with my prediction")
    press(page, "Start the gate")
    page.locator(".variant").first.wait_for()
    variants = issued(notebook(site, page.context.cookies()[0]["value"], name))
    for number, variant in enumerate(variants[:2], 1):
        page.locator(f'#variant-1-{number} [value="{variant["key"]}"]').check()
        press(page, f"Call variant {number}")
        press(page, f"Open variant {number} in the player")
        expect(loaded(page)).to_have_value("0")
    page.get_by_label("What will you remember?").fill("In my own words.")
    press(page, "Save my takeaway")
    page.locator("#takeaway").get_by_text("Lesson finished").wait_for()
    results = Axe().run(page, options={**WCAG, "resultTypes": ["violations"]})
    assert not results.violations_count, results.generate_report()
    assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]

    def state():
        return [page.inner_text(each) for each in ("#stages", "#prediction", ".flow")]

    as_left = state()
    app.wsgi_app = start().wsgi_app
    page.reload()
    loaded(page)
    assert state() == as_left
    page.get_by_role("link", name="your progress page").click()
    expect(page.locator("#lessons q")).to_have_text("In my own words.")


def test_the_player_works_by_keyboard_and_respects_reduced_motion(open_browser):
    page = open_browser().page
    page.clock.install()
    page.goto("/lessons/oja")
    page.get_by_role("radio").first.focus()
    for key in ("Space", "Tab", "Enter"):
        page.keyboard.press(key)
    scrubber, play = loaded(page), page.locator("#play")
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)

    def frame_after(*keys, milliseconds=0):
        for key in keys:
            page.keyboard.press(key)
        page.clock.run_for(milliseconds)
        return int(scrubber.input_value())

    assert frame_after("Tab", "Tab", "Tab", "Tab", milliseconds=1000) == 0
    expect(play).to_be_focused()
    assert frame_after("Space", milliseconds=350) == 3
    assert frame_after("Space", milliseconds=1000) == 3
    assert frame_after("Tab", "Tab", "ArrowRight") == 4
    assert frame_after("Shift+Tab", "End", "ArrowUp") == 50
    page.emulate_media(reduced_motion="reduce")
    assert frame_after("Home", "Shift+Tab", "Enter", milliseconds=900) == 0
    assert frame_after(milliseconds=200) == 5
    page.clock.resume()
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("ArrowDown")
    expect(loaded(page)).to_have_value("0")
    expect(play).to_have_text("Play")


def test_a_wait_shows_progress_and_a_lost_connection_can_be_retried(open_browser):
    page = open_browser(expected=["ERR_FAILED"]).page
    page.route("**/run?*", lambda route: route.fulfill(status=202, json={"ahead": 7}))
    predict(page, "oja")
    page.get_by_text("7 ahead of you").wait_for()
    expect(page.get_by_role("progressbar")).to_be_visible()
    page.route("**/run?*", lambda route: route.abort())
    page.get_by_text("could not reach the server").wait_for()
    page.unroute_all()
    press(page, "Try again")
    expect(loaded(page)).to_be_enabled()
