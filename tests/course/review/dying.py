"""Applies one regrade again and again, each time in a process that is killed one write later.

It prints how each ended, and waits for a line before the next.
"""

import json
import os
import signal
import sys
from datetime import datetime
from itertools import count
from pathlib import Path

from quizgen.course.review import regrading
from quizgen.course.review.remedies import Remedy
from quizgen.course.site import Settings, Site
from quizgen.store import assessments
from quizgen.store.staff import Staff


def dying(execute, writes_left):
    def run(sql, parameters):
        if not sql.startswith("SELECT") and next(writes_left, None) is None:
            os.kill(os.getpid(), signal.SIGKILL)
        return execute(sql, parameters)

    return run


def main(content, now, assessment_id, fingerprint, staff):
    site = Site(
        Settings(os.environ["QUIZGEN_DB"], Path(content)), lambda: datetime.fromisoformat(now)
    )
    database, remedy = site.database, Remedy("recompute", "shapes.area")
    decision = regrading.Decision("Why.", fingerprint, lower=True)
    for writes in count():
        if not os.fork():
            assessment, left = assessments.get(database, assessment_id), iter(range(writes))
            database._execute = dying(database._execute, left)
            database._execute_many = dying(database._execute_many, left)
            regrading.apply(site, Staff(*json.loads(staff)), assessment, remedy, decision)
            os._exit(0)
        print(os.waitstatus_to_exitcode(os.wait()[1]), flush=True)
        if not sys.stdin.readline():
            return


if __name__ == "__main__":
    main(*sys.argv[1:])
