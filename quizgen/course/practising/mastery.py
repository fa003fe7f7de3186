"""When a template is mastered, and when it is next due for review."""

from collections import defaultdict
from datetime import datetime, timedelta
from functools import cached_property

from fsrs import Card, Rating, Scheduler

from quizgen.course.lti import reporting
from quizgen.course.people.students import Student
from quizgen.course.site import Site
from quizgen.store import Database, drills, standings
from quizgen.store.standings import Standing
from quizgen.store.values import time_text

NEEDED, OUT_OF = 2, 3

# With no steps of minutes, the shortest wait is a day.
_SCHEDULER = Scheduler(
    learning_steps=(), relearning_steps=(), maximum_interval=365, enable_fuzzing=False
)
_UNTRIED = Standing()


def record(
    database: Database, student: Student, template: str, is_right: bool, is_unseen: bool
) -> None:
    """A repeat moves the next review, or one could stay due for ever, but proves no mastery."""
    with database.transaction():
        recent, stored = standings.lock(database, student.course_id, student.id, template)
        if is_unseen:
            recent = f"{recent}{is_right:d}"[-OUT_OF:]
        now = database.now()
        card = Card.from_json(stored) if stored else Card(card_id=0, due=now)
        card, _ = _SCHEDULER.review_card(card, Rating.Good if is_right else Rating.Again, now)
        standing = Standing(recent, time_text(now), time_text(card.due))
        standings.update(database, student.id, template, standing, card.to_json())
        if recent.count("1") >= NEEDED:
            reporting.achieved(database, student.course_id, student.id, template)


def ever_mastered(database: Database, learner_id: str) -> set[str]:
    """Even those that have since lapsed. This reads the learner's whole history."""
    results: defaultdict[str, list[bool]] = defaultdict(list)
    mastered = set()
    for template, is_right in drills.counted(database, learner_id):
        results[template].append(is_right)
        if sum(results[template][-OUT_OF:]) >= NEEDED:
            mastered.add(template)
    return mastered


class Mastery:
    """Where a student stands with each template, by its id."""

    def __init__(self, site: Site, student: Student) -> None:
        self._templates = site.syllabi.of_student(student).templates
        self._now = site.database.now()
        stored = standings.by_template(site.database, student.id)
        self.standings = {id: each for id, each in stored.items() if id in self._templates}

    def recent(self, template: str) -> list[bool]:
        return [mark == "1" for mark in self.standings.get(template, _UNTRIED).recent]

    def level(self, template: str) -> str:
        return self.levels.get(template, "new")

    def wait(self, template: str) -> timedelta:
        return datetime.fromisoformat(self.standings[template].due_at) - self._now

    @cached_property
    def levels(self) -> dict[str, str]:
        """Of those that have been tried."""
        return {id: "mastered" if id in self.mastered else "started" for id in self.standings}

    @cached_property
    def mastered(self) -> set[str]:
        return {id for id, each in self.standings.items() if each.recent.count("1") >= NEEDED}

    @cached_property
    def due(self) -> set[str]:
        now = time_text(self._now)
        return {id for id, each in self.standings.items() if each.due_at <= now}

    @cached_property
    def missed(self) -> list[str]:
        """Those whose last question was not right first time, the longest ago first."""
        ids = (id for id, each in self.standings.items() if each.recent.endswith("0"))
        return sorted(ids, key=lambda id: (self.standings[id].practised_at, id))

    def is_within(self, template: str, rest: timedelta) -> bool:
        """Whether it was last practised less than `rest` ago."""
        return self.standings.get(template, _UNTRIED).practised_at > time_text(self._now - rest)

    def soonest_first(self) -> list[str]:
        return sorted(self.standings, key=lambda id: (self.standings[id].due_at, id))

    def latest(self) -> str | None:
        return max(self.standings, key=lambda id: self.standings[id].practised_at, default=None)

    def next_review(self) -> str | None:
        """The most overdue in the topic that has rested longest, so that topics take turns."""
        practised: defaultdict[str, str] = defaultdict(str)
        for id, standing in self.standings.items():
            topic = self._templates[id].topic
            practised[topic] = max(practised[topic], standing.practised_at)
        due = (id for id in self.soonest_first() if id in self.due)
        return min(due, key=lambda id: practised[self._templates[id].topic], default=None)
