"""What a server does between requests. Any number of workers may do these at once."""

import logging
import os
import threading
import time
from collections.abc import Callable
from functools import cache

from quizgen.course.assessing import papers, settling
from quizgen.course.lti.delivering import send_grades
from quizgen.course.site import Site
from quizgen.errors import QuizgenError
from quizgen.store import assessments

IDLE_SECONDS = 1.0
SECONDS_AFTER_FAULT = 10.0

Chore = Callable[[Site], bool]
"""Does a short spell of work, and says whether it found any."""

_log = logging.getLogger("quizgen")


def keep_up(site: Site) -> bool:
    """Give out the marks that the clock has made final."""
    return settling.catch_up(site.database)


def draw_papers(site: Site) -> bool:
    site.catalog.refresh()
    is_busy, fault = False, None
    for assessment in assessments.not_closed(site.database):
        try:
            is_busy |= papers.restock(site, assessment)
        except QuizgenError as error:
            fault = error
    # One exam's broken template must not hold up the others' papers.
    if fault and not is_busy:
        raise fault
    return is_busy


CHORES: tuple[Chore, ...] = (keep_up, draw_papers, send_grades)


def start(site: Site) -> None:
    """Call it as often as you like, but not before a server forks its workers."""
    if site.background:
        _start(site, os.getpid())


@cache
def _start(site: Site, process: int) -> None:
    for chore in CHORES:
        threading.Thread(target=_repeat, args=(site, chore), daemon=True).start()


def _repeat(site: Site, chore: Chore) -> None:
    while True:
        began = time.monotonic()
        try:
            # Resting as long as it worked leaves half of the time for requests.
            rest = (time.monotonic() - began) if chore(site) else IDLE_SECONDS
        except Exception as error:
            _log.error("%s", error, exc_info=not isinstance(error, QuizgenError))
            rest = SECONDS_AFTER_FAULT
        time.sleep(rest)
