"""An instructor's lesson, taken as a few students would take it."""

import json
from pathlib import Path

from quizgen.catalog import Catalog
from quizgen.checks.faults import Fault, Kind, fault_of
from quizgen.checks.workers import Starting
from quizgen.errors import TemplateError
from quizgen.lessons.lesson import GATE_SIZE, Lesson, Settings, Step
from quizgen.lessons.process import perform
from quizgen.lessons.runs import Findings
from quizgen.lessons.shelf import Shelf, name_of

_STUDENTS = 3


def lesson_fault(starting: Starting, path: Path) -> Fault | None:
    content = next((folder.parent for folder in path.parents if folder.name == "templates"), None)
    try:
        lesson = Shelf(Catalog(content)).load_own(name_of(path)).lesson
    except TemplateError as error:
        fault = fault_of(error) if error.__cause__ else Fault(Kind.LOAD, str(error))
        return fault._replace(kind=Kind.LOAD)
    for seed in range(min(lesson.seeds or _STUDENTS, _STUDENTS)):
        try:
            problem = _problem(lesson, seed, starting)
        except Exception as error:
            blamed = TemplateError.at(str(path), 1, error, "running")
            return fault_of(blamed)._replace(kind=Kind.LESSON, seed=seed)
        if problem:
            return Fault(Kind.LESSON, problem, seed=seed)
    return None


def _problem(lesson: Lesson, seed: int, starting: Starting) -> str | None:
    def findings(settings: Settings) -> Findings:
        starting(seed)
        found: Findings = json.loads(perform(lesson, seed, json.loads(json.dumps(settings)))[0])
        return found

    lesson.brief(seed)
    observation, runs, compare = lesson.prediction
    for step in lesson.steps:
        if isinstance(step, Step) and step.settings not in runs:
            findings(step.settings)
    watched = [findings(settings) for settings in runs]
    compare(*watched)
    if (label := watched[0][observation.finding]) not in (None, *observation.options):
        return f"The finding {label!r} is not one of the prediction's options."
    usable = sum(findings(v.settings)[v.observation.finding] == v.expected for v in lesson.gate)
    if usable < GATE_SIZE:
        return f"The gate needs {GATE_SIZE} runs that end as expected, and has {usable}."
    return None
