"""The document is valid. That replies match it is checked on every call, in conftest.py."""

import re
from pathlib import Path

import pytest
from openapi_spec_validator import OpenAPIV31SpecValidator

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


def test_the_manual_lists_every_path(app):
    manual = "".join(page.read_text(encoding="utf-8") for page in DOCS.glob("*.md"))
    for path in app.config["SPEC"]["paths"]:
        assert re.sub(r"\w+_id", "id", path.removeprefix("/api/v1")) + "`" in manual
