"""An exam in Chromium, when things go wrong."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import Error, expect

from quizgen.course.assessing import allowing, sitting
from quizgen.store import announcements, sittings
from tests.api.pages.test_every_page import WCAG

FAILURES = ["ERR_INTERNET_DISCONNECTED", "ERR_FAILED", "503"]
WAKE = "document.dispatchEvent(new Event('visibilitychange'))"


@pytest.fixture
def ada(sit):
    return sit(bank="kinds")


@pytest.fixture
def open_exam(open_browser, ada):
    def open_exam():
        page = open_browser(FAILURES).page
        cookie = {"name": "quizgen", "value": ada.browser.cookie, "domain": "127.0.0.1"}
        page.context.add_cookies([{**cookie, "path": "/"}])
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(ada.home)
        return page

    return open_exam


def box(page, name):
    return page.locator(f'[name="answer.{name}"]').first


def press(page, name):
    page.get_by_role("button", name=name).click()


def says(page, text):
    expect(page.locator("#saving")).to_have_text(text)


def test_what_is_typed_offline_outlives_a_reload_and_is_then_saved(open_exam, ada):
    page = open_exam()
    press(page, "Question 2")
    page.locator('[name="answer.choice"]').first.check()
    press(page, "Clear my choice")
    page.context.set_offline(True)
    box(page, "matrix").fill("7")
    press(page, "Question 1")
    box(page, "output_size").fill("12")
    press(page, "Finish")
    press(page, "Finish now")
    expect(page.locator("#hindrance")).to_contain_text("questions 1 and 2 are not saved")

    page.route("**/answers/*", lambda route: route.fulfill(status=503))
    with pytest.raises(Error, match="ERR_INTERNET_DISCONNECTED"):
        page.reload()
    expect(page.locator("#paper")).to_have_count(0)
    page.wait_for_load_state()
    page.context.set_offline(False)
    page.goto(ada.home)
    says(page, "Not saved")
    expect(box(page, "output_size")).to_have_value("12")
    page.unroute_all()
    says(page, "Saved")
    assert ada.held(1) == {"output_size": "12"}
    assert ada.held(2)["matrix"] == "⟦7⟧ ⟦⟧ ⟦⟧ ⟦⟧"
    assert not ada.held(2).get("choice")

    press(page, "Finish")
    expect(page.locator("#gaps")).to_contain_text("earns nothing: question 2")
    press(page, "Finish now")
    expect(page.get_by_text("Your exam is handed in")).to_be_visible()
    assert page.evaluate("localStorage.length") == 0

    page.wait_for_load_state()
    allowing.reopen(ada.classroom.database, ada.classroom.assistant, ada.assessment, ada.id)
    page.evaluate(WAKE)
    expect(box(page, "output_size")).to_have_value("12")


def test_a_save_over_rest_with_no_revision_reaches_the_page(classroom, open_exam, ada):
    page, first = open_exam(), ada.paper[0]
    sat = sittings.get(classroom.database, first.sitting_id)
    sitting.save(classroom.database, sat, first.id, {"output_size": "7"})
    page.evaluate(WAKE)
    expect(box(page, "output_size")).to_have_value("7")


def test_a_lost_reply_is_no_conflict_but_a_second_device_is(open_exam, ada):
    one, other = open_exam(), open_exam()
    for page in (one, other):
        # Otherwise each would hear of the other's saves by itself, after 15 seconds or so.
        page.context.route("**/pulse", lambda route: route.abort())
    one.route("**/answers/*", lambda route: (route.fetch(), route.abort()))
    box(one, "output_size").fill("1")
    says(one, "Not saved")
    box(one, "output_size").fill("12")
    one.unroute_all(behavior="wait")
    box(one, "output_size").blur()
    says(one, "Saved")

    box(other, "parameters").fill("5")
    box(other, "parameters").blur()
    expect(box(other, "output_size")).to_have_value("12")
    says(other, "Saved")
    box(one, "parameters").fill("6")
    box(one, "parameters").blur()
    expect(one.locator(".clash q")).to_have_text("5")
    assert ada.held() == {"output_size": "12", "parameters": "5"}
    report = Axe().run(one, options={**WCAG, "resultTypes": ["violations"]})
    assert not report.violations_count, report.generate_report()
    press(one, "Save what I typed here")
    says(one, "Saved")
    assert ada.held()["parameters"] == "6"

    box(other, "parameters").fill("7")
    press(other, "Keep the saved answer")
    expect(box(other, "parameters")).to_have_value("6")


def test_only_the_servers_clock_ends_it(classroom, open_exam, ada):
    page, database = open_exam(), classroom.database
    slip = announcements.add(database, ada.assessment, "Use stride 2.")
    allowing.allow(database, classroom.assistant, ada.assessment, ada.id, extra_minutes=5)
    page.evaluate("() => { Date.now = () => 9e12 }")
    expect(page.locator("#news")).to_contain_text("Use stride 2.")
    expect(page.locator("#clock")).to_contain_text("2:04:")

    path = f"{classroom.root}/assessments/{ada.assessment.id}/announcements/{slip.id}/withdraw"
    assert classroom.staff_browser(classroom.assistant).post(path).status_code == 303
    announcements.add(database, ada.assessment, "Use stride 3.")
    page.evaluate(WAKE)
    expect(page.locator(".announcement > div")).to_have_text(["Use stride 3."])

    classroom.clock.advance(minutes=125, seconds=-50)
    page.evaluate(WAKE)
    expect(page.locator("#alerts")).to_contain_text("1 minute left")
    box(page, "output_size").fill("12")
    says(page, "Saved")
    page.route("**/answers/*", lambda route: route.abort())
    box(page, "parameters").fill("34")
    classroom.clock.advance(seconds=49.9)
    page.evaluate(WAKE)
    expect(page.locator("#ended")).to_be_visible()
    expect(page.locator("#ended")).to_contain_text("question 1 are not saved")
    classroom.clock.advance(seconds=1)
    page.evaluate(WAKE)
    expect(page.locator("#lost li")).to_have_text("Question 1: “34”")
    assert ada.held() == {"output_size": "12"}
