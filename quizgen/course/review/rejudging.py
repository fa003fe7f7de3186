"""Marking one question's stored answers again, and what that does to the points that count."""

from collections.abc import Sequence
from typing import NamedTuple

from quizgen.course.assessing import homework, judging
from quizgen.course.assessing.windows import Window
from quizgen.store.assessments import Assessment
from quizgen.store.dealt import Dealt
from quizgen.store.questions import Question
from quizgen.store.submissions import Submission
from quizgen.variant import Variant


class Rejudged(NamedTuple):
    old: Dealt
    variant: Variant
    question: Question
    """With the points that it earns, even if they are fewer."""
    history: tuple[Submission, ...]
    content: str | None = None
    """If the variant is to be replaced."""

    def final(self, lower: bool) -> Question:
        least = 0.0 if lower else self.old.question.points
        return self.question._replace(points=max(self.question.points, least))


def rejudged(assessment: Assessment, old: Dealt, variant: Variant, own: Window | None) -> Rejudged:
    """`own` is the student's window, which homework's late credit needs."""

    def answered(answers: Submission | Question) -> Question:
        return judging.answered(assessment, old.question, variant, answers.answers)

    history = tuple(_remarked(each, answered(each)) for each in old.history)
    if history and own:
        voided = judging.judge(assessment, variant, {}).score
        question = homework.best_of(assessment, own, old.question, history, voided)
    else:
        question = answered(old.question)
        if not (question.answers or question.score or old.question.score):
            question = question._replace(verdicts=old.question.verdicts)
    return Rejudged(old, variant, question, history)


def overtaking(draws: Sequence[Rejudged]) -> list[Rejudged]:
    """An override that raised a mark gives way to a regrade that raises it further. 0 stands."""
    override = draws[0].question.override
    before = max(each.old.question.points for each in draws)
    if override and before <= override < max(each.question.points for each in draws):
        return overridden(draws, None)
    return [*draws]


def overridden(draws: Sequence[Rejudged], points: float | None) -> list[Rejudged]:
    return [each._replace(question=each.question._replace(override=points)) for each in draws]


def _remarked(submission: Submission, judged: Question) -> Submission:
    # A recomputed key may refuse what the old one read, but a submission is always readable.
    parts = {
        name: {**verdict, "status": "incorrect"} if name in judged.errors else verdict
        for name, verdict in judged.verdicts.items()
    }
    return submission._replace(score=judged.score, parts=parts)
