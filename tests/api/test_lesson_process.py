"""The process that makes lessons' runs, under real servers."""

import os
import signal
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import pytest

from tests.api.lesson_client import LessonClient

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="this test reads /proc")


def runners(server):
    """The environment of each living one that this server started."""
    found = []
    for folder in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            is_ours = os.getsid(int(folder.name)) == server.pid
            if is_ours and b"quizgen.lessons.process" in (folder / "cmdline").read_bytes():
                found.append((folder / "environ").read_bytes())
    return found


@pytest.mark.parametrize(
    ("command", "ending"),
    [
        ("quizgen serve --port 0 --workers 2", signal.SIGKILL),
        ("QUIZGEN_OPEN=1 gunicorn -b 127.0.0.1:0 -w 2 --preload wsgi:app", signal.SIGTERM),
    ],
)
def test_workers_share_one_process_which_ends_with_the_server(start_server, command, ending):
    server, address = start_server(command)

    def take_part(_):
        student = LessonClient(address, "oja")
        student.predict()
        student.open_run({"rule": "oja", "data": "centred"})

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(take_part, range(16)))
    (environment,) = runners(server)
    assert b"OPENBLAS_NUM_THREADS=1\0" in environment
    server.send_signal(ending)
    for _ in range(600):
        if not runners(server):
            return
        time.sleep(0.05)
    pytest.fail("the process outlived the server")
