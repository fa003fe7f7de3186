"""Requests a second on a real server, against a bare Flask route on the same kind of server."""

import asyncio
import json
import os
import sqlite3
import threading
import time
from collections import defaultdict
from statistics import mean, median
from tempfile import TemporaryDirectory

from flask import Flask, request

from api.rest import present
from quizgen import generate
from tests.benchmarks.timing import each, report
from tests.load.service import BIN, Client, new_key, serving

ROUNDS, REQUESTS, CONNECTIONS = 5, 600, 16
TEMPLATES = ("cnn.conv-layer", "rl.q-update", "rnn.lstm-step", "features.state-aggregation")
BARE = "bare Flask: a SELECT and a durable INSERT"


def bare_app():
    app, local, lock = Flask(__name__), threading.local(), threading.Lock()

    @app.post("/api/v1/bare")
    def store():
        if not hasattr(local, "db"):
            with lock:
                local.db = sqlite3.connect(os.environ["QUIZGEN_DB"], isolation_level=None)
                local.db.executescript(
                    "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
                    "CREATE TABLE IF NOT EXISTS rows (id INTEGER PRIMARY KEY, body TEXT)"
                )
        local.db.execute("SELECT body FROM rows WHERE id = 1").fetchall()
        with lock:
            local.db.execute("INSERT INTO rows (body) VALUES (?)", [json.dumps(request.json)])
        return {"stored": True}, 201

    return app


async def post_all(server, key, requests):
    """Microseconds a request, and the replies in order."""
    waiting, replies = iter(enumerate(requests)), {}

    async def work():
        client = Client(server.port, key)
        for number, (path, body) in waiting:
            status, replies[number] = await client.api("POST", path, body)
            assert status == 201, replies[number]
        client.close()

    began = time.perf_counter()
    await asyncio.gather(*(work() for _ in range(CONNECTIONS)))
    return (time.perf_counter() - began) * 1e6 / len(replies), [*map(replies.get, sorted(replies))]


def wrong_answers(view, number):
    """These cost most, as each is then tried for follow-through and against every mistake."""
    return {p["name"]: ", ".join([str(number)] * p.get("shape", [1])[0]) for p in view["parts"]}


def main():
    costs = defaultdict(list)

    def timed(name, server, requests):
        cost, replies = asyncio.run(post_all(server, key, requests))
        costs[name].append(cost)
        return replies

    granian = (BIN / "granian", "--interface", "wsgi", "--blocking-threads", "4", "--factory")
    with TemporaryDirectory() as folder:
        key = new_key(f"{folder}/ours.db")
        with (
            serving(f"{folder}/bare.db", (*granian, f"{__name__}:bare_app")) as bare,
            serving(f"{folder}/ours.db") as ours,
        ):
            for template in TEMPLATES * ROUNDS:
                timed(BARE, bare, [("/bare", {"answers": {"x": "1"}})] * REQUESTS)
                asked = [{"template": template, "learner": f"s{n}"} for n in range(REQUESTS)]
                views = timed(("issue", template), ours, [("/variants", body) for body in asked])
                answered = [
                    (f"/variants/{view['id']}/submissions", {"answers": wrong_answers(view, n)})
                    for n, view in enumerate(views)
                ]
                timed(("submit", template), ours, answered)
    bare_cost, rows = median(costs[BARE]), []
    for template in TEMPLATES:
        own = mean(each(lambda seed, id=template: present.question(generate(id, seed)), range(300)))
        submit, issue = (median(costs[act, template]) for act in ("submit", "issue"))
        rows.append(
            (template, 1e6 / submit, bare_cost / submit, 1e6 / issue, issue / (2 * bare_cost + own))
        )
    report(
        f"REST, one worker, {CONNECTIONS} connections. {BARE}: {1e6 / bare_cost:,.0f} a second",
        ("template", "submissions/s", "÷ bare", "issues/s", "cost ÷ (2 bare + draw and render)"),
        rows,
    )
