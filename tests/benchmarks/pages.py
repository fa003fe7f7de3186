"""The server's time for each student page, after 10 attempts and after 10,000."""

from datetime import timedelta
from itertools import count
from statistics import median
from tempfile import TemporaryDirectory

from api import create_app
from quizgen.course.practising import practice
from quizgen.course.site import Settings
from tests.api.pages.people import CONV, Visitor, student_of
from tests.benchmarks.timing import each, report
from tests.classroom import Clock, right_answers

HISTORIES = (10, 10_000)
ROUNDS = 100


def with_history(app, clock, attempts):
    """Half are on the template that is timed, and the rest go round the catalogue."""
    visitor = Visitor(app)
    visitor.get("/")
    site = visitor.site
    student = student_of(site, visitor.client.get_cookie("quizgen").value)
    templates = list(site.syllabi.of_course(site.open_course_id).templates)
    with site.database.transaction():
        for number in range(attempts):
            clock.now += timedelta(minutes=5)
            other = templates[number // 2 % len(templates)]
            drill = practice.deal(site, student, other if number % 2 else "cnn.conv-layer")
            variant = drill.issued.variant
            slips = {part.name: part.mistakes[0].answer for part in variant.parts if part.mistakes}
            practice.answer(
                site, student, drill, right_answers(variant) | ({} if number % 5 else slips)
            )
            practice.give_up(site, student, drill)
    return visitor


def main():
    clock, times, wrong = Clock(), {}, count(1)
    with TemporaryDirectory() as folder:
        app = create_app(Settings(f"{folder}/bench.db", open_practice=True), clock)
        students = {attempts: with_history(app, clock, attempts) for attempts in HISTORIES}
        clock.now += timedelta(days=400)
        requests = {
            "catalogue": lambda student: student.client.get("/"),
            "catalogue, by outcome": lambda student: student.client.get("/?by=outcome"),
            "progress": lambda student: student.client.get("/progress"),
            "choosing a review": lambda student: student.client.get("/review"),
            "a new question": lambda student: student.get(CONV),
            "a preview": lambda student: student.post(
                student.action.replace("?", "/preview?"),
                {"part": "parameters", "answer.parameters": "16*76"},
            ),
            "an answer, and its verdict": lambda s: s.answer({"parameters": f"-{next(wrong)}"}),
            "a hint": lambda student: student.press("hint", 1),
            "giving up, and the solution": lambda student: student.press("give-up"),
        }
        for _ in range(ROUNDS):
            clock.now += timedelta(minutes=1)
            for name, request in requests.items():
                for attempts, student in students.items():
                    times.setdefault((name, attempts), []).extend(each(request, [student]))
    rows = []
    for name in requests:
        few, many = (median(times[name, attempts]) / 1000 for attempts in HISTORIES)
        rows.append((name, few, many, many / few))
    header = ("page", *(f"ms after {attempts:,}" for attempts in HISTORIES), "ratio")
    report("Student pages, CPU time by past attempts", header, rows)
