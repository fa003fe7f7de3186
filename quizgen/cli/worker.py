"""One of the processes that `quizgen serve` starts."""

import atexit
import gc
import multiprocessing
import os
import pkgutil
import signal
import sys
import threading
import time
from collections.abc import Callable
from typing import Any

from quizgen.cli import warn
from quizgen.course import chores
from quizgen.course.site import Settings
from quizgen.store import Database, StoreError
from quizgen.store.opening import locate

APP_FACTORY = "quizgen_api:create_app"
SECONDS_BETWEEN_TRIES = 1


def start(settings: Settings, check: Callable[[Database], None]) -> Any:
    """The WSGI application."""
    if parent := multiprocessing.parent_process():
        threading.Thread(target=_exit_with, args=(parent,), daemon=True).start()
        _wake_on_a_signal()
        # Ctrl-C brings it two signals. One that lands as Python winds down prints a traceback.
        atexit.register(os._exit, 0)
    _await_database(locate(settings.db), check)
    app = pkgutil.resolve_name(APP_FACTORY)(settings)
    if parent:
        # Otherwise each full collection walks every module, and all requests wait for it.
        gc.freeze()
        chores.start(app.extensions["quizgen"])
    return app


def _exit_with(parent: multiprocessing.process.BaseProcess) -> None:
    """Otherwise a worker outlives `kill -9` on the server, and keeps its port."""
    parent.join()
    os._exit(1)


def _wake_on_a_signal() -> None:
    """Granian's main thread sleeps through one that lands on another, as Ctrl-C's often does."""
    if sys.platform == "win32":
        return
    main, (reader, writer) = threading.get_ident(), os.pipe()
    os.set_blocking(writer, False)
    signal.set_wakeup_fd(writer)
    signal.signal(signal.SIGURG, lambda *_: None)

    def wake() -> None:
        os.read(reader, 1)
        signal.pthread_kill(main, signal.SIGURG)

    threading.Thread(target=wake, daemon=True).start()


def _await_database(database: Database, check: Callable[[Database], None]) -> None:
    """A worker that replaces a dead one must not make a new database if the old one is lost."""
    while True:
        try:
            return check(database)
        except StoreError as error:
            warn(f"A worker is waiting to start. {error}")
            time.sleep(SECONDS_BETWEEN_TRIES)
        finally:
            database.disconnect()
