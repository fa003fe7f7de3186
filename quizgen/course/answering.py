"""What drills, homework and lessons share, beyond what any attempt does."""

from collections.abc import Mapping

from quizgen.course import attempts
from quizgen.course.errors import Invalid
from quizgen.store import Database
from quizgen.store.submissions import Submission
from quizgen.store.variants import Issued


def require_some(answers: Mapping[str, str]) -> None:
    if not any(text.strip() for text in answers.values()):
        raise Invalid("Answer at least one part first.")


def latest(database: Database, issued: Issued) -> Submission | None:
    return next(iter(attempts.history(database, issued, issued.attempts - 1, limit=1)), None)
