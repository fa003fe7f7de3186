"""The REST API under /api/v1, and its OpenAPI document."""

import json
from functools import cache
from importlib.metadata import version

from flask import Flask, Response
from flask_smorest import Api

from ..body import MAX_BODY_BYTES
from ..context import blueprints

PREFIX = "/api/v1"

_INTRODUCTION = f"""\
Issue randomised exercises to your students, and grade what they type.

1. Make a key with `quizgen keys create --role lms --name NAME`, and paste it under **Authorize**.
2. Pick an id from `GET /templates`, and issue it with `POST /variants`.
3. Send the student's answers to `POST /variants/{{variant_id}}/submissions`.

A key acts for its whole course and can read answer keys, so keep it on your server.
Bodies are JSON objects of at most {MAX_BODY_BYTES:,} bytes. Errors follow RFC 9457.
"""


def register(app: Flask) -> None:
    app.add_url_rule(
        f"{PREFIX}/openapi.json",
        "openapi",
        lambda: Response(_document(), mimetype="application/json"),
    )
    for blueprint in blueprints(__name__):
        app.register_blueprint(blueprint, url_prefix=PREFIX)


@cache
def _document() -> str:
    """Written when first asked for, so on an app of its own: a running one takes no more routes."""
    api = Api(
        Flask(__name__),
        spec_kwargs={
            "title": "quizgen",
            "version": version("quizgen"),
            "openapi_version": "3.1.0",
            "info": {"description": _INTRODUCTION},
            "security": [{"apiKey": []}],
        },
    )
    api.spec.components.security_scheme("apiKey", {"type": "http", "scheme": "bearer"})
    for blueprint in blueprints(__name__):
        api.register_blueprint(blueprint, url_prefix=PREFIX)
    return json.dumps(api.spec.to_dict(), indent=2)
