"""The last commit as users install it, away from the checkout. See `make check-install`."""

import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = ["/", "/practice/rnn.lstm-step", "/docs", "/api/v1/openapi.json", "/assets/question.css"]


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_works(source, tmp_path, start_server):
    def run(*command):
        return subprocess.check_output(command, cwd=tmp_path, text=True)

    run(sys.executable, "-m", "venv", "venv")
    pip, quizgen = tmp_path / "venv/bin/pip", tmp_path / "venv/bin/quizgen"
    package = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        run(pip, "wheel", "--quiet", "--no-deps", package)
        (package,) = tmp_path.glob("*.whl")
    run(pip, "install", "--quiet", package)

    assert "forget gate" in run(quizgen, "show", "rnn.lstm-step")
    run(quizgen, "new", "my.own", "--content", "course")
    run(quizgen, "check", "course")
    run(quizgen, "preview", "nets.linear-chain", "--out", "preview.html")
    _, address = start_server(f"--chdir={tmp_path} {quizgen} serve --port 0")
    for page in PAGES:
        with closing(HTTPConnection(address.removeprefix("http://"), timeout=30)) as connection:
            connection.request("GET", page)
            assert connection.getresponse().status in (200, 302, 303), page
