"""Bad input gets a problem that names the cause, and stores nothing."""

import io
import json

import pytest

from api.body import MAX_BODY_BYTES
from api.rest import present
from quizgen.course.people import keys
from tests.databases import POSTGRESQL

ISSUE = '{"template": "cnn.conv-layer", "learner": "ada", %s}'


@pytest.fixture
def refused(stored):
    def check(send, status, cause):
        before = stored()
        response = send()
        assert (response.status_code, response.json["status"]) == (status, status)
        assert response.mimetype == "application/problem+json"
        assert cause in response.json["detail"]
        assert stored() == before
        return response

    return check


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        ("", 400, "no body"),
        ('{"template": ', 400, "line 1 column 14"),
        (b'{"learner": "\xff"}', 400, "UTF-8"),
        ("[]", 400, "JSON object"),
        ("[" * 100_000, 400, "nested"),
        (ISSUE % ('"pins": {"size": %s}' % ("[" * 20 + "]" * 20)), 400, "nested"),
        (ISSUE % '"pins": {"size": NaN}', 400, "NaN"),
        (ISSUE % '"pins": {"size": -Infinity}', 400, "Infinity"),
        (ISSUE % '"pins": {"size": 1e999}', 400, "out of range"),
        (ISSUE % '"pins": {"padding": 1e-999}', 400, "out of range"),
        (ISSUE % f'"seed": {"9" * 5000}', 400, "digits"),
        (ISSUE % r'"pins": {"size": ["\u0000"]}', 400, "NUL"),
        (ISSUE % r'"\ud800": 1', 400, "surrogate"),
        (ISSUE % '"learner": "bob"', 400, "twice"),
        (" " * MAX_BODY_BYTES + "{}", 413, "262,144"),
        ('{"template": "cnn.conv-layr", "learner": "ada"}', 404, "cnn.conv-layer"),
        ('{"template": "cnn.conv-layer"}', 422, "learner: Missing"),
        ('{"template": "cnn.conv-layer", "learner": " "}', 422, "learner: Must not be blank"),
        (ISSUE % '"max_attempt": 3', 422, "Did you mean max_attempts?"),
        (ISSUE % '"max_attempts": 0', 422, "max_attempts"),
        (ISSUE % '"max_attempts": 1.9', 422, "max_attempts"),
        (ISSUE % '"max_attempts": true', 422, "max_attempts"),
        (ISSUE % f'"max_attempts": {2**64}', 422, "max_attempts"),
        (ISSUE % '"evaluated": "no"', 422, "true or false"),
        (ISSUE % '"seed": -1', 422, "seed"),
        (ISSUE % '"seed": 1.5', 422, "seed"),
        (ISSUE % '"seed": true', 422, "seed"),
        (ISSUE % '"seed": [7]', 422, "seed"),
        (ISSUE % f'"seed": "{"9" * 5000}"', 422, "seed"),
        (ISSUE % '"pins": []', 422, "pins"),
        (ISSUE % '"pins": {"kernal": 3}', 422, "kernel"),
        (ISSUE % '"pins": {"kernel": {"a": null}}', 422, "kernel"),
        (ISSUE % '"pins": {"stride": 0}', 422, "stride"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_a_bad_body(client, refused, body, status, cause):
    refused(
        lambda: client.post("/api/v1/variants", data=body, mimetype="application/json"),
        status,
        cause,
    )


@pytest.mark.parametrize("call", ["submissions", "preview"])
@pytest.mark.parametrize(
    ("answers", "cause"),
    [
        ({"output_sise": "32"}, "output_size"),
        ({"parameters": [1216]}, "answers.parameters"),
        ({"parameters": True}, "must be a string"),
        (["32"], "object"),
    ],
)
def test_bad_answers(client, issue, refused, call, answers, cause):
    path = issue()
    refused(lambda: client.post(f"{path}/{call}", json={"answers": answers}), 422, cause)


@pytest.mark.parametrize(
    ("method", "path", "options", "status", "cause"),
    [
        ("GET", "/nothing", {}, 404, "/api/v1/nothing"),
        ("GET", "/templates/conv-layer", {}, 404, "cnn.conv-layer"),
        ("GET", "/templates/own.broken", {}, 422, "broken.py"),
        ("GET", "/variants/%00%ff", {}, 404, "no variant"),
        ("GET", "/templates?cursor=abc", {}, 422, "cursor"),
        ("GET", "/templates?cursor=%ff.%00", {}, 422, "cursor"),
        ("GET", "/templates", {"environ_overrides": {"QUERY_STRING": "\xff"}}, 400, "ASCII"),
        ("GET", "/templates?limit=0", {}, 422, "limit"),
        ("GET", "/templates?limt=5", {}, 422, "Did you mean limit?"),
        ("POST", "/variants", {"data": {"template": "x"}}, 415, "form-urlencoded"),
        ("POST", "/variants", {"data": "{}"}, 415, "application/json"),
        ("POST", "/grade", {"json": {"template": "rl.q-update", "answers": {}}}, 422, "seed"),
        ("POST", "/variants/1/solution", {"headers": {"Idempotency-Key": "k" * 256}}, 400, "255"),
    ],
)
def test_a_bad_request(client, refused, method, path, options, status, cause):
    refused(lambda: client.open(f"/api/v1{path}", method=method, **options), status, cause)


def test_a_wrong_method_lists_the_right_ones(client, refused):
    assert "POST" in refused(lambda: client.delete("/api/v1/grade"), 405, "POST").allow


@pytest.mark.parametrize(("excess", "status"), [(0, 201), (1, 413), (10_000, 413)])
def test_the_limit_holds_for_a_body_of_unstated_length(client, conv_layer, excess, status):
    body = json.dumps(conv_layer).ljust(MAX_BODY_BYTES + excess).encode()
    response = client.post(
        "/api/v1/variants",
        input_stream=io.BytesIO(body),
        headers={"Content-Type": "application/json", "Transfer-Encoding": "chunked"},
        environ_overrides={"wsgi.input_terminated": True},
    )
    assert response.status_code == status


def test_a_call_without_a_key(app, refused):
    reply = refused(lambda: app.test_client().get("/api/v1/templates"), 401, "Bearer")
    assert reply.headers["WWW-Authenticate"] == "Bearer"


def test_a_form_of_unstated_length_is_refused_and_not_cut(app):
    reply = app.test_client().post(
        "/teach/sign-out",
        input_stream=io.BytesIO(b"text=" + b"a" * 2 * MAX_BODY_BYTES),
        content_type="application/x-www-form-urlencoded",
        headers={"Transfer-Encoding": "chunked"},
        environ_overrides={"wsgi.input_terminated": True},
    )
    assert reply.status_code == 413


def test_an_unknown_or_revoked_key(app, database, refused):
    def get(token):
        headers = {"Authorization": f"bearer {token}"}
        return app.test_client().get("/api/v1/templates/rl.q-update", headers=headers)

    token = keys.create(database, "lms", "short-lived")
    assert get(token).status_code == 200
    keys.revoke(database, "short-lived")
    refused(lambda: get(token), 401, "revoked")
    refused(lambda: get("qg_é"), 401, "no such API key")


def test_our_own_fault_is_a_problem_too(client, conv_layer, refused, monkeypatch, caplog):
    monkeypatch.setattr(present, "to_inline_html", lambda text: 1 / 0)
    refused(lambda: client.post("/api/v1/variants", json=conv_layer), 500, "log")
    assert "ZeroDivisionError" in caplog.text


def test_a_database_that_cannot_be_written(client, conv_layer, database, refused):
    database.read("SET default_transaction_read_only = on" if POSTGRESQL else "PRAGMA query_only=1")
    try:
        reply = refused(lambda: client.post("/api/v1/variants", json=conv_layer), 503, "database")
    finally:
        database.disconnect()
    assert "Retry-After" in reply.headers
    assert client.post("/api/v1/variants", json=conv_layer).status_code == 201
