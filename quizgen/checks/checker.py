"""Checks templates in one set of processes, and draws them again in another."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Self

from quizgen.checks import targets
from quizgen.checks.examination import Examination, Plan
from quizgen.checks.faults import Fault, Kind
from quizgen.checks.lessons import lesson_fault
from quizgen.checks.repeatability import fingerprint
from quizgen.checks.report import Report
from quizgen.checks.targets import Target
from quizgen.checks.workers import Progress, Starting, Task, Workers, unreported
from quizgen.errors import TemplateError

PATIENCE = 20.0
"""Seconds for which one variant may run."""
_MOST_WORKERS = 4
_EXAMINERS_SHARE = 0.85
"""Of the running time, for the progress bar."""

Fingerprints = dict[int, bytes]


class Checker:
    """No template's code runs in the calling process. Use it in a `with` statement."""

    def __init__(self, patience: float = PATIENCE, workers: int | None = None) -> None:
        count = workers or min(os.cpu_count() or 1, _MOST_WORKERS)
        self._examiners = Workers(count, hash_seed=1, patience=patience)
        self._witnesses = Workers(count, hash_seed=2, patience=patience)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._examiners.close()
        self._witnesses.close()

    def find(self, names: Sequence[str], content: Path | None = None) -> list[Target]:
        """By id, topic, folder or file. With no names: all of `content`, or else all built in."""
        files = targets.own_files(names, content)
        ids = self._examiners.run([Task(targets.ids_in, (path,), path) for path in files])
        return targets.select(names, content, list(targets.own_targets(files, ids)))

    def check(
        self, chosen: Sequence[Target], plan: Plan, progress: Progress = unreported
    ) -> list[Report]:
        tasks = [Task(_examine, (target, plan), target.path, plan.variants) for target in chosen]
        results = self._examiners.run(tasks, lambda done: progress(done * _EXAMINERS_SHARE))
        reports, tasks = [], []
        for target, result in zip(chosen, results, strict=True):
            if isinstance(result, Fault):
                result = Report(target.id, target.path, [result]), {}
            report, fingerprints = result
            reports.append(report)
            tasks.append(Task(_draw_again, (target, fingerprints), target.path, plan.variants))
        faults = self._witnesses.run(
            tasks, lambda done: progress(1 - (1 - done) * (1 - _EXAMINERS_SHARE))
        )
        for report, fault in zip(reports, faults, strict=True):
            if fault:
                # A template that varies cannot keep its keys under its own pins either.
                report.faults[:] = [each for each in report.faults if each.kind != Kind.OWN_PINS]
                report.add(fault)
        return reports


def _examine(starting: Starting, target: Target, plan: Plan) -> tuple[Report, Fingerprints] | Fault:
    if targets.is_lesson(target.path):
        return (
            target.fault
            or lesson_fault(starting, target.path)
            or (Report(target.id, target.path), {})
        )
    template = target.fault or target.load()
    if isinstance(template, Fault):
        return template
    examination = Examination(template, plan, starting)
    examination.run()
    return examination.report, {each.seed: fingerprint(each) for each in examination.variants}


def _draw_again(starting: Starting, target: Target, expected: Fingerprints) -> Fault | None:
    if not expected:
        return None
    template = target.load()
    if isinstance(template, Fault):
        return template
    # Backwards, so that state kept from one draw to the next shows too.
    for seed in reversed(expected):
        starting(seed)
        try:
            same = fingerprint(template.draw(seed)) == expected[seed]
        except TemplateError:
            same = False
        if not same:
            return Fault(Kind.VARIES, "Another process draws a different variant.", seed=seed)
    return None
