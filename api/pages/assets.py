"""Files that browsers may keep: our own, and those for a question's HTML on any site."""

from flask import Blueprint, Response, request, send_from_directory

from quizgen.render import ASSETS

blueprint = Blueprint("assets", __name__)

SECONDS_CACHED = 600


@blueprint.after_app_request
def cache_static_files(response: Response) -> Response:
    """Flask's own setting for this would make students' downloads public too."""
    if request.endpoint == "static" and response.status_code < 400:
        response.headers["Cache-Control"] = f"public, max-age={SECONDS_CACHED}"
    return response


@blueprint.get("/assets/<name>")
def asset(name: str) -> Response:
    response = send_from_directory(ASSETS, name, max_age=SECONDS_CACHED)
    # A browser loads a font from another site only with this.
    response.access_control_allow_origin = "*"
    return response
