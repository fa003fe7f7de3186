"""Who gets in, what they are shown, and how fast."""

import re
from datetime import timedelta
from html import escape
from pathlib import Path

import pytest
from click.testing import CliRunner

from quizgen import TemplateError
from quizgen.cli import main
from quizgen.course import limits
from quizgen.render.html import to_html
from tests.api.pages.people import CONV, WRONG, Visitor
from tests.classroom import right_answers

MANUAL = (Path(__file__).parents[3] / "docs" / "practice.md").read_text(encoding="utf-8")


def links(*arguments):
    return CliRunner().invoke(main, ["links", *arguments]).output.strip()


def test_a_closed_server_says_how_to_open_it(start):
    refusal = Visitor(start(open_practice=False)).get("/")
    assert (refusal.status_code, "QUIZGEN_OPEN=1" in refusal.text) == (403, True)


def test_a_course_link_lets_students_in_until_it_is_revoked(start, stored):
    ada = Visitor(start(open_practice=False))
    link = links("create", "--name", "autumn", "--course", "CMPUT 261")
    before = stored()
    assert "CMPUT 261" in ada.get(link.removeprefix("http://127.0.0.1:8000")).text
    assert stored() == before
    token = link.partition("=")[2]
    ada.solve()
    assert token not in "".join(stored()) + links("list")
    assert re.search("autumn +CMPUT 261 .* active", links("list"))

    links("revoke", "autumn")
    assert [ada.get(path).status_code for path in ("/", f"/join?key={token}")] == [403, 403]
    new = links("create", "--course", "CMPUT 261", "--url", "https://quiz.example.edu/")
    ada.get(new.removeprefix("https://quiz.example.edu"))
    assert len(ada.record["questions"]) == 1


def test_each_course_keeps_its_own_progress(ada):
    first, second = (links("create", "--course", c).partition("8000")[2] for c in ("AI", "ML"))
    ada.get(first)
    ada.solve()
    ada.get(second)
    assert ada.record == {"course": "ML", "exercises": [], "questions": [], "lessons": []}
    ada.get(first)
    assert len(ada.record["questions"]) == 1


def test_an_instructors_own_templates_and_banks_are_hidden(start, tmp_path, ada):
    for path in ("own.drop", "own.dro", "own.broken", "own.drop/attachments/drop.csv"):
        response = ada.get(f"/practice/{path}?question=abc")
        assert response.status_code == 404
        assert "own." not in re.search('id="problem">.*?”(.*)', response.text)[1]
    assert "own.drop" not in ada.get("/").text
    (tmp_path / "banks").mkdir()
    (tmp_path / "banks" / "secret.toml").write_text('[[pool]]\ntemplates = ["cnn.conv-layer"]')
    ada = Visitor(start(content=tmp_path))
    assert "secret" not in ada.get("/?by=bank").text
    assert ada.get(f"{CONV}?bank=secret").status_code == 404


def test_a_newcomers_question_and_preview_store_nothing(ada, stored):
    before = stored()
    ada.get(CONV)
    preview = ada.action.replace("?", "/preview?")
    assert "<math" in ada.post(preview, {"part": "parameters", "answer.parameters": "5"}).text
    assert stored() == before


def test_no_page_holds_a_key_seed_or_locked_hint(ada, publish):
    publish('[[pool]]\ntemplates = ["cnn.conv-layer"]\npins = { channels = 8, filters = 977 }')
    pages = [ada.get(f"{CONV}?bank=own"), ada.answer(WRONG), ada.press("hint", 2)]
    variant, action = ada.variant, ada.action
    pages += [ada.get(path) for path in ("/data/progress.json", "/progress", action)]
    text = "".join(page.text + str(page.headers) for page in pages)
    assert not re.search(rf"\b{variant.part('parameters').answer}\b", text.replace(",", ""))
    assert str(variant.seed) not in text
    locked = [to_html(markdown) for markdown in (*variant.hints, variant.solution)]
    assert [each for each in locked if each in text] == []
    assert [each in ada.press("hint", 1).text for each in locked] == [True, False, False, False]


def test_a_student_cannot_choose_a_question(ada, bob):
    asked = ada.get(CONV).text
    assert ada.get(f"{CONV}?seed=7&pins=kernel").text == asked
    assert ada.get(f"{CONV}?question=7").status_code == 404
    bob.get(CONV)
    assert bob.variant.seed != ada.variant.seed


@pytest.mark.parametrize("is_stored", [False, True])
def test_one_student_cannot_reach_anothers_question(ada, bob, stored, is_stored):
    bob.solve()
    ada.get(CONV)
    if is_stored:
        ada.answer(WRONG)
    bob.action, before = ada.action, stored()
    replies = [
        bob.get(ada.action),
        bob.answer(right_answers(ada.variant)),
        bob.press("hint", 1),
        bob.press("give-up"),
        bob.post(ada.action.replace("?", "/preview?"), {"part": "parameters"}),
    ]
    assert [reply.status_code for reply in replies] == [404] * 5
    assert stored() == before


def test_an_api_key_cannot_reach_practice(ada, new_client):
    ada.solve()
    path = f"/api/v1/variants/{ada.action.partition('=')[2]}/key"
    assert new_client(course="default").get(path).status_code == 404


@pytest.mark.parametrize("url", [None, "https://quiz.example.edu"])
def test_the_cookie_and_the_policy_are_strict(start, url):
    headers = start(url=url).test_client().get(CONV).headers
    flags = set(headers["Set-Cookie"].split("; "))
    assert {"HttpOnly", "SameSite=Lax"} <= flags
    assert ("Secure" in flags) == bool(url)
    assert headers["Content-Security-Policy"].startswith("default-src 'none'; script-src 'self';")


def test_typed_text_stays_text(ada):
    typed = '"><img src=x>'
    ada.get(CONV)
    preview = ada.action.replace("?", "/preview?")
    fields = {"part": "parameters", "answer.parameters": typed}
    assert "<img src=x" not in ada.post(preview, fields).json["html"]
    for page in (ada.answer({"parameters": typed}), ada.get(f"/?q={typed}")):
        assert "<img src=x" not in page.text
        assert escape(typed[1:]) in page.text


def test_a_templates_fault_is_logged_but_not_shown(ada, monkeypatch, caplog):
    def fail(*_):
        raise TemplateError("It failed with seed 12345.")

    monkeypatch.setattr("quizgen.Template.draw", fail)
    response = ada.get(CONV)
    assert (response.status_code, "12345" in response.text) == (500, False)
    assert "12345" in caplog.text


def test_a_fast_client_waits_and_its_neighbour_does_not(ada, bob, clock):
    ada.get("/data")
    assert {ada.get("/data").status_code for _ in range(limits.PAGES)} == {200}
    clock.now += timedelta(seconds=45)
    refusal = ada.get("/data")
    assert (refusal.status_code, refusal.headers["Retry-After"]) == (429, "15")
    assert f"{limits.PAGES} requests a minute" in refusal.text
    assert bob.solve().status_code == 200
    clock.now += timedelta(seconds=15)
    assert ada.get("/data").status_code == 200


def test_previews_do_not_use_up_answers(ada):
    ada.get(CONV)
    preview = ada.action.replace("?", "/preview?")
    statuses = [
        ada.post(preview, {"part": "parameters"}).status_code for _ in range(limits.PREVIEWS + 1)
    ]
    assert statuses[-2:] == [200, 429]
    assert ada.answer(WRONG).status_code == 200


def test_workers_share_the_limit_on_answers(start, ada, clock, monkeypatch):
    monkeypatch.setattr(limits, "ACTIONS", 3)
    ada.get(CONV)
    statuses = []
    for number in range(4):
        ada.client.application = start()
        statuses.append(ada.answer({"parameters": f"-{number}"}).status_code)
    assert statuses == [200, 200, 200, 429]
    clock.now += timedelta(minutes=1)
    assert "Attempt 4 " in ada.answer(WRONG).text


def test_a_client_that_drops_its_cookie_is_limited_by_address(start, monkeypatch):
    monkeypatch.setattr(limits, "NEWCOMERS", 3)
    ada = Visitor(start())
    ada.get("/data")
    crawler = ada.client.application.test_client(use_cookies=False)
    assert [crawler.get("/data").status_code for _ in range(3)] == [200, 200, 429]
    assert ada.get("/data").status_code == 200


def test_the_manuals_commands_run():
    commands = re.findall(r"^quizgen (links .*)", MANUAL, re.M)
    assert [CliRunner().invoke(main, command).exit_code for command in commands] == [0, 0, 0]
