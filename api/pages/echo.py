"""What a question's page says back about the button that was just pressed."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from quizgen.course.errors import Closed, Invalid
from quizgen.store.submissions import Submission

from .inputs import Input


class Echo(NamedTuple):
    """With nothing to say, the page has the latest submission and its answers."""

    inputs: Sequence[Input] = ()
    """What was typed and not submitted."""
    just_shown: int | None = None
    """The number of a hint."""
    submission: Submission | None = None
    notice: str = ""
    status: int = 200

    @classmethod
    def refused(cls, refusal: Closed | Invalid, inputs: Sequence[Input] = ()) -> Self:
        return cls(inputs, notice=str(refusal), status=409 if isinstance(refusal, Closed) else 422)

    @classmethod
    def repeated(cls, submission: Submission) -> Self:
        notice = "You have tried exactly these answers before, so this is not a new attempt."
        return cls(submission=submission, notice=notice)

    @property
    def is_refused(self) -> bool:
        return self.status == 422


SILENT = Echo()
