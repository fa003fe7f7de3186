"""How soon a lesson's run opens, and what a class that starts one does to graded submissions."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from itertools import count
from statistics import median
from tempfile import TemporaryDirectory

from quizgen.catalog import Catalog
from quizgen.lessons.shelf import Shelf
from tests.api.lesson_client import LessonClient
from tests.benchmarks.timing import percentile, report
from tests.load.service import new_key, serving

CLASS = 200
LESSONS = Shelf(Catalog()).built_in
WIDE = {"activation": "tanh", "width": "64"}


@contextmanager
def fresh_server():
    """Its address, and a function that gives the milliseconds of one graded submission."""
    with TemporaryDirectory() as folder:
        key = new_key(f"{folder}/bench.db", "lms")
        headers = {"Authorization": f"Bearer {key}", "Content-Type": "application/json"}
        with (
            serving(f"{folder}/bench.db") as server,
            closing(HTTPConnection("127.0.0.1", server.port)) as connection,
        ):

            def post(path, body):
                connection.request("POST", f"/api/v1/{path}", json.dumps(body).encode(), headers)
                response = connection.getresponse()
                assert response.status == 201
                return json.loads(response.read())

            id, numbers = (
                post("variants", {"template": "cnn.conv-layer", "learner": "a"})["id"],
                count(),
            )

            def submit():
                start = time.perf_counter()
                post(f"variants/{id}/submissions", {"answers": {"parameters": str(next(numbers))}})
                taken = 1000 * (time.perf_counter() - start)
                time.sleep(0.02)
                return taken

            yield f"http://127.0.0.1:{connection.port}", submit


def openings():
    firsts = [(name, each.lesson.prediction.runs[0]) for name, each in LESSONS.items()]
    cases = [("activations", WIDE), ("activations", WIDE | {"activation": "relu"}), *firsts]
    with fresh_server() as (address, _):
        for place, (name, settings) in enumerate(cases):
            student = LessonClient(address, name)
            student.predict()
            label = " ".join([name, *settings.values()]) + ", starting the process" * (place == 0)
            uncached = student.open_run(settings)
            yield (
                label,
                1000 * uncached,
                1000 * median(student.open_run(settings) for _ in range(9)),
            )


def rush(name, seconds):
    """A class with an empty cache opens the page, predicts and loads a run, within `seconds`."""
    with fresh_server() as (address, submit), ThreadPoolExecutor(CLASS) as pool:
        quiet = median(submit() for _ in range(30))

        def take_part(number):
            time.sleep(seconds * number / CLASS)
            student = LessonClient(address, name)
            student.predict()
            return student.open_run(LESSONS[name].lesson.prediction.runs[0])

        students, busy = [pool.submit(take_part, number) for number in range(CLASS)], []
        while not all(student.done() for student in students):
            busy.append(submit())
        waits = [1000 * student.result() for student in students]
    label = f"{name}, within {seconds} s"
    return label, quiet, median(busy), percentile(busy, 0.95), max(busy), median(waits), max(waits)


def main():
    report("Opening a run, in ms", ("run", "uncached", "cached"), list(openings()))
    report(
        f"Graded submissions while {CLASS} students start a lesson, in ms",
        ("lesson", "before", "median", "95%", "worst", "median run", "worst run"),
        [rush(name, seconds) for name in ("activations", "oja") for seconds in (10, 0)],
    )
