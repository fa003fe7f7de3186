"""The gradebook of a big class, for one exam and for a term, against reading its rows with SQL."""

import tracemalloc
from statistics import median
from time import perf_counter

from quizgen.course.archiving import download, purging
from tests.benchmarks.big_class import SIZES, big_class
from tests.benchmarks.timing import each, report

TERM = 12
BARE = """SELECT name, assessment_id, points FROM learners
    JOIN sittings ON learner_id = learners.id WHERE learners.course_id = :id"""


def add_exam(classroom, exam, number):
    """With the first one's sittings, and no questions, which the gradebook never reads."""
    classroom.database.write(
        """INSERT INTO sittings (id, course_id, assessment_id, kind, edition, learner_id,
            started_at, due_at, deadline, finished_at, points)
        SELECT id || :suffix, course_id, :new, kind, edition, learner_id,
            started_at, due_at, deadline, finished_at, points
        FROM sittings WHERE assessment_id = :old""",
        suffix=f"x{number}",
        new=classroom.set(bank="big", title=f"Exam {number}").id,
        old=exam.id,
    )


def timed(classroom, exam):
    """Seconds of CPU, and that as a multiple of the bare query's."""
    browser, rest = classroom.staff_browser(), classroom.app.test_client()
    rest.environ_base = classroom.rest().environ_base

    def get(client, path, accept="*/*"):
        def request(_):
            assert client.get(path, headers={"Accept": accept}, buffered=True).status_code == 200

        return request

    requests = {
        "the page": get(browser, f"{classroom.root}/gradebook?sort=-total"),
        "the course as CSV": get(rest, "/api/v1/gradebook", "text/csv"),
        "one exam as CSV": get(rest, f"/api/v1/assessments/{exam.id}/gradebook", "text/csv"),
        "a Canvas file": get(rest, "/api/v1/gradebook/file?format=canvas"),
        "1,000 changes": get(rest, "/api/v1/gradebook/changes?limit=1000"),
    }
    bare = median(each(lambda _: classroom.database.read(BARE, id=classroom.id), range(3)))
    for name, request in requests.items():
        taken = median(each(request, range(3)))
        yield name, taken / 1e6, taken / bare


def archiving(students):
    with big_class(students) as (classroom, _):
        start = perf_counter()
        download.zipped(classroom.database, classroom.instructor).close()
        zipping = perf_counter() - start
        tracemalloc.start()
        download.zipped(classroom.database, classroom.instructor).close()
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        size, start = classroom.database.path.stat().st_size, perf_counter()
        assert purging.purge(classroom.site, classroom.instructor, classroom.name)
        return students, size / 1e6, zipping, peak / 1e6, perf_counter() - start


def main():
    rows = []
    for students in SIZES:
        with big_class(students, whole_variants=False) as (classroom, exam):
            rows += [(name, students, 1, *taken) for name, *taken in timed(classroom, exam)]
            for number in range(2, TERM + 1):
                add_exam(classroom, exam, number)
            rows += [(name, students, TERM, *taken) for name, *taken in timed(classroom, exam)]
    header = ("", "students", "assessments", "CPU s", "÷ bare query")
    report("The gradebook, with 20 questions on each paper", header, rows)
    header = ("students", "database MB", "download s", "its peak MB", "purge s")
    report("Next year", header, [(str(n), *rest) for n, *rest in [archiving(SIZES[0])]])
