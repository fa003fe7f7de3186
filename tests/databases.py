"""For tests on either engine. `python -m tests.databases ARGS` runs pytest on PostgreSQL."""

import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from os import urandom  # Taken before tests/chance.py replaces it.
from pathlib import Path

import pytest

from tests.serving import free_port

POSTGRESQL = os.environ.get("QUIZGEN_TEST_POSTGRESQL")
only_postgresql = pytest.mark.skipif(not POSTGRESQL, reason="`make test-postgresql` runs this")
only_sqlite = pytest.mark.skipif(bool(POSTGRESQL), reason="this is about SQLite")
SETTINGS = """
listen_addresses = '127.0.0.1'
unix_socket_directories = ''
fsync = off
max_connections = 400
"""


def everything(database):
    """A line for each stored row, in a fixed order."""
    return sorted(
        f"{table} {row}"
        for table in database.tables()
        for row in database.read(f'SELECT * FROM "{table}"')
    )


class Cluster:
    """A PostgreSQL server on loopback. Its locale sorts text otherwise than SQLite does."""

    def __init__(self, folder):
        self._folder = folder
        # PostgreSQL will not run as root.
        self._user = "postgres" if os.geteuid() == 0 else None
        if self._user:
            shutil.chown(folder, self._user)
        self._port, password = free_port(), urandom(12).hex()
        Path(folder, "password").write_text(password)
        Path(folder, "password").chmod(0o644)
        self.url = f"postgresql://quizgen:{password}@127.0.0.1:{self._port}/postgres"
        self._run(
            "initdb",
            "--username=quizgen --pwfile=password --auth=password --no-sync --encoding=UTF8",
            "--locale=C --locale-provider=icu --icu-locale=en",
        )
        with Path(folder, "data", "postgresql.conf").open("a") as settings:
            settings.write(f"{SETTINGS}port = {self._port}\n")

    def start(self):
        self._run("pg_ctl", "start --log=log")

    def stop(self, mode="immediate"):
        self._run("pg_ctl", f"stop --mode={mode}")

    def _run(self, name, *options):
        command = [program(name), "--pgdata=data", *" ".join(options).split()]
        subprocess.run(
            command, cwd=self._folder, user=self._user, check=True, stdout=subprocess.DEVNULL
        )


def program(name):
    """Debian keeps PostgreSQL's programs off PATH."""
    folders = [*map(str, Path("/usr/lib/postgresql").glob("*/bin")), os.environ["PATH"]]
    return shutil.which(name, path=os.pathsep.join(folders)) or sys.exit(
        f"These tests need PostgreSQL 15 or newer, and its {name} was not found."
    )


@contextmanager
def throwaway_cluster():
    with tempfile.TemporaryDirectory(prefix="quizgen-postgresql-") as folder:
        cluster = Cluster(folder)
        cluster.start()
        try:
            yield cluster
        finally:
            cluster.stop()


if __name__ == "__main__":
    with throwaway_cluster() as cluster:
        environment = os.environ | {"QUIZGEN_TEST_POSTGRESQL": cluster.url}
        sys.exit(subprocess.call([sys.executable, "-m", "pytest", *sys.argv[1:]], env=environment))
