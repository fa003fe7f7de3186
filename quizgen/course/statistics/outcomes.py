"""A course by learning outcome, from its assessments and from practice."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from statistics import fmean

from quizgen.course import access
from quizgen.course.access import Actor, Right
from quizgen.course.practising import mastery
from quizgen.course.practising.syllabus import outcome_title
from quizgen.course.site import Site
from quizgen.course.statistics import cohort, tallies
from quizgen.course.statistics.advice import WEAK
from quizgen.course.statistics.cohort import Cohort
from quizgen.course.statistics.shares import FEW, at_least
from quizgen.outcomes import OUTCOMES
from quizgen.store import assessments, class_practice
from quizgen.wording import series

MOST_MISUNDERSTANDINGS = 8
_MASTERED = mastery.NEEDED / mastery.OUT_OF - 1e-9


@dataclass
class Outcome:
    outcome: str
    title: str
    students: int = 0
    """Those who were assessed on it."""
    mean: float | None = None
    mastered: int = 0
    practice_started: int = 0
    """One for each student and template."""
    practice_mastered: int = 0


@dataclass
class Misunderstanding:
    template: str
    title: str
    name: str
    feedback: str
    count: int
    out_of: int
    assessment: str | None = None
    """None for practice."""
    assessment_title: str | None = None
    pool: int | None = None


@dataclass
class CourseStatistics:
    assessments: list[str]
    withheld: int
    """How many assessments the viewer may not yet see."""
    outcomes: list[Outcome]
    misunderstandings: list[Misunderstanding]
    summary: list[str] = field(default_factory=list)


def of_course(site: Site, actor: Actor) -> CourseStatistics:
    access.require(actor, Right.SEE_WORK)
    database, now = site.database, site.database.timestamp()
    templates = {each.id: each for each in site.catalog.templates()}
    titles = {id: each.title for id, each in templates.items()}
    tested = defaultdict(tuple, {id: each.outcomes for id, each in templates.items()})
    every = assessments.of_course(database, actor.course_id)
    visible = [each for each in every if access.sees_keys(actor, each, now)]
    scores: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    made: list[Misunderstanding] = []
    used = []
    for assessment in visible:
        sat = cohort.of(database, assessment)
        used += [assessment.id] * bool(sat.sitters)
        learners = {each.sitting_id: each.learner_id for each in sat.sitters}
        for item in (each for each in sat.items if not each.is_void):
            for outcome in tested[item.template]:
                for response in item.responses:
                    scores[outcome][learners[response.sitting_id]].append(sat.score(response))
        made += _assessed_mistakes(sat, titles)
    found = {outcome: _assessed(outcome, by_student) for outcome, by_student in scores.items()}
    practised = Counter[str]()
    for template, recent, students in class_practice.standings(database, actor.course_id):
        practised[template] += students
        for outcome in tested[template]:
            row = found.setdefault(outcome, Outcome(outcome, outcome_title(outcome)))
            row.practice_started += students
            row.practice_mastered += students * (recent.count("1") >= mastery.NEEDED)
    for template, name, feedback, count in class_practice.mistakes(database, actor.course_id):
        title, out_of = titles.get(template, template), max(practised[template], count)
        made.append(Misunderstanding(template, title, name, feedback, count, out_of))
    made.sort(key=lambda m: (-at_least(m.count, m.out_of), m.template, m.name))
    commonest = [each for each in made if each.count > 1][:MOST_MISUNDERSTANDINGS]
    rows = [found[id] for id in dict.fromkeys([*OUTCOMES, *sorted(found)]) if id in found]
    return CourseStatistics(
        used, len(every) - len(visible), rows, commonest, [*_summary(rows, commonest)]
    )


def _assessed(outcome: str, by_student: dict[str, list[float]]) -> Outcome:
    means = [*map(fmean, by_student.values())]
    mastered = sum(each >= _MASTERED for each in means)
    return Outcome(outcome, outcome_title(outcome), len(means), fmean(means), mastered)


def _assessed_mistakes(sat: Cohort, titles: dict[str, str]) -> Iterator[Misunderstanding]:
    for item in sat.items:
        title = titles.get(item.template, item.template)
        for part in tallies.parts(item, {}):
            for each in part.mistakes:
                made = each.name, each.feedback, each.count, part.answered
                yield Misunderstanding(
                    item.template, title, *made, sat.assessment.id, sat.assessment.title, item.pool
                )


def _summary(outcomes: list[Outcome], made: list[Misunderstanding]) -> Iterator[str]:
    assessed = [each for each in outcomes if each.students >= FEW]
    practised = [each for each in outcomes if each.practice_started >= FEW]
    if not (assessed or practised):
        yield "Too few students have worked on any outcome to tell what to teach again."
    if assessed:
        weak = sorted((each.mean or 0, each.title) for each in assessed)[:2]
        if phrases := [f"“{title}” (mean {mean:.0%})" for mean, title in weak if mean < WEAK]:
            yield f"Teach again: {series(phrases)}."
        else:
            yield f"In assessments, no outcome that {FEW} students met averages under {WEAK:.0%}."
    if practised:
        share, title = min((o.practice_mastered / o.practice_started, o.title) for o in practised)
        yield f"In practice, the least mastered is “{title}” ({share:.0%} of exercises begun)."
    for each in [each for each in made if each.out_of >= FEW][:1]:
        yield (
            f"The commonest mistake is {each.name}, in “{each.title}”: "
            f"{each.count:,} of {each.out_of:,} made it."
        )
