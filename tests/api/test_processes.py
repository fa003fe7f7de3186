"""Real servers, and the commands that the manuals give."""

import json
import os
import re
import signal
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from http.cookiejar import CookieJar, DefaultCookiePolicy
from pathlib import Path
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import pytest
from click.testing import CliRunner

from quizgen.cli import main
from quizgen.course.people import keys
from quizgen.store import open_database

DOCS = Path(__file__).parents[2] / "docs"


@pytest.fixture
def call():
    database = open_database(os.environ["QUIZGEN_DB"])
    headers = {
        "Authorization": f"Bearer {keys.create(database, 'lms', 'test')}",
        "Content-Type": "application/json",
    }
    database.disconnect()

    def send(address, path, body=None):
        with closing(HTTPConnection(address.removeprefix("http://"), timeout=30)) as connection:
            connection.request("POST" if body else "GET", path, body and json.dumps(body), headers)
            response = connection.getresponse()
            text = response.read().decode()
        return response.status, json.loads(text) if path.startswith("/api") else text

    return send


def blocks(page):
    """The language and text of each fenced block."""
    text = (DOCS / page).read_text(encoding="utf-8")
    return re.findall(r"^```(\w+)\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def documented(word):
    (command,) = [text for _, text in blocks("serving.md") if word in text]
    return command.strip()


def shell(script, folder):
    command = ["bash", "-euo", "pipefail", "-c", script]
    return subprocess.check_output(command, cwd=folder, text=True)


def shortened(actual, like):
    """`actual`, with as much left out as `like` leaves out."""
    if isinstance(like, dict):
        return {name: shortened(actual[name], like[name]) for name in like}
    if isinstance(like, list):
        return [shortened(*pair) for pair in zip(actual, like, strict=True)]
    return like if like == "…" and actual else actual


def test_the_history_survives_kill_9(start_server, call, conv_layer):
    server, address = start_server("quizgen serve --port 0")
    path = f"/api/v1/variants/{call(address, '/api/v1/variants', conv_layer)[1]['id']}/submissions"
    _, wrong = call(address, path, {"answers": {"output_size": "32", "parameters": "1200"}})
    _, right = call(address, path, {"answers": {"output_size": "32", "parameters": "1216"}})
    assert (wrong["parts"]["parameters"]["mistake"], right["score"]) == ("no-bias", 1)

    server.kill()
    # The output ends only when the worker, which nobody signalled, has gone too.
    server.communicate(timeout=30)
    server, _ = start_server(f"quizgen serve --port {address.rpartition(':')[2]}")
    assert call(address, path) == (200, {"items": [wrong, right], "next": None})

    os.killpg(server.pid, signal.SIGINT)
    assert "Traceback" not in server.stdout.read()
    assert server.wait() == 0


def test_the_manuals_run(start_server, call, tmp_path):
    server, address = start_server(f"{blocks('serving.md')[0][1].strip()} --port 0")
    assert call(address, "/")[0] == 200
    script, expected = "export no_proxy=127.0.0.1\n", []
    for language, text in blocks("../README.md")[1:]:
        if language == "sh":
            commands = text.replace(".venv/bin/", "").replace("http://127.0.0.1:8000", address)
            script += commands + "echo\n"
        elif language == "console":
            shell(text, tmp_path)
        elif language == "json":
            expected.append(json.loads(text))
    replies = [json.loads(line) for line in shell(script, tmp_path).splitlines() if line]
    assert shortened(replies, expected) == expected
    assert "Revoked" in shell(documented("keys create"), tmp_path)

    server.terminate()
    printed = server.stdout.read()
    assert open_database(os.environ["QUIZGEN_DB"]).name in printed
    assert (server.wait(), " ERROR " in printed) == (0, False)


def test_the_exam_walk_through_runs(start_server, tmp_path):
    _, address = start_server("quizgen serve --port 0")
    script = "".join(text for language, text in blocks("rest.md") if language == "sh")
    shown = "".join(text for language, text in blocks("rest.md") if language == "json")
    script = script.replace("http://127.0.0.1:8000", address).replace(
        "reply.json\n", "reply.json; echo\n"
    )
    printed = shell(f"export no_proxy=127.0.0.1\n{script}", tmp_path)
    replies, expected = ([*map(json.loads, text.splitlines())] for text in (printed, shown))
    assert shortened(replies, expected) == expected


@pytest.mark.parametrize(
    ("word", "any_port"), [("--url", "--port 0"), ("gunicorn", "--bind 127.0.0.1:0 --preload")]
)
def test_several_workers_share_limits_and_practice(start_server, call, conv_layer, word, any_port):
    _, address = start_server(f"{documented(word)} {any_port}")
    _, variant = call(address, "/api/v1/variants", {**conv_layer, "max_attempts": 3})
    path = f"/api/v1/variants/{variant['id']}/submissions"
    with ThreadPoolExecutor(12) as pool:
        sent = pool.map(lambda n: call(address, path, {"answers": {"parameters": n}}), range(12))
        assert sorted(status for status, _ in sent) == [201] * 3 + [409] * 9

        def question(_=None):
            with student.open(f"{address}/practice/rl.q-update", timeout=30) as page:
                return page.read()

        # The cookie is Secure under an https address, and this client speaks plain HTTP.
        policy = DefaultCookiePolicy(secure_protocols=("http",))
        student = build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar(policy)))
        first = question()
        assert set(pool.map(question, range(12))) == {first}


@pytest.mark.parametrize(
    ("options", "is_open"),
    [
        ([], True),
        (["--host", "localhost"], True),
        (["--no-open"], False),
        (["--url", "https://quiz.example.edu"], False),
        (["--host", "0.0.0.0"], False),
        (["--host", "0.0.0.0", "--open"], True),
    ],
)
def test_practice_is_assumed_open_only_in_private(monkeypatch, options, is_open):
    loaders = []
    monkeypatch.setattr("granian.Granian.serve", lambda _, **how: loaders.append(how))
    monkeypatch.setattr("quizgen.cli.serve._announce", lambda *_: None)
    monkeypatch.setattr("quizgen.course.chores.start", lambda _: None)
    assert CliRunner().invoke(main, ["serve", "--port", "0", *options]).exit_code == 0
    assert loaders[0]["target_loader"]().test_client().get("/").status_code == (403, 200)[is_open]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ([], "already in use"),
        (["--host", "a..b"], "not known"),
        (["--port", "0", "--db", "mysql://localhost/quiz"], "SQLite file"),
        (["--port", "0", "--url", "quiz.example.edu"], "public address"),
    ],
)
def test_serve_refuses_in_one_line(options, cause):
    # Like another quizgen, this would let granian share its port.
    with socket.create_server(("127.0.0.1", 0), reuse_port=hasattr(socket, "SO_REUSEPORT")) as busy:
        result = CliRunner().invoke(main, ["serve", "--port", str(busy.getsockname()[1]), *options])
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert cause in result.stderr
