"""Real servers, and a client light enough to load them from the same two cores."""

import asyncio
import json
import os
import re
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

from quizgen.course.people import keys
from quizgen.store import open_database
from tests.serving import await_closing, free_port

BIN = Path(sys.executable).parent
SERVE = (BIN / "quizgen", "serve")
IDLE_SECONDS = 20
"""The server closes a connection that has been idle for 30."""
_LENGTH = re.compile(rb"content-length: *(\d+)", re.IGNORECASE)


class Server:
    def __init__(self, location, command=SERVE):
        self.port = free_port()
        self._command = [*map(str, command), "--port", str(self.port)]
        self._environment = os.environ | {"QUIZGEN_DB": location}

    def start(self):
        self.process = subprocess.Popen(
            self._command,
            env=self._environment,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        while True:
            assert self.process.poll() is None, "the server did not start"
            with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)) as probe:
                probe.sendall(b"GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n")
                if probe.recv(1):
                    return
            time.sleep(0.02)

    def kill(self):
        """SIGKILL, for it and its workers."""
        os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        await_closing(self.port)

    def cpu_seconds(self):
        return cpu_seconds(self.process.pid)


def cpu_seconds(pid):
    """Of a process and all under it. Linux only."""
    ticks = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:15]
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    below = [cpu_seconds(child) for each in lists for child in each.read_text().split()]
    return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK") + sum(below)


@contextmanager
def serving(location, command=SERVE):
    server = Server(location, command)
    server.start()
    try:
        yield server
    finally:
        server.kill()


def new_key(location, role="instructor"):
    database = open_database(location)
    try:
        return keys.create(database, role, "load")
    finally:
        database.disconnect()


class Client:
    """One kept-alive connection. It connects again after a failure."""

    def __init__(self, port, key="", cookie=""):
        self.port, self._streams, self._used = port, None, 0.0
        self._headers = f"Host: 127.0.0.1\r\nAuthorization: Bearer {key}\r\nCookie: {cookie}\r\n"

    async def api(self, method, path, body=None, headers=""):
        """The status and the reply's JSON."""
        data = b"" if body is None else json.dumps(body).encode()
        status, reply = await self.send(method, f"/api/v1{path}", data, "application/json", headers)
        return status, json.loads(reply)

    async def send(self, method, path, data=b"", kind="text/plain", headers=""):
        if time.monotonic() > self._used + IDLE_SECONDS:
            self.close()
        self._used = time.monotonic()
        try:
            self._streams = self._streams or await asyncio.open_connection("127.0.0.1", self.port)
            reader, writer = self._streams
            head = f"{method} {path} HTTP/1.1\r\n{self._headers}{headers}Content-Type: {kind}\r\n"
            writer.write(f"{head}Content-Length: {len(data)}\r\n\r\n".encode() + data)
            reply = await reader.readuntil(b"\r\n\r\n")
            return int(reply[9:12]), await reader.readexactly(int(_LENGTH.search(reply)[1]))
        except (OSError, EOFError):
            self.close()
            raise

    def close(self):
        if self._streams:
            self._streams[1].close()
        self._streams = None
