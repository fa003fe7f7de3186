"""Whole drills in Chromium."""

import re
from datetime import timedelta

from playwright.sync_api import expect

from quizgen.course import limits
from tests.api.pages.people import CONV

KINDS = "/practice/own.kinds"
PHONE = {"viewport": {"width": 360, "height": 740}}
PASTE = "text => navigator.clipboard.writeText(text)"


def test_every_kind_of_key_on_a_phone(open_browser, publish):
    publish()
    ada = open_browser(**PHONE, has_touch=True)
    page = ada.page
    page.goto(KINDS)
    variant = ada.variant
    assert len({part.key.kind for part in variant.parts}) == 12
    expect(page.locator(".part :checked, .part input[type=text]:not([value=''])")).to_have_count(0)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download n.csv").tap()
    assert download.value.path().read_text() == variant.attachments[0].text

    ada.part("empty").locator("input").first.tap()
    for name in ("Add line", "Undo"):
        ada.part("sequence").get_by_role("button", name=name).tap()
    ada.enter_key()
    page.reload()
    ada.press("Check")
    expect(page.locator(".part.correct")).to_have_count(len(variant.parts))
    expect(page.get_by_role("status")).to_contain_text(
        re.compile("Right first.*Part 14: Correct", re.S)
    )
    expect(page.locator(".part :checked")).to_have_count(9)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.get_by_role("link", name="Another like this").tap()
    expect(page.get_by_role("textbox").first).to_be_empty()
    assert ada.variant.parameters != variant.parameters


def test_typing_is_read_back_and_a_pasted_array_fills_the_grid(open_browser, publish):
    publish()
    ada = open_browser(permissions=["clipboard-read", "clipboard-write"])
    ada.page.goto(KINDS)
    ada.part("number").get_by_role("textbox").press_sequentially("3/4")
    expect(ada.part("number").locator(".reading mfrac")).to_have_text("34")
    ada.page.evaluate(PASTE, "0,5\t2\n3\t-4\n")
    boxes = ada.part("matrix").get_by_role("textbox")
    boxes.nth(2).press("ControlOrMeta+V")
    for box, entry in zip(boxes.all(), ("0.5", "2", "3", "-4"), strict=True):
        expect(box).to_have_value(entry)


def test_the_hint_ladder(open_browser):
    ada = open_browser()
    page, ladder = ada.page, ada.page.get_by_role("region", name="Stuck?")
    page.goto(CONV)
    box = page.get_by_role("textbox").first
    for rung in (1, 2, 3):
        expect(ladder.locator(".locked").first).to_contain_text("Opens after 1 more attempt")
        expect(ladder.get_by_role("button", name="Show")).to_have_count(0)
        box.fill(f"-{rung}")
        ada.press("Check")
        expect(page.get_by_role("status")).to_contain_text("Part 1: Not right")
        box.fill("half typ")
        ada.press(f"Show hint {rung}")
        expect(ladder.locator(".hint")).to_have_count(rung)
        expect(box).to_have_value("half typ")
    box.fill("-4")
    ada.press("Check")
    ada.press("Show the solution")
    expect(page.get_by_role("heading", name="Solution")).to_be_visible()
    expect(page.locator(".right-answer").first).to_contain_text(ada.variant.parts[0].answer)
    expect(box).to_be_disabled()


def test_review_comes_due(open_browser, clock):
    ada = open_browser()
    page = ada.page
    page.goto(CONV)
    ada.enter_key()
    ada.press("Check")
    page.get_by_role("link", name="Review").click()
    expect(page.get_by_role("main")).to_contain_text("Your next review is in 2 days")
    clock.now += timedelta(days=2)
    page.goto("/")
    page.get_by_role("link", name="Review now").click()
    expect(page.get_by_role("link", name="Review 1 due")).to_be_visible()
    ada.enter_key()
    ada.press("Check")
    expect(page.locator("#streak")).to_have_text("Mastered")
    page.get_by_role("link", name="Finish review").click()
    expect(page.get_by_role("heading", name="You are up to date")).to_be_visible()


def test_by_keyboard_alone(open_browser):
    ada = open_browser()
    page, keys = ada.page, ada.page.keyboard

    def tab_to(target):
        for _ in range(40):
            if target.evaluate("target => target === document.activeElement"):
                return
            keys.press("Tab")
        raise AssertionError(f"Tab never reaches {target}")

    page.goto("/")
    tab_to(page.get_by_role("searchbox"))
    keys.type("tracing least")
    expect(page.get_by_role("status")).to_have_text("1 found")
    tab_to(page.get_by_role("link", name="Tracing least-cost-first"))
    keys.press("Enter")
    page.wait_for_url("**/practice/*")
    first, *others = ada.variant.parts
    *start, last = first.key.value
    tab_to(ada.part(first.name).get_by_role("textbox"))
    keys.type(" ".join(start))
    keys.press("Enter")
    expect(ada.part(others[0].name).get_by_role("textbox")).to_be_focused()
    tab_to(ada.part(first.name).get_by_role("button", name=f"Add {last}"))
    keys.press("Space")
    for part in others:
        tab_to(ada.part(part.name).get_by_role("textbox"))
        keys.type(part.answer)
    keys.press("Enter")
    expect(page.get_by_role("status")).to_contain_text("Right first time")
    keys.press("Tab")
    expect(page.get_by_role("link", name="Another like this")).to_be_focused()


def test_with_scripts_off(open_browser, site):
    ada = open_browser(expected=["422"], java_script_enabled=False)
    page, boxes = ada.page, ada.page.get_by_role("textbox")
    page.goto("/")
    page.get_by_role("link", name=site.catalog.get("cnn.conv-layer").title).click()
    size, parameters = ada.variant.parts[:2]
    ada.enter(size, size.answer)
    ada.enter(parameters, '"><b>12')
    boxes.nth(1).press("Enter")
    expect(page.locator(".result")).to_contain_text("nothing was marked")
    expect(boxes.nth(1)).to_have_value('"><b>12')
    expect(page.locator(".correct, b")).to_have_count(0)

    ada.enter(parameters, next(m.answer for m in parameters.mistakes if m.name == "no-bias"))
    page.get_by_role("button", name="Check").click()
    expect(page.locator(".verdict").nth(1)).to_contain_text(re.compile("Not right.*bias", re.S))
    page.get_by_role("button", name="Show hint 1").click()
    expect(page.locator(".hint")).to_be_in_viewport()
    ada.enter_key()
    page.get_by_role("button", name="Check").click()
    expect(page.get_by_role("heading", name="All correct")).to_be_in_viewport()


def test_typing_survives_a_dropped_connection_and_a_refusal(open_browser, monkeypatch):
    ada = open_browser(expected=["ERR_INTERNET_DISCONNECTED", "429"])
    page, check = ada.page, ada.page.get_by_role("button", name="Check")
    page.goto(CONV)
    page.context.set_offline(True)
    ada.enter_key()
    check.click()
    expect(page.get_by_role("alert")).to_contain_text("could not reach the server")
    page.context.set_offline(False)
    with monkeypatch.context() as patch:
        patch.setattr(limits, "ACTIONS", 0)
        check.click()
        expect(page.get_by_role("alert")).to_contain_text("Try again in 60 s")
    page.reload()
    check.click()
    expect(page.get_by_role("heading", name="Right first time")).to_be_visible()


def test_follow_through_is_explained(open_browser):
    ada = open_browser()
    ada.page.goto("/practice/rnn.lstm-step")
    variant = ada.variant
    c, h, o = (variant.part(name) for name in ("c", "h", "o"))
    # With the other sign than the key's, neither answer can be right.
    sign = -1 if float(c.answer) > 0 else 1
    ada.enter(c, f"{sign * 0.95}")
    ada.enter(h, f"{float(o.answer) * sign * 0.739783:.5f}")
    ada.press("Check")
    expect(ada.part("h")).to_contain_text("follows correctly from your earlier answer")
    ada.enter(h, "0")
    expect(ada.part("h").locator(".verdict")).to_be_hidden()


def test_the_reference_works_offline(open_browser):
    page = open_browser().page
    page.goto("/docs")
    page.get_by_text("Issue a variant").click()
    expect(page.locator("div.parameter__name")).to_have_text("Idempotency-Key")
