"""The stylesheet and maths font for a question's HTML, on our pages or a client's own."""

from flask import Blueprint, Response, send_from_directory

from quizgen.render import ASSETS

blueprint = Blueprint("assets", __name__)


@blueprint.get("/assets/<name>")
def asset(name: str) -> Response:
    response = send_from_directory(ASSETS, name, max_age=3600)
    # A browser loads a font from another site only with this.
    response.access_control_allow_origin = "*"
    return response
