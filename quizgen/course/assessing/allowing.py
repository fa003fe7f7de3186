"""Exceptions for one student: extensions, make-ups, excusals, and another go."""

from quizgen.course import times
from quizgen.course.access import Actor, Right, require
from quizgen.course.assessing import settling
from quizgen.course.assessing.plans import MAX_MINUTES
from quizgen.course.assessing.windows import window, window_of
from quizgen.course.errors import Closed, Invalid, NotFound
from quizgen.store import Database, candidates, sittings
from quizgen.store.assessments import Assessment
from quizgen.store.candidates import Allowance, Candidate

_SEALED = "This student may have seen their results, so give them a fresh paper instead."


def allow(
    database: Database,
    actor: Actor,
    assessment: Assessment,
    learner_id: str,
    opens: str | None = None,
    closes: str | None = None,
    extra_minutes: int = 0,
    excused: bool = False,
) -> Candidate:
    """Replace the student's allowance. Times are local. A sitting under way follows at once."""
    require(actor, Right.ASSIST)
    if not 0 <= extra_minutes <= MAX_MINUTES:
        raise Invalid(f"Extra minutes must be from 0 to {MAX_MINUTES:,}.", "extra_minutes")
    opens_at = times.to_utc(opens, assessment.timezone, "opens") if opens else None
    closes_at = times.to_utc(closes, assessment.timezone, "closes") if closes else None
    terms = Allowance(opens_at, closes_at, extra_minutes, excused)
    with settling.changing(database, assessment, learner_id) as current:
        who, now = _found(database, current, learner_id), database.timestamp()
        if excused != who.allowance.is_excused:
            require(actor, Right.RUN)
        if (closes_at or current.closes_at) <= (opens_at or current.opens_at):
            raise Invalid("Their window must close after it opens.", "closes")
        if who.sitting and settling.is_sealed(current, who.sitting, now):
            moved = window(current, who.extra_percent, terms).deadline(who.sitting.started_at)
            if moved > now and not who.sitting.finished_at:
                raise Closed(_SEALED, "results-seen")
        candidates.allow(database, current, learner_id, terms)
    return _found(database, assessment, learner_id)


def reopen(
    database: Database,
    actor: Actor,
    assessment: Assessment,
    learner_id: str,
    sitting_id: str | None = None,
) -> Candidate:
    """Undo Finish, for the time that the student has left."""
    require(actor, Right.ASSIST)
    with settling.changing(database, assessment, learner_id) as current:
        who, now = _found(database, current, learner_id), database.timestamp()
        if sitting_id and not (who.sitting and who.sitting.id == sitting_id):
            raise Closed("This sitting was set aside for a fresh paper.", "set-aside")
        if who.sitting is None:
            raise Closed("This student has not started.")
        if settling.is_sealed(current, who.sitting, now):
            raise Closed(_SEALED, "results-seen")
        if window_of(current, who).deadline(who.sitting.started_at) <= now:
            raise Closed(
                "This student's time has run out. Give them extra minutes first.", "sitting-over"
            )
        sittings.set_times(database, who.sitting.id, finished_at=None)
    return _found(database, assessment, learner_id)


def fresh_paper(
    database: Database,
    actor: Actor,
    assessment: Assessment,
    learner_id: str,
    sitting_id: str | None = None,
) -> Candidate:
    """Set the student's sitting aside, so that they can start again. Its answers are kept.

    Name the sitting, and a request that is repeated cannot take the new paper away too.
    """
    require(actor, Right.RUN)
    with settling.changing(database, assessment, learner_id) as current:
        sitting = _found(database, current, learner_id).sitting
        if sitting and sitting_id in (None, sitting.id):
            sittings.finish(database, sitting.id)
            sittings.set_times(database, sitting.id, set_aside_at=database.timestamp())
    return _found(database, assessment, learner_id)


def _found(database: Database, assessment: Assessment, learner_id: str) -> Candidate:
    if found := candidates.find(database, assessment, learner_id):
        return found
    raise NotFound("This course has no such learner.")
