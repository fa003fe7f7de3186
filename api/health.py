"""`/healthz`, for a load balancer or a monitor. It needs no key."""

from flask import Blueprint, Response, jsonify

from quizgen.store import health

from .context import current_site

blueprint = Blueprint("health", __name__)


@blueprint.get("/healthz")
def report() -> Response:
    health.probe(current_site().database)
    response = jsonify(status="ok")
    response.cache_control.no_store = True
    return response
