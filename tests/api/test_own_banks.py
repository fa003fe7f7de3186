"""A course's own banks over REST, and what publishing shows its students."""

import os
import re

import pytest

from api import create_app
from quizgen.course.site import Settings
from quizgen.store import publications
from tests.api.pages.pupils import write_content
from tests.classroom import Browser

BANKS = "/api/v1/banks"
CONV = '[[pool]]\ntemplates = ["cnn.conv-layer"]\n'
SECRET = """title = "Midterm" # Keep this dark
[[pool]]
templates = ["physics.doubling"]
[[pool]]
[[pool.question]]
title = "Lucky number"
text = "Which number is lucky?"
answer = 7
"""
DOUBLING = """import quizgen as qg

@qg.template("physics.doubling", "Doubling", outcomes=["twice-over"])
def doubling(n: int = qg.between(3, 99)) -> qg.Question:
    assert n > 1
    return qg.Question(text="Double @n.", parts=[qg.integer("twice", "Well?", 2 * n)])
"""


@pytest.fixture
def rest(classroom):
    (classroom.content / "templates").mkdir()
    (classroom.content / "templates" / "doubling.py").write_text(DOUBLING)
    rest = classroom.rest()
    assert rest.post(BANKS, json={"toml": SECRET}).json["id"] == "midterm"
    return rest


def ids(client):
    return {bank["id"] for bank in client.get(BANKS).json["items"]}


def test_a_bank_is_made_replaced_and_deleted(classroom, rest):
    read = rest.get(f"{BANKS}/midterm/toml").json
    assert read["toml"] == SECRET
    assert rest.post(BANKS, json={"toml": SECRET}).json["id"] == "midterm-2"
    for taken in ("midterm", "unit-6", "quiz"):
        assert rest.post(BANKS, json={"toml": CONV, "id": taken}).status_code == 409
    assert rest.post(BANKS, json={"toml": CONV, "id": "../a"}).status_code == 422
    exam = classroom.set(bank="midterm")

    def replace(toml, bank="midterm"):
        return rest.put(f"{BANKS}/{bank}", json={"toml": toml, "revision": read["revision"]})

    assert [replace(CONV).status_code, replace(f"{CONV}pick = 2").status_code] == [200, 409]
    assert replace(CONV, "unit-6").status_code == 403
    assert rest.get(f"{BANKS}/midterm").json["questions"] == 1
    outcomes = rest.get(f"{BANKS}/midterm/coverage").json["outcomes"]
    sure = {each["outcome"] for each in outcomes if each["status"] == "sure"}
    assert sure == {*classroom.site.catalog.get("cnn.conv-layer").outcomes}
    assert rest.delete(f"{BANKS}/midterm").json["toml"] == CONV
    assert "midterm" not in ids(rest)
    assert len(classroom.paper(classroom.start(exam, classroom.enrol("ada")))) == 2


def test_an_unpublished_bank_is_the_instructors_alone(classroom, rest):
    lms, stranger, path = (
        classroom.rest("lms"),
        classroom.another_course().rest(),
        f"{BANKS}/midterm",
    )

    def statuses(client):
        replies = [
            client.get(path + end) for end in ("", "/coverage", "/toml", "/export?format=csv")
        ]
        replies.append(client.post(f"{path}/papers", json={"learner": "ada"}))
        replies += [client.put(path, json={"toml": CONV}), client.delete(path)]
        replies += [client.put(f"{path}/publication"), client.delete(f"{path}/publication")]
        return [reply.status_code for reply in replies]

    assert (statuses(lms), statuses(stranger)) == ([403] * 9, [404] * 9)
    assert lms.post(BANKS, json={"toml": CONV}).status_code == 403
    assert "midterm" in ids(rest) - ids(lms) - ids(stranger)
    rest.put(f"{path}/publication")
    assert statuses(lms) == [200, 200, 403, 403, 201, 403, 403, 403, 403]
    assert "midterm" in ids(lms) - ids(stranger)


def test_every_worker_shows_one_course_what_it_has_published(classroom, rest, monkeypatch):
    worker = create_app(Settings(os.environ["QUIZGEN_DB"], classroom.content), classroom.clock)
    ada, other = Browser(worker), classroom.another_course()
    ada.client.set_cookie("quizgen", classroom.student_browser(classroom.enrol("ada")).cookie)
    bob = other.student_browser(other.enrol("bob"))

    def sees(student):
        page = student.get("/?by=bank").text
        is_served = student.get("/practice/physics.doubling").status_code == 200
        return ["Doubling" in page, is_served, "Lucky number" in page]

    assert sees(ada) == [False] * 3
    rest.put(f"{BANKS}/midterm/publication")
    assert (sees(ada), sees(bob)) == ([True] * 3, [False] * 3)
    assert "Twice over" in ada.get("/?by=outcome").text
    rest.put(f"{BANKS}/midterm", json={"toml": SECRET.replace("physics.doubling", "rl.q-update")})
    assert sees(ada) == [False, False, True]
    asked, real = [], publications.of_course
    monkeypatch.setattr(publications, "of_course", lambda *args: asked.append(1) or real(*args))
    assert (ada.get("/practice/rl.q-update").status_code, len(asked)) == (200, 1)
    rest.delete(f"{BANKS}/midterm")
    rest.post(BANKS, json={"toml": SECRET})
    assert sees(ada) == [False] * 3


def test_a_published_fixed_question_can_be_mastered(classroom, rest):
    rest.put(f"{BANKS}/midterm/publication")
    ada = classroom.student_browser(classroom.enrol("ada"))
    path = re.search(r'href="(/practice/own\.[^"]+)"', ada.get("/").text)[1]
    for _ in range(2):
        classroom.clock.advance(days=1)
        action = re.search(r'action="(/practice[^"]+)"', ada.get(path).text)[1]
        page = ada.post(action, {"answer.answer": "7"}, follow_redirects=True).text
    assert "You have mastered this exercise" in page
    assert "Lucky number" in ada.get("/progress").text
    rest.delete(f"{BANKS}/midterm/publication")
    assert [ada.get(each).status_code for each in (path, "/progress", "/")] == [404, 200, 200]


@pytest.mark.parametrize("kept", [slice(1, 3), slice(3, None)], ids=["template", "question"])
def test_publishing_an_unreleased_exams_question_needs_a_second_word(classroom, rest, kept):
    classroom.set(bank="midterm", title="The big one")
    rest.post(BANKS, json={"toml": "\n".join(SECRET.split("\n")[kept]), "id": "revision"})
    path = f"{BANKS}/revision/publication"
    assert "“The big one”" in rest.put(path).json["detail"]
    assert not rest.get(f"{BANKS}/revision").json["published"]
    assert rest.put(f"{path}?despite_exams=true").json["published"]
    assert "shares questions with The big one" in (
        classroom.staff_browser().get(f"{classroom.root}/banks/revision").text
    )
    classroom.clock.advance(days=2)
    assert rest.put(path).status_code == 200


def test_homework_guards_only_its_fixed_questions(classroom, rest):
    classroom.set("homework", bank="midterm")
    assert rest.put(f"{BANKS}/midterm/publication").status_code == 409
    rest.put(f"{BANKS}/midterm", json={"toml": SECRET.replace("lucky?", "odd?")})
    assert rest.put(f"{BANKS}/midterm/publication").status_code == 200


def test_a_lesson_is_published_for_one_course(classroom):
    write_content(classroom.content)
    staff, other = classroom.staff_browser(), classroom.another_course()
    students = [each.student_browser(each.enrol("ada")) for each in (classroom, other)]
    path = f"{classroom.root}/lessons/descent/publication"
    for form, statuses in (({}, [200, 404]), ({"withdraw": 1}, [404, 404])):
        staff.post(path, form)
        assert [each.get("/lessons/descent").status_code for each in students] == statuses
    write_content(classroom.content, "x = 1")
    assert ">templates/own/lesson_descent.py must" in staff.post(path).text


def test_faulty_or_heavy_text_is_refused_with_its_cause_and_no_path(classroom, rest):
    (classroom.content / "templates" / "broken.py").write_text("'physics.broken' / 0")
    classroom.site.catalog.refresh()
    topics = '[[pool]]\ntopics = ["rl", "search"]\n'
    maths = "[[pool]]\n[[pool.question]]\nanswer = 1\ntext = '${}$'".format
    causes = {
        maths("{" * 5000 + "}" * 5000): "800 commands and braces",
        maths("x^{" * 200 + "}" * 200): "nested too deeply",
        maths("(" * 20): "16 brackets",
        f"{CONV}pick = 0": "line 3 (pool 1): pick must be from 1",
        '[[pool]]\ntemplates = ["physics.broken"]': ": templates/broken.py, line 1",
        '[[pool]]\ntemplates = ["physics.doubling"]\npins.n = 1': "templates/doubling.py, line",
        '[[pool]]\ntemplates = ["../../etc/passwd"]': "There is no template",
        f"title = '{'x' * 200_000}'": "200,000 bytes",
        f"{CONV}pick = 100\n" * 3: "300 questions",
        topics * 400: "3,000 trial draws",
        "a." * 50_000 + "a = 1": "nested",
        f"{CONV}pins.kernel = {'[' * 200}{']' * 200}": "nested",
        f"title = 0x{'f' * 9000}": "too large",
        f"{CONV}points = 1e{'9' * 30}": "too large",
        f"{CONV}points = 1e999999999": "points must be",
        f"{CONV}points = nan": "points must be",
        'title = "\\u0000"': "control character",
    }
    for toml, cause in causes.items():
        reply = rest.post(BANKS, json={"toml": toml})
        assert (reply.status_code, cause in reply.json["detail"]) == (422, True), reply.json
        assert str(classroom.content) not in reply.text
