import base64
import hmac
import json
from concurrent.futures import ThreadPoolExecutor

import jwt
import pytest
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from quizgen.course.lti import registering
from quizgen.course.people import enrolling, staff
from quizgen.course.people.entries import Entry
from quizgen.store import people
from quizgen.store import staff as staff_table
from quizgen.store.lti import links
from tests.lti.fake_lms import LIS, LTI, rsa_key
from tests.lti.school import PUBLIC, User, words


def unsigned(algorithm, claims, secret=None):
    def encoded(data):
        return base64.urlsafe_b64encode(data).rstrip(b"=")

    parts = ({"alg": algorithm, "kid": "lms"}, claims)
    text = b".".join(encoded(json.dumps(each).encode()) for each in parts)
    return (text + b"." + encoded(hmac.digest(secret, text, "sha256") if secret else b"")).decode()


def test_a_context_becomes_a_course_and_each_role_gets_its_own_pages(either):
    either.lms.enrol("3", "assistant", name="Tess Assistant")
    student, page = either.launch("5")
    assert (page.status_code, page.request.path) == (200, "/work")
    home = f"/teach/{either.course_id()}"
    for user in "13":
        browser, page = either.launch(user)
        assert (page.status_code, page.request.path) == (200, home)
        assert "CMPUT 262" in page.text
    everyone = staff_table.of_course(either.database, either.course_id())
    assert {(s.name, s.role) for s in everyone} == {
        ("User 1", "instructor"),
        ("Tess Assistant", "assistant"),
    }
    assert browser.get(f"{home}/lms").status_code == 403
    assert student.get(home).status_code == 401


def test_a_launched_student_is_their_roster_row(school):
    course_id = school.course_id()
    rows = [Entry({"student_id": "0042"}, "Ada Byron"), Entry({"email": "bo@x.edu"}, "Bo Chen")]
    enrolling.bring_in(school.database, course_id, rows)
    school.lms.enrol("5", name="Ada Byron", lis_person_sourcedid="0042")
    school.lms.enrol(
        "6", name="Bo Chen", email="Bo@X.edu", lis_person_sourcedid="$Person.sourcedId"
    )
    for user in "565":
        school.launch(user)
    roster = people.of_course(school.database, course_id)
    assert len(roster) == 2
    assert roster[school.learner("5")].identifier("student_id") == "0042"
    assert roster[school.learner("6")].identifiers.keys() == {"email", school.platform.scheme}


def test_each_bad_token_is_refused_with_what_to_mend(school):
    lms, now = school.lms, school.clock().timestamp()
    public = (
        rsa_key("lms").public_key().public_bytes(Encoding.PEM, PublicFormat.SubjectPublicKeyInfo)
    )

    def changed(**changes):
        return lambda claims: lms.sign(claims | changes)

    cases = [
        (
            "signature matches no key",
            lambda c: jwt.encode(c, rsa_key("tool"), "RS256", {"kid": "lms"}),
        ),
        ("must sign with RS256", lambda claims: unsigned("none", claims)),
        ("must sign with RS256", lambda claims: unsigned("HS256", claims, public)),
        ("must sign with RS256", lambda claims: unsigned(["RS256"], claims)),
        ("not a JSON Web Token", lambda claims: "é.b.c"),
        ("not a JSON Web Token", lambda claims: unsigned("RS256", 7)),
        ("Register the issuer", changed(iss="https://elsewhere.example")),
        ("audience is not", changed(aud="client-2")),
        ("audience is not", changed(aud=["client-1", "client-2"])),
        ("audience is not", changed(aud=["client-1", "client-2"], azp="client-2")),
        ("--deployment", changed(**{LTI + "deployment_id": "9"})),
        ("has expired", changed(exp=now - 61)),
        ("has expired", changed(exp=float("nan"))),
        ("in the future", changed(iat=now + 61)),
        ("lacks its time", changed(exp=None)),
        ("nonce is not", changed(nonce="another")),
        ("not at quizgen's public", changed(**{LTI + "target_link_uri": "https://evil.example/"})),
        (
            "not at quizgen's public",
            changed(**{LTI + "target_link_uri": f"{PUBLIC}@evil.example/"}),
        ),
        ("LTI 1.3.0", changed(**{LTI + "version": "1.1"})),
        ("LTI 1.3.0", changed(**{LTI + "message_type": "LtiSubmissionReviewRequest"})),
        ("names no user", changed(sub="a\0b")),
        ("names no course", changed(**{LTI + "context": ["2"]})),
        ("names no resource link", changed(**{LTI + "resource_link": None})),
        ("neither a student", changed(**{LTI + "roles": [f"{LIS}institution/person#Instructor"]})),
        ("neither a student", changed(**{LTI + "roles": {"Instructor": 1}})),
    ]
    for advice, forge in cases:
        browser = User(school.app)
        state, claims = school.begin(browser, "1")
        page = school.hand_in(browser, state, forge(claims))
        assert (page.status_code, advice in words(page)) == (400, True), words(page)
        assert "frame-ancestors *" in page.headers["Content-Security-Policy"]
        assert browser.get("/teach/any").status_code == 401
    assert school.database.read("SELECT 1 FROM courses") == []


def test_a_minute_of_skew_and_odd_details_are_let_through(school):
    browser, now = User(school.app), school.clock().timestamp()
    state, claims = school.begin(browser, "5")
    odd = {"exp": now - 50, "aud": ["client-1", "x"], "azp": "client-1", "email": 7}
    odd |= {"name": "<b>\0\ud800" + "x" * 500, LTI + "roles": ["Learner"], LTI + "lis": []}
    page = school.hand_in(browser, state, school.lms.sign(claims | odd))
    assert page.request.path == "/work"
    assert "&lt;b&gt;xxx" in page.text


def test_a_state_or_a_nonce_works_once_and_in_one_browser(school):
    browser, thief = User(school.app), User(school.app)
    state, claims = school.begin(browser, "5")
    token = school.lms.sign(claims)
    assert "belongs to another browser" in words(school.hand_in(thief, state, token))
    finish = browser.client.post("/lti/launch", data={"state": state, "id_token": token}).location
    assert school.hand_in(browser, state, token).status_code == 400
    assert thief.get(finish).status_code == 400
    assert browser.get(finish).status_code == 303
    assert browser.get(finish).status_code == 400
    fresh, _ = school.begin(browser, "5")
    assert "nonce is not" in words(school.hand_in(browser, fresh, token))

    state, claims = school.begin(browser, "5")
    school.clock.advance(minutes=11)
    late = school.lms.sign(claims | {"exp": claims["exp"] + 3600})
    assert "state has expired" in words(school.hand_in(browser, state, late))


def test_a_bad_login_request_is_refused(school):
    client, good = school.app.test_client(), school.lms.login_request("5")
    for advice, change in {
        "is not registered": {"iss": "https://elsewhere.example"},
        "with the client id “other”": {"client_id": "other"},
        "not at quizgen's public": {"target_link_uri": "https://evil.example/lti/launch"},
        "has no login_hint": {"login_hint": ""},
    }.items():
        page = client.get("/lti/login", query_string=good | change)
        assert (page.status_code, advice in words(page)) == (400, True)
    assert client.get("/lti/login", query_string=good | {"client_id": ""}).status_code == 303
    assert "LTI 1.3" in words(client.get("/lti/launch"))
    assert "login_required" in words(client.post("/lti/launch", data={"error": "login_required"}))
    registering.change(school.database, PUBLIC, "Campus", is_enabled=False)
    assert "--enable" in words(client.get("/lti/login", query_string=good))


def test_any_worker_can_answer_and_the_lms_may_change_its_key(school, start):
    school.launch("5")
    school.launch("5")
    assert school.lms.calls.count("/keys") == 1
    school.lms.key_name = "tool"
    browser = User(school.app)
    state, claims = school.begin(browser, "5")
    browser.client.application = start()
    assert school.hand_in(browser, state, school.lms.sign(claims)).request.path == "/work"


def test_two_platforms_with_the_same_ids_share_nothing(new_school):
    one, two = new_school().register(), new_school()
    two.lms.issuer, two.lms.client_id = one.lms.issuer, "client-2"
    two.invitation = lambda: registering.invite(
        two.database, PUBLIC, [two.lms.address, one.lms.address]
    )
    two.register()
    for each in (one, two):
        each.lms.enrol("5", email="same@x.edu")
        assert each.choose("template:cnn.conv-layer") == "1"
        each.launch("5", "1")
    assert one.course_id() != two.course_id()
    assert one.learner("5") != two.learner("5")
    assert two.launch("1")[0].get(f"/teach/{one.course_id()}").status_code == 404
    one.practise("5", "cnn.conv-layer", True, True)
    one.deliver()
    two.deliver()
    assert (one.lms.scores, two.lms.scores) == ([("1", "5", 10)], [])

    exam = one.choose(f"assessment:{one.set('exam').id}")
    two.lms.links["9"] = one.lms.links[exam]
    assert "Only an instructor of that course may" in words(two.launch("1", "9")[1])


def test_a_class_that_arrives_at_once_makes_one_course_and_one_link(school):
    school.choose("template:cnn.conv-layer")
    (link,) = school.lms.copy_course("2", "3")
    for user in "56789":
        school.lms.enrol(user, context="3")

    def launch(user):
        page = school.launch(user, link)[1]
        school.database.disconnect()
        return page.status_code

    with ThreadPoolExecutor(7) as pool:
        assert set(pool.map(launch, "5567889")) == {200}
    assert len(school.database.read("SELECT 1 FROM courses")) == 2
    assert len(links.of_course(school.database, school.course_id("3"))) == 1
    assert len(people.of_course(school.database, school.course_id("3"))) == 5


def test_a_tab_never_falls_into_another_course(school):
    school.lms.enrol("5", context="3")
    browser, first = school.launch("5")
    school.launch("5", context="3", browser=browser)
    from_first = {"Referer": first.request.url, "Sec-Fetch-Mode": "navigate"}
    assert "CMPUT 262" in browser.get("/", headers=from_first, follow_redirects=True).text
    odd = browser.get("/practice/%0D%0A%3Fé", headers=from_first, follow_redirects=True)
    assert odd.status_code == 404
    school.lms.enrol("6", context="3")
    school.launch("6", context="3", browser=browser)
    assert browser.get("/", headers=from_first).status_code == 403


def test_a_shared_computer_forgets_the_last_user(school):
    school.lms.enrol("1", "instructor", context="3")
    browser, page = school.launch("1")
    school.launch("1", context="3", browser=browser)
    assert browser.get(page.request.path).status_code == 200
    stolen = browser.client.get_cookie("quizgen-framed").value
    school.launch("5", browser=browser)
    assert browser.get(f"/teach/{school.course_id('3')}").status_code == 401
    assert "User 6" in school.launch("6", browser=browser)[1].text
    browser.client.set_cookie("quizgen-framed", stolen)
    assert browser.get(page.request.path).status_code == 401


def test_a_students_launch_ends_a_session_that_began_by_link(school):
    browser, home = User(school.app), f"/teach/{school.course_id()}"
    browser.get(staff.new_link(school.database, "link", [school.instructor()]))
    assert browser.get(home).status_code == 200
    school.launch("5", browser=browser, **{"Sec-Fetch-Dest": "document"})
    assert browser.get(home).status_code == 401


def test_a_changed_role_takes_effect_in_every_browser(school):
    elsewhere, page = school.launch("1")
    for role, status in (("assistant", 403), ("instructor", 200), ("student", 401)):
        school.lms.enrol("1", role)
        school.launch("1")
        assert elsewhere.get(f"{page.request.path}/lms").status_code == status
    school.lms.enrol("1", "instructor")
    elsewhere, _ = school.launch("1")
    school.lms.enrol("1", "observer")
    assert school.launch("1")[1].status_code == 400
    assert elsewhere.get(page.request.path).status_code == 401


@pytest.mark.parametrize(("place", "is_framed"), [("iframe", True), ("document", False)])
def test_only_those_who_came_in_a_frame_can_be_framed(school, place, is_framed):
    browser, page = school.launch("5", **{"Sec-Fetch-Dest": place})
    ancestors = school.lms.address if is_framed else "'none'"
    for each in (page, browser.get("/nowhere")):
        assert each.headers["Content-Security-Policy"].endswith(f"frame-ancestors {ancestors}")
    (cookie,) = page.headers.getlist("Set-Cookie")
    assert ("Secure; HttpOnly; Path=/; SameSite=None; Partitioned" in cookie) == is_framed
    stranger = school.app.test_client().get("/")
    assert stranger.headers["Content-Security-Policy"].endswith("frame-ancestors 'none'")


def test_canvass_student_view_stays_off_the_roster(school):
    tester = [
        f"{LIS}membership#Learner",
        "http://purl.imsglobal.org/vocab/lti/system/person#TestUser",
    ]
    browser = User(school.app)
    state, claims = school.begin(browser, "5")
    page = school.hand_in(browser, state, school.lms.sign(claims | {LTI + "roles": tester}))
    assert page.request.path == "/work"
    assert people.find(school.database, school.course_id(), school.learner("5")).standing == "guest"
