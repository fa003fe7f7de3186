"""What an instructor does with an assessment: set it, change it, release it or delete it."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import timedelta
from typing import Any

from quizgen.course.access import Actor, Right, may, require
from quizgen.course.assessing import papers, plans, settling
from quizgen.course.assessing.windows import window, window_of
from quizgen.course.banking import banks
from quizgen.course.errors import Closed, NotFound
from quizgen.course.site import Site
from quizgen.errors import quoted
from quizgen.store import Database, assessments, candidates, courses, sittings, variants
from quizgen.store.assessments import Assessment
from quizgen.store.values import new_id
from quizgen.wording import counted


class WouldShorten(Closed):
    def __init__(self, count: int) -> None:
        super().__init__(
            f"This takes time from {counted(count, 'student')} working now, so nothing was saved.",
            "would-shorten",
        )


def find(database: Database, actor: Actor, assessment_id: str) -> Assessment:
    if not may(actor, Right.SEE_WORK):
        require(actor, Right.SIT)
    found = assessment_id.isalnum() and assessments.find(database, actor.course_id, assessment_id)
    if not found:
        raise NotFound(f"This course has no assessment {quoted(assessment_id)}.")
    return found


def create(site: Site, actor: Actor, asked: Mapping[str, Any]) -> Assessment:
    """`asked` is as `plans.read` takes it."""
    require(actor, Right.RUN)
    database, bank = site.database, banks.load(site, actor.course_id, asked["bank"])
    plan = plans.read(asked, bank)
    assessment = Assessment(
        id=new_id(),
        course_id=actor.course_id,
        created_at=database.timestamp(),
        slots=plans.slots(plan, bank),
        last_closes_at=window(plan).closes_at,
        **vars(plan),
    )
    with database.transaction():
        assessments.save(database, assessment, bank.toml)
        settling.settle(database, assessment)
        courses.set_timezone(database, actor.course_id, plan.timezone)
    return assessments.get(database, assessment.id)


def change(
    site: Site,
    actor: Actor,
    assessment: Assessment,
    asked: Mapping[str, Any],
    shorten: bool = False,
) -> Assessment:
    """Naming `bank` takes a new copy of it, without the old corrections, until a student starts.

    Only with `shorten` may it take time from those who are working.
    """
    require(actor, Right.RUN)
    database = site.database
    bank = banks.load(site, actor.course_id, asked["bank"]) if "bank" in asked else None
    with settling.changing(database, assessment) as old:
        toml = assessments.bank_toml(database, old.id)
        bank = bank or papers.shape(site, old)
        plan = plans.read({**plans.as_asked(old), **asked}, bank)
        new = replace(old, slots=plans.slots(plan, bank), **vars(plan))
        if (new.kind, bank.toml) != (old.kind, toml):
            _clear(database, old, "its kind and its questions cannot change")
        if not shorten and (count := _cut_short(database, new)):
            raise WouldShorten(count)
        if bank.toml != toml:
            # They name a fixed question by its place, where another may now stand.
            assessments.set_corrections(database, replace(new, corrections=()))
        if new.attempts != old.attempts and not new.is_exam:
            variants.limit_attempts(database, old.id, new.attempts)
        if window(new).closes_at > max(window(old).closes_at, database.timestamp()):
            new = replace(new, released_at=None)
        assessments.save(database, new, bank.toml)
    # Start takes no lock on the assessment, so one may have used the old times just now.
    assessments.settle_by(database, assessment.id, database.timestamp(ago=-timedelta(seconds=2)))
    return assessments.get(database, assessment.id)


def release(database: Database, actor: Actor, assessment: Assessment, is_out: bool) -> Assessment:
    """Now, to each student whose own sitting is over; or hold the results back until told."""
    require(actor, Right.RUN)
    with settling.changing(database, assessment) as old:
        if is_out:
            new = replace(old, released_at=old.released_at or database.timestamp())
        else:
            new = replace(old, released_at=None, release="manual")
        assessments.save(database, new, assessments.bank_toml(database, old.id))
    return assessments.get(database, assessment.id)


def delete(database: Database, actor: Actor, assessment: Assessment) -> None:
    require(actor, Right.RUN)
    with database.transaction():
        assessments.lock(database, assessment.id)
        _clear(database, assessment, "it cannot be deleted")
        assessments.delete(database, assessment.id)


def _cut_short(database: Database, new: Assessment) -> int:
    """How many running sittings would end sooner, or stop earning full credit sooner."""
    now, count = database.timestamp(), 0
    for who in candidates.everyone(database, new):
        if (sat := who.sitting) and who.standing != "test" and not sat.is_over(now):
            own = window_of(new, who)
            is_due_sooner = now < sat.due_at and own.due_at < sat.due_at
            count += is_due_sooner or own.deadline(sat.started_at) < sat.deadline
    return count


def _clear(database: Database, assessment: Assessment, or_else: str) -> None:
    """Take away its trials and its unclaimed papers, if it has no real work."""
    sittings.lock_all(database, assessment.id)
    owners = sittings.owners(database, assessment.id)
    if any(standing != "test" for _, _, standing in owners):
        raise Closed(
            f"A student has started this {assessment.kind}, so {or_else}.", "already-started"
        )
    for sitting_id, learner_id, _ in owners:
        sittings.delete(database, sitting_id, learner_id)
    papers.discard(database, assessment)
