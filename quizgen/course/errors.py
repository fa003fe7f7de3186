"""The ways in which the service says no."""

from typing import Literal

from quizgen.errors import QuizgenError

Code = Literal[
    "no-attempts",
    "variant-closed",
    "no-hint",
    "not-open",
    "closed",
    "excused",
    "inactive",
    "sitting-over",
    "wrong-kind",
    "paused",
    "no-fresh-variant",
    "not-released",
    "set-aside",
    "results-seen",
    "already-started",
    "would-shorten",
]
"""Causes that a client may branch on, so they keep their spelling."""


class Invalid(QuizgenError, ValueError):
    """A setting, a name or a request makes no sense."""

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.field = field


class Unauthenticated(QuizgenError):
    """We cannot tell who is asking."""


class Forbidden(QuizgenError):
    """Whoever is asking may not do this."""


class NotFound(QuizgenError, LookupError):
    """There is no such thing, or it belongs to another course."""


class Closed(QuizgenError):
    """It is too early or too late for this: a window is shut, or no attempt is left."""

    def __init__(self, message: str, code: Code | None = None) -> None:
        super().__init__(message)
        self.code = code


class TooFast(QuizgenError):
    """Whoever is asking is past a rate limit."""

    def __init__(self, limit: str, seconds: int) -> None:
        super().__init__(f"The limit is {limit} a minute. Try again in {seconds} s.")
        self.seconds = seconds
