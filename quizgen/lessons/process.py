"""Runs experiments in a process of their own, so that none holds up a request.

A job is one line of JSON on its input. The reply is two lines: the findings, and the run for the
player; or an empty line, and what went wrong.
"""

import json
import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from functools import cache
from pathlib import Path
from queue import SimpleQueue

from quizgen.errors import TemplateError
from quizgen.lessons.lesson import Lesson, Settings
from quizgen.lessons.shelf import edition_of, load_lesson

MOST_SECONDS = 30
MOST_RUN_BYTES = 2_000_000

_BLAS_LIMITS = (
    "OPENBLAS_NUM_THREADS",
    "OMP_NUM_THREADS",
    "MKL_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
)


class Experimenter:
    """The process starts when it is needed, and again if an experiment ends it."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[str] | None = None

    def run(self, path: Path, seed: int, settings: Settings) -> tuple[str, str]:
        """The findings and the run, as JSON. Raises `TemplateError`."""
        process = self._process = self._process or subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
            env=os.environ | dict.fromkeys(_BLAS_LIMITS, "1"),
        )
        assert process.stdin
        assert process.stdout
        deadline = threading.Timer(MOST_SECONDS, process.kill)
        deadline.start()
        with suppress(OSError):
            print(json.dumps([str(path), seed, settings]), file=process.stdin, flush=True)
        findings, content = process.stdout.readline(), process.stdout.readline()
        deadline.cancel()
        if not content.endswith("\n"):
            self.close()
            raise TemplateError(f"{path}: a run crashed, or took more than {MOST_SECONDS} s.")
        if findings == "\n":
            raise TemplateError(content.strip())
        return findings, content

    def close(self) -> None:
        if self._process:
            with suppress(OSError), self._process:
                self._process.kill()
            self._process = None


def _serve() -> None:
    # Ctrl-C is for the server, whose end closes our input.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # What an experiment prints goes to the log.
    replies = os.fdopen(os.dup(1), "w", encoding="utf-8")
    os.dup2(2, 1)
    jobs: SimpleQueue[str] = SimpleQueue()
    threading.Thread(target=_listen, args=(jobs,), daemon=True).start()
    while True:
        print(*_reply(*json.loads(jobs.get())), sep="\n", file=replies, flush=True)


def _listen(jobs: SimpleQueue[str]) -> None:
    """Input ends when the server does, however that happens, and then so do we, even mid-run."""
    for line in sys.stdin:
        jobs.put(line)
    os._exit(0)


@cache
def _load(path: Path, _edition: str) -> Lesson:
    return load_lesson(path).lesson


def perform(lesson: Lesson, seed: int, settings: Settings) -> tuple[str, str]:
    """The findings and the run, as JSON, made in this process."""
    run = lesson.experiment(seed, **settings)
    content = json.dumps(run.for_player(), separators=(",", ":"), allow_nan=False)
    if len(content) > MOST_RUN_BYTES:
        raise ValueError(f"a run may hold {MOST_RUN_BYTES:,} bytes, not {len(content):,}")
    return json.dumps(run.findings), content


def _reply(path: str, seed: int, settings: Settings) -> tuple[str, str]:
    try:
        return perform(_load(Path(path), edition_of(Path(path))), seed, settings)
    except Exception as error:
        return "", str(TemplateError.at(path, 1, error, f"running {settings} with seed {seed}"))


if __name__ == "__main__":
    _serve()
