"""When one candidate may work on an assessment, and for how long."""

from datetime import timedelta
from typing import NamedTuple

from quizgen.course.times import between, later
from quizgen.store.assessments import Late, Plan
from quizgen.store.candidates import NO_ALLOWANCE, Allowance, Candidate

_ALWAYS = "1970-01-01T00:00:00.000Z", "9000-01-01T00:00:00.000Z"


class Window(NamedTuple):
    """It includes its opening, and not its close."""

    opens_at: str
    due_at: str
    late: tuple[Late, ...]
    limit: timedelta | None

    @property
    def closes_at(self) -> str:
        return self.late[-1].until if self.late else self.due_at

    def is_open(self, now: str) -> bool:
        return self.opens_at <= now < self.closes_at

    def deadline(self, started_at: str) -> str:
        return min(later(started_at, self.limit), self.closes_at) if self.limit else self.closes_at

    def credit(self, at: str) -> float:
        """The share of its points that work done then earns."""
        if at < self.due_at:
            return 1.0
        return next((step.percent / 100 for step in self.late if at < step.until), 0.0)


def window(plan: Plan, extra_percent: int = 0, allowance: Allowance = NO_ALLOWANCE) -> Window:
    """Extra time adds to the limit and to the close. Late credit moves with the close."""
    opens_at, closes_at = allowance.opens_at or plan.opens_at, allowance.closes_at or plan.closes_at
    limit = timedelta(minutes=plan.minutes) if plan.minutes else None
    extra = timedelta(minutes=allowance.extra_minutes)
    if extra_percent and (limit or plan.kind == "exam"):
        extra += (limit or between(plan.opens_at, plan.closes_at)) * extra_percent / 100
    due_at = later(closes_at, extra)
    late = (
        Late(later(until, between(plan.closes_at, due_at)), share) for until, share in plan.late
    )
    return Window(opens_at, due_at, tuple(late), limit and limit + extra)


def window_of(plan: Plan, candidate: Candidate) -> Window:
    """A test student has the time limit, and no dates."""
    own = window(plan, candidate.extra_percent, candidate.allowance)
    return Window(*_ALWAYS, (), own.limit) if candidate.standing == "test" else own
