"""Logs, proxies, odd characters and shutting down."""

import io
import json
import os
import re
import socket
import time
from contextlib import closing, suppress
from http.client import HTTPConnection

import pytest

from api import create_app
from api.rest import present
from quizgen.course.people import keys
from quizgen.course.site import Settings
from quizgen.store import open_database
from tests.databases import POSTGRESQL


def test_each_request_is_logged_under_the_id_in_its_reply(client, caplog):
    ids = [client.get("/api/v1/banks/unit-6").headers["X-Request-Id"] for _ in range(2)]
    assert ids[0] != ids[1]
    assert re.search(rf"{ids[1]} GET /api/v1/banks/<bank_id> 200 [\d.]+ms", caplog.text)


@pytest.mark.parametrize(("sent", "is_kept"), [("0f3a" * 8, True), ("two words", False)])
def test_a_proxys_id_is_kept_if_it_is_plain(client, sent, is_kept):
    response = client.get("/nowhere", headers={"X-Request-Id": sent})
    assert (response.headers["X-Request-Id"] == sent) is is_kept


def test_the_log_holds_nothing_that_was_sent(client, issue, conv_layer, caplog, monkeypatch):
    word = "swordfish"
    client.set_cookie("quizgen", word)
    client.get(f"/?link={word}")
    client.get(f"/{word}")
    client.post(f"{issue()}/submissions", json={"answers": {"parameters": word}})
    monkeypatch.setattr(present, "to_inline_html", lambda _: int(word))
    crash = client.post("/api/v1/variants", json=conv_layer)
    assert crash.headers["X-Request-Id"] in crash.json["detail"]
    assert f"{crash.headers['X-Request-Id']} ValueError at" in caplog.text
    assert word not in caplog.text
    assert client.environ_base["HTTP_AUTHORIZATION"][-20:] not in caplog.text


def test_a_nul_in_any_path_or_query_is_no_fault_of_ours(app, new_client):
    client = new_client("instructor")
    for rule in app.url_map.iter_rules():
        if "GET" in rule.methods and rule.arguments:
            assert client.get(re.sub(r"<.*?>", "a%00b", rule.rule)).status_code < 500, rule
    assert client.get("/?q=%00&topic=%00&link=%00").status_code < 500


@pytest.mark.parametrize(
    ("url", "counted"), [("https://quiz.example.edu", "192.0.2.7"), (None, "127.0.0.1")]
)
def test_only_a_proxy_may_name_the_client(url, counted, monkeypatch):
    app, seen = create_app(Settings(os.environ["QUIZGEN_DB"], url=url)), []
    monkeypatch.setattr(app.extensions["quizgen"].limits.newcomers, "count", seen.append)
    app.test_client().get("/", headers={"X-Forwarded-For": "198.51.100.1, 192.0.2.7"})
    assert seen == [counted]


@pytest.mark.parametrize(("path", "status"), [("/api/v1/variants", 401), ("/data/link", 403)])
def test_a_refused_body_is_read_so_that_its_connection_lasts(app, path, status):
    body = io.BytesIO(b"{}")
    assert app.test_client().post(path, input_stream=body).status_code == status
    assert body.read() == b""


def test_a_proxy_may_finish_sending_a_body_that_is_refused(start_server):
    _, address = start_server("quizgen serve --port 0 --url https://quiz.example.edu")
    with closing(HTTPConnection(address.removeprefix("http://"), timeout=30)) as proxy:
        for size in (5_000_000, 10, 5_000_000):
            proxy.request("POST", "/api/v1/variants", b"x" * size)
            assert json.load(proxy.getresponse())["status"] == 401


def test_sigterm_lets_a_request_finish(start_server, conv_layer):
    server, address = start_server("quizgen serve --port 0")
    host, port = address.removeprefix("http://").split(":")
    database = open_database(os.environ["QUIZGEN_DB"])
    token = keys.create(database, "lms", "test")
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    with closing(HTTPConnection(host, port)) as idle, closing(HTTPConnection(host, port)) as busy:
        # Nobody reads the log, and these are more lines than its pipe holds.
        for _ in range(700):
            idle.request("GET", "/api/v1/variants/x/key", headers={"X-Request-Id": "x" * 64})
            idle.getresponse().read()
        with database.transaction():
            # This keeps the request waiting.
            database.write("LOCK variants IN SHARE MODE" if POSTGRESQL else "DELETE FROM variants")
            busy.request("POST", "/api/v1/variants", json.dumps(conv_layer), headers)
            idle.request("GET", "/api/v1/variants/x")
            idle.getresponse().read()
            server.terminate()
            with suppress(ConnectionError):
                while True:
                    socket.create_connection((host, port)).close()
                    time.sleep(0.02)
            assert server.poll() is None
        reply = busy.getresponse()
        assert database.read("SELECT id FROM variants") == [(json.load(reply)["id"],)]
        # The idle connection is still open, and must not hold the server up.
        assert server.wait(timeout=20) == 0
    printed = server.stdout.read()
    assert re.search(rf"Z INFO {'x' * 64} GET /api/v1/variants/<variant_id>/key 401 ", printed)
