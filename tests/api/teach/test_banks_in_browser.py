"""A lecturer makes a bank with the mouse."""

from decimal import Decimal

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from quizgen.banks.outline import read_outline
from tests.serving import serving


@pytest.fixture
def page(classroom, browser_page):
    with serving(classroom.app) as address:
        cookie = classroom.staff_browser().cookie
        browser_page.context.add_cookies([{"name": "quizgen", "value": cookie, "url": address}])
        browser_page.goto(f"{address}{classroom.root}/banks")
        yield browser_page


def test_a_bank_is_made_without_toml(classroom, page):
    def press(name):
        page.get_by_role("button", name=name, exact=True).click()

    page.get_by_label("Title of a new bank").fill("Week 3")
    press("New bank")
    page.get_by_role("link", name="Add a pool").click()
    page.get_by_text("Recurrent networks", exact=True).click()
    page.get_by_role("checkbox", name="One step of an LSTM cell").check()
    press("Save and keep editing")
    page.get_by_label("Draw z_f from").fill("-1 to 1 step 0.5")
    page.get_by_label("Leave out f", exact=True).check()
    page.get_by_label("c_prev is always").fill("big")
    press("Save")
    expect(page.get_by_label("c_prev is always")).to_have_attribute("aria-invalid", "true")
    page.wait_for_load_state()
    audit = Axe().run(page, options={"resultTypes": ["violations"]})
    assert not audit.violations_count, audit.generate_report()
    page.get_by_label("c_prev is always").fill("1/2")
    press("Save")

    page.get_by_role("link", name="Write a question").click()
    page.get_by_label("Question", exact=True).fill("Is $\\alpha$\nGreek?")
    expect(page.get_by_label("The right answer")).to_be_hidden()
    page.get_by_label("Option 1", exact=True).fill("No")
    page.get_by_label("Option 3", exact=True).fill("Yes")
    page.get_by_label("Right: option 3").check()
    press("Save")
    press("Move pool 2 up")
    expect(page.get_by_role("status").first).to_have_text("Pool 2 is now pool 1.")

    assert read_outline(classroom.site.library.find(classroom.id, "week-3").toml)["pool"] == [
        {"question": [{"text": "Is $\\alpha$\nGreek?", "options": ["No", "Yes"], "answer": "Yes"}]},
        {
            "templates": ["rnn.lstm-step"],
            "pins": {"c_prev": "1/2"},
            "draw": {"z_f": {"from": -1, "to": 1, "step": Decimal("0.5")}},
            "parts": {"f": {"omit": True}},
        },
    ]
