"""A server hangs up, with no warning, on a request whose body is left unread.

The client's next request on that connection then fails, or nginx shows a 502 and not our reason.
"""

from flask import Flask, Response, request
from werkzeug.wsgi import LimitedStream

from .body import MAX_BODY_BYTES

MOST_BYTES_FROM_A_PROXY = 8 * 1024 * 1024


def register(app: Flask, is_behind_proxy: bool) -> None:
    most = MOST_BYTES_FROM_A_PROXY if is_behind_proxy else MAX_BODY_BYTES

    @app.after_request
    def discard(response: Response) -> Response:
        if _is_unread() and 0 < (length := request.content_length or 0) <= most:
            LimitedStream(request.environ["wsgi.input"], length, True).exhaust()
        return response


def _is_unread() -> bool:
    """Asking for a form opens the stream, even if the body is no form."""
    stream = vars(request).get("stream")
    return stream is None or (isinstance(stream, LimitedStream) and not stream.tell())
