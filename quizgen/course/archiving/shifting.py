"""Moving a plan by whole days, so that each of its times reads the same on the local clock."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, date, timedelta
from typing import NamedTuple

from quizgen.course import times
from quizgen.course.errors import Invalid
from quizgen.store.assessments import Assessment, Late
from quizgen.store.values import time_text

MAX_DAYS = 20 * 366
A_YEAR = 52 * 7
"""In days, such that weekdays are kept."""


class Shifted(NamedTuple):
    old: Assessment
    new: Assessment
    notes: list[str]
    """What the instructor should know, such as where a change of the clocks got in the way."""


def first_date(every: Sequence[Assessment]) -> date | None:
    return min((times.in_zone(each.opens_at, each.timezone).date() for each in every), default=None)


def shift(assessment: Assessment, days: int) -> Shifted:
    """A skipped time goes forward with the clocks. A repeated one gives students the longer."""
    zone, notes = assessment.timezone, []
    old = [assessment.opens_at, assessment.closes_at, *(step.until for step in assessment.late)]
    new: list[str] = []
    for n, was in enumerate(old):
        wanted = times.in_zone(was, zone) + timedelta(days)
        if wanted.year not in times.YEARS:
            raise Invalid(f"That would move a date to the year {wanted.year}.", "days")
        earlier, later = sorted(wanted.replace(fold=fold).astimezone(UTC) for fold in (0, 1))
        is_skipped = earlier.astimezone(wanted.tzinfo).time() != wanted.time()
        moved = time_text(later if n or is_skipped else earlier)
        is_too_early = bool(n) and moved <= new[-1]
        if is_too_early:
            moved = times.later(new[-1], times.between(old[n - 1], was))
        if days and (earlier != later or is_too_early):
            notes.append(
                f"The clocks change that night, so {wanted:%H:%M} becomes "
                f"{times.spelt(moved, zone)}."
            )
        new.append(moved if days else was)
    late = tuple(Late(at, step.percent) for at, step in zip(new[2:], assessment.late, strict=True))
    plan = replace(assessment, opens_at=new[0], closes_at=new[1], late=late)
    return Shifted(assessment, plan, notes)
