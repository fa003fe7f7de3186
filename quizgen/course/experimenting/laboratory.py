"""Gets lessons' runs from the cache, or has them made.

Any worker may queue a run. One at a time works through the queue, with one background process.
"""

import json
import logging
import threading
import time
from collections.abc import Sequence
from contextlib import closing
from importlib.metadata import version

from quizgen.catalog import Catalog
from quizgen.errors import TemplateError
from quizgen.lessons.lesson import Settings
from quizgen.lessons.process import Experimenter
from quizgen.lessons.runs import Findings
from quizgen.lessons.shelf import Shelf
from quizgen.store import Database, StoreError, lesson_runs
from quizgen.store.lesson_runs import Result
from quizgen.store.values import digest

IDLE_SECONDS = 300.0
POLL_SECONDS = 0.05


class Pending(Exception):
    """A run is not ready. Ask again."""

    def __init__(self, ahead: int) -> None:
        self.ahead = ahead


class Laboratory:
    def __init__(self, database: Database, catalog: Catalog) -> None:
        self.shelf = Shelf(catalog)
        self._database, self._version = database, version("quizgen")
        self._is_working = threading.Lock()
        self._news = threading.Event()

    def run(self, name: str, seed: int, settings: Settings) -> str:
        """JSON for the player."""
        return self._results(name, seed, [settings])[0].content

    def findings(self, name: str, seed: int, wanted: Sequence[Settings]) -> list[Findings]:
        return [json.loads(each.findings or "") for each in self._results(name, seed, wanted)]

    def _results(self, name: str, seed: int, wanted: Sequence[Settings]) -> list[Result]:
        """Raises `Pending` once all that are missing are queued."""
        results, places = [], []
        for settings in wanted:
            job = json.dumps([name, seed, settings], sort_keys=True)
            id = digest(f"{self._version} {self.shelf.get(name).edition} {job}")
            if (result := lesson_runs.find(self._database, id)) is None:
                places.append(lesson_runs.enqueue(self._database, id, job))
            elif result.findings is None:
                # The cause may pass, so the next to ask tries again.
                lesson_runs.discard(self._database, id)
                raise TemplateError(result.content)
            else:
                results.append(result)
        if places:
            self._news.set()
            if self._is_working.acquire(blocking=False):
                threading.Thread(target=self._work, daemon=True).start()
            raise Pending(min(places))
        return results

    def _work(self) -> None:
        try:
            with self._database.sole("runner") as is_ours:
                if is_ours:
                    with closing(Experimenter()) as experimenter:
                        self._run_until_idle(experimenter)
        except StoreError as error:
            # Whoever is waiting asks again, which starts the work afresh.
            logging.getLogger(__name__).error("Lessons' runs have stopped. %s", error)
        finally:
            self._is_working.release()

    def _run_until_idle(self, experimenter: Experimenter) -> None:
        last_busy = time.monotonic()
        while True:
            self._news.clear()
            if waiting := lesson_runs.next_waiting(self._database):
                id, job = waiting
                lesson_runs.finish(self._database, id, self._result(experimenter, job))
                last_busy = time.monotonic()
            elif time.monotonic() > last_busy + IDLE_SECONDS:
                return
            else:
                # Other workers cannot wake us.
                self._news.wait(POLL_SECONDS)

    def _result(self, experimenter: Experimenter, job: str) -> Result:
        name, seed, settings = json.loads(job)
        try:
            return Result(*experimenter.run(self.shelf.get(name).path, seed, settings))
        except TemplateError as error:
            return Result(None, str(error))
