"""Emptying the outbox. Each LMS has a thread to itself, in one process of all the workers.

A score stays in the outbox until the LMS has taken it, so a kill at any moment loses nothing.
"""

import logging
import threading
from datetime import timedelta
from urllib.parse import urlsplit

from quizgen.course.lti import columns, services
from quizgen.course.lti.addresses import origin
from quizgen.course.lti.errors import CallFailed, Unreachable
from quizgen.course.lti.vocabulary import SCORE_SCOPE
from quizgen.course.site import Site
from quizgen.errors import QuizgenError
from quizgen.store import Database
from quizgen.store.lti import contexts, platforms, scores, tickets
from quizgen.store.lti.platforms import Platform
from quizgen.store.lti.scores import Waiting
from quizgen.store.values import to_json

LONGEST_WAIT_FOR_LMS = timedelta(minutes=10)
LONGEST_WAIT_FOR_SCORE = timedelta(hours=6)
MOST_REFUSALS = 130
"""About a month of them. The score then waits for an instructor."""

_MEDIA_TYPE = "application/vnd.ims.lis.v1.score+json"
_log = logging.getLogger("quizgen")
_senders: dict[str, threading.Thread] = {}


def send_grades(site: Site) -> bool:
    """A chore. It only starts the senders, and so is never busy."""
    tickets.discard_expired(site.database)
    for platform in platforms.with_work(site.database):
        if platform.id not in _senders or not _senders[platform.id].is_alive():
            _senders[platform.id] = threading.Thread(
                target=_run, args=(site, platform), daemon=True
            )
            _senders[platform.id].start()
    return False


def serve(site: Site, platform: Platform) -> None:
    """Do all that is due for one LMS, unless another worker is doing so."""
    database = site.database
    with database.sole(f"lti-{platform.id}") as is_ours:
        while is_ours and (platform := platforms.get(database, platform.id)).is_enabled:
            if platform.resume_at > database.timestamp():
                return
            if waiting := scores.next_due(database, platform.id):
                _try(database, platform, waiting)
            elif due := contexts.to_look_at(database, platform.id):
                columns.look(site, platform, due[0])
            else:
                return


def _run(site: Site, platform: Platform) -> None:
    try:
        serve(site, platform)
    except Exception as error:
        cause = error if isinstance(error, QuizgenError) else type(error).__name__
        _log.error("Sending grades to %s failed: %s", platform.name, cause)
    finally:
        site.database.disconnect()


def _try(database: Database, platform: Platform, waiting: Waiting) -> None:
    try:
        _post(database, platform, waiting)
    except Unreachable as failure:
        # The score goes to the back of the queue, in case it is itself the cause.
        resume_at = _after(database, platform.failures, LONGEST_WAIT_FOR_LMS)
        platforms.set_outage(database, platform.id, platform.failures + 1, str(failure), resume_at)
        scores.record(database, waiting._replace(tries=-1), "", resume_at)
        return
    except CallFailed as failure:
        again_at = _after(database, waiting.tries, LONGEST_WAIT_FOR_SCORE)
        is_hopeless = waiting.tries >= MOST_REFUSALS
        scores.record(database, waiting, str(failure), scores.NEVER if is_hopeless else again_at)
    else:
        scores.record(database, waiting, "", None)
    if platform.failures:
        platforms.set_outage(database, platform.id, 0, "", "")


def _post(database: Database, platform: Platform, waiting: Waiting) -> None:
    score: dict[str, object] = {
        "userId": waiting.subject,
        # Of sending, not earning: an LMS refuses a score that is older than its own last write.
        "timestamp": database.now().isoformat(timespec="milliseconds"),
        "scoreMaximum": waiting.maximum,
        "activityProgress": waiting.progress,
        "gradingProgress": "NotReady",
        # Or each would use up one of the assignment's attempts.
        "https://canvas.instructure.com/lti/submission": {"new_submission": False},
    }
    if waiting.given is not None:
        score |= {"scoreGiven": waiting.given, "gradingProgress": "FullyGraded"}
    url = waiting.column_url
    if origin(url) in platform.origins:
        parts = urlsplit(url)
        url = parts._replace(path=f"{parts.path.rstrip('/')}/scores").geturl()
    services.use(database, platform, SCORE_SCOPE, url, _MEDIA_TYPE, to_json(score))


def _after(database: Database, failures: int, longest: timedelta) -> str:
    """Moodle takes one score a second for each student, so even the first wait is longer."""
    return database.timestamp(ago=-min(timedelta(seconds=2 << min(failures, 20)), longest))
