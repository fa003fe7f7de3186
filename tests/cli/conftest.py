import shlex

import pytest
from click.testing import CliRunner

from quizgen.cli import main

RAMP = r"""
import quizgen as qg


@qg.template("lab.ramp", "Height of a <ramp>", outcomes=["slopes"])
def ramp(
    slope=qg.decimals(1.1, 3),
    run=qg.between(3, 9),
    unit=qg.one_of("m", "ft"),
    marks=qg.list_of(qg.between(1, 9), 2),
):
    added = qg.Mistake("added", slope + run, r"Multiply: $m \times x$.")
    options = {"up": "It *rises*.", "down": "It falls."}
    return qg.Question(
        text="A ramp has slope $m = @slope$ and runs for @run @unit.",
        figure=qg.figures.plot(qg.figures.line([(0, 0), (1, slope)]), alt="A rising line."),
        attachments=[qg.Attachment("ramp.csv", f"run\n{run}\n")],
        parts=[
            qg.number("height", "How high is it?", slope * run, added),
            qg.choice("way", "Which way?", "up", options=options),
        ],
        hints=["Think of rise over run."],
        solution="The height is @height.",
    )
"""


@pytest.fixture
def content(tmp_path, monkeypatch):
    """An instructor's folder, `course` in the working directory, that holds `lab.ramp`."""
    monkeypatch.chdir(tmp_path)
    folder = tmp_path / "course"
    (folder / "templates").mkdir(parents=True)
    (folder / "templates" / "ramp.py").write_text(RAMP, encoding="utf-8")
    monkeypatch.setenv("QUIZGEN_CONTENT", str(folder))
    return folder


@pytest.fixture
def run():
    """Runs a command line that must succeed."""

    def run(line):
        result = CliRunner().invoke(main, shlex.split(line), catch_exceptions=False)
        assert result.exit_code == 0, result.stderr
        return result

    return run


@pytest.fixture
def refusal():
    """Runs a command line that must fail with one line on standard error, and gives that line."""

    def refusal(line):
        result = CliRunner().invoke(main, shlex.split(line), catch_exceptions=False)
        assert result.exit_code != 0
        (message,) = result.stderr.splitlines()
        return message

    return refusal
