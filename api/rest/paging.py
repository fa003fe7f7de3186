"""Lists, a page at a time. A cursor is the last item's position, signed for that one list."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from flask import request
from itsdangerous import BadData, URLSafeSerializer
from marshmallow import ValidationError

from .operation import Call, Reply

Position = TypeVar("Position", int, str)


def paged(
    call: Call,
    fetch: Callable[[Position, int], Sequence[dict[str, Any]]],
    start: Position,
    ordered_by: str,
) -> Reply:
    """`fetch(after, limit)` gives items in order of their field `ordered_by`."""
    cursors = signer(call)
    limit, cursor = call.arguments["limit"], call.arguments.get("cursor")
    try:
        after = cursors.loads(cursor) if cursor else start
    except BadData as error:
        message = "This list never gave that cursor. Pass the `next` of the page before."
        raise ValidationError({"cursor": [message]}) from error
    items = fetch(after, limit + 1)
    following = cursors.dumps(items[limit - 1][ordered_by]) if len(items) > limit else None
    return 200, {"items": items[:limit], "next": following}


def signer(call: Call) -> URLSafeSerializer:
    return URLSafeSerializer(call.site.secret, salt=f"{call.caller.course_id} {request.path}")
