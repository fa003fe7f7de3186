"""Writes one call's entry in the OpenAPI document."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from marshmallow import Schema

from ..body import MAX_BODY_BYTES
from ..problems import PROBLEM_TYPE
from .refusals import NOT_AN_INSTRUCTOR
from .schemas.common import Problem

Described = str | tuple[str, type[Schema] | str]
"""When a refusal happens; or what a success means, with its schema or a file's media type."""

# Generators of clients know a file by this type, and by no other.
ANY_FILE = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
IDEMPOTENCY_KEY_PATTERN = "^[!-~][ -~]{0,254}$"

_IDEMPOTENCY_KEY = {
    "name": "Idempotency-Key",
    "in": "header",
    "description": "Any unique text. For 24 hours, the same request with it gets the first reply "
    "again and has no further effect.",
    "schema": {"type": "string", "pattern": IDEMPOTENCY_KEY_PATTERN},
}
_PATH_PARAMETERS = {
    "pool": {"description": "A pool's place in its bank, from 1.", "example": "1"},
    "template_id": {"description": "An id from `GET /templates`.", "example": "cnn.conv-layer"},
    "bank_id": {"description": "An id from `GET /banks`.", "example": "unit-6"},
    "variant_id": {"description": "The `id` of a variant, issued alone or on a sitting."},
    "assessment_id": {"description": "The `id` that `POST /assessments` gave."},
    "sitting_id": {
        "description": "The `id` that `POST /assessments/{assessment_id}/sittings` gave."
    },
    "learner": {"description": "Your own id for the student.", "example": "student-17"},
    "announcement_id": {"description": "The `id` of an announcement."},
    "regrade_id": {"description": "The `id` of a regrade."},
    "key_id": {"description": "An id from `GET /keys`."},
    "link_id": {"description": "An id from `GET /course-links`."},
    "query_id": {"description": "The `id` of a query."},
    "name": {"description": "The name of one of the variant's `attachments`."},
}
_ANY_REFUSALS = {
    401: "The API key is missing, unknown or revoked.",
    503: "The database is unavailable. Try again.",
}
_POST_REFUSALS = {
    400: "The Idempotency-Key is malformed.",
    422: "The Idempotency-Key was used for a different request.",
}
_BODY_REFUSALS = {
    400: "The body is not a well-formed JSON object.",
    413: f"The body is over {MAX_BODY_BYTES:,} bytes.",
    415: "The Content-Type is not application/json.",
    422: "A field is missing, unknown or invalid; see `errors`.",
}
_QUERY_REFUSALS = {
    400: "The query is not percent-encoded.",
    422: "A parameter is unknown or invalid; see `errors`.",
}


def describe(
    view: Callable[..., object],
    method: str,
    replies: Mapping[int, Described],
    body: type[Schema] | None,
    query: type[Schema] | None,
    also_csv: bool,
) -> dict[str, Any]:
    entry: dict[str, Any] = {"operationId": view.__name__, "parameters": []}
    if str(replies.get(403)).startswith(NOT_AN_INSTRUCTOR):
        entry["summary"] = str(view.__doc__).partition("\n")[0] + " (instructor)"
    sources: list[Mapping[int, Described]] = [replies, _ANY_REFUSALS]
    if body:
        content = {"schema": body, "example": _example(body)}
        entry["requestBody"] = {"required": True, "content": {"application/json": content}}
        sources.append(_BODY_REFUSALS)
    if query:
        entry["parameters"].append({"in": "query", "schema": query})
        sources.append(_QUERY_REFUSALS)
    if method == "POST":
        entry["parameters"].append(_IDEMPOTENCY_KEY)
        sources.append(_POST_REFUSALS)
    entry["responses"] = {
        status: _response([source[status] for source in sources if status in source])
        for status in sorted(set().union(*sources))
    }
    if also_csv:
        entry["responses"][200]["content"]["text/csv"] = {"schema": {"type": "string"}}
    return entry


def path_parameters(rule: str) -> list[dict[str, str]]:
    names = re.findall(r"(\w+)>", rule)
    return [{"name": name, "in": "path", **_PATH_PARAMETERS[name]} for name in names]


def _example(body: type[Schema]) -> dict[str, Any]:
    """Or else the reference would fill every optional field with "string" or 0."""
    described = {name: field.metadata for name, field in body().fields.items()}
    return {name: about["example"] for name, about in described.items() if "example" in about}


def _response(meanings: list[Described]) -> dict[str, Any]:
    if isinstance(meanings[0], tuple):
        description, form = meanings[0]
        if isinstance(form, str):
            return {"description": description, "content": {**ANY_FILE, form: {}}}
        return {"description": description, "content": {"application/json": {"schema": form}}}
    description = " Or: ".join(map(str, meanings))
    return {"description": description, "content": {PROBLEM_TYPE: {"schema": Problem}}}
