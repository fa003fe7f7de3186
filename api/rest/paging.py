"""Lists, a page at a time. A cursor is the last item's position, signed for that one list."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from flask import request
from itsdangerous import BadData, URLSafeSerializer
from marshmallow import ValidationError

from quizgen.store.people import Person

from .operation import Call, Reply

Thing = TypeVar("Thing")


def page(
    call: Call,
    things: Iterable[Thing],
    position: Callable[[Thing], Any],
    show: Callable[[Thing], Mapping[str, Any]],
) -> Reply:
    """The page that was asked for. `things` are in any order, and no two share a position."""
    chosen, following = choose(call, things, position)
    return 200, {"items": [*map(show, chosen)], "next": following}


def choose(
    call: Call, things: Iterable[Thing], position: Callable[[Thing], Any]
) -> tuple[list[Thing], str | None]:
    """The things on that page, and the cursor of the next."""
    reached, limit = _reached(call), call.arguments["limit"]
    later = sorted((t for t in things if reached is None or position(t) > reached), key=position)
    following = cursor(call, position(later[limit - 1])) if len(later) > limit else None
    return later[:limit], following


def window(call: Call) -> tuple[int, int]:
    """For a long, numbered list: after which number to read, and how many `page` needs."""
    return _reached(call) or 0, call.arguments["limit"] + 1


def by_learner(person: Person) -> str:
    """Two students can have one label."""
    return f"{person.label}\0{person.id}"


def _reached(call: Call) -> Any:
    """The position that the caller has reached, or None at the start."""
    given = call.arguments.get("cursor")
    try:
        return _signer(call).loads(given) if given else None
    except BadData as error:
        message = "This list never gave that cursor. Pass the `next` of the page before."
        raise ValidationError({"cursor": [message]}) from error


def cursor(call: Call, position: int | str) -> str:
    return _signer(call).dumps(position)


def _signer(call: Call) -> URLSafeSerializer:
    return URLSafeSerializer(call.site.secret, salt=f"{call.caller.course_id} {request.path}")
