"""Turns every error into a reply: RFC 9457 under /api, and a page elsewhere."""

from collections.abc import Iterator, Mapping
from http import HTTPStatus
from itertools import islice
from typing import NamedTuple

from flask import Flask, Response, request
from marshmallow import ValidationError
from werkzeug import exceptions as http

from quizgen import errors as engine
from quizgen.course import errors as course
from quizgen.store.assessments import Deleted
from quizgen.store.database import StoreError, Unstorable
from quizgen.store.values import to_json

from .body import MAX_BODY_BYTES
from .logs import log_failure, request_id
from .pages import page

PROBLEM_TYPE = "application/problem+json"
MAX_LISTED_ERRORS = 20

_STATUSES: Mapping[type[Exception], int] = {
    course.Unauthenticated: 401,
    course.Forbidden: 403,
    course.NotFound: 404,
    Deleted: 404,
    engine.UnknownTemplate: 404,
    engine.UnknownBank: 404,
    course.TooFast: 429,
}
_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 503: {"Retry-After": "5"}}


class Problem(NamedTuple):
    status: int
    detail: str
    errors: Mapping[str, str] | None = None
    code: course.Code | None = None


def register(app: Flask) -> None:
    # Flask logs any other exception, and passes it here as an InternalServerError.
    for kind in (http.HTTPException, engine.QuizgenError, ValidationError):
        app.register_error_handler(kind, _reply)


def _reply(error: Exception) -> Response:
    is_api = f"{request.path}/".startswith("/api/")
    problem = _problem(error)
    if isinstance(error, engine.TemplateError | StoreError):
        log_failure(error)
    if isinstance(error, engine.TemplateError) and not is_api:
        # Its message may give the seed away.
        problem = Problem(500, "This exercise could not be drawn. The server's log says why.")
    if problem.status >= 500:
        problem = problem._replace(detail=f"{problem.detail} (Request {request_id()})")
    title = HTTPStatus(problem.status).phrase
    if is_api:
        fields = {name: value for name, value in problem._asdict().items() if value}
        body = to_json({"type": "about:blank", "title": title, **fields})
        response = Response(body.encode(errors="replace"), problem.status, mimetype=PROBLEM_TYPE)
    else:
        name = "closed.html" if isinstance(error, course.Forbidden) else "problem.html"
        response = page(name, problem.status, title=title, detail=problem.detail)
    response.headers.update(_HEADERS.get(problem.status, {}))
    if isinstance(error, course.TooFast):
        response.headers["Retry-After"] = str(error.seconds)
    if isinstance(error, http.MethodNotAllowed):
        response.allow.update(sorted(error.valid_methods or ()))
    return response


def _problem(error: Exception) -> Problem:
    match error:
        case engine.Unreadable():
            return Problem(422, f"Nothing was graded. {error}", error.errors)
        case ValidationError():
            errors = dict(islice(_flatten(error.messages), MAX_LISTED_ERRORS))
            return Problem(422, " ".join(f"{at}: {why}" for at, why in errors.items()), errors)
        case course.Closed():
            return Problem(409, str(error), code=error.code)
        case StoreError():
            # The cause may name hosts and files, so it is for the log.
            return Problem(503, "The database is unavailable. Try again in a few seconds.")
        case Unstorable() if "\0" in request.path:
            return _problem(http.NotFound())
        case http.NotFound():
            return Problem(404, f"There is nothing at {engine.quoted(request.path, 80)}.")
        case http.MethodNotAllowed():
            allowed = ", ".join(sorted(error.valid_methods or ()))
            return Problem(405, f"This path takes {allowed}, not {engine.quoted(request.method)}.")
        case http.RequestEntityTooLarge():
            # A route that takes a file has a limit of its own.
            limit = request.max_content_length
            limit = MAX_BODY_BYTES if limit in (None, MAX_BODY_BYTES + 1) else limit
            return Problem(413, f"The body is too large: the limit is {limit:,} bytes.")
        case http.InternalServerError():
            return Problem(500, "The server failed unexpectedly. Its log has the details.")
        case http.HTTPException():
            return Problem(error.code or 500, error.description or error.name)
    status = next((code for kind, code in _STATUSES.items() if isinstance(error, kind)), 422)
    return Problem(status, str(error))


def _flatten(messages: object, path: tuple[str, ...] = ()) -> Iterator[tuple[str, str]]:
    """Marshmallow's nested messages, by dotted path."""
    if isinstance(messages, dict):
        for name, inner in messages.items():
            yield from _flatten(inner, (*path, str(name)[:60]))
    elif isinstance(messages, list):
        yield ".".join(path), " ".join(messages)
