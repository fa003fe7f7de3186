import json
import os
import re
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from flask.testing import FlaskClient
from jsonschema import Draft202012Validator
from werkzeug.exceptions import HTTPException

from api import create_app
from quizgen.course.people import keys
from quizgen.course.site import Settings

ROOT = Path(__file__).parents[2]


class DocumentedClient(FlaskClient):
    """Holds every reply from the API to the OpenAPI document."""

    def open(self, *args, **kwargs):
        response = super().open(*args, buffered=True, **kwargs)
        request = response.request
        if request.path.startswith("/api/") and not request.path.endswith("openapi.json"):
            spec = self.application.config["SPEC"]
            content = self._documented(spec, request, response.status_code)
            if "*/*" not in content:
                described = content[response.mimetype]
                if response.is_json:
                    schema = {**described["schema"], "components": spec["components"]}
                    Draft202012Validator(schema).validate(json.loads(response.data))
        return response

    def _documented(self, spec, request, status):
        problem = {"application/problem+json": {"schema": {"$ref": "#/components/schemas/Problem"}}}
        routes = self.application.url_map.bind("")
        try:
            rule, _ = routes.match(request.path, request.method, return_rule=True)
        except HTTPException:
            return problem
        if status == 500:
            return problem
        path = re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", rule.rule)
        return spec["paths"][path][request.method.lower()]["responses"][str(status)]["content"]


@pytest.fixture(scope="session")
def app(new_location):
    """One open service, with `content/` as the instructor's own. Tests keep apart by course."""
    app = create_app(
        Settings(new_location(), Path(__file__).parent / "content", open_practice=True)
    )
    app.config["SPEC"] = app.test_client().get("/api/v1/openapi.json").json
    app.test_client_class = DocumentedClient
    return app


@pytest.fixture
def database(app):
    return app.extensions["quizgen"].database


@pytest.fixture
def new_client(app, database):
    def make(role="lms", course=None):
        token = keys.create(database, role, "test", course or os.urandom(8).hex())
        client = app.test_client()
        client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {token}"
        return client

    return make


@pytest.fixture
def client(new_client):
    return new_client()


@pytest.fixture
def conv_layer():
    """A request for a variant whose answers are 32 and 1216."""
    pins = {"size": 64, "kernel": 5, "padding": 2, "stride": 2, "channels": 3, "filters": 16}
    return {"template": "cnn.conv-layer", "learner": "ada", "pins": pins}


@pytest.fixture
def issue(client, conv_layer):
    """A function that issues a variant and gives its path."""

    def post(**changes):
        response = client.post("/api/v1/variants", json={**conv_layer, **changes})
        assert response.status_code == 201, response.json
        return f"/api/v1/variants/{response.json['id']}"

    return post


@pytest.fixture
def start_server(monkeypatch):
    """A function that runs a shell command until it prints its address. Gives both."""
    if sys.platform == "win32":
        pytest.skip("this test needs a POSIX shell and signals")
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    processes = []

    def start(command):
        process = subprocess.Popen(
            f"exec env {command}",
            shell=True,
            cwd=ROOT,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            start_new_session=True,
        )
        processes.append(process)
        printed = ""
        for line in process.stdout:
            printed += line
            if address := re.search(r"http://127\.0\.0\.1:\d+", line):
                return process, address[0]
        pytest.fail(f"the server did not start:\n{printed}")

    yield start
    for process in processes:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()
        process.stdout.close()
