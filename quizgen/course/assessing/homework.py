"""Homework's policy: verdicts at once, the best attempt counts, and late work earns less."""

import sys
from collections.abc import Iterable
from typing import NamedTuple

from quizgen.authoring.drawing import choose_seed
from quizgen.authoring.stream import Stream
from quizgen.banks.bank import Drawn
from quizgen.course.assessing import judging, marks, papers, pausing
from quizgen.course.assessing.windows import Window, window_of
from quizgen.course.errors import Closed, NotFound
from quizgen.course.redrawing import draw_unseen
from quizgen.course.site import Site
from quizgen.store import (
    Database,
    assessments,
    candidates,
    questions,
    sittings,
    submissions,
    variants,
)
from quizgen.store.assessments import Assessment
from quizgen.store.questions import Question
from quizgen.store.sittings import Sitting
from quizgen.store.submissions import Submission

MOST_VARIANTS = 100


class Work(NamedTuple):
    assessment: Assessment
    sitting: Sitting
    now: str


def take_up(database: Database, sitting_id: str) -> Work:
    """Hold a sitting until the transaction ends, if it is homework that is still open."""
    now = database.timestamp()
    is_open = sittings.lock_if_open(database, sitting_id, now)
    sitting = sittings.get(database, sitting_id)
    assessment = assessments.get(database, sitting.assessment_id)
    if assessment.is_exam:
        raise Closed(
            "An exam gives no verdicts or hints. Its answers are saved to its sitting.",
            "wrong-kind",
        )
    if not is_open:
        raise Closed("This homework has closed.", "sitting-over")
    return Work(assessment, sitting, now)


def credit(database: Database, work: Work, variant_id: str, submission: Submission) -> None:
    """Count a new submission, if it is the best so far."""
    assessment, sitting, now = work
    candidate = candidates.find(database, assessment, sitting.learner_id)
    assert candidate is not None
    question = questions.get(database, variant_id)._replace(saved_at=now)
    own, voided = window_of(assessment, candidate), _voided(database, assessment, variant_id)
    earned = best_of(assessment, own, question, [submission], voided)
    is_best = earned.points >= question.points or not question.answers
    kept = earned._replace(points=max(earned.points, question.points)) if is_best else question
    _count(database, kept)
    marks.publish(database, assessment, sitting.learner_id)


def best_of(
    assessment: Assessment,
    own: Window,
    question: Question,
    history: Iterable[Submission],
    voided: float,
) -> Question:
    """The question as the best of these submissions leaves it. Of equals, the latest.

    `voided` is the score that no answer earns, which is never late.
    """

    def share(submission: Submission) -> float:
        credit = own.credit(submission.created_at)
        return submission.score * credit + voided * (1 - credit)

    best = max(history, key=lambda each: (share(each), each.attempt))
    points = share(best) * assessment.slots[question.number - 1].points
    return question._replace(
        answers=best.answers, verdicts=best.parts, score=best.score, points=points
    )


def raise_credit(database: Database, assessment: Assessment, sitting: Sitting, own: Window) -> None:
    """Late work may be in time after an extension. Nothing that was earned is taken away."""
    for question in questions.of_sitting(database, sitting.id):
        if (question.saved_at or "") >= sitting.due_at:
            history = submissions.oldest_first(database, question.variant_id, 0, sys.maxsize)
            voided = _voided(database, assessment, question.variant_id)
            best = best_of(assessment, own, question, history, voided)
            if best.points > question.points:
                _count(database, best)


def variants_left(assessment: Assessment, latest: Question, is_closed: bool) -> int:
    """One whose solution was shown before an extension can always be replaced."""
    return max((assessment.variants or MOST_VARIANTS) - latest.draw, int(is_closed))


def fresh_variant(site: Site, sitting: Sitting, variant_id: str) -> Question:
    """The same question with new numbers, in place of this one. Asking twice gives the same."""
    database = site.database
    with database.transaction():
        assessment, _, _ = take_up(database, sitting.id)
        pausing.check(database, sitting.learner_id)
        paper = questions.of_sitting(database, sitting.id)
        old = next((each for each in paper if each.variant_id == variant_id), None)
        if old is None:
            raise NotFound("This sitting has no such variant.")
        draws = [each for each in paper if each.number == old.number]
        if draws[-1] != old:
            return draws[-1]
        earlier = [variants.get(database, sitting.course_id, each.variant_id) for each in draws]
        if not variants_left(assessment, old, bool(earlier[-1].closed_at)):
            raise Closed(
                f"No fresh variants are left: this homework allows {old.draw}.", "no-fresh-variant"
            )
        bank = papers.source(site, assessment).bank
        pool = bank.pools[assessment.slots[old.number - 1].pool - 1]
        source = next((each for each in pool.sources if each.id == old.template), None)
        if not isinstance(source, Drawn):
            raise Closed(
                "This question is the same for everyone, so it has no fresh variants.",
                "no-fresh-variant",
            )
        stream, seen = Stream(str(choose_seed(None))), [e.variant.parameters for e in earlier]
        variant, _ = draw_unseen(source.draw, stream, lambda each: each.parameters in seen)
        variants.close(database, variant_id)
        placed = [(old.number, old.draw + 1, variants.pack(variant))]
        return papers.put(database, assessment, sitting.id, bank.hint_ladder, placed)[0]


def _voided(database: Database, assessment: Assessment, variant_id: str) -> float:
    if not assessment.corrections:
        return 0.0
    issued = variants.get(database, assessment.course_id, variant_id)
    return judging.judge(assessment, issued.variant, {}).score


def _count(database: Database, question: Question) -> None:
    if questions.lift_overtaken(database, question):
        question = question._replace(override=None)
    questions.update(database, question)
    sittings.add_up(database, question.sitting_id)
