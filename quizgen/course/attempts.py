"""Issuing variants to a course's learners, and taking their answers.

An API key of either role acts for the learners that its course's keys have named and for every
sitting, and a student for themselves alone.
"""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from quizgen.course.access import Right, may
from quizgen.course.assessing import homework, judging, pausing, sitting
from quizgen.course.assessing.sitting import Caller
from quizgen.course.errors import Closed, Forbidden, NotFound
from quizgen.course.people import naming
from quizgen.course.people.students import Student
from quizgen.errors import quoted
from quizgen.grading import Result, grade
from quizgen.ladder import USUAL_LADDER, Ladder
from quizgen.store import Database, assessments, sittings, submissions, variants
from quizgen.store.api_keys import ApiKey
from quizgen.store.submissions import Submission
from quizgen.store.values import new_id
from quizgen.store.variants import Issued
from quizgen.variant import Variant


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
        learner_id = naming.named(database, caller.course_id, learner)
        pausing.check(database, learner_id)
        issued = Issued(new_id(), variant, ladder, now, learner_id, learner, max_attempts)
        variants.add(database, caller.course_id, issued)
    return issued


def find(database: Database, caller: Caller, variant_id: str) -> Issued:
    issued = variants.find(database, caller.course_id, variant_id)
    if issued is None or not _acts_for(caller, issued):
        raise NotFound(f"This course has no variant {quoted(variant_id)}.")
    return issued


def submit(
    database: Database, caller: Caller, variant_id: str, answers: Mapping[str, str]
) -> Submitted:
    """Grade and store an attempt. The same answers again give the earlier one, at no cost."""
    issued = find(database, caller, variant_id)
    if not issued.sitting_id:
        return _submit(database, caller, issued, answers, grade, database.timestamp())
    with database.transaction():
        work = homework.take_up(database, issued.sitting_id)
        # A regrade may have replaced its key while we waited.
        issued = find(database, caller, variant_id)
        judge = partial(judging.judge, work.assessment)
        submitted = _submit(database, caller, issued, answers, judge, work.now)
        if submitted.is_new:
            homework.credit(database, work, issued.id, submitted.submission)
    return submitted


def _submit(
    database: Database,
    caller: Caller,
    issued: Issued,
    answers: Mapping[str, str],
    judge: Callable[[Variant, Mapping[str, str]], Result],
    now: str,
) -> Submitted:
    check_not_paused(issued)
    result = None
    # A second pass happens only when a racing request got in between the read and the write.
    while True:
        refusal = _why_closed(issued)
        if not refusal:
            result = result or judge(issued.variant, answers)
            parts = result.to_dict()["parts"]
            submission = Submission(issued.attempts + 1, answers, result.score, parts, now)
            if submissions.add(database, issued.id, submission):
                return Submitted(issued, submission, is_new=True)
        if earlier := submissions.find_same(database, issued.id, answers):
            return Submitted(issued, earlier, is_new=False)
        if refusal:
            raise refusal
        issued = find(database, caller, issued.id)


def history(database: Database, issued: Issued, after: int, limit: int) -> list[Submission]:
    return submissions.oldest_first(database, issued.id, after, limit)


def reveal_solution(database: Database, caller: Caller, variant_id: str) -> Variant:
    """Close the variant, so that its solution can be shown to the student."""
    issued = find(database, caller, variant_id)
    check_not_paused(issued)
    if issued.sitting_id:
        sitting.reveal(database, sittings.get(database, issued.sitting_id))
    else:
        variants.close(database, issued.id)
    return issued.variant


def key(database: Database, caller: ApiKey, variant_id: str) -> Variant:
    """The whole variant. An exam's is for instructors alone until its student may see it."""
    issued = find(database, caller, variant_id)
    if not issued.sitting_id:
        return issued.variant
    sat = sittings.get(database, issued.sitting_id)
    assessment = assessments.get(database, sat.assessment_id)
    is_secret = assessment.is_exam and not sitting.is_revealed(database, assessment, sat)
    if is_secret and not may(caller, Right.RUN):
        raise Forbidden("Until this exam's results are released, its keys are for instructors.")
    return judging.corrected(assessment, issued.variant)


def check_not_paused(issued: Issued) -> None:
    if issued.is_paused:
        raise pausing.Paused


def _acts_for(caller: Caller, issued: Issued) -> bool:
    if isinstance(caller, Student):
        return issued.learner_id == caller.id and (not issued.sitting_id or may(caller, Right.SIT))
    return issued.learner is not None or issued.sitting_id is not None


def _why_closed(issued: Issued) -> Closed | None:
    if issued.closed_at and issued.sitting_id:
        return Closed(
            "This variant has been put away, so go on with a fresh one.", "variant-closed"
        )
    if issued.closed_at:
        return Closed(
            "The solution was shown, so this variant takes no more answers.", "variant-closed"
        )
    if issued.max_attempts is not None and issued.attempts >= issued.max_attempts:
        return Closed(
            f"No attempts are left: this variant allows {issued.max_attempts}.", "no-attempts"
        )
    return None
