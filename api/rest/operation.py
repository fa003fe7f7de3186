"""What every REST call shares: its API key, validation, idempotency and documentation."""

import json
import re
from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any, NamedTuple, TypeVar

from flask import Request, Response, request
from flask_smorest import Blueprint
from marshmallow import Schema, ValidationError, fields
from werkzeug.exceptions import BadRequest

from quizgen.course import idempotency
from quizgen.course.errors import Invalid, Unauthenticated
from quizgen.course.people import keys
from quizgen.course.site import Site
from quizgen.store.api_keys import ApiKey
from quizgen.store.values import to_json

from ..body import read_json_object
from ..context import current_site
from . import openapi, sealing

Reply = tuple[int, Mapping[str, Any]]
View = TypeVar("View", bound=Callable[..., Reply | Response])


class Call(NamedTuple):
    """A view's first argument. `arguments` is the validated body, or else the query."""

    site: Site
    caller: ApiKey
    arguments: dict[str, Any]


def operation(
    blueprint: Blueprint,
    route: str,
    replies: Mapping[int, openapi.Described],
    *,
    body: type[Schema] | None = None,
    query: type[Schema] | None = None,
    is_secret: bool = False,
    also_csv: bool = False,
) -> Callable[[View], View]:
    """Serve a view at a route such as "GET /templates", to callers with an API key.

    The schemas in `replies` document the view and cost nothing per request; tests hold the two
    together. A reply that `is_secret` is never stored as it is.
    """
    method, rule = route.split()
    schema = body() if body else query() if query else None

    def register(view: View) -> View:
        described = openapi.describe(view, method, replies, body, query, also_csv)

        # This takes the documentation from flask-smorest's wrapper, and leaves its cost.
        @wraps(blueprint.doc(**described)(view))
        def handle(**path: str) -> Response:
            site, sent = current_site(), request._get_current_object()  # type: ignore[attr-defined]
            caller = keys.authenticate(site.database, _bearer_token(sent))
            document = read_json_object(sent) if body else {}
            arguments = schema.load(document if body else _query(schema)) if schema else {}

            def respond() -> Response:
                try:
                    return _as_response(view(Call(site, caller, arguments), **path))
                except Invalid as error:
                    if schema and error.field in schema.fields:
                        raise ValidationError({error.field: [str(error)]}) from error
                    raise

            key = sent.environ.get("HTTP_IDEMPOTENCY_KEY") if method == "POST" else None
            if key is None:
                return respond()
            return _once(site, caller, key, document, respond, is_secret)

        blueprint.add_url_rule(
            rule, view_func=handle, methods=[method], parameters=openapi.path_parameters(rule)
        )
        return view

    return register


def _query(schema: Schema) -> dict[str, Any]:
    asked: dict[str, Any] = {}
    for name, values in request.args.lists():
        is_list = isinstance(schema.fields.get(name), fields.List)
        if len(values) > 1 and name in schema.fields and not is_list:
            raise ValidationError({name: ["Give it only once."]})
        asked[name] = values if is_list else values[0]
    return asked


def _bearer_token(request: Request) -> str:
    scheme, _, token = request.environ.get("HTTP_AUTHORIZATION", "").partition(" ")
    if scheme.lower() != "bearer" or not token.strip():
        raise Unauthenticated("Send an API key in the header “Authorization: Bearer KEY”.")
    return str(token.strip())


def _once(
    site: Site,
    caller: ApiKey,
    key: str,
    document: object,
    respond: Callable[[], Response],
    is_secret: bool,
) -> Response:
    if not re.fullmatch(openapi.IDEMPOTENCY_KEY_PATTERN, key):
        raise BadRequest("An Idempotency-Key is 1 to 255 printable ASCII characters.")

    def perform() -> tuple[int, str]:
        response = respond()
        text = response.get_data(as_text=True)
        stored = sealing.seal(text, _bearer_token(request)) if is_secret else text
        return response.status_code, stored

    asked = json.dumps([request.path, document], sort_keys=True)
    outcome = idempotency.once(site.database, caller, key, asked, perform)
    body = sealing.unseal(outcome.body, _bearer_token(request)) if is_secret else outcome.body
    response = _json_response(outcome.status, body)
    if outcome.replayed:
        response.headers["Idempotent-Replayed"] = "true"
    return response


def _as_response(reply: Reply | Response) -> Response:
    return reply if isinstance(reply, Response) else _json_response(reply[0], to_json(reply[1]))


def _json_response(status: int, body: str) -> Response:
    # Passed through as a list, the body goes out in one write and not as a stream.
    return Response(body, status, content_type="application/json", direct_passthrough=True)
