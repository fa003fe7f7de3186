"""An exam's own questions do not reach students by another way without the instructor knowing."""

import pytest

from quizgen.catalog import built_in_files
from quizgen.course.assessing import cautions
from quizgen.course.banking import bank_editing, publishing
from quizgen.store import publications
from tests.api.teach.test_assessing import words

PUBLIC = '[[pool]]\ntemplates = ["cnn.pooling"]\n'
TEMPLATE = '[[pool]]\ntemplates = ["own.mine"]\n'
FIXED = '[[pool]]\n[[pool.question]]\ntext = "Bits in a die?"\nanswer = 3\n'


@pytest.fixture
def exam(classroom):
    source = built_in_files()["cnn.conv-layer"].read_text(encoding="utf-8")
    template = classroom.content / "templates" / "own" / "mine.py"
    template.parent.mkdir(parents=True)
    template.write_text(source.replace("cnn.conv-layer", "own.mine"), encoding="utf-8")
    classroom.site.catalog.refresh()
    bank_editing.create(classroom.site, classroom.instructor, TEMPLATE + FIXED, "midterm")
    return classroom.set(bank="midterm", title="Midterm")


def published(classroom, toml):
    entry = bank_editing.create(classroom.site, classroom.instructor, toml, "drill")
    publishing.publish(classroom.site, classroom.instructor, "bank", "drill", despite_exams=True)
    return entry


@pytest.mark.parametrize("secret", [TEMPLATE, FIXED, '[[pool]]\ntopics = ["own"]\n'])
def test_a_published_bank_gains_one_over_rest_only_after_the_release(classroom, exam, secret):
    published(classroom, PUBLIC)
    client, asked = classroom.rest(), {"toml": PUBLIC + secret}
    refused = client.put("/api/v1/banks/drill", json=asked)
    assert (refused.status_code, "Midterm" in refused.json["detail"]) == (409, True)
    assert client.get("/api/v1/banks/drill/toml").json["toml"] == PUBLIC
    classroom.clock.advance(days=2)
    assert client.put("/api/v1/banks/drill", json=asked).status_code == 200


def test_every_form_refuses_and_keeps_what_was_typed(classroom, exam):
    revision, teacher = published(classroom, PUBLIC).revision, classroom.staff_browser()
    question = {"text": "Bits in a die?", "kind": "number", "answer": "3"}
    for path, form, kept in [
        ("banks/drill/toml", {"toml": FIXED, "revision": revision}, "Bits in a die?"),
        ("banks/drill/pools/new", {"templates": "own.mine", "title": "Mine!"}, "Mine!"),
        ("banks/drill/pools/new/questions/new", question, "Bits in a die?"),
        ("catalogue/own.mine/add", {"bank": "drill"}, "own.mine"),
    ]:
        page = teacher.post(f"{classroom.root}/{path}", form).text
        assert ("unpublish this bank first" in page, kept in page) == (True, True), path
    assert classroom.site.library.find(classroom.id, "drill").toml == PUBLIC


def test_a_bank_that_was_published_regardless_can_still_be_edited(classroom, exam):
    published(classroom, TEMPLATE)
    bank_editing.replace(classroom.site, classroom.instructor, "drill", TEMPLATE + PUBLIC, None)
    (warning,) = cautions.about(classroom.site, exam)
    assert "the bank “drill”, which is published" in warning


def test_what_was_published_after_an_exam_is_hidden_again_next_year(classroom, exam):
    published(classroom, PUBLIC)
    classroom.clock.advance(days=2)
    publishing.publish(classroom.site, classroom.instructor, "bank", "midterm")
    made = classroom.rest().post("/api/v1/course/copies", json={"name": "Next", "days": 364}).json
    assert publications.names(classroom.database, made["id"], "bank") == {"drill"}
    assert publications.names(classroom.database, classroom.id, "bank") == {"drill", "midterm"}


def test_homework_that_shares_one_warns_on_both_sides(classroom, exam):
    assert cautions.about(classroom.site, exam) == []
    bank_editing.create(classroom.site, classroom.instructor, TEMPLATE, "week")
    form = classroom.staff_browser().get(f"{classroom.root}/assessments/new?bank=week")
    assert "from the exam “Midterm”" in words(form)
    work = classroom.set("homework", bank="week", title="Week 1")
    assert "the exam “Midterm”" in cautions.about(classroom.site, work)[0]
    assert "the homework “Week 1”" in cautions.about(classroom.site, exam)[0]
