"""The web service: a thin layer of Flask over `quizgen.course`."""

from flask import Flask, request
from werkzeug.exceptions import BadRequest
from werkzeug.middleware.proxy_fix import ProxyFix

from quizgen.course.site import Settings, Site
from quizgen.store.database import Clock, system_clock

from . import health, pages, problems, rest, unread
from .body import MAX_BODY_BYTES
from .forms import WholeFormRequest
from .logs import LoggedFlask
from .routing import LazyRule


def create_app(settings: Settings | None = None, clock: Clock = system_clock) -> Flask:
    """By default, settings come from QUIZGEN_DB, QUIZGEN_CONTENT, QUIZGEN_URL and QUIZGEN_OPEN."""
    app = LoggedFlask(__name__, template_folder="html")
    app.url_rule_class = LazyRule
    app.request_class = WholeFormRequest
    app.extensions["quizgen"] = site = Site(settings or Settings.from_environment(), clock)
    # We speak no HTTPS, so an https address means that there is a proxy.
    if is_behind_proxy := site.public_url.lower().startswith("https:"):
        app.wsgi_app = ProxyFix(app.wsgi_app)  # type: ignore[method-assign]
    unread.register(app, is_behind_proxy)
    # Werkzeug silently cuts a chunked body at this length; the extra byte shows that it did.
    app.config["MAX_CONTENT_LENGTH"] = MAX_BODY_BYTES + 1
    app.before_request(_refuse_raw_bytes_in_query)
    app.register_blueprint(health.blueprint)
    rest.register(app)
    pages.register(app)
    problems.register(app)
    return app


def _refuse_raw_bytes_in_query() -> None:
    """Some servers pass them on, and Werkzeug then fails to decode them."""
    if not request.query_string.isascii():
        raise BadRequest("The query must be ASCII, with other characters percent-encoded.")
