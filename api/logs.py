"""A line of log for each request, under an id that its reply repeats.

A route is logged by its pattern, and a crash by its type and place. So no token, cookie or answer
can reach the log, wherever in a request it was.
"""

import logging
import os
import random
import re
import select
import sys
import time
import traceback
from collections.abc import Iterable
from contextlib import suppress
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask, request

HEADER = "X-Request-Id"

_ID = "quizgen.request_id"
_PROXYS_ID = re.compile(r"[A-Za-z0-9-]{8,64}")
_log = logging.getLogger("quizgen")


class LoggedFlask(Flask):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.wsgi_app = _logged(self.wsgi_app)  # type: ignore[method-assign, assignment]
        _log.setLevel(_log.level or logging.INFO)
        if not _log.hasHandlers():
            _log.addHandler(_StandardError())

    def log_exception(self, exc_info: Any) -> None:
        log_failure(_crash(exc_info))


def request_id() -> str:
    return str(request.environ[_ID])


def log_failure(cause: object) -> None:
    _log.error("%s %s", request_id(), cause)


def _crash(exc_info: Any) -> str:
    kind, _, trace = exc_info
    return f"{kind.__name__} at\n{''.join(traceback.format_tb(trace)).rstrip()}"


def _logged(application: WSGIApplication) -> WSGIApplication:
    def handle(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        began = time.perf_counter()
        id = environ.get("HTTP_X_REQUEST_ID", "")
        environ[_ID] = id = id if _PROXYS_ID.fullmatch(id) else f"{random.getrandbits(64):016x}"

        def start(status: str, headers: list[tuple[str, str]], *error: Any) -> Any:
            rule = environ["werkzeug.request"].url_rule
            route = f"{environ['REQUEST_METHOD']} {rule.rule}" if rule else "- -"
            line = f"{id} {route} {status[:3]} {(time.perf_counter() - began) * 1000:.1f}ms"
            if _log.isEnabledFor(logging.INFO):
                # Unlike `info`, this does not search the stack for its caller.
                _log.handle(logging.LogRecord(_log.name, logging.INFO, "", 0, line, None, None))
            return start_response(status, [*headers, (HEADER, id)], *error)

        return application(environ, start)

    return handle


class _StandardError(logging.Handler):
    """Drops what cannot be written at once: a stalled or full log must not stop an exam."""

    def emit(self, record: logging.LogRecord) -> None:
        moment = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(record.created))
        message = _crash(record.exc_info) if record.exc_info else record.getMessage()
        text = f"{moment} {record.levelname} {message}\n"
        with suppress(OSError):
            for line in text.encode(errors="replace").splitlines(keepends=True):
                if sys.platform == "win32" or select.select([], [2], [], 0)[1]:
                    os.write(2, line)
