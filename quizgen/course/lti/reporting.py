"""Putting scores in the outbox. Call these in the transaction that earns them."""

from collections.abc import Collection, Sequence

from quizgen.store import Database
from quizgen.store.assessments import Assessment
from quizgen.store.lti import links, members, scores
from quizgen.store.lti.links import Link
from quizgen.store.lti.scores import Score
from quizgen.store.marks import Mark


def marks(database: Database, assessment: Assessment, public: Sequence[Mark]) -> None:
    """`public` are marks that their owners may know, changed or not."""
    if not public:
        return
    by_learner = {mark.learner_id: mark for mark in public}
    only = public[0].learner_id if len(public) == 1 else None
    for link in links.graded(database, assessment.course_id, assessment.id):
        students = members.students(database, link.context_id, only)
        had = scores.of_link(database, link.id, students[0][1] if len(students) == 1 else None)
        changed = {}
        for learner_id, subject in students:
            score, old = by_learner.get(learner_id), had.get(subject)
            # With no points to give, we only take back what we gave. Absent is not zero.
            if score and (new := _score(score)) != old and (old or _is_news(score)):
                changed[subject] = new
        scores.queue(database, link, changed)


def withhold(database: Database, exam: Assessment) -> None:
    """Its results were out, and are no longer."""
    for link in links.graded(database, exam.course_id, exam.id):
        take_back(database, link)


def achieved(database: Database, course_id: str, learner_id: str, name: str) -> None:
    """A template was mastered, or a lesson's gate was passed."""
    for link in links.graded(database, course_id):
        if name in link.goals:
            for _, subject in members.students(database, link.context_id, learner_id):
                share(database, link, subject, {name})


def share(database: Database, link: Link, subject: str, achievements: Collection[str]) -> None:
    """Add to what a student has achieved of a link's goals. Their learner must be locked."""
    old = scores.of_link(database, link.id, subject).get(subject)
    earned = {*(old.earned if old else ()), *achievements}.intersection(link.goals)
    progress = "Completed" if len(earned) == len(link.goals) else "InProgress"
    new = Score(len(earned), len(link.goals), progress, tuple(sorted(earned)))
    # A bank can grow, or lose what was mastered.
    if old and old.given and old.given * new.maximum > len(earned) * old.maximum:
        new = old._replace(earned=new.earned)
    if earned and new != old:
        scores.queue(database, link, {subject: new})


def take_back(database: Database, link: Link) -> None:
    """All of its scores."""
    had = scores.of_link(database, link.id)
    scores.queue(database, link, {subject: _nothing(old.maximum) for subject, old in had.items()})


def _is_news(mark: Mark) -> bool:
    return bool(mark.points) or mark.status == "graded"


def _score(mark: Mark) -> Score:
    if mark.points is None:
        return _nothing(mark.out_of)
    return Score(mark.points, mark.out_of, "Completed" if mark.status == "graded" else "InProgress")


def _nothing(maximum: float) -> Score:
    return Score(None, maximum, "Initialized")
