"""Every call that we make to an LMS. Never make one inside a transaction."""

import json
import re
import threading
from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

import urllib3
from urllib3.exceptions import HTTPError, NewConnectionError, SSLError, TimeoutError

from quizgen.course.lti.addresses import origin
from quizgen.course.lti.errors import CallFailed, Unreachable
from quizgen.errors import quoted

SECONDS = 15.0
"""For a connection and a reply's headers; and again for its body."""
MAX_BYTES = 8 * 1024 * 1024

_BUSY = (429, 502, 503, 504)
_POOL = urllib3.PoolManager(num_pools=50, maxsize=4, retries=False)


class Reply(NamedTuple):
    url: str
    body: bytes
    links: str
    """The header."""

    def json(self) -> Any:
        try:
            return json.loads(self.body)
        except (ValueError, RecursionError):
            raise CallFailed(f"The reply from {origin(self.url)} is not JSON.") from None

    @property
    def next_page(self) -> str | None:
        found = re.search(r'<([^<>]*)>[^<]*?;\s*rel="?next\b', self.links)
        return found[1] if found else None


def call(
    origins: Collection[str], url: str, headers: Mapping[str, str], body: str | None = None
) -> Reply:
    """A POST if there is a body. Any status but 2xx fails, and so no redirect is followed."""
    host = origin(url)
    if host not in origins:
        raise CallFailed(
            f"{host or quoted(url, 80)} is not one of this LMS's registered addresses, so it was "
            "not called. If it is the LMS's, add it with `quizgen lti change --origin`."
        )
    try:
        response = _POOL.request(
            "GET" if body is None else "POST",
            url,
            body=None if body is None else body.encode(),
            headers={"User-Agent": "quizgen", "Accept": "application/json", **headers},
            redirect=False,
            timeout=urllib3.Timeout(total=SECONDS),
            preload_content=False,
        )
        content = _read(response)
    except HTTPError as error:
        raise Unreachable(f"{host} {_why(error)}.") from None
    if len(content) > MAX_BYTES:
        raise CallFailed(f"The reply from {host} is over the limit of {MAX_BYTES:,} bytes.")
    if not 200 <= response.status < 300:
        failure = Unreachable if response.status in _BUSY else CallFailed
        said = _explanation(response, content)
        raise failure(f"{host} answered {response.status}: {said}", response.status)
    return Reply(url, content, response.headers.get("Link", ""))


def _read(response: urllib3.BaseHTTPResponse) -> bytes:
    """A socket's time-out starts afresh with each byte, so a timer ends a reply that trickles."""
    is_late = threading.Event()

    def give_up() -> None:
        is_late.set()
        with suppress(OSError, RuntimeError, ValueError):
            response.shutdown()

    timer = threading.Timer(SECONDS, give_up)
    timer.daemon = True
    timer.start()
    try:
        return response.read(MAX_BYTES + 1)
    finally:
        timer.cancel()
        # A reply that was read to its end has already handed its connection back.
        response.close()
        response.release_conn()
        if is_late.is_set():
            raise TimeoutError


def _why(error: HTTPError) -> str:
    match error:
        case NewConnectionError():
            return "cannot be reached"
        case TimeoutError():
            return f"did not answer within {SECONDS:g} seconds"
        case SSLError():
            return "has a certificate or TLS settings that this server does not trust"
    return "broke off the connection"


def _explanation(response: urllib3.BaseHTTPResponse, content: bytes) -> str:
    """Moodle gives its reason in the status line, and Canvas in JSON."""
    if 300 <= response.status < 400:
        return "a redirect, which quizgen does not follow."
    text = content[:2000].decode(errors="replace").strip()
    if found := re.search(r'"(?:message|error_description|reason)"\s*:\s*"([^"]+)"', text):
        text = found[1]
    elif not text or text.startswith("<"):
        text = response.reason or "no reason was given"
    return "".join(filter(str.isprintable, " ".join(text.split())))[:200].rstrip(".") + "."
