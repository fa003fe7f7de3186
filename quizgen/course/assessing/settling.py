"""Brings an assessment into line with its terms and with the clock.

Rows are always locked in this order: assessment, learner, sitting, course.
"""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace

from quizgen.course.assessing import homework, marks, papers
from quizgen.course.assessing.windows import Window, window, window_of
from quizgen.course.lti import reporting
from quizgen.store import Database, assessments, candidates, sittings, variants
from quizgen.store.assessments import Assessment
from quizgen.store.marks import take_back
from quizgen.store.sittings import Sitting


@contextmanager
def changing(
    database: Database, assessment: Assessment, learner_id: str | None = None
) -> Iterator[Assessment]:
    """A transaction in which to change an assessment's terms or marks. Gives it as it now stands.

    Deadlines, the release and the marks that were given out then follow.
    """
    with database.transaction():
        locked = assessments.lock(database, assessment.id)
        if learner_id:
            candidates.lock(database, learner_id)
        with _then_settling(database, locked) as current:
            yield current


@contextmanager
def changing_people(database: Database, course_id: str) -> Iterator[None]:
    """As `changing`, for what bears on every assessment: the roster, and extra time."""
    with database.transaction(), ExitStack() as stack:
        ids = sorted(each.id for each in assessments.of_course(database, course_id))
        locked = [assessments.lock(database, id) for id in ids]
        candidates.lock_all(database, course_id)
        for assessment in locked:
            stack.enter_context(_then_settling(database, assessment))
        yield


@contextmanager
def _then_settling(database: Database, current: Assessment) -> Iterator[Assessment]:
    """It, and any learner who will change, must be locked already."""
    # Results that came out by the clock stay out, whoever is then given longer.
    if not current.released_at and current.is_released(database.timestamp()):
        current = replace(current, released_at=current.last_closes_at)
        assessments.set_times(database, current, None)
    sittings.lock_all(database, current.id)
    yield current
    changed = assessments.get(database, current.id)
    if current.is_exam and current.released_at and not changed.released_at:
        # An LMS may have shown the keys meanwhile, so these sittings stay sealed.
        for sitting_id, _, _ in sittings.owners(database, current.id):
            sittings.note_shown(database, sitting_id)
        take_back(database, current.id)
        reporting.withhold(database, current)
    settle(database, changed)


def catch_up(database: Database) -> bool:
    """Wherever a window or a sitting has ended since the last time. Whether there was any."""
    due = assessments.to_settle(database)
    for assessment in due:
        with changing(database, assessment):
            pass
        if database.timestamp() >= assessments.get(database, assessment.id).last_closes_at:
            papers.discard(database, assessment)
    return bool(due)


def is_sealed(assessment: Assessment, sitting: Sitting, now: str) -> bool:
    """An exam whose results its student may have seen cannot open again."""
    is_known = bool(sitting.shown_at or assessment.released_at)
    return assessment.is_exam and sitting.is_over(now) and is_known


def settle(database: Database, assessment: Assessment) -> None:
    """For one that is new. `changing` does it for the rest."""
    now, closes, deadlines = database.timestamp(), {window(assessment).closes_at}, set()
    for candidate in candidates.everyone(database, assessment):
        own = window_of(assessment, candidate)
        if candidate.standing in ("active", "guest") and not candidate.allowance.is_excused:
            closes.add(own.closes_at)
        if candidate.sitting:
            deadlines.add(_retime(database, assessment, candidate.sitting, own, now))
    assessment = replace(assessment, last_closes_at=max(closes))
    is_quiet = assessment.is_exam and not assessment.is_released(now)
    changes_at = {max(closes)} if is_quiet else closes | deadlines
    assessments.set_times(
        database, assessment, min((t for t in changes_at if t > now), default=None)
    )
    marks.publish(database, assessment)


def _retime(
    database: Database, assessment: Assessment, sitting: Sitting, own: Window, now: str
) -> str:
    """Give its deadline."""
    if is_sealed(assessment, sitting, now):
        return sitting.deadline
    deadline = own.deadline(sitting.started_at)
    moved = sitting._replace(due_at=min(own.due_at, deadline), deadline=deadline)
    if moved != sitting:
        sittings.set_times(database, sitting.id, due_at=moved.due_at, deadline=deadline)
    if sitting.shown_at and not moved.is_over(now):
        # The student has seen these solutions, so they go on with fresh variants.
        variants.close_all(database, sitting.id)
        sittings.set_times(database, sitting.id, shown_at=None)
    if not assessment.is_exam and (sitting.saved_at or "") >= sitting.due_at:
        homework.raise_credit(database, assessment, sitting, own)
    return deadline
