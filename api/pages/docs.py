"""The REST reference: Swagger UI, served from the installed package so that it works offline."""

from importlib.resources import files

from flask import Blueprint, Response

from .layout import page

blueprint = Blueprint(
    "docs", __name__, str(files("flask_swagger_ui") / "dist"), static_url_path="/docs/swagger"
)


@blueprint.get("/docs")
def reference() -> Response:
    return page("docs.html")
