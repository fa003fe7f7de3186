"""Checks templates in one set of processes, and draws them again in another."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Self

from quizgen.checks import targets
from quizgen.checks.examination import Examination, Plan
from quizgen.checks.faults import Fault, Kind
from quizgen.checks.repeatability import fingerprint
from quizgen.checks.report import Report
from quizgen.checks.targets import Target
from quizgen.checks.workers import Task, Workers
from quizgen.errors import TemplateError

PATIENCE = 20.0
"""Seconds for which one variant may run."""
_MOST_WORKERS = 4

Fingerprints = dict[int, bytes]
Starting = Callable[[int], None]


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
        self,
        chosen: Sequence[Target],
        plan: Plan,
        progress: Callable[[int], None] = lambda steps: None,
    ) -> list[Report]:
        """`progress` is told of two steps for each target."""
        examined = [
            (Report(target.id, target.path, [result]), {}) if isinstance(result, Fault) else result
            for target, result in zip(
                chosen,
                self._examiners.run([Task(_examine, (t, plan), t.path) for t in chosen], progress),
                strict=True,
            )
        ]
        tasks = [
            Task(_draw_again, (target, fingerprints), target.path)
            for target, (_, fingerprints) in zip(chosen, examined, strict=True)
        ]
        reports: list[Report] = [report for report, _ in examined]
        for report, fault in zip(reports, self._witnesses.run(tasks, progress), strict=True):
            if fault:
                report.add(fault)
        return reports


def _examine(starting: Starting, target: Target, plan: Plan) -> tuple[Report, Fingerprints] | Fault:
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
