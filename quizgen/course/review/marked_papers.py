"""One paper with its marks: for its student after the release, and for the staff at any time."""

import sys
from itertools import groupby
from typing import Any, NamedTuple

from quizgen.course import access
from quizgen.course.access import Actor, Right
from quizgen.course.assessing import judging, pausing, sitting
from quizgen.course.assessing.sitting import Caller
from quizgen.course.assessing.windows import Window, window_of
from quizgen.course.errors import NotFound
from quizgen.errors import quoted
from quizgen.grading import PartResult
from quizgen.store import (
    Database,
    assessments,
    candidates,
    people,
    queries,
    questions,
    regrades,
    sittings,
    submissions,
    variants,
)
from quizgen.store.assessments import Assessment
from quizgen.store.people import Person
from quizgen.store.queries import Query
from quizgen.store.questions import Question
from quizgen.store.regrades import Moved, Regrade
from quizgen.store.sittings import Sitting
from quizgen.store.variants import Issued


class Step(NamedTuple):
    """One of an exam's saves, with only the parts that it changed; or one attempt at homework."""

    created_at: str
    answers: dict[str, str]
    score: float | None = None
    credit: float = 1.0


class Work(NamedTuple):
    """One variant on a paper."""

    issued: Issued
    """As it is now marked."""
    question: Question
    history: list[Step]
    queries: list[Query]

    @property
    def verdicts(self) -> dict[str, Any]:
        """For every part, even if nothing was ever saved."""
        blank = PartResult("blank", 0.0)._asdict()
        return {
            p.name: self.question.verdicts.get(p.name, blank) for p in self.issued.variant.parts
        }

    @property
    def credit(self) -> float:
        """The late credit of the answers that count."""
        answers = self.question.answers
        return next((step.credit for step in self.history if step.answers == answers), 1.0)


class Place(NamedTuple):
    """One question of a paper. Homework may have had several variants of it."""

    number: int
    points: float
    out_of: float
    is_extra: bool
    draws: list[Work]
    regrades: list[tuple[Regrade, Moved]]

    @property
    def is_overridden(self) -> bool:
        return any(each.question.override is not None for each in self.draws)


class Paper(NamedTuple):
    """It holds everything. A door shows only what `shows_marks` and `shows_keys` allow."""

    assessment: Assessment
    sitting: Sitting
    person: Person
    is_excused: bool
    places: list[Place]
    shows_marks: bool = True
    shows_keys: bool = True


def revealed(database: Database, caller: Caller, sitting_id: str) -> tuple[Assessment, Sitting]:
    found = sitting.find(database, caller, sitting_id)
    pausing.check(database, found.learner_id)
    return sitting.reveal(database, found), found


def revealed_variant(
    database: Database, caller: Caller, sitting_id: str, variant_id: str
) -> tuple[Sitting, Issued]:
    issued = sitting.on_paper(database, sitting.find(database, caller, sitting_id), variant_id)
    return revealed(database, caller, sitting_id)[1], issued


def results(database: Database, caller: Caller, sitting_id: str) -> Paper:
    """For the student. It notes that they have seen the solutions."""
    return _paper(database, *revealed(database, caller, sitting_id))


def inspect(database: Database, actor: Actor, sitting_id: str) -> Paper:
    """For the staff. It changes nothing."""
    access.require(actor, Right.SEE_WORK)
    found = sittings.find(database, actor.course_id, sitting_id)
    if not found:
        raise NotFound(f"This course has no sitting {quoted(sitting_id)}.")
    assessment = assessments.get(database, found.assessment_id)
    return _seen_by(database, actor, _paper(database, assessment, found))


def excerpt(database: Database, actor: Actor, variant_id: str) -> Paper:
    """As `inspect`, with only this variant, which must be on a paper of the actor's course."""
    question = questions.get(database, variant_id)
    found = sittings.get(database, question.sitting_id)
    assessment = assessments.get(database, found.assessment_id)
    paper = _paper(database, assessment, found, question.number)
    (place,) = paper.places
    place = place._replace(draws=[each for each in place.draws if each.issued.id == variant_id])
    return _seen_by(database, actor, paper._replace(places=[place]))


def _seen_by(database: Database, actor: Actor, paper: Paper) -> Paper:
    now = database.timestamp()
    # Released results reach a student who is still sitting only once they have finished.
    is_safe = access.may(actor, Right.ASSIST) or paper.sitting.is_over(now)
    shows_keys = access.sees_keys(actor, paper.assessment, now) and is_safe
    return paper._replace(
        # A regrade's summary or reason may give a key away.
        places=[each if shows_keys else each._replace(regrades=[]) for each in paper.places],
        shows_marks=access.sees_marks(actor, paper.assessment, now)
        and (is_safe or not paper.assessment.is_exam),
        shows_keys=shows_keys,
    )


def _paper(
    database: Database, assessment: Assessment, sat: Sitting, only: int | None = None
) -> Paper:
    person = people.find(database, sat.course_id, sat.learner_id)
    candidate = candidates.find(database, assessment, sat.learner_id)
    assert person is not None
    assert candidate is not None
    own = window_of(assessment, candidate)
    asked, logged = queries.of_sitting(database, sat.id), regrades.of_sitting(database, sat.id)

    def work(question: Question) -> Work:
        issued = variants.get(database, sat.course_id, question.variant_id)
        return Work(
            issued._replace(variant=judging.corrected(assessment, issued.variant)),
            question,
            _history(database, assessment, own, issued.id),
            [each for each in asked if each.variant_id == issued.id],
        )

    places = []
    for number, group in groupby(questions.of_sitting(database, sat.id), lambda q: q.number):
        if only in (None, number):
            slot, draws = assessment.slots[number - 1], [*map(work, group)]
            points = questions.counted(each.question for each in draws)
            moved = [each for each in logged if each[1].number == number]
            places.append(Place(number, points, slot.points, slot.is_extra, draws, moved))
    return Paper(assessment, sat, person, candidate.allowance.is_excused, places)


def _history(
    database: Database, assessment: Assessment, own: Window, variant_id: str
) -> list[Step]:
    if assessment.is_exam:
        return [Step(s.created_at, dict(s.answers)) for s in questions.saves(database, variant_id)]
    return [
        Step(each.created_at, dict(each.answers), each.score, own.credit(each.created_at))
        for each in submissions.oldest_first(database, variant_id, 0, sys.maxsize)
    ]
