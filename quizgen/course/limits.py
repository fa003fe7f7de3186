"""Rate limits. They follow the student and not the address, which a lecture hall shares."""

import math
import threading
from collections import OrderedDict
from datetime import datetime, timedelta

from quizgen.course.errors import NotFound, TooFast
from quizgen.store import Database, learners

MINUTE = timedelta(minutes=1)
ACTIONS = 120
PAGES = 300
PREVIEWS = 180
NEWCOMERS = 2000
# An exam's page saves twice a second at most, but on every key in its last ten seconds.
EXAM_REQUESTS = 1200
ROOM_CODES = 6


class Limits:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.pages = Meter(database, PAGES, "requests")
        self.previews = Meter(database, PREVIEWS, "previews")
        self.newcomers = Meter(database, NEWCOMERS, "new visitors from one address")
        self.exams = Meter(database, EXAM_REQUESTS, "requests")

    def count_action(self, learner_id: str) -> None:
        """For what is stored anyway, so the count is stored with it and all workers share it."""
        self._count(learner_id, 1, f"{ACTIONS} answers and hints")

    def count_room_code(self, learner_id: str) -> None:
        """A try weighs as much as many actions."""
        self._count(learner_id, ACTIONS // ROOM_CODES, f"{ROOM_CODES} tries at a room code")

    def _count(self, learner_id: str, weight: int, limit: str) -> None:
        counted = learners.count_action(self._database, learner_id, MINUTE, weight)
        if counted is None:
            raise NotFound("This progress has just been deleted. Reload the page to start afresh.")
        since, count = counted
        if count > ACTIONS:
            raise _too_fast(limit, since, self._database.now())


class Meter:
    """Counts in this process's memory, since opening a page must store nothing."""

    def __init__(self, database: Database, most: int, of: str) -> None:
        self._now, self._most, self._of = database.now, most, of
        self._counts: OrderedDict[str, tuple[datetime, int]] = OrderedDict()
        self._lock = threading.Lock()

    def count(self, who: str) -> None:
        with self._lock:
            now = self._now()
            while self._counts and next(iter(self._counts.values()))[0] + MINUTE <= now:
                self._counts.popitem(last=False)
            since, count = self._counts.get(who, (now, 0))
            self._counts[who] = since, count + 1
        if count >= self._most:
            raise _too_fast(f"{self._most:,} {self._of}", since, now)


def _too_fast(limit: str, since: datetime, now: datetime) -> TooFast:
    return TooFast(limit, max(1, math.ceil((since + MINUTE - now).total_seconds())))
