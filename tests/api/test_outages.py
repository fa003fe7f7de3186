"""The database fails under a running service, which says so and then carries on."""

import os
import re
import shutil
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from api import create_app
from quizgen.course.people import keys
from quizgen.course.site import Settings
from quizgen.store import StoreError, open_database
from quizgen.store.backup import back_up
from tests.databases import only_postgresql, only_sqlite, program, throwaway_cluster

MANUAL = Path(__file__).parents[2] / "docs" / "deployment.md"

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="open files cannot be moved")


class Service:
    def __init__(self, location):
        app = create_app(Settings(location, open_practice=True))
        self.database, self.client = app.extensions["quizgen"].database, app.test_client()
        token = keys.create(self.database, "lms", "test")
        self.client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {token}"
        self.acknowledged = set()
        self.assert_whole()

    def issue(self):
        body = {"template": "rl.q-update", "learner": "ada"}
        response = self.client.post("/api/v1/variants", json=body)
        if response.status_code == 201:
            self.acknowledged.add((response.json["id"],))
        return response

    def assert_down(self, pages=("/",)):
        def ask():
            return [self.issue(), self.client.get("/healthz"), *map(self.client.get, pages)]

        # From the thread that had a connection, and from one that had none.
        with ThreadPoolExecutor() as pool:
            for response in [*ask(), *pool.submit(ask).result()]:
                assert (response.status_code, response.headers["Retry-After"]) == (503, "5")
                assert response.headers["X-Request-Id"] in response.text
                assert self.database.name not in response.text

    def assert_whole(self):
        replies = [self.issue(), self.client.get("/healthz"), self.client.get("/")]
        assert [response.status_code for response in replies] == [201, 200, 200]
        assert set(self.database.read("SELECT id FROM variants")) == self.acknowledged


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def service(folder):
    return Service(str(folder / "quiz.db"))


@only_sqlite
def test_a_disk_with_no_room(service, folder):
    import resource

    # The system then refuses to let the log grow, which needs no privilege to arrange.
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    handler = signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, ((folder / "quiz.db-wal").stat().st_size, limits[1]))
    try:
        service.assert_down(pages=())
        assert service.client.get("/").status_code == 200
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        signal.signal(signal.SIGXFSZ, handler)
    service.assert_whole()


@only_sqlite
@pytest.mark.parametrize("lost", ["", "quiz.db"])
def test_a_file_or_folder_that_goes_and_comes_back(service, folder, tmp_path, lost):
    (folder / lost).rename(tmp_path / "away")
    service.assert_down()
    assert not (folder / lost).exists()
    if lost:
        with pytest.raises(StoreError, match="-wal file is there"):
            open_database(str(folder / lost))
    (tmp_path / "away").rename(folder / lost)
    service.assert_whole()


@only_sqlite
def test_only_its_own_backup_replaces_a_deleted_database(service, folder, tmp_path, caplog):
    path = folder / "quiz.db"
    back_up(str(path), tmp_path / "backup.db")
    path.unlink()
    shutil.copy(tmp_path / "backup.db", path)
    service.assert_down()
    assert "Delete the old -wal" in caplog.text

    shutil.rmtree(folder)
    open_database(str(path)).disconnect()
    service.assert_down()
    assert "another has taken its place" in caplog.text

    shutil.rmtree(folder)
    folder.mkdir()
    shutil.copy(tmp_path / "backup.db", path)
    service.assert_whole()
    assert service.database.read("PRAGMA journal_mode") == [("wal",)]


@only_sqlite
def test_the_manuals_backup_and_restore(service, folder, tmp_path, monkeypatch):
    monkeypatch.setenv("QUIZGEN_DB", str(folder / "quiz.db"))
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    backup, restore = re.findall(r"```sh\n([^`]*date [^`]*)```", MANUAL.read_text(encoding="utf-8"))
    subprocess.run(["bash", "-ec", backup], cwd=tmp_path, check=True)
    service.database.write("DELETE FROM variants")
    subprocess.run(["bash", "-ec", restore], cwd=tmp_path, check=True)
    service.assert_whole()


@only_sqlite
def test_what_a_deleted_log_held_is_saved(service, folder, tmp_path):
    (folder / "quiz.db-wal").unlink()
    service.assert_down()
    saved = open_database(str(shutil.copy(folder / "quiz.db", tmp_path)))
    assert set(saved.read("SELECT id FROM variants")) == service.acknowledged


def test_an_upgrade_by_another_server_fails_the_health_check():
    service = Service(os.environ["QUIZGEN_DB"])
    service.database.write("INSERT INTO quizgen_migrations VALUES (999)")
    assert service.client.get("/healthz").status_code == 503


@only_postgresql
def test_postgresql_stops_restarts_and_is_restored(tmp_path, caplog):
    with throwaway_cluster() as cluster:
        service = Service(cluster.url)
        cluster.stop("immediate")
        service.assert_down()
        cluster.start()
        service.assert_whole()

        # A restart between two requests fails neither.
        cluster.stop("fast")
        cluster.start()
        service.assert_whole()

        dump = tmp_path / "quiz.dump"
        subprocess.check_call([program("pg_dump"), "-Fc", f"--file={dump}", cluster.url])
        service.database.write("DROP SCHEMA public CASCADE")
        service.database.write("CREATE SCHEMA public")
        service.assert_down()
        subprocess.check_call([program("pg_restore"), "-1", f"--dbname={cluster.url}", dump])
        service.assert_whole()
    assert "refused" in caplog.text
    assert cluster.url.split(":")[2].partition("@")[0] not in caplog.text
