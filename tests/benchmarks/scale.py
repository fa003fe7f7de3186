"""Request times with a million stored submissions, against those with a thousand."""

import os
from collections import defaultdict
from contextlib import ExitStack
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from api import create_app
from quizgen.course.people import keys
from quizgen.course.site import Settings
from quizgen.store.sqlite import SQLite
from tests.benchmarks.timing import report
from tests.classroom import Classroom, Clock
from tests.databases import throwaway_cluster

SIZES = 1000, 1_000_000
ROUNDS = 300
EACH_VARIANT, EACH_LEARNER = 4, 200


def fill(room, client, submissions):
    """Copies of one real variant and its submissions, under ids as scattered as real ones."""
    database, asked = room.database, {"template": "cnn.conv-layer", "learner": "model"}
    model = client.post("/api/v1/variants", json=asked).json["id"]
    for n in range(EACH_VARIANT):
        client.post(f"/api/v1/variants/{model}/submissions", json={"answers": {"parameters": n}})
    with database.transaction():
        learners = [room.enrol(f"old-{n}") for n in range(submissions // EACH_LEARNER)]
        copies = [
            {"id": os.urandom(12).hex(), "learner": learners[n % len(learners)], "model": model}
            for n in range(submissions // EACH_VARIANT)
        ]
        database.write_many(
            """INSERT INTO variants
                (id, learner_id, course_id, template, ladder, created_at, content)
            SELECT :id, :learner, course_id, template, ladder, created_at, content
            FROM variants WHERE id = :model""",
            copies,
        )
        shared = "attempt, course_id, answers, answers_digest, score, verdicts, created_at"
        database.write(
            f"""INSERT INTO submissions (variant_id, {shared})
            SELECT copies.id, {shared}
            FROM (SELECT id FROM variants WHERE id <> :model) AS copies, submissions
            WHERE variant_id = :model""",
            model=model,
        )
    if not isinstance(database, SQLite):
        # As autovacuum would have, while so many came in.
        database.write("ANALYZE")
    assert database.read("SELECT COUNT(*) FROM submissions") == [(submissions + EACH_VARIANT,)]


def one_round(client, exam, learner, times):
    def timed(name, method, path, body=None):
        began = perf_counter()
        reply = client.open(f"/api/v1{path}", method=method, json=body)
        times[name].append((perf_counter() - began) * 1000)
        assert reply.status_code < 300, reply.text
        return reply.json

    asked, answers = {"learner": learner}, {"answers": {"output_size": "1"}}
    view = timed("issue", "POST", "/variants", {**asked, "template": "cnn.conv-layer"})
    timed("submit", "POST", f"/variants/{view['id']}/submissions", answers)
    timed("history", "GET", f"/variants/{view['id']}/submissions")
    timed("hint", "POST", f"/variants/{view['id']}/hints")
    sat = timed("start", "POST", f"/assessments/{exam.id}/sittings", asked)
    timed("save", "PUT", f"/sittings/{sat['id']}/answers/{sat['variants'][0]['id']}", answers)
    timed("finish", "POST", f"/sittings/{sat['id']}/finish")


def compare(title, folder, locations):
    sites = []
    for location, size in zip(locations, SIZES, strict=True):
        room = Classroom(folder, app=create_app(Settings(location, folder), Clock()))
        client, key = room.app.test_client(), keys.create(room.database, "lms", "bench", room.name)
        client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {key}"
        fill(room, client, size)
        sites.append((client, room.set(), defaultdict(list)))
    for n in range(ROUNDS):
        for client, exam, times in sites:
            one_round(client, exam, f"new-{n}", times)
    small, large = ({name: median(each) for name, each in times.items()} for *_, times in sites)
    report(
        f"Median ms by the number of stored submissions, on {title}",
        ("request", *(f"{size:,}" for size in SIZES), "ratio"),
        [(name, small[name], large[name], large[name] / small[name]) for name in small],
    )


def main():
    with TemporaryDirectory() as folder:
        compare("SQLite", folder, [f"{folder}/{size}.db" for size in SIZES])
    with TemporaryDirectory() as folder, ExitStack() as stack:
        compare("PostgreSQL", folder, [stack.enter_context(throwaway_cluster()).url for _ in SIZES])
