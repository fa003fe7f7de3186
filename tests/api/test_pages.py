import re
from threading import Thread

import pytest
from playwright.sync_api import expect
from werkzeug.serving import make_server

from api import create_app
from quizgen import TemplateError
from quizgen.course import practice

QUESTION = "/practice/cnn.conv-layer?question=abc"


@pytest.fixture
def site(app):
    return app.extensions["quizgen"]


@pytest.fixture
def visitor(app):
    return app.test_client()


@pytest.fixture(scope="module")
def address(app):
    server = make_server("127.0.0.1", 0, app, threaded=True)
    Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    yield f"http://127.0.0.1:{server.port}"
    server.shutdown()


@pytest.fixture
def page(browser_page, address):
    """Fails the test if the policy blocks anything, a script fails or a request goes elsewhere."""
    faults = []

    def note(message):
        if message.type == "error" and "status of 422" not in message.text:
            faults.append(message.text)

    browser_page.on("console", note)
    browser_page.on("pageerror", lambda error: faults.append(error))
    browser_page.on("request", lambda sent: sent.url.startswith(address) or faults.append(sent.url))
    yield browser_page
    assert faults == []


def test_the_pages_are_closed_by_default():
    visitor = create_app().test_client()
    for response in (visitor.get("/"), visitor.get(QUESTION), visitor.post(QUESTION)):
        assert (response.status_code, "QUIZGEN_OPEN=1" in response.text) == (403, True)
    for path in ("/healthz", "/docs", "/api/v1/openapi.json"):
        assert visitor.get(path).status_code == 200


def test_an_instructors_own_templates_are_hidden(visitor):
    assert "own.drop" not in visitor.get("/").text
    for path in ("own.drop", "own.dro", "own.broken", "own.drop/attachments/drop.csv"):
        response = visitor.get(f"/practice/{path}?question=abc")
        assert response.status_code == 404
        assert "own." not in response.text.partition("”")[2]


def test_every_exercise_is_listed_and_practice_stores_nothing(visitor, site, stored):
    before = stored()
    links = re.findall(r'href="(/practice/[^"]+)"', visitor.get("/").text)
    assert len(links) == len(practice.templates(site)) > 0
    action = re.search(r'action="([^"#]+)', visitor.get("/practice/rl.q-update").text)[1]
    assert "Solution" in visitor.post(action, data={"give-up": ""}).text
    assert stored() == before


def test_a_student_can_neither_see_nor_choose_the_seed(visitor, site):
    variant = practice.draw(site, "cnn.conv-layer", "abc")
    asked = visitor.get(QUESTION)
    assert visitor.get(f"{QUESTION}&seed=7&pins=kernel").text == asked.text
    wrong = visitor.post(QUESTION, data={"answer.output_size": "-5", "seed": "7"})
    assert "Incorrect" in wrong.text
    for response in (asked, wrong):
        assert str(variant.seed) not in response.text
        assert "Solution" not in response.text
        assert "script-src 'self';" in response.headers["Content-Security-Policy"]


def test_a_templates_fault_is_logged_but_not_shown(visitor, monkeypatch, caplog):
    def fail(*_):
        raise TemplateError("It failed with seed 12345.")

    monkeypatch.setattr("quizgen.Template.draw", fail)
    response = visitor.get(QUESTION)
    assert (response.status_code, "12345" in response.text) == (500, False)
    assert "12345" in caplog.text


def test_a_drill_in_a_browser(page, address, site):
    page.goto(address)
    page.get_by_role("link", name=site.catalog.get("cnn.conv-layer").title).click()
    nonce = re.search(r"question=([\w-]+)", page.locator("form").get_attribute("action"))[1]
    first, second = practice.draw(site, "cnn.conv-layer", nonce).parts[:2]
    boxes = page.get_by_role("textbox")

    boxes.nth(0).fill(first.answer)
    boxes.nth(1).fill('"><b>12')
    boxes.nth(1).press("Enter")
    expect(page.get_by_role("status")).to_contain_text("Nothing was graded")
    expect(boxes.nth(1)).to_have_value('"><b>12')
    expect(page.locator(".correct, b")).to_have_count(0)

    no_bias = next(mistake for mistake in second.mistakes if mistake.name == "no-bias")
    boxes.nth(1).fill(no_bias.answer)
    page.get_by_role("button", name="Check").click()
    expect(page.locator(".verdict").nth(0)).to_contain_text("Correct")
    expect(page.locator(".verdict").nth(1)).to_contain_text(re.compile("Incorrect.*bias"))

    page.get_by_role("button", name="Show the solution").click()
    expect(page.get_by_role("heading", name="Solution")).to_be_in_viewport()
    page.get_by_role("link", name="Another like this").click()
    expect(boxes.nth(1)).to_be_empty()
    assert nonce not in page.content()


def test_every_kind_can_be_answered_on_a_phone(page, address, site, monkeypatch):
    monkeypatch.setattr(practice, "templates", lambda site: [site.catalog.get("own.kinds")])
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(f"{address}/practice/own.kinds?question=abc")
    variant = practice.draw(site, "own.kinds", "abc")
    for part in variant.parts:
        field = f'[name="answer.{part.name}"]'
        if page.locator(field).count() == 1:
            page.locator(field).fill(part.answer.replace(";", "\n"))
        else:
            for label in part.answer.split(", "):
                page.locator(f'{field}[value="{label}"]').check(force=True)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download n.csv").click()
    assert download.value.path().read_text() == variant.attachments[0].text
    page.get_by_role("button", name="Check").click()
    expect(page.get_by_role("status")).to_have_text("Full marks.")
    expect(page.locator(":checked")).to_have_count(6)
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_the_reference_works_offline(page, address):
    page.goto(f"{address}/docs")
    page.get_by_text("Issue a variant").click()
    expect(page.get_by_text("Idempotency-Key", exact=True)).to_be_visible()
