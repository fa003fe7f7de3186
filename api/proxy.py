"""What changes behind a proxy. We speak no HTTPS, so an https address means that there is one."""

from flask import Flask, Response, request
from werkzeug.middleware.proxy_fix import ProxyFix
from werkzeug.wsgi import LimitedStream

MOST_DISCARDED_BYTES = 8 * 1024 * 1024


def register(app: Flask) -> None:
    app.wsgi_app = ProxyFix(app.wsgi_app)  # type: ignore[method-assign]
    app.after_request(_discard_unread_body)


def _discard_unread_body(response: Response) -> Response:
    """If we hang up on a large body that we have refused, nginx shows a 502 and not our reason."""
    if "stream" not in vars(request) and 0 < (request.content_length or 0) <= MOST_DISCARDED_BYTES:
        LimitedStream(request.environ["wsgi.input"], request.content_length or 0, True).exhaust()
    return response
