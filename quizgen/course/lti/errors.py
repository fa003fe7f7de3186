"""The ways in which talk with an LMS goes wrong. Each message says what to mend."""

from quizgen.errors import QuizgenError


class Refused(QuizgenError):
    """What came from an LMS cannot be accepted."""


class CallFailed(QuizgenError):
    """A call to an LMS was not made, or was not answered as it should be."""

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status


class Unreachable(CallFailed):
    """No other call to this LMS would fare better."""
