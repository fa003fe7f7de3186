"""What an instructor made does not outlast them."""

import pytest

from quizgen.course.people import keys, personal_links, team
from tests.classroom import Browser


@pytest.fixture
def cy(classroom):
    return team.invite(classroom.database, classroom.instructor, "Cy", "instructor")[0]


def client(classroom, token):
    made = classroom.rest()
    made.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {token}"
    return made


def key_of(classroom, member, name):
    return client(classroom, keys.create_as(classroom.database, member, "instructor", name))


def works(key):
    return key.get("/api/v1/course").status_code == 200


def remove(classroom, member, **form):
    return classroom.staff_browser().post(
        f"{classroom.root}/settings/staff/{member.id}/remove", form
    )


def lets_in(classroom, link):
    return Browser(classroom.app).get(link).status_code != 403


@pytest.mark.parametrize("form", [{}, {"assistant": "1"}])
def test_their_keys_and_invitations_end(classroom, cy, form):
    script, browser = key_of(classroom, cy, "Script"), classroom.staff_browser(cy)
    made = script.post("/api/v1/keys", json={"name": "Moodle", "role": "lms"}).json
    assert (made["made_by"], made["paused"]) == ("Cy", False)
    theirs = [script, client(classroom, made["key"])]
    others = [key_of(classroom, classroom.instructor, "Mine"), classroom.rest()]
    _, invitation = team.invite(classroom.database, cy, "Di", "instructor")
    page = classroom.staff_browser().get(f"{classroom.root}/settings").text
    assert "stop working: <strong><bdi>Moodle</bdi></strong>, <strong><bdi>Script</bdi>" in page
    assert "made personal links" not in page

    assert remove(classroom, cy, **form).location == f"{classroom.root}/settings"
    assert [*map(works, theirs + others)] == [False, False, True, True]
    assert not lets_in(classroom, invitation)
    assert browser.get(f"{classroom.root}/roster").status_code == (200 if form else 401)
    assert browser.get(f"{classroom.root}/settings").status_code == (403 if form else 401)
    team.set_role(classroom.database, classroom.id, cy.id, "instructor")
    assert not any(map(works, theirs))


def test_a_key_for_a_copy_ends_with_them_there(classroom, cy):
    copy = key_of(classroom, cy, "Script").post("/api/v1/course/copies", json={"name": "Next"}).json
    key = keys.authenticate(classroom.database, copy["key"])
    team.remove(classroom.database, key, key.made_by)
    assert (key.maker, works(client(classroom, copy["key"]))) == ("Cy", False)


@pytest.mark.parametrize("keep", [False, True])
def test_their_personal_links_are_revoked_unless_they_are_kept(classroom, cy, keep):
    ada, bob = classroom.enrol("ada"), classroom.enrol("bob")
    made = key_of(classroom, cy, "Script").post("/api/v1/personal-links", json={}).json
    theirs = {each["id"]: each["url"] for each in made["links"]}
    mine = personal_links.for_one(classroom.database, classroom.instructor, ada)
    by_link, by_lms = Browser(classroom.app), classroom.student_browser(bob)
    by_link.get(theirs[ada])
    page = classroom.staff_browser().get(f"{classroom.root}/settings").text
    assert "personal links for 2 students" in page
    assert 'value="replace" checked' in page

    reply = remove(classroom, cy, **({"links": "keep"} if keep else {}))
    assert reply.location == classroom.root + ("/settings" if keep else "/roster/links")
    assert [each.get("/work").status_code == 200 for each in (by_link, by_lms)] == [keep, True]
    assert [lets_in(classroom, link) for link in (*theirs.values(), mine)] == [keep, keep, True]
