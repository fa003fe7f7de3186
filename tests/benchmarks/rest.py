"""Requests a second on a real server, against a bare Flask route on the same kind of server."""

import asyncio
import json
import os
import sqlite3
import threading
import time
from collections import defaultdict
from itertools import product
from statistics import mean, median
from tempfile import TemporaryDirectory

from flask import Flask, request

from api.rest import present
from quizgen import generate
from tests.benchmarks.timing import each, report
from tests.classroom import right_answers
from tests.load.service import BIN, Client, new_key, serving

ROUNDS, REQUESTS, CONNECTIONS = 5, 600, 16
TEMPLATES = ("cnn.conv-layer", "rl.q-update", "rnn.lstm-step", "features.state-aggregation")
CASES = [*product(TEMPLATES, (True, False))]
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


def answers(template, seed, are_right):
    """Wrong ones cost most, as each is then tried for follow-through and against every mistake."""
    variant = generate(template, seed)
    sizes = {part.name: part.student_view().get("shape", [1])[0] for part in variant.parts}
    wrong = {name: ", ".join([str(seed % 500)] * size) for name, size in sizes.items()}
    return right_answers(variant) if are_right else wrong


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
            for turn, (template, are_right) in enumerate(CASES * ROUNDS):
                timed(BARE, bare, [("/bare", {"answers": {"x": "1"}})] * REQUESTS)
                seeds = range(turn * REQUESTS, (turn + 1) * REQUESTS)
                asked = [
                    {"template": template, "learner": f"s{seed % REQUESTS}", "seed": seed}
                    for seed in seeds
                ]
                views = timed(("issue", template), ours, [("/variants", body) for body in asked])
                answered = [
                    (
                        f"/variants/{view['id']}/submissions",
                        {"answers": answers(template, n, are_right)},
                    )
                    for n, view in zip(seeds, views, strict=True)
                ]
                timed((are_right, template), ours, answered)
    bare_cost, rows = median(costs[BARE]), []
    for template in TEMPLATES:
        own = mean(each(lambda seed, id=template: present.question(generate(id, seed)), range(300)))
        right, wrong, issue = (median(costs[case, template]) for case in (True, False, "issue"))
        rates = (x for cost in (right, wrong) for x in (round(1e6 / cost), bare_cost / cost))
        rows.append((template, *rates, round(1e6 / issue), issue / (2 * bare_cost + own)))
    report(
        f"REST, one worker, {CONNECTIONS} connections. {BARE}: {1e6 / bare_cost:,.0f} a second",
        ("template", "right/s", "÷ bare", "wrong/s", "÷ bare", "issues/s", "cost ÷ allowed"),
        rows,
    )
