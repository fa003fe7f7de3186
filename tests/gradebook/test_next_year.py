import io
import json
import os
import re
from dataclasses import replace
from pathlib import Path
from zipfile import ZipFile

import pytest

from api import create_app
from quizgen.course.archiving import purging, shifting
from quizgen.course.archiving.tables import TABLES
from quizgen.course.assessing import plans, setting
from quizgen.course.banking import bank_editing
from quizgen.course.people import keys
from quizgen.course.site import Settings
from quizgen.store import StoreError, assessments, staff, whole_course
from tests.api.pages.people import CONV, Visitor
from tests.classroom import Classroom, Clock
from tests.databases import everything, only_sqlite
from tests.gradebook.term import term

API = "/api/v1"
OF_NO_COURSE = {
    *("courses", "quizgen_migrations", "server_secrets", "lesson_runs"),
    *("lti_keys", "lti_tickets", "lti_platforms"),
}


def add_bank(classroom):
    ours = {"id": classroom.id}
    toml = '[[pool]]\ntemplates = ["cnn.pooling"]'
    bank_editing.create(classroom.site, classroom.instructor, toml, "own")
    classroom.database.write("INSERT INTO publications VALUES (:id, 'bank', 'own')", **ours)


def tables_of(classroom):
    return {row.split()[0] for row in everything(classroom.database) if classroom.id in row}


def test_every_table_is_covered(classroom):
    """If this fails, describe the new table in quizgen/course/archiving/tables.py."""
    found = whole_course.tables(classroom.database)
    assert found.keys() == TABLES.keys() == set(classroom.database.tables()) - OF_NO_COURSE
    assert all(set(TABLES[name].json.split()) <= set(columns) for name, columns in found.items())


@only_sqlite
def test_no_row_outlasts_one_that_it_refers_to(classroom):
    order = ["courses", *whole_course.tables(classroom.database)]
    for table in classroom.database.tables():
        for _, _, parent, *_ in classroom.database.read(f"PRAGMA foreign_key_list({table})"):
            if parent in TABLES or parent == "courses":
                assert order.index(parent) <= order.index(table)
                assert parent == "courses" or TABLES[parent].is_setup >= TABLES[table].is_setup


def test_a_copy_has_the_setup_and_no_students(classroom):
    t, database, client = term(classroom), classroom.database, classroom.rest()
    late = [{"until": "2027-12-23T09:00", "percent": 50}]
    setting.change(classroom.site, classroom.instructor, t.homework, {"late": late, "attempts": 7})
    setting.release(database, classroom.instructor, t.final, True)
    assessments.set_corrections(database, replace(t.final, corrections=({"summary": "Q: void"},)))
    add_bank(classroom)
    before, body = everything(database), {"name": "2028", "starts": "2028-07-01"}
    first, again = (
        client.post(f"{API}/course/copies", json=body, headers={"Idempotency-Key": "k"}).json
        for _ in range(2)
    )
    assert first == again
    after = everything(database)
    assert set(before) <= set(after)
    assert not any(first["key"] in row for row in after)
    key = keys.authenticate(database, first["key"])
    assert (key.role, key.course_id) == ("instructor", first["id"])
    copied = {"courses", "assessments", "course_banks", "publications", "staff", "api_keys"}
    assert {row.split()[0] for row in after if first["id"] in row} == copied
    assert [each.role for each in staff.of_course(database, first["id"])] == ["instructor"]
    midterm, homework, final = assessments.of_course(database, first["id"])
    assert midterm.opens_at == first["assessments"][0]["opens_at"] == "2028-07-01T15:00:00.000Z"
    assert plans.as_asked(homework)["late"] == [{"until": "2028-07-07T09:00", "percent": 50}]
    assert (homework.attempts, final.released_at, final.corrections) == (7, None, ())
    assert first["assessments"][2]["notes"][0].endswith("mend the questions. Q: void.")
    assert assessments.bank_toml(database, final.id) == assessments.bank_toml(database, t.final.id)

    for bad in (
        *(body, {"name": "default", "days": 1}, {"name": "x"}, body | {"name": "x", "days": 1}),
        *({"name": "x", "days": 10**30}, {"name": "x", "starts": "0001-01-01"}),
    ):
        assert client.post(f"{API}/course/copies", json=bad).status_code == 422
    assert everything(database) == after
    assert classroom.rest("lms").post(f"{API}/course/copies", json=body).status_code == 403


@pytest.mark.parametrize(
    ("opens", "closes", "days", "expected"),
    [
        ("02:30", "04:00", 86, ("2028-03-12T03:30", "2028-03-12T04:00")),
        ("02:30", "03:00", 86, ("2028-03-12T03:30", "2028-03-12T04:00")),
        ("01:10", "01:40", 324, ("2028-11-05T01:10-05:00", "2028-11-05T01:40-06:00")),
    ],
)
def test_a_time_that_is_skipped_or_repeated(classroom, opens, closes, days, expected):
    day = {"opens": f"2027-12-17T{opens}", "closes": f"2027-12-17T{closes}"}
    exam = classroom.set(timezone="America/Chicago", **day)
    _, moved, notes = shifting.shift(exam, days)
    asked = plans.as_asked(moved)
    assert (asked["opens"], asked["closes"]) == expected
    assert notes
    assert shifting.shift(moved, 0) == (moved, replace(moved), [])


def test_the_browser_that_copies_is_signed_in_to_both(classroom):
    classroom.set()
    browser, path = classroom.staff_browser(), f"{classroom.root}/archive/copy"
    form = {"name": "Next", "by": "days", "days": "364"}
    assert "Fri 15 Dec 2028, 09:00" in browser.post(path, form | {"preview": "1"}).text
    refused = browser.post(path, form | {"days": "soon"})
    assert (refused.status_code, 'value="Next"' in refused.text) == (422, True)
    home = browser.post(path, form).location
    assert home != classroom.root
    assert "Quiz" in browser.get(f"{home}/gradebook/file").text
    assert browser.get(f"{classroom.root}/archive").status_code == 200
    assert classroom.staff_browser(classroom.assistant).post(path, form).status_code == 403


def test_the_download_has_the_course_and_no_secret(classroom):
    t, other, database = term(classroom), classroom.another_course(), classroom.database
    other.enrol("stranger")
    classroom.student_browser(t.ids["ada"])
    browser = classroom.staff_browser()
    reply = browser.get(f"{classroom.root}/archive/data", buffered=True)
    archive = ZipFile(io.BytesIO(reply.data))
    files = {name: archive.read(name).decode() for name in archive.namelist()}
    assert ZipFile(io.BytesIO(classroom.rest().get(f"{API}/course/data").data)).testzip() is None
    assert classroom.rest("lms").get(f"{API}/course/data").status_code == 403
    data = {
        Path(name).stem: [*map(json.loads, text.split("\n")[:-1])]
        for name, text in files.items()
        if name.startswith("data/")
    }
    assert all(f"data/{table}.jsonl" in files["README.md"] for table in data)
    for table in ("questions", "variants", "saves", "submissions", "marks"):
        assert 0 < len(data[table]) == database.read(f"SELECT COUNT(*) FROM {table}")[0][0]
    assert data["variants"][0]["content"]["parts"][0]["key"]
    assert "Cy Évans" in files["gradebook.csv"]
    assert files[f"banks/{t.final.id}.toml"].startswith('title = "Quiz"')
    secrets = database.read(
        """SELECT token_digest FROM api_keys UNION SELECT token_digest FROM staff_tokens
        UNION SELECT value FROM server_secrets
        UNION SELECT value FROM learner_identifiers WHERE scheme IN ('signed-in', 'browser')"""
    )
    text = "".join(files.values())
    assert not any(secret in text for (secret,) in [*secrets, ("stranger",)])
    assert not re.search(r"\b[0-9a-f]{64}\b", text)


def test_a_purge_leaves_nothing_of_the_course_and_all_of_the_others(classroom):
    other = classroom.another_course()
    other.start(other.set("homework"), other.enrol("stays"))
    others = [row for row in everything(classroom.database) if classroom.id not in row]
    if hasattr(classroom.database, "path"):
        classroom.database.read("PRAGMA secure_delete = OFF")
    term(classroom)
    add_bank(classroom)
    client = classroom.rest()
    assert classroom.rest("lms").delete(f"{API}/course?confirm=CMPUT+366").status_code == 403
    assert client.delete(f"{API}/course?confirm=Another+course").status_code == 422

    def on_disk(text):
        file = Path(os.environ["QUIZGEN_DB"])
        files = file.parent.glob(f"{file.name}*") if hasattr(classroom.database, "path") else ()
        return any(text.encode() in each.read_bytes() for each in files)

    assert on_disk("Lovelace") == hasattr(classroom.database, "path")
    assert client.delete(f"{API}/course/students?confirm=CMPUT+366").json == {"warning": None}
    kept = {"courses", "assessments", "course_banks", "publications", "staff", "api_keys"}
    assert tables_of(classroom) == kept
    assert not on_disk("Lovelace")
    assert client.get(f"{API}/gradebook").json["items"] == []

    form = {"what": "course", "confirm": "CMPUT 366"}
    reply = classroom.staff_browser().post(f"{classroom.root}/archive/purge", form)
    assert "has been purged" in reply.text
    assert everything(classroom.database) == others
    assert not any(map(on_disk, (classroom.id, "CMPUT", "Midterm")))
    assert client.get(f"{API}/gradebook").status_code == 401


@only_sqlite
def test_a_purge_waits_for_another_courses_exam(classroom):
    other = classroom.another_course()
    other.start(other.set("exam", minutes=120), other.enrol("sits"))
    client, before = classroom.rest(), tables_of(classroom)
    refused = client.delete(f"{API}/course?confirm=CMPUT+366")
    assert (refused.status_code, "sitting an exam" in refused.json["detail"]) == (409, True)
    assert tables_of(classroom) == before
    classroom.clock.advance(minutes=31)
    assert client.delete(f"{API}/course?confirm=CMPUT+366").status_code == 200


def test_a_purge_that_fails_deletes_nothing(classroom):
    classroom.start(classroom.set(), classroom.enrol("ada"))
    classroom.database.write("CREATE TABLE obstacle (id TEXT REFERENCES courses (id))")
    classroom.database.write("INSERT INTO obstacle VALUES (:id)", id=classroom.id)
    before = everything(classroom.database)
    with pytest.raises(StoreError):
        purging.purge(classroom.site, classroom.instructor, classroom.name)
    assert everything(classroom.database) == before


def test_open_practice_goes_on_after_a_purge(tmp_path):
    app = create_app(Settings(os.environ["QUIZGEN_DB"], tmp_path, open_practice=True), Clock())
    classroom, student = Classroom(tmp_path, "default", app), Visitor(app)
    for _ in range(2):
        assert student.get(CONV).status_code == 200
        student.answer({"parameters": "-1"})
        assert "submissions" in tables_of(classroom)
        assert classroom.rest().delete(f"{API}/course?confirm=default").status_code == 200
        assert tables_of(classroom) == {"courses"}
