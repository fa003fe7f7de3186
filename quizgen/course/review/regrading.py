"""Previewing a remedy, applying it in one transaction, and reading the log."""

from typing import NamedTuple

from quizgen.course.access import Actor, Right, require
from quizgen.course.assessing import settling
from quizgen.course.errors import Closed, Invalid, NotFound
from quizgen.course.review import queue
from quizgen.course.review.previewing import Preview, Previewer
from quizgen.course.review.recomputing import Recomputer
from quizgen.course.review.remedies import Remedy
from quizgen.course.site import Site
from quizgen.errors import quoted
from quizgen.store import Database, assessments, dealt, queries, questions, regrades, sittings
from quizgen.store.assessments import Assessment
from quizgen.store.regrades import Moved, Regrade
from quizgen.store.values import new_id


class Stale(Closed):
    def __init__(self, now: Preview) -> None:
        super().__init__("Things have changed since that preview, so nothing was applied.")
        self.now = now


class Decision(NamedTuple):
    reason: str
    """Students whose marks move will read it."""
    fingerprint: str
    lower: bool = False
    closing: str = ""
    """The id of an item in the queue, to close with the reason as its reply."""


def preview(site: Site, actor: Actor, assessment: Assessment, remedy: Remedy) -> Preview:
    require(actor, Right.RUN)
    return Previewer(site, assessment, remedy).preview(assessment)


def apply(
    site: Site, actor: Actor, assessment: Assessment, remedy: Remedy, decision: Decision
) -> Regrade | None:
    """None if there was nothing left to change. Raises `Stale` if the preview no longer holds."""
    require(actor, Right.RUN)
    database = site.database
    decision = decision._replace(reason=queue.written(decision.reason, "reason"))
    previewer = Previewer(site, assessment, remedy)
    # The slow pass, which holds up nobody.
    previewer.preview(assessment)
    with settling.changing(database, assessment) as current:
        # First, since a regrade can take an unreadable answer out of the queue.
        if decision.closing and not queue.find(database, actor, decision.closing).closed_at:
            queue.close(database, actor, decision.closing, decision.reason)
        effects = previewer.preview(current)
        old_toml = _take_bank(database, current, previewer.recomputer)
        if not (old_toml or _changes_anything(current, effects, decision.lower)):
            return None
        if effects.fingerprint != decision.fingerprint:
            raise Stale(effects)
        if remedy.kind == "override" and effects.losses and not decision.lower:
            raise Invalid("This would lower the student's mark. Say so, if you mean to.", "lower")
        regrade = _log(database, actor, effects, decision, old_toml)
        _write(database, regrade, effects, decision.lower)
        _answer_queries(database, actor, effects, decision.reason)
    return regrade


def log(database: Database, actor: Actor, assessment: Assessment) -> list[Regrade]:
    """Oldest first."""
    require(actor, Right.RUN)
    return regrades.of_assessment(database, assessment.id)


def entry(
    database: Database, actor: Actor, assessment: Assessment, regrade_id: str
) -> tuple[Regrade, list[Moved]]:
    for regrade in log(database, actor, assessment):
        if regrade.id == regrade_id:
            return regrade, regrades.moved_by(database, regrade.id)
    raise NotFound(f"This {assessment.kind} has no regrade {quoted(regrade_id)}.")


def moves(effects: Preview, lower: bool) -> list[Moved]:
    return [
        Moved(
            best.question.sitting_id,
            learner_id,
            best.question.number,
            before,
            earned,
            earned if lower else max(before, earned),
        )
        for learner_id, before, earned, best in effects.changes
    ]


def _answer_queries(database: Database, actor: Actor, effects: Preview, reason: str) -> None:
    """A wrong key brings many queries alike. Each whose part is now right gets the one reply."""
    mended = {
        (each.question.variant_id, name)
        for each in effects.rejudged
        for name, new in each.question.verdicts.items()
        if new["score"] == 1 and each.old.question.verdicts.get(name, {}).get("score") != 1
    }
    for query in queries.of_course(database, actor.course_id, is_open=True):
        if (query.variant_id, query.part) in mended:
            queue.close(database, actor, query.id, reason)


def _take_bank(
    database: Database, current: Assessment, recomputer: Recomputer | None
) -> str | None:
    """Give the assessment's copy of its bank, if this replaces it."""
    toml = assessments.bank_toml(database, current.id)
    if recomputer is None or recomputer.bank.toml == toml:
        return None
    if recomputer.old_bank.toml != toml:
        raise Closed("Another regrade has just changed the bank. Preview this one again.")
    assessments.save(database, current, recomputer.bank.toml)
    return toml


def _changes_anything(current: Assessment, effects: Preview, lower: bool) -> bool:
    return effects.assessment.corrections != current.corrections or any(
        each.content or (each.final(lower), each.history) != (each.old.question, each.old.history)
        for each in effects.rejudged
    )


def _log(
    database: Database, actor: Actor, effects: Preview, decision: Decision, old_toml: str | None
) -> Regrade:
    assessment, moved = effects.assessment, moves(effects, decision.lower)
    usual = Remedy("")._asdict()
    regrade = Regrade(
        id=new_id(),
        number=len(regrades.of_assessment(database, assessment.id)) + 1,
        created_at=database.timestamp(),
        actor_id=actor.id,
        actor_name=actor.name,
        summary=effects.summary,
        reason=decision.reason,
        gained=sum(each.after > each.before for each in moved),
        lost=sum(each.after < each.before for each in moved),
        spared=sum(each.after > each.earned for each in moved),
        remedy={name: v for name, v in effects.remedy._asdict().items() if v != usual[name]},
    )
    regrades.add(database, assessment, regrade, moved, old_toml)
    return regrade


def _write(database: Database, regrade: Regrade, effects: Preview, lower: bool) -> None:
    rejudged = effects.rejudged
    assessments.set_corrections(database, effects.assessment)
    contents = {each.question.variant_id: each.content for each in rejudged if each.content}
    regrades.replace_variants(database, regrade.id, contents)
    remarked = (
        (each.question.variant_id, new)
        for each in rejudged
        for new, old in zip(each.history, each.old.history, strict=True)
        if new != old
    )
    dealt.remark(database, remarked)
    changed = [new for each in rejudged if (new := each.final(lower)) != each.old.question]
    for question in changed:
        questions.update(database, question)
    for sitting_id in {question.sitting_id for question in changed}:
        sittings.add_up(database, sitting_id)
