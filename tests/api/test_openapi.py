"""The document is valid. That replies match it is checked on every call, in conftest.py."""

import re
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator
from openapi_spec_validator import OpenAPIV31SpecValidator

from tests.api.access.routes import LINES

DOCS = Path(__file__).parents[2] / "docs"


def test_the_document_is_valid(app):
    OpenAPIV31SpecValidator(app.config["SPEC"]).validate()


@pytest.mark.parametrize(
    ("schema", "path"),
    [
        ("IssueRequest", "/api/v1/variants"),
        ("GradeRequest", "/api/v1/grade"),
        ("AnswersRequest", "{variant}/submissions"),
    ],
)
def test_the_examples_work(app, client, issue, schema, path):
    fields = app.config["SPEC"]["components"]["schemas"][schema]["properties"]
    body = {name: field["example"] for name, field in fields.items()}
    assert client.post(path.format(variant=issue()), json=body).status_code in (200, 201)


def calls(app):
    for path, methods in app.config["SPEC"]["paths"].items():
        yield from ((m.upper(), path, call) for m, call in methods.items() if m != "parameters")


def test_every_example_has_what_its_schema_needs(app):
    spec = app.config["SPEC"]
    for _, _, call in calls(app):
        if body := call.get("requestBody", {}).get("content", {}).get("application/json"):
            schema = {**body["schema"], "components": spec["components"]}
            Draft202012Validator(schema).validate(body["example"])


def test_a_generated_client_can_read_every_reply(app):
    """Generators read a reply as the first type that they know."""
    for _, path, call in calls(app):
        for status, reply in call["responses"].items():
            known = ["application/json", "application/octet-stream"]
            assert next(iter(reply["content"])) in (
                known if int(status) < 400 else ["application/problem+json"]
            ), path


def test_every_time_is_typed_as_one(app):
    schemas = app.config["SPEC"]["components"]["schemas"].values()
    times = [f for s in schemas for name, f in s["properties"].items() if name.endswith("_at")]
    assert {field.get("format") for field in times} == {"date-time"}


def test_the_calls_marked_for_instructors_are_those_that_no_lms_key_may_make(app):
    routes, for_lms = app.url_map.bind(""), set()
    for line in (each for each in LINES if each.is_rest and "lms key" in each.allowed):
        rule, _ = routes.match(line.address.partition("?")[0], line.method, return_rule=True)
        for_lms.add(rule.endpoint.rpartition(".")[2])
    unmarked = {c["operationId"] for _, _, c in calls(app) if "(instructor)" not in c["summary"]}
    assert unmarked == for_lms - {"openapi"}


def test_the_manual_lists_every_path(app):
    def unnamed(text):
        return re.sub(r"\{[\w ]+\}", "{}", text)

    manual = unnamed("".join(page.read_text(encoding="utf-8") for page in DOCS.glob("*.md")))
    paths = [path.removeprefix("/api/v1") for path in app.config["SPEC"]["paths"]]
    assert [path for path in paths if f"{unnamed(path)}`" not in manual] == []
