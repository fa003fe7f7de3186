"""docs/cli.md is written from the commands' own help. Run this file to write it again."""

import subprocess
import sys
from pathlib import Path

import click
import pytest

from quizgen.cli import COMMANDS, main

PAGE = Path(__file__).parents[2] / "docs" / "cli.md"
INTRODUCTION = """\
# The command line

<!-- Generated from the commands' help by `python tests/cli/test_reference.py`. -->

`python -m quizgen` is the same as `quizgen`. Options follow the command's name. An error is one
line on standard error; the exit status is 2 for a malformed command, and 1 for other errors.
"""


def help_pages(command, name, parent=None):
    context = click.Context(command, parent, name, terminal_width=88, **command.context_settings)
    yield context.command_path, command.get_help(context)
    if isinstance(command, click.Group):
        for each in command.list_commands(context):
            yield from help_pages(command.get_command(context, each), each, context)


def reference():
    pages = help_pages(main, "quizgen")
    return INTRODUCTION + "".join(f"\n## {name}\n\n```text\n{text}\n```\n" for name, text in pages)


def test_the_reference_is_current():
    # In a new process, since click keeps a command's help option as its first caller had it.
    script = f"from runpy import run_path; print(run_path({__file__!r})['reference'](), end='')"
    printed = subprocess.check_output([sys.executable, "-Xutf8", "-c", script], encoding="utf-8")
    assert PAGE.read_text(encoding="utf-8") == printed, (
        "docs/cli.md is stale. Run: python tests/cli/test_reference.py"
    )


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_examples(run, name):
    assert f"quizgen {name}" in run(f"{name} --help").stdout.partition("Example")[2]


@pytest.mark.parametrize("name", ["list", "show", "grade", "new"])
def test_the_examples_work(run, name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = run(f"{name} --help").stdout.partition("Examples:\n")[2].partition("\n\n")[0]
    for example in examples.split("\n"):
        assert run(example.strip().removeprefix("quizgen ")).stdout


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
