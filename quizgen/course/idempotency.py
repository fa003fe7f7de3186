"""Lets a client repeat a request whose reply it never got, without repeating its effect."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from quizgen.course.errors import Invalid
from quizgen.store import Database, replies
from quizgen.store.api_keys import ApiKey
from quizgen.store.replies import Reply
from quizgen.store.values import digest


class Outcome(NamedTuple):
    status: int
    body: str
    replayed: bool


class _Overtaken(Exception):
    """A racing request with the same key committed first, so ours must be undone."""


def once(
    database: Database,
    caller: ApiKey,
    idempotency_key: str,
    request: str,
    perform: Callable[[], tuple[int, str]],
) -> Outcome:
    """Commit what `perform` writes together with the status and body it returns, or replay them.

    If `perform` raises, nothing is kept and the key stays free.
    """
    request_digest = digest(request)
    while (earlier := replies.find(database, caller, idempotency_key)) is None:
        with suppress(_Overtaken), database.transaction():
            reply = Reply(request_digest, *perform())
            if not replies.add(database, caller, idempotency_key, reply):
                raise _Overtaken
            return Outcome(reply.status, reply.body, replayed=False)
    if earlier.request_digest != request_digest:
        raise Invalid("This Idempotency-Key was used for a different request. Send a new one.")
    return Outcome(earlier.status, earlier.body, replayed=True)
