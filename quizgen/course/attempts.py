"""Issuing variants to a course's learners, and taking their answers.

An API key of either role acts for the learners that its course's keys have named, and a student
for themselves alone.
"""

from collections.abc import Mapping
from typing import NamedTuple

from quizgen.course.errors import Closed, NotFound
from quizgen.course.students import Student
from quizgen.errors import quoted
from quizgen.grading import grade
from quizgen.ladder import USUAL_LADDER, Ladder
from quizgen.store import Database, learners, submissions, variants
from quizgen.store.api_keys import ApiKey
from quizgen.store.submissions import Submission
from quizgen.store.values import new_id
from quizgen.store.variants import Issued
from quizgen.variant import Variant

Caller = ApiKey | Student


class Submitted(NamedTuple):
    issued: Issued
    submission: Submission
    is_new: bool


def issue(
    database: Database,
    caller: ApiKey,
    learner: str,
    variant: Variant,
    max_attempts: int | None = None,
    ladder: Ladder = USUAL_LADDER,
) -> Issued:
    now = database.timestamp()
    with database.transaction():
        learner_id = learners.find_or_create(
            database, caller.course_id, learners.API_SCHEME, learner
        )
        issued = Issued(new_id(), variant, ladder, now, learner_id, learner, max_attempts)
        variants.add(database, caller.course_id, issued)
    return issued


def find(database: Database, caller: Caller, variant_id: str) -> Issued:
    issued = variants.find(database, caller.course_id, variant_id) if variant_id.isalnum() else None
    if issued is None or not _acts_for(caller, issued):
        raise NotFound(f"This course has no variant {quoted(variant_id)}.")
    return issued


def submit(
    database: Database, caller: Caller, variant_id: str, answers: Mapping[str, str]
) -> Submitted:
    """Grade and store an attempt. The same answers again give the earlier one, at no cost."""
    result = None
    # A second pass happens only when a racing request got in between the read and the write.
    while True:
        issued = find(database, caller, variant_id)
        refusal = _why_closed(issued)
        if not refusal:
            result = result or grade(issued.variant, answers)
            parts = result.to_dict()["parts"]
            submission = Submission(
                issued.attempts + 1, answers, result.score, parts, database.timestamp()
            )
            if submissions.add(database, issued.id, submission):
                return Submitted(issued, submission, is_new=True)
        if earlier := submissions.find_same(database, issued.id, answers):
            return Submitted(issued, earlier, is_new=False)
        if refusal:
            raise Closed(refusal)


def history(database: Database, issued: Issued, after: int, limit: int) -> list[Submission]:
    return submissions.oldest_first(database, issued.id, after, limit)


def reveal_solution(database: Database, caller: Caller, variant_id: str) -> Variant:
    """Close the variant, so that its solution can be shown to the student."""
    issued = find(database, caller, variant_id)
    variants.close(database, issued.id)
    return issued.variant


def _acts_for(caller: Caller, issued: Issued) -> bool:
    if isinstance(caller, Student):
        return issued.learner_id == caller.id
    return issued.learner is not None


def _why_closed(issued: Issued) -> str | None:
    if issued.closed_at:
        return "The solution was shown, so this variant takes no more answers."
    if issued.max_attempts is not None and issued.attempts >= issued.max_attempts:
        return f"No attempts are left: this variant allows {issued.max_attempts}."
    return None
