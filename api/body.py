"""Reads a request's JSON, refusing all that the rest of the service should never meet."""

import json
import math
import re
from typing import Any, NoReturn, Self

from flask import Request
from werkzeug.exceptions import BadRequest, RequestEntityTooLarge, UnsupportedMediaType

from quizgen.errors import quoted

MAX_BODY_BYTES = 256 * 1024
MAX_DEPTH = 16
MAX_NUMBER_LENGTH = 100

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_TOO_DEEP = f"The JSON is nested more than {MAX_DEPTH} deep."


class WrittenFloat(float):
    """A JSON number whose `str` is what was sent, so an answer of 0.10 stays “0.10”."""

    text: str

    @classmethod
    def read(cls, text: str) -> Self:
        number = cls(_short(text))
        underflowed = not number and text.lower().partition("e")[0].strip("-0.")
        if underflowed or math.isinf(number):
            raise BadRequest(f"The number {quoted(text)} is out of range. Send it as a string.")
        number.text = text
        return number

    def __str__(self) -> str:
        return self.text


def read_body(request: Request, max_bytes: int) -> bytes:
    # Werkzeug silently cuts a chunked body at the limit; the extra byte shows that it did.
    request.max_content_length = max_bytes + (request.content_length is None)
    data = request.get_data()
    if len(data) > max_bytes:
        # The refusal gives this figure.
        request.max_content_length = max_bytes
        raise RequestEntityTooLarge
    return data


def read_json_object(request: Request) -> dict[str, Any]:
    data = read_body(request, MAX_BODY_BYTES)
    if not data:
        raise BadRequest("The request has no body. Send a JSON object.")
    if not request.is_json:
        sent = quoted(request.mimetype) if request.mimetype else "missing"
        raise UnsupportedMediaType(f"The Content-Type is {sent}. It must be application/json.")
    try:
        document = _DECODER.decode(data.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        raise BadRequest(f"The body is not UTF-8, at byte {error.start}.") from error
    except json.JSONDecodeError as error:
        raise BadRequest(f"The body is not valid JSON. {error}.") from error
    except RecursionError as error:
        raise BadRequest(_TOO_DEEP) from error
    if not isinstance(document, dict):
        raise BadRequest("The body must be a JSON object.")
    _check(document, depth=1)
    return document


def _check(value: object, depth: int) -> None:
    if isinstance(value, str):
        if found := _UNSTORABLE.search(value):
            what = "a NUL character" if found[0] == "\0" else "a lone surrogate"
            raise BadRequest(f"The string {quoted(value)} holds {what}.")
    elif isinstance(value, dict | list):
        if depth > MAX_DEPTH:
            raise BadRequest(_TOO_DEEP)
        for child in (*value, *value.values()) if isinstance(value, dict) else value:
            _check(child, depth + 1)


def _short(number: str) -> str:
    if len(number) > MAX_NUMBER_LENGTH:
        raise BadRequest(f"The number {quoted(number)} has over {MAX_NUMBER_LENGTH} digits.")
    return number


def _refuse_constant(name: str) -> NoReturn:
    raise BadRequest(f"The body is not valid JSON, which has no {name}.")


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members: dict[str, Any] = {}
    for name, value in pairs:
        if name in members:
            raise BadRequest(f"The field {quoted(name)} is given twice.")
        members[name] = value
    return members


_DECODER = json.JSONDecoder(
    parse_float=WrittenFloat.read,
    parse_int=lambda text: int(_short(text)),
    parse_constant=_refuse_constant,
    object_pairs_hook=_object,
)
