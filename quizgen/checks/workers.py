"""Runs template code in other processes, and survives whatever it does there."""

import multiprocessing
import os
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from ctypes import Structure, c_char, c_int64
from multiprocessing.connection import wait
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from quizgen.checks.faults import Fault, Kind

_SECONDS_BETWEEN_LOOKS = 0.1
_LONGEST_CONTEXT = 400
_SPAWN = multiprocessing.get_context("spawn")

Progress = Callable[[float], None]
"""Is told how much of the work is done, from 0 to 1."""


def unreported(_share: float) -> None:
    """Progress that nobody is watching."""


class Starting(Protocol):
    def __call__(self, seed: int, context: str = "") -> None:
        """`context` is ASCII, and starts the message if this draw never returns."""


class Task(NamedTuple):
    """`function(starting, *arguments)`, which calls `starting(seed)` to show that it is alive."""

    function: Callable[..., Any]
    arguments: tuple[Any, ...]
    path: Path
    """The file whose line is blamed if the task never ends."""
    beats: int = 1
    """About how often it will call `starting`."""


class _Pulse(Structure):
    """Shared memory, which can still be read once a worker is stuck or dead. -1 is unknown."""

    _fields_ = (
        ("beats", c_int64),
        ("seed", c_int64),
        ("line", c_int64),
        ("context", c_char * _LONGEST_CONTEXT),
    )


class Workers:
    """Processes that share one PYTHONHASHSEED. Each is replaced if it dies or falls silent."""

    def __init__(self, count: int, hash_seed: int, patience: float) -> None:
        self._hash_seed = hash_seed
        self._patience = patience
        self._workers = [_Worker(hash_seed) for _ in range(count)]

    def run(self, tasks: Sequence[Task], progress: Progress = unreported) -> list[Any]:
        """Each task's result, or else a `Fault`."""
        results: dict[int, Any] = {}
        waiting = deque(enumerate(tasks))
        busy: dict[_Worker, int] = {}
        while waiting or busy:
            for worker in self._idle(busy):
                if waiting:
                    busy[worker], task = waiting.popleft()
                    worker.begin(task)
            wait([worker.pipe for worker in busy], _SECONDS_BETWEEN_LOOKS)
            for worker in list(busy):
                for result in worker.outcome(self._patience):
                    results[busy.pop(worker)] = result
            under_way = sum(min(worker.beats / tasks[n].beats, 1) for worker, n in busy.items())
            progress((len(results) + under_way) / len(tasks))
        return [results[number] for number in range(len(tasks))]

    def _idle(self, busy: "dict[_Worker, int]") -> "list[_Worker]":
        self._workers = [
            _Worker(self._hash_seed) if worker.pipe.closed else worker for worker in self._workers
        ]
        return [worker for worker in self._workers if worker not in busy]

    def close(self) -> None:
        for worker in self._workers:
            worker.stop()


class _Worker:
    def __init__(self, hash_seed: int) -> None:
        self._pulse = _SPAWN.RawValue(_Pulse)
        self.pipe, far_end = _SPAWN.Pipe()
        self._process = _SPAWN.Process(target=_serve, args=(far_end, self._pulse), daemon=True)
        # multiprocessing has no other way to set a child's environment.
        earlier = os.environ.get("PYTHONHASHSEED")
        os.environ["PYTHONHASHSEED"] = str(hash_seed)
        try:
            self._process.start()
        finally:
            del os.environ["PYTHONHASHSEED"]
            if earlier is not None:
                os.environ["PYTHONHASHSEED"] = earlier
        far_end.close()

    def begin(self, task: Task) -> None:
        self._pulse.beats, self._pulse.seed, self._pulse.line = 0, -1, -1
        self.beats, self._heard = 0, time.monotonic()
        self.pipe.send(task)

    def outcome(self, patience: float) -> Iterator[Any]:
        """The task's result or fault, once it has one."""
        if self.pipe.poll():
            try:
                result = self.pipe.recv()
            except (EOFError, OSError):
                self._process.join(patience)
                message = f"It ends its process, with status {self._process.exitcode}."
                result = self._give_up(Kind.CRASH, message, line=-1)
            yield result
        # Until the first beat Python is starting, which is not the template's doing.
        elif (beats := self._pulse.beats) != self.beats or not beats:
            self.beats, self._heard = beats, time.monotonic()
        elif time.monotonic() - self._heard > patience:
            message = f"It was still running after {patience:g} seconds."
            yield self._give_up(Kind.HANG, message, self._pulse.line)

    def _give_up(self, kind: Kind, message: str, line: int) -> Fault:
        self.stop()
        seed, message = self._pulse.seed, self._pulse.context.decode() + message
        return Fault(kind, message, seed=seed if seed >= 0 else None, line=max(line, 0) or None)

    def stop(self) -> None:
        self._process.kill()
        self._process.join()
        self.pipe.close()


def _serve(pipe: Any, pulse: _Pulse) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # A template's print() would spoil the JSON on standard output.
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    current: list[Task] = []
    threading.Thread(target=_watch, args=(pulse, current), daemon=True).start()

    def starting(seed: int, context: str = "") -> None:
        pulse.seed, pulse.context = seed, context.encode()[:_LONGEST_CONTEXT]
        pulse.beats += 1

    while True:
        try:
            task = pipe.recv()
        except EOFError:
            return
        current[:] = [task]
        starting(-1)
        pipe.send(task.function(starting, *task.arguments))


def _watch(pulse: _Pulse, current: Sequence[Task]) -> None:
    """Keep note of the template's line, and do not outlive a parent that was killed."""
    parent, main = multiprocessing.parent_process(), threading.main_thread().ident
    assert parent is not None
    assert main is not None
    while parent.is_alive():
        time.sleep(_SECONDS_BETWEEN_LOOKS)
        frame = sys._current_frames().get(main) if current else None
        while frame and frame.f_code.co_filename != str(current[0].path):
            frame = frame.f_back
        pulse.line = (frame and frame.f_lineno) or -1
    os._exit(1)
