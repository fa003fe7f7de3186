import csv
import html
import io
import re
from datetime import UTC, datetime

import pytest
from click.testing import CliRunner

from quizgen.cli import main
from quizgen.course.people import roster
from quizgen.store import learners, sittings
from tests.classroom import Browser
from tests.databases import everything

ROSTER = """Name,Student ID,Email
"Lovelace, Ada",0017,ada@example.edu
=1+1 <b>Bøb</b>,0018,bob@example.edu
"""


def secret(response):
    return html.unescape(re.search(r'class="secret">(.*?)<', response.text)[1])


def hidden(response):
    return dict(re.findall(r'type="hidden" name="(data|seen)" value="(.*?)"', response.text))


@pytest.fixture
def teacher(classroom):
    return classroom.staff_browser()


def test_the_login_link_works_once(classroom):
    classroom.clock.now = datetime.now(UTC)
    printed = CliRunner().invoke(main, ["login", "--course", classroom.name]).stdout
    assert re.fullmatch(r"http://127.0.0.1:8000/teach/sign-in\?key=\w+\n", printed)
    browser, link = Browser(classroom.app), printed.strip().partition("8000")[2]
    assert "quizgen login" in browser.get("/teach").text
    assert browser.get(link).location == browser.get("/teach").location == classroom.root
    assert Browser(classroom.app).get(link).status_code == 403
    made = browser.post("/teach/courses", {"name": "Next term"})
    assert browser.get(made.location + "/settings").status_code == 200
    assert browser.post("/teach/courses", {"name": "Next term"}).status_code == 422
    copy = browser.client.get_cookie("quizgen").value
    browser.post("/teach/sign-out")
    browser.client.set_cookie("quizgen", copy)
    assert browser.get("/teach/courses").status_code == 401


def test_no_course_takes_the_name_of_the_one_that_may_be_open_to_all(classroom, teacher):
    for path in ("/teach/courses", f"{classroom.root}/settings/name"):
        reply = teacher.post(path, {"name": " default"})
        assert (reply.status_code, "kept for open practice" in reply.text) == (422, True)


def test_a_colleague_is_invited_and_removed(classroom, teacher):
    settings = f"{classroom.root}/settings"
    assert teacher.post(f"{settings}/staff/{classroom.instructor.id}/remove").status_code == 409
    link = secret(teacher.post(f"{settings}/staff", {"name": "Cy", "role": "instructor"}))
    scanner, cy = Browser(classroom.app), Browser(classroom.app)
    assert scanner.get(link).status_code == 200
    assert scanner.get(settings).status_code == 401
    assert cy.post(link).location == classroom.root
    assert scanner.post(link).status_code == 403

    kept = secret(teacher.post(f"{settings}/staff/{classroom.assistant.id}/link"))
    own = secret(teacher.post("/teach/device-link"))
    trial = learners.find_or_create(
        classroom.database, classroom.id, "trial", classroom.instructor.id
    )
    test_student = classroom.student_browser(trial)
    assert test_student.get("/data").status_code == 200
    assert cy.post(f"{settings}/staff/{classroom.instructor.id}/remove").status_code == 303
    assert teacher.get(settings).status_code == 401
    assert [scanner.get(kept).status_code, scanner.get(own).status_code] == [403, 403]
    assert test_student.get("/data").status_code == 403


def test_an_assistant_only_sees_the_roster_and_gives_extra_time(classroom):
    ada, assistant = classroom.enrol("ada"), classroom.staff_browser(classroom.assistant)
    sat, page = classroom.start(classroom.set(), ada), f"{classroom.root}/roster/{ada}"
    assert assistant.post(f"{page}/extra-time", {"extra_percent": "1.5"}).status_code == 422
    assert assistant.post(f"{page}/extra-time", {"extra_percent": "50%"}).status_code == 303
    assert sittings.get(classroom.database, sat.id).deadline == "2027-12-17T20:00:00.000Z"
    assert "+50%" in assistant.get(f"{classroom.root}/roster").text
    assert "Make a link" not in assistant.get(page).text
    for path in (page, f"{page}/link", f"{classroom.root}/roster/links", "/teach/courses"):
        assert assistant.post(path, {"name": "x"}).status_code == 403


def test_a_roster_is_imported_only_as_it_was_previewed(classroom, teacher):
    path = f"{classroom.root}/roster/import"
    refused = teacher.post(path, {"text": 'Name,Email\n"Ada,a@b.ca'})
    assert (refused.status_code, "Ada,a@b.ca" in refused.text) == (422, True)
    preview = teacher.post(path, {"file": (io.BytesIO(ROSTER.encode("cp1252")), "class.csv")})
    assert "=1+1 &lt;b&gt;Bøb&lt;/b&gt;" in preview.text
    classroom.enrol("late")
    stale = teacher.post(path, {**hidden(preview), "apply": "1"})
    assert "this is a new preview" in stale.text
    assert len(roster.listed(classroom.database, classroom.instructor)) == 1
    imported = teacher.post(path, {**hidden(stale), "apply": "1"}, follow_redirects=True)
    assert "Imported: 2 added, 1 made inactive." in imported.text
    assert "<b>" not in imported.text


def test_one_student_is_added_and_edited(classroom, teacher):
    ada = {"given_name": "Ada", "family_name": "de Morgan", "student_id": "7", "email": "a@x.ca"}
    page = teacher.post(f"{classroom.root}/roster/new", ada).location
    twice = teacher.post(f"{classroom.root}/roster/new", {"given_name": "Al", "email": "A@x.ca"})
    assert "Ada de Morgan already has" in twice.text
    assert 'value="Al"' in twice.text
    assert teacher.post(page, ada | {"student_id": "", "email": ""}).status_code == 422
    teacher.post(page, ada | {"student_id": "07", "email": ""})
    (person,) = roster.listed(classroom.database, classroom.instructor)
    assert (person.sortable_name, person.identifiers) == ("de Morgan, Ada", {"student_id": ["07"]})


def test_personal_links(classroom, teacher):
    classroom.rest().put("/api/v1/roster/file", data=ROSTER)
    path = f"{classroom.root}/roster/links"
    bob, ada = csv.DictReader(io.StringIO(teacher.post(path).data.decode("utf-8-sig")))
    assert (bob["Name"], ada["FirstName"]) == ("'=1+1 <b>Bøb</b>", "Ada")
    assert ada["Link"].partition("=")[2] not in str(everything(classroom.database))
    assert teacher.post(path, {"whom": "new"}).text.count("\n") == 1
    teacher.post(path)
    scanner, laptop, phone = (Browser(classroom.app) for _ in range(3))
    assert scanner.get(ada["Link"]).location == laptop.get(ada["Link"]).location == "/work"

    assert "practice has been deleted" in laptop.post("/data/delete", follow_redirects=True).text
    moving = secret(laptop.post("/data/link"))
    phone.get(moving)
    classroom.clock.advance(hours=1)
    assert Browser(classroom.app).get(moving).status_code == 403
    laptop.post("/data/forget")
    assert laptop.get("/data").status_code == 403
    assert "Ada Lovelace" in phone.get("/data").text

    classroom.rest().delete("/api/v1/personal-links/0017")
    assert phone.get("/data").status_code == phone.get(ada["Link"]).status_code == 403
    assert phone.get(bob["Link"]).status_code == 303
    classroom.rest().patch("/api/v1/learners/0018", json={"active": False})
    assert phone.get("/data").status_code == phone.get(bob["Link"]).status_code == 403


def test_deleting_practice_keeps_homework(classroom):
    ada, homework = classroom.enrol("ada"), classroom.set("homework")
    sat = classroom.start(homework, ada)
    classroom.answer(homework, sat, classroom.paper(sat)[0])
    assert classroom.student_browser(ada).post("/data/delete").status_code == 303
    assert (sittings.get(classroom.database, sat.id).points, len(classroom.paper(sat))) == (4, 2)


def test_keys_links_and_the_name(classroom, teacher):
    settings, other = f"{classroom.root}/settings", classroom.another_course()
    key = secret(teacher.post(f"{settings}/keys", {"name": "A script", "role": "lms"}))
    link = secret(teacher.post(f"{settings}/links", {"name": "Class"}))
    shown, guest = teacher.get(settings).text, Browser(classroom.app)
    assert key not in shown

    def statuses():
        called = guest.get("/api/v1/learners", headers={"Authorization": f"Bearer {key}"})
        return called.status_code, guest.get(link).status_code

    assert statuses() == (200, 303)
    for address in re.findall(r'action="([^"]*/revoke)"', shown):
        assert (
            other.staff_browser().post(address.replace(classroom.id, other.id)).status_code == 404
        )
        teacher.post(address)
    assert statuses() == (401, 403)
    assert teacher.post(f"{settings}/name", {"name": other.name}).status_code == 422
    assert "RL 1" in teacher.post(f"{settings}/name", {"name": "RL 1"}, follow_redirects=True).text
