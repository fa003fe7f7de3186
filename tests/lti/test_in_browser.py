"""Chromium, with quizgen on localhost in a frame of an LMS on 127.0.0.1, which is another site."""

from urllib.parse import parse_qs, urlencode, urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from flask import request
from playwright.sync_api import expect

from quizgen.course.practising import practice
from tests.serving import serving


@pytest.fixture
def app(start):
    """Its address is known only once its server has a port."""
    with serving(lambda *asked: app(*asked)) as address:
        app = start(address.replace("127.0.0.1", "localhost"))
        yield app


def open_lms(page, school, **asked):
    page.goto(f"{school.lms.address}/open?{urlencode(asked)}")
    return page.frame_locator("iframe")


def answer(school, tool, user, context="2"):
    """Rightly, and go on to another question."""
    action = urlsplit(tool.locator("#work").get_attribute("action"))
    asked = (
        school.student(user, context),
        "cnn.conv-layer",
        "",
        parse_qs(action.query)["question"][0],
    )
    for part in practice.find(school.site, *asked).issued.variant.parts:
        tool.locator(f'[data-part="{part.name}"]').get_by_role("textbox").fill(part.answer)
    tool.get_by_role("button", name="Check").click()
    tool.get_by_role("link", name="Another like this").click()
    expect(tool.get_by_role("link", name="Another like this")).to_be_hidden()


def test_it_all_works_in_a_frame_with_third_party_cookies_blocked(app, new_school, browser_page):
    sent, page = [], browser_page
    app.before_request(
        lambda: sent.append((request.headers.get("Sec-Fetch-Dest"), {*request.cookies}))
    )
    school = new_school()
    control = {"name": "control", "value": "1", "domain": "localhost", "path": "/"}
    page.context.add_cookies([{**control, "sameSite": "None", "secure": True}])

    page.goto(f"{school.lms.address}/keys")
    page.evaluate(
        """address => {
            addEventListener("message", (event) => (document.title = event.data.subject));
            document.body.innerHTML = "<iframe></iframe>";
            const frame = Object.assign(document.querySelector("iframe"), { src: address });
            // Finish does nothing until its script is there.
            return new Promise((resolve) => (frame.onload = () => resolve()));
        }""",
        f"{school.invitation()}?{school.lms.registration_query()}",
    )
    page.frame_locator("iframe").get_by_role("button", name="Finish").click()
    expect(page).to_have_title("org.imsglobal.lti.close")
    school.platform_id = school.database.read("SELECT id FROM lti_platforms")[0][0]

    tool = open_lms(page, school, user="1", link="choose")
    tool.get_by_role("searchbox").fill("conv-layer")
    tool.get_by_role("checkbox").check()
    tool.get_by_role("spinbutton").fill("4")
    tool.get_by_role("button", name="Add to the LMS").click()
    expect(tool.get_by_text("Added 1")).to_be_visible()

    tool = open_lms(page, school, user="5", link="1")
    expect(tool.get_by_text("Your mark never falls")).to_be_visible()
    for _ in range(2):
        answer(school, tool, "5")
    school.deliver()
    assert school.lms.scores == [("1", "5", 4)]

    # The block was in force: an ordinary cookie reaches a page of its own, and no frame.
    page.goto(f"{school.public}/healthz")
    assert {place for place, names in sent if "control" in names} >= {"document"}
    assert not [names for place, names in sent if place == "iframe" and "control" in names]


def test_a_new_window_opens_where_a_frame_gets_no_cookie_at_all(app, new_school, browser_page):
    def as_in_old_safari(environ, start_response, inner=app.wsgi_app):
        if environ.get("HTTP_SEC_FETCH_DEST") == "iframe":
            environ.pop("HTTP_COOKIE", None)
        return inner(environ, start_response)

    app.wsgi_app = as_in_old_safari
    school = new_school().register()
    with browser_page.expect_popup() as opened:
        open_lms(browser_page, school, user="1").get_by_role("link", name="new window").click()
    window = opened.value
    window.wait_for_url("**/teach/*")
    window.goto(f"{window.url}/lms")
    expect(window.get_by_role("heading", name="CMPUT 262")).to_be_visible()
    assert Axe().run(window).violations_count == 0


def test_two_tabs_of_two_courses_do_not_mix_their_work(new_school, browser_page):
    school = new_school().register()
    school.lms.enrol("1", "instructor", "3")
    school.lms.enrol("5", context="3")
    links = [school.choose("template:cnn.conv-layer", context=context) for context in "23"]
    first = open_lms(browser_page, school, user="5", link=links[0])
    for _ in range(2):
        first.locator("#work").wait_for()
        other_tab = open_lms(browser_page.context.new_page(), school, user="5", link=links[1])
        other_tab.locator("#work").wait_for()
        answer(school, first, "5")
    school.deliver()
    assert school.lms.scores == [(links[0], "5", 10)]
