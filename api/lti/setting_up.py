"""What an LMS's administrator points it at."""

from flask import Response, jsonify, request

from quizgen.course.lti import configuration, registering, signing
from quizgen.course.lti.configuration import require_address
from quizgen.course.lti.vocabulary import CANVAS_PATH, KEYS_PATH, REGISTER_PATH

from ..context import current_site
from .door import door_blueprint, open_page

blueprint = door_blueprint("setting_up")


@blueprint.get(KEYS_PATH)
def keys() -> Response:
    return jsonify(signing.public_keys(current_site().database))


@blueprint.get(CANVAS_PATH)
def canvas() -> Response:
    return jsonify(configuration.for_canvas(require_address(current_site().public_url)))


@blueprint.get(f"{REGISTER_PATH}/<token>")
def register(token: str) -> Response:
    site = current_site()
    platform = registering.accept(
        site.database,
        require_address(site.public_url),
        token,
        request.args.get("openid_configuration", ""),
        request.args.get("registration_token", ""),
    )
    return open_page("registered.html", platform=platform)
