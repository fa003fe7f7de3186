"""The ways in which the service says no."""

from quizgen.errors import QuizgenError


class Invalid(QuizgenError, ValueError):
    """A setting, a name or a request makes no sense."""


class Unauthenticated(QuizgenError):
    """We cannot tell who is asking."""


class Forbidden(QuizgenError):
    """Whoever is asking may not do this."""


class NotFound(QuizgenError, LookupError):
    """There is no such thing, or it belongs to another course."""


class Closed(QuizgenError):
    """A variant takes no more answers."""
