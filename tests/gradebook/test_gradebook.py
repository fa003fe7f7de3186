import csv
import io
import re
from concurrent.futures import ThreadPoolExecutor

from quizgen.course.assessing import allowing, setting, sitting
from tests.gradebook.term import enrol, sit, term

API = "/api/v1"


def as_csv(client, path):
    headers = {"Accept": "text/csv", "Authorization": client.environ_base["HTTP_AUTHORIZATION"]}
    reply = client.application.test_client().get(path, headers=headers, buffered=True)
    assert reply.mimetype == "text/csv"
    return [*csv.reader(io.StringIO(reply.data.decode("utf-8-sig")))]


def totals(client, **query):
    items = client.get(f"{API}/gradebook", query_string=query).json["items"]
    return {row["learner"]: (row["points"], row["out_of"]) for row in items}


def test_marks_over_rest(classroom):
    t, instructor, lms = term(classroom), classroom.rest(), classroom.rest("lms")
    path, items, cursor = f"{API}/assessments/{t.midterm.id}/gradebook", [], ""
    while cursor is not None:
        page = lms.get(path, query_string={"limit": 4, "cursor": cursor}).json
        items, cursor = items + page["items"], page["next"]
    marks = [
        *(("ada", "graded", 10), ("bo", "graded", 0), ("cy", "absent", None)),
        *(("di", "excused", None), ("ed", "graded", 4), ("flo", "graded", 6)),
    ]
    assert items == [{"learner": w, "status": s, "points": p, "out_of": 10} for w, s, p in marks]
    header, *rows = as_csv(lms, path)
    assert header == ["learner", "status", "points", "out_of"]
    assert [(who, status, float(p) if p else None) for who, status, p, _ in rows] == marks
    assert classroom.another_course().rest().get(path).status_code == 404

    assert totals(lms) == {
        **{"ada": (10, 10), "bo": (0, 10), "cy": (0, 10)},
        **{"di": (0, 0), "ed": (4, 10), "flo": (6, 10)},
    }
    assert totals(instructor)["ada"] == (16, 20)
    columns = instructor.get(f"{API}/gradebook").json["assessments"]
    assert [column["held"] for column in columns] == [False, False, True]
    assert [*totals(lms, search="EVANS cy")] == [*totals(lms, search="003")] == ["cy"]
    assert [*totals(lms, section="Lab 1")] == ["bo", "di", "flo"]
    assert {row[0]: row[8:] for row in as_csv(lms, f"{API}/gradebook")[1:4]} == {
        "di": ["excused", "not-started", "0.00", "0.00", ""],
        "ed": ["4.00", "not-started", "4.00", "10.00", "40.00"],
        "bo": ["0.00", "in-progress", "0.00", "10.00", "0.00"],
    }

    final = f"{API}/assessments/{t.final.id}/gradebook"
    file = f"{API}/gradebook/file?format=csv&unreleased=true&assessments={t.final.id}"
    assert [lms.get(path).status_code for path in (final, file)] == [403, 403]
    assert instructor.get(final).status_code == 200
    setting.release(classroom.database, classroom.instructor, t.final, True)
    assert lms.get(final).status_code == 200
    assert totals(lms)["ada"] == (16, 20)


def test_extra_credit_adds_to_the_points_alone(classroom):
    exam, learner = classroom.set(extra_credit=[2]), enrol(classroom, "=1+1", "x;=2")
    sit(classroom, exam, learner, (0, 1))
    client = classroom.rest()
    assert totals(client) == {"=1+1": (10, 4)}
    assert as_csv(client, f"{API}/gradebook")[1][:2] == ["'=1+1", "x;'=2"]
    assert as_csv(client, f"{API}/assessments/{exam.id}/gradebook")[1][0] == "'=1+1"


def test_a_paper_that_was_set_aside_counts_for_nothing(classroom):
    exam, learner = classroom.set(), classroom.enrol("ada")
    sit(classroom, exam, learner, (0, 1))
    allowing.fresh_paper(classroom.database, classroom.instructor, exam, learner)
    assert totals(classroom.rest()) == {"ada": (0, 0)}
    sit(classroom, exam, learner, (0,))
    assert totals(classroom.rest()) == {"ada": (4, 10)}


def test_the_page(classroom):
    t, browser = term(classroom), classroom.staff_browser()
    path = f"{classroom.root}/gradebook"

    def names(query=""):
        return " ".join(re.findall(r'/roster/\w+">(\w+)', browser.get(f"{path}?{query}").text))

    assert names() == names("page=99") == names("page=x") == "Di Ed Bo Cy Ada"
    assert names("dropped=1") == "Flo"
    assert names("sort=-total") == "Ada Ed Bo Cy Di"
    assert names(f"sort={t.midterm.id}") == "Bo Ed Ada Cy Di"
    assert names("section=Lab+2&search=berg") == "Ed"
    page = browser.get(path).text
    assert f'/sittings/{t.papers["bo"].id}">0<' in page
    for who, word in (("cy", "Absent"), ("di", "Excused")):
        assert re.search(f'{t.midterm.id}/students/{t.ids[who]}"><span[^>]*>{word}<', page)
    assert all(words in page for words in ("Not released", "16 of 20", "In progress"))

    assistant = classroom.staff_browser(classroom.assistant)
    page = assistant.get(path).text
    assert "10 of 10" in page
    assert not any(secret in page for secret in ("16 of 20", t.final.id))
    assert assistant.get(f"{path}?sort={t.final.id}").status_code == 422
    file = f"{path}/file/download?format=csv&assessment={t.final.id}"
    assert assistant.get(file).status_code == 403


class Poller:
    def __init__(self, classroom):
        self.client, self.cursor = classroom.rest("lms"), ""

    def poll(self, limit=2):
        items = []
        while True:
            query = {"cursor": self.cursor, "limit": limit}
            page = self.client.get(f"{API}/gradebook/changes", query_string=query).json
            items, self.cursor = items + page["items"], page["resume"]
            if page["next"] is None:
                return {item["learner"]: (item["status"], item["points"]) for item in items}


def test_the_feed_follows_the_clock_and_each_change(classroom):
    ada, _, cy = map(classroom.enrol, ("ada", "bo", "cy"))
    exam, poller = classroom.set(), Poller(classroom)
    sit(classroom, exam, ada, (1,))
    assert poller.poll() == {}
    assert poller.cursor
    classroom.clock.advance(days=2)
    assert poller.poll() == {"ada": ("graded", 6), "bo": ("absent", None), "cy": ("absent", None)}
    assert poller.poll() == poller.poll() == {}
    allowing.allow(classroom.database, classroom.instructor, exam, cy, excused=True)
    assert poller.poll() == {"cy": ("excused", None)}
    other = classroom.another_course().rest()
    assert other.get(f"{API}/gradebook/changes").json["items"] == []
    assert other.get(f"{API}/gradebook/changes?cursor={poller.cursor}").status_code == 422


def test_the_feed_misses_nothing_while_writers_race(classroom):
    homework, poller, seen = classroom.set("homework"), Poller(classroom), {}
    sittings = [classroom.start(homework, classroom.enrol(f"s{n}")) for n in range(16)]

    def work(sat):
        classroom.answer(homework, sat, classroom.paper(sat)[0])
        sitting.finish(classroom.database, sat)

    with ThreadPoolExecutor(8) as pool:
        jobs = [pool.submit(work, sat) for sat in sittings]
        while not all(job.done() for job in jobs):
            seen |= poller.poll()
    assert [job.exception() for job in jobs] == [None] * 16
    assert seen | poller.poll() == {f"s{n}": ("graded", 4) for n in range(16)}
