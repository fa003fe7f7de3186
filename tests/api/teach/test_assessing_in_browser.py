"""What the form and the live view do in a browser."""

import pytest
from playwright.sync_api import expect

from quizgen.store import assessments
from tests.serving import serving


@pytest.fixture
def page(classroom, browser):
    faults = []
    with (
        serving(classroom.app) as address,
        browser.new_context(base_url=address, timezone_id="Europe/London") as context,
    ):
        cookie = classroom.staff_browser().cookie
        context.add_cookies([{"name": "quizgen", "value": cookie, "url": address}])
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        yield page
    assert faults == []


def test_homework_is_set_and_then_watched(classroom, page):
    ada, _ = classroom.enrol("ada"), classroom.enrol("bob")
    page.clock.install()
    page.goto(f"{classroom.root}/assessments/new?kind=exam&bank=quiz")
    expect(page.get_by_label("Late until")).to_be_hidden()
    page.get_by_role("radio", name="Homework").check()
    expect(page.get_by_text("compute its keys")).to_be_hidden()
    page.get_by_label("Opens", exact=True).fill("2027-10-31T01:30")
    page.get_by_label("Closes", exact=True).fill("2027-12-18T09:00")
    page.get_by_label("Late until").fill("2027-12-19T09:00")
    expect(page.get_by_label("Then until (step 2)")).to_be_hidden()
    page.get_by_label("Percentage earned", exact=True).fill("80")
    expect(page.get_by_label("Then until (step 2)")).to_be_visible()
    page.get_by_role("button", name="Set it").click()
    page.get_by_label("which 01:30").select_option(label="The second, GMT (UTC+0000)")
    page.get_by_role("button", name="Set it").click()
    page.get_by_role("link", name="Students", exact=True).click()
    (work,) = assessments.of_course(classroom.database, classroom.id)
    assert (work.opens_at, work.timezone) == ("2027-10-31T01:30:00.000Z", "Europe/London")
    assert (work.kind, work.attempts, work.late[0].percent) == ("homework", 3, 80)

    rows, link = page.locator("tbody tr"), page.get_by_role("link", name="Exceptions for Ada")
    expect(page.get_by_label("Keep up to date")).to_be_visible()
    link.focus()
    classroom.start(work, ada)
    page.clock.fast_forward(5000)
    expect(rows.first).to_contain_text("In progress")
    expect(link).to_be_focused()
    page.get_by_label("Name or id").fill("bo")
    expect(rows).to_have_count(1)
    for is_offline in (True, False):
        page.context.set_offline(is_offline)
        page.clock.fast_forward(5000)
        expect(page.get_by_text("This list is out of date")).to_be_visible(visible=is_offline)
        expect(rows).to_contain_text("Bob")
