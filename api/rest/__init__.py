"""The REST API under /api/v1."""

from flask import Flask, Response

from ..context import blueprints
from .document import PREFIX, document


def register(app: Flask) -> None:
    app.add_url_rule(
        f"{PREFIX}/openapi.json",
        "openapi",
        lambda: Response(document(), mimetype="application/json"),
    )
    for blueprint in blueprints(__name__):
        app.register_blueprint(blueprint, url_prefix=PREFIX)
