"""Each candidate's mark, and giving it out to the feed and the LMS once it may be known."""

from quizgen.course.assessing.windows import window_of
from quizgen.course.lti import reporting
from quizgen.store import Database, candidates, marks
from quizgen.store.assessments import Assessment
from quizgen.store.candidates import Candidate
from quizgen.store.marks import Mark, Status


def mark(assessment: Assessment, candidate: Candidate, now: str) -> Mark:
    """As it stands at this moment. Answers are graded as they are saved, so nothing is pending."""
    sitting, points = candidate.sitting, None
    status: Status
    if candidate.allowance.is_excused:
        status = "excused"
    elif sitting:
        status = "graded" if sitting.is_over(now) else "in-progress"
        points = round(sitting.points, 6)
    else:
        status = "absent" if now >= window_of(assessment, candidate).closes_at else "not-started"
    return Mark(candidate.learner_id, status, points, assessment.out_of)


def of_class(database: Database, assessment: Assessment) -> list[Mark]:
    now, everyone = database.timestamp(), candidates.everyone(database, assessment)
    return [mark(assessment, each, now) for each in everyone if each.standing != "test"]


def public_mark(assessment: Assessment, candidate: Candidate, now: str) -> Mark | None:
    """The mark, if its owner may know it."""
    own = mark(assessment, candidate, now)
    if own.status == "excused" or not assessment.is_exam:
        return None if own.status == "not-started" else own
    is_released = assessment.is_released(now) or candidate.standing == "test"
    return own if is_released and own.status in ("graded", "absent") else None


def publish(database: Database, assessment: Assessment, learner_id: str | None = None) -> None:
    """Give out one learner's mark, or everyone's, where it has changed.

    Call it last in the transaction that made the change.
    """
    with database.transaction():
        marks.lock(database, assessment.course_id)
        now, given = database.timestamp(), marks.given(database, assessment.id, learner_id)
        found = [] if learner_id else candidates.everyone(database, assessment)
        # Off the roster, a student whose excusal has been lifted is no longer a candidate.
        excused = {id for id, each in given.items() if each.status == "excused"}
        others = {learner_id} if learner_id else excused - {each.learner_id for each in found}
        found += filter(None, (candidates.find(database, assessment, id) for id in others))
        public = []
        for candidate in (each for each in found if each.standing != "test"):
            before = given.get(candidate.learner_id)
            after = public_mark(assessment, candidate, now)
            # An absence or an excusal that no longer holds is taken back; points wait for new ones.
            if after is None and before and before.points is None:
                after = before._replace(status="not-started")
            if after:
                public.append(after)
        if changed := sorted(each for each in public if each != given.get(each.learner_id)):
            marks.give(database, assessment, changed)
        reporting.marks(database, assessment, public)
