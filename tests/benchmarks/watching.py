"""The staff's pages for one exam of 2,000 students, against reading their roster alone."""

from statistics import median

from quizgen.store import people
from tests.benchmarks.big_class import big_class
from tests.benchmarks.timing import each, report

STUDENTS = 2_000
ROUNDS = 15


def main():
    with big_class(STUDENTS, whole_variants=False, papers=5) as (classroom, exam):
        browser, here = classroom.staff_browser(), f"{classroom.root}/assessments/{exam.id}"

        def show(path):
            assert browser.get(path).status_code == 200

        def read_roster(_):
            people.of_course(classroom.database, classroom.id)

        rows = []
        for name, path in {
            "the course's home": classroom.root,
            "the overview": here,
            "the live view": f"{here}/students",
            "the live view, filtered": f"{here}/students?q=ada",
        }.items():
            taken, unit = (median(each(call, [path] * ROUNDS)) for call in (show, read_roster))
            rows.append([name, taken / 1000, taken / unit])
    report(f"Watching {STUDENTS:,} students", ["page", "ms of CPU", "× the roster"], rows)
