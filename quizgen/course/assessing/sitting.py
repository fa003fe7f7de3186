"""Sitting an assessment: starting, saving an exam's answers, finishing, and seeing the results.

A student acts for themselves, and an API key for any of its course's learners.
"""

from collections.abc import Mapping
from time import perf_counter, sleep
from typing import NamedTuple

from quizgen.course.access import Right, require
from quizgen.course.assessing import judging, marks, papers
from quizgen.course.assessing.papers import Paper
from quizgen.course.assessing.windows import window_of
from quizgen.course.errors import Closed, Forbidden, Invalid, NotFound
from quizgen.course.people import naming
from quizgen.course.people.students import Student
from quizgen.course.site import Site
from quizgen.course.times import spelt
from quizgen.errors import quoted
from quizgen.store import Database, assessments, candidates, questions, sittings, variants
from quizgen.store.api_keys import ApiKey
from quizgen.store.assessments import Assessment
from quizgen.store.candidates import Candidate
from quizgen.store.questions import Question
from quizgen.store.sittings import Sitting
from quizgen.store.variants import Issued

Caller = ApiKey | Student

MAX_SAVED_LENGTH = 10_000
GRADING_STEP_SECONDS = 0.001
"""A wrong answer is slower to grade, so a save waits until its grading has taken a whole step."""


class Saved(NamedTuple):
    """All that a student may know of an exam's question before the release."""

    is_saved: bool
    """False if a save with that revision or a higher one came first."""
    revision: int | None
    answers: Mapping[str, str]
    errors: Mapping[str, str]


def start(
    site: Site, caller: Caller, assessment: Assessment, learner_id: str, room_code: str = ""
) -> tuple[Sitting, bool]:
    """The learner's sitting, and whether it is new."""
    require(caller, Right.SIT)
    who = _admitted(site.database, caller, assessment, learner_id, room_code)
    return (who.sitting, False) if who.sitting else _claim(site, caller, assessment, learner_id)


def start_named(
    site: Site, caller: ApiKey, assessment: Assessment, learner: str, room_code: str, is_held: bool
) -> tuple[Sitting, bool]:
    """As `start`, by an API client's name for the student. A refusal makes no new learner.

    `is_held` says that the caller has a transaction open, which will keep every lock until it ends.
    """
    database = site.database
    require(caller, Right.SIT)
    paper = None
    # The last few may go while we wait, and drawing under the lock would hold up every other Start.
    if is_held and not sittings.has_more_papers(database, assessment.id, papers.SPARE // 2):
        paper = _new_paper(site, assessment)
    with database.transaction():
        if is_held:
            # Later would be out of order: after a new name, or a claim that must be tried again.
            assessment = assessments.lock(database, assessment.id)
        learner_id = naming.named(database, caller.course_id, learner)
        who = _admitted(database, caller, assessment, learner_id, room_code)
    if who.sitting:
        return who.sitting, False
    return _claim(site, caller, assessment, learner_id, paper)


def _admitted(
    database: Database, caller: Caller, assessment: Assessment, learner_id: str, room_code: str
) -> Candidate:
    """One who has a sitting, or may start one."""
    who = candidate(database, caller, assessment, learner_id)
    if not who.sitting:
        _check_start(assessment, who, database.timestamp())
        check_room_code(assessment, room_code)
    return who


def _new_paper(site: Site, assessment: Assessment) -> Paper:
    return papers.draw(papers.source(site, assessment), 1)[0]


def _claim(
    site: Site,
    caller: Caller,
    assessment: Assessment,
    learner_id: str,
    drawn: Paper | None = None,
) -> tuple[Sitting, bool]:
    database = site.database
    while True:
        paper = drawn or sittings.any_paper(database, assessment.id) or _new_paper(site, assessment)
        drawn = None
        with database.transaction():
            # Only the crowd at an exam's opening, who claim stocked papers, need not take turns.
            if isinstance(paper, Paper) or assessment.is_released(database.timestamp()):
                assessments.lock(database, assessment.id)
            candidates.lock(database, learner_id)
            assessment = assessments.get(database, assessment.id)
            who, now = candidate(database, caller, assessment, learner_id), database.timestamp()
            if who.sitting:
                return who.sitting, False
            _check_start(assessment, who, now)
            if isinstance(paper, Paper):
                if papers.source(site, assessment).edition != paper.source.edition:
                    continue
                paper = papers.stock(database, assessment, paper)
            own = window_of(assessment, who)
            deadline = own.deadline(now)
            ids = (paper, assessment.course_id, assessment.id, learner_id)
            sitting = Sitting(*ids, now, min(own.due_at, deadline), deadline)
            if not sittings.claim(database, sitting):
                continue
        if not assessment.is_exam or assessment.is_released(now):
            assessments.settle_by(database, assessment.id, deadline)
        return sitting, True


def candidate(
    database: Database, caller: Caller, assessment: Assessment, learner_id: str
) -> Candidate:
    found = candidates.find(database, assessment, learner_id)
    if found is None or not _acts_for(caller, learner_id):
        raise NotFound("This course has no such learner.")
    return found


def find(database: Database, caller: Caller, sitting_id: str) -> Sitting:
    require(caller, Right.SIT)
    found = sittings.find(database, caller.course_id, sitting_id)
    if found is None or not _acts_for(caller, found.learner_id):
        raise NotFound(f"This course has no sitting {quoted(sitting_id)}.")
    return found


def on_paper(database: Database, sitting: Sitting, variant_id: str) -> Issued:
    issued = variants.find(database, sitting.course_id, variant_id)
    if issued is None or issued.sitting_id != sitting.id:
        raise NotFound(f"This sitting has no variant {quoted(variant_id)}.")
    return issued


def save(
    database: Database,
    sitting: Sitting,
    variant_id: str,
    answers: Mapping[str, str],
    revision: int | None = None,
) -> Saved:
    """Merge answers into an exam's question, even unreadable ones, and grade them out of sight."""
    with database.transaction():
        now = database.timestamp()
        is_open = sittings.lock_if_open(database, sitting.id, now)
        # Read under the lock, for which we may have waited while a regrade replaced its key.
        issued = on_paper(database, sitting, variant_id)
        for name, text in answers.items():
            issued.variant.part(name)
            if len(text) > MAX_SAVED_LENGTH:
                raise Invalid(f"An answer may have at most {MAX_SAVED_LENGTH:,} characters.", name)
        assessment = assessments.get(database, sitting.assessment_id)
        if not assessment.is_exam:
            raise Closed(
                "This is homework, so submit answers to the variant and get a verdict.",
                "wrong-kind",
            )
        if not is_open:
            raise Closed("This sitting is over, so nothing more is saved.", "sitting-over")
        question = questions.get(database, variant_id)
        if revision is not None and question.revision is not None and revision <= question.revision:
            return saved(question)._replace(is_saved=False)
        changed = {n: text for n, text in answers.items() if text != question.answers.get(n, "")}
        wait = 0.0
        if changed:
            merged, began = {**question.answers, **changed}, perf_counter()
            question = judging.answered(assessment, question, issued.variant, merged)
            wait = (began - perf_counter()) % GRADING_STEP_SECONDS
            questions.add_save(database, variant_id, now, changed)
        latest = question.revision if revision is None else revision
        question = question._replace(revision=latest, saved_at=now)
        questions.update(database, question)
        sittings.add_up(database, sitting.id)
        # A save in the last moment can commit after the marks have gone out.
        if assessment.is_released(database.timestamp()):
            marks.publish(database, assessment, sitting.learner_id)
    sleep(wait)
    return saved(question)


def saved(question: Question) -> Saved:
    return Saved(True, question.revision, question.answers, question.errors)


def finish(database: Database, sitting: Sitting) -> Sitting:
    """It may be repeated, or come after the deadline."""
    with database.transaction():
        sittings.finish(database, sitting.id)
        assessment = assessments.get(database, sitting.assessment_id)
        if not assessment.is_exam or assessment.is_released(database.timestamp()):
            marks.publish(database, assessment, sitting.learner_id)
    return sittings.get(database, sitting.id)


def is_revealed(database: Database, assessment: Assessment, sitting: Sitting) -> bool:
    """Whether its student may see its keys and solutions."""
    now = database.timestamp()
    if not sitting.is_over(now):
        return False
    who = candidates.find(database, assessment, sitting.learner_id)
    assert who is not None
    return who.standing == "test" or (assessment.is_released(now) and not sitting.set_aside_at)


def reveal(database: Database, sitting: Sitting) -> Assessment:
    """Call this before a student is shown any key or solution of theirs, or an exam's verdict."""
    assessment = assessments.get(database, sitting.assessment_id)
    if not is_revealed(database, assessment, sitting) or not (
        sitting.shown_at or sittings.note_shown(database, sitting.id)
    ):
        raise Closed("The results and solutions have not been released yet.", "not-released")
    return assessment


def _check_start(assessment: Assessment, who: Candidate, now: str) -> None:
    own, kind, zone = window_of(assessment, who), assessment.kind, assessment.timezone
    if who.standing == "inactive":
        raise Closed("This student is no longer on the course's roster.", "inactive")
    if who.allowance.is_excused:
        raise Closed(f"You are excused from this {kind}.", "excused")
    if now < own.opens_at:
        raise Closed(f"This {kind} opens on {spelt(own.opens_at, zone)}.", "not-open")
    if now >= own.closes_at:
        raise Closed(f"This {kind} closed on {spelt(own.closes_at, zone)}.", "closed")


def check_room_code(assessment: Assessment, typed: str) -> None:
    wanted, given = ("".join(code.casefold().split()) for code in (assessment.room_code, typed))
    if wanted and given != wanted:
        raise Forbidden("That is not the room code." if given else "This needs its room code.")


def _acts_for(caller: Caller, learner_id: str) -> bool:
    return caller.id == learner_id if isinstance(caller, Student) else True
