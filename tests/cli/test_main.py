import os
import subprocess
import sys
from importlib.metadata import version

import pytest


def test_version(run):
    assert run("--version").stdout == f"quizgen {version('quizgen')}\n"


def test_no_arguments_gives_the_help(run):
    assert run("").stdout == run("--help").stdout


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("shw", "Did you mean show?"),
        ("show", "Missing argument 'ID'"),
        ("show lab.ramp --sed 1", "--seed"),
        ("show lab.rmp", "Did you mean lab.ramp"),
        ("show lab.ramp --content nowhere", "'nowhere' does not exist"),
        ("show lab.ramp --seed x", "A seed is a whole number"),
        ("show lab.ramp --set run", "Expected NAME=VALUE"),
        ("show lab.ramp --set run=1 --set run=2", "given twice"),
        ("show lab.ramp --set run=1.5", "run must be a whole number"),
        ("show lab.ramp --set slope=NaN", "slope must be a number"),
        ("show lab.ramp --save course/templates/ramp.py/below", "ramp.py"),
        ("list --topic lob", "Did you mean lab"),
        ("list --outcome slops", "Did you mean slopes"),
        ("grade lab.ramp height=1", "Missing option '--seed'"),
        ("grade lab.ramp --seed 1 hieght=1", "Did you mean height?"),
        ("grade lab.ramp --seed 1 height=1 + 2", "Expected PART=ANSWER"),
        ("grade lab.ramp --seed 1 height=1+", "height: "),
        ("preview lab.rmp", "Did you mean lab.ramp"),
    ],
)
def test_an_error_is_one_line_that_names_its_cause(content, refusal, line, cause):
    assert cause in refusal(line)


def quizgen(*arguments, **options):
    return subprocess.run([sys.executable, *arguments], stderr=subprocess.PIPE, **options)


def test_a_closed_pipe_is_not_reported():
    reader, writer = os.pipe()
    os.close(reader)
    result = quizgen("-m", "quizgen", "show", "cnn.conv-layer", stdout=writer)
    os.close(writer)
    assert result.stderr == b""


def test_output_is_utf_8_whatever_the_locale(content, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    result = quizgen("-m", "quizgen", "show", "lab.ramp", "--solution", stdout=subprocess.PIPE)
    assert "m × x" in result.stdout.decode()


@pytest.mark.parametrize("arguments", [["list"], ["show", "cnn.conv-layer"]])
def test_quick_commands_import_nothing_heavy(arguments):
    result = quizgen("-X", "importtime", "-m", "quizgen", *arguments, stdout=subprocess.DEVNULL)
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.decode().splitlines()}
    assert (result.returncode, "click" in imported) == (0, True)
    assert not imported & {"sympy", "flask", "sqlite_utils", "drawsvg", "typst"}
