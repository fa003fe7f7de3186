"""Requests to a real server, against a bare Flask route on the same kind of server."""

import json
import os
import socket
import sqlite3
import subprocess
import sys
import threading
import time
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from flask import Flask, request

from tests.benchmarks.timing import report

BIN = Path(sys.executable).parent
REQUESTS = 500
BASELINE = "bare Flask: a SELECT and a durable INSERT"


def bare_app():
    app, local = Flask(__name__), threading.local()

    @app.post("/")
    def store():
        if not hasattr(local, "db"):
            local.db = sqlite3.connect(os.environ["QUIZGEN_DB"] + ".bare", isolation_level=None)
            local.db.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
                "CREATE TABLE IF NOT EXISTS rows (id INTEGER PRIMARY KEY, body TEXT)"
            )
        local.db.execute("SELECT body FROM rows WHERE id = 1").fetchall()
        local.db.execute("INSERT INTO rows (body) VALUES (?)", [json.dumps(request.json)])
        return {"stored": True}

    return app


@contextmanager
def serving(command, environment):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    arguments = [*command, "--port", str(port)]
    with subprocess.Popen(
        arguments, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.STDOUT
    ) as server:
        try:
            with closing(HTTPConnection("127.0.0.1", port)) as connection:
                for _ in range(300):
                    try:
                        connection.connect()
                        break
                    except ConnectionRefusedError:
                        time.sleep(0.1)
                yield connection
        finally:
            server.terminate()


def main():
    times = {}
    with TemporaryDirectory() as folder:
        environment = os.environ | {"QUIZGEN_DB": f"{folder}/bench.db"}
        create = [BIN / "quizgen", "keys", "create", "--role", "lms", "--name", "bench"]
        key = subprocess.check_output(create, env=environment, text=True).strip()
        headers = {"Authorization": f"Bearer {key}", "Content-Type": "application/json"}

        def post(name, connection, path, body):
            start = time.perf_counter()
            connection.request("POST", path, json.dumps(body).encode(), headers)
            response = connection.getresponse()
            reply = response.read()
            times.setdefault(name, []).append((time.perf_counter() - start) * 1e6)
            assert response.status in (200, 201), reply
            return json.loads(reply)

        granian = [BIN / "granian", "--interface", "wsgi", "--blocking-threads", "4", "--factory"]
        with (
            serving([*granian, f"{__name__}:bare_app"], environment) as bare,
            serving([BIN / "quizgen", "serve"], environment) as ours,
        ):
            for n in range(REQUESTS):
                post(BASELINE, bare, "/", {"answers": {"x": str(n)}})
                for template in ("cnn.conv-layer", "rnn.lstm-step", "features.state-aggregation"):
                    asked = {"template": template, "learner": f"s{n}"}
                    view = post(f"issue {template}", ours, "/api/v1/variants", asked)
                    sizes = {part["name"]: part.get("shape", [1])[0] for part in view["parts"]}
                    answers = {name: ", ".join([str(n)] * size) for name, size in sizes.items()}
                    path = f"/api/v1/variants/{view['id']}/submissions"
                    post(f"submit {template}", ours, path, {"answers": answers})
                    body = {"template": template, "seed": n, "answers": {}}
                    post(f"/grade {template}", ours, "/api/v1/grade", body)
    base = median(times[BASELINE])
    rows = [(name, median(taken), median(taken) / base) for name, taken in times.items()]
    report("REST, one request at a time", ("request", "median µs", "÷ baseline"), rows)
