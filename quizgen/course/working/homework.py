"""A student's homework, question by question. No key or solution comes this way."""

from collections.abc import Mapping
from itertools import groupby
from typing import NamedTuple

from quizgen.banks.bank import Drawn
from quizgen.course import answering, attempts, hints
from quizgen.course.assessing import homework, papers, sitting
from quizgen.course.errors import NotFound
from quizgen.course.people.students import Student
from quizgen.course.site import Site
from quizgen.course.working.agenda import Task
from quizgen.store import Database, questions, variants
from quizgen.store.assessments import Slot
from quizgen.store.questions import Question
from quizgen.store.variants import Issued


class Problem(NamedTuple):
    """One place on the paper, with its latest variant and the points of its best."""

    latest: Question
    issued: Issued
    slot: Slot
    points: float
    is_tried: bool
    is_solved: bool

    @property
    def number(self) -> int:
        return self.latest.number

    @property
    def attempts_left(self) -> int | None:
        most = self.issued.max_attempts
        return None if most is None else max(most - self.issued.attempts, 0)

    @property
    def takes_answers(self) -> bool:
        return not (self.issued.closed_at or self.attempts_left == 0 or self.latest.score == 1)


def problems(database: Database, task: Task) -> list[Problem]:
    return [_problem(database, task, draws) for draws in _draws(database, task)]


def problem(database: Database, task: Task, number: int) -> Problem:
    if task.assessment.is_exam or not 1 <= number <= len(task.assessment.slots):
        raise NotFound("There is no such homework question.")
    return _problem(database, task, _draws(database, task)[number - 1])


def fresh_left(site: Site, task: Task, problem: Problem) -> int:
    """A question that is the same for everyone has no fresh variants."""
    left = homework.variants_left(task.assessment, problem.latest, bool(problem.issued.closed_at))
    if not left or task.state != "started":
        return 0
    pool = papers.source(site, task.assessment).bank.pools[problem.slot.pool - 1]
    drawn = {source.id for source in pool.sources if isinstance(source, Drawn)}
    return left if problem.latest.template in drawn else 0


def answer(
    site: Site, student: Student, issued: Issued, answers: Mapping[str, str]
) -> attempts.Submitted:
    answering.require_some(answers)
    site.limits.count_action(student.id)
    return attempts.submit(site.database, student, issued.id, answers)


def show_hint(site: Site, student: Student, issued: Issued, number: int) -> None:
    site.limits.count_action(student.id)
    hints.show(site.database, student, issued.id, number)


def take_fresh(site: Site, student: Student, task: Task, variant_id: str) -> Question:
    issued = sitting.on_paper(site.database, task.sitting, variant_id)
    site.limits.count_action(student.id)
    return homework.fresh_variant(site, task.sitting, issued.id)


def _draws(database: Database, task: Task) -> list[list[Question]]:
    paper = questions.of_sitting(database, task.sitting.id)
    return [[*draws] for _, draws in groupby(paper, key=lambda question: question.number)]


def _problem(database: Database, task: Task, draws: list[Question]) -> Problem:
    latest = draws[-1]
    return Problem(
        latest,
        variants.get(database, task.assessment.course_id, latest.variant_id),
        task.assessment.slots[latest.number - 1],
        points=questions.counted(draws),
        is_tried=any(each.answers or each.override is not None for each in draws),
        is_solved=any(each.score == 1 for each in draws),
    )
