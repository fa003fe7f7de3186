"""The manual's examples run, and its links lead somewhere."""

import json
import re
from pathlib import Path

import pytest

import quizgen
from quizgen.formula.arithmetic import FUNCTIONS

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
TYPING = (ROOT / "docs" / "typing.md").read_text(encoding="utf-8")
IN_W = {"kind": "expression", "variables": ["w", "x_1", "alpha"]}


def examples(page):
    return re.findall(r"^```python\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


@pytest.mark.parametrize("page", list(filter(examples, PAGES)), ids=lambda page: page.name)
def test_the_python_examples_run(page):
    scope = {"__name__": "example"}
    for example in examples(page):
        exec(example, scope)


def test_the_authoring_examples_are_short_and_pass_check(tmp_path):
    from click.testing import CliRunner

    from quizgen.cli import main

    sources = examples(ROOT / "docs" / "authoring.md")
    assert len(sources[0].splitlines()) < 30
    (tmp_path / "templates").mkdir()
    for number, source in enumerate(sources):
        (tmp_path / "templates" / f"example{number}.py").write_text(source, encoding="utf-8")
    result = CliRunner().invoke(main, ["check", str(tmp_path)])
    assert (result.exit_code, "physics.projectile" in result.stdout) == (0, True), result.output


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for target in re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text(encoding="utf-8")):
        assert (page.parent / target).exists(), target


def rows(section):
    body = TYPING.partition(f"## {section}\n")[2].partition("\n## ")[0]
    found = [line.strip("| ").split(" | ") for line in body.splitlines() if line.startswith("| `")]
    assert found
    return [(re.findall("`(.*?)`", typed), rest) for typed, *rest in found]


def array(meaning):
    return {"kind": "matrix" if "[[" in meaning else "vector", "value": json.loads(meaning)}


@pytest.mark.parametrize(
    ("section", "key"),
    [
        ("Numbers", lambda meaning: {"kind": "number", "value": meaning}),
        ("Vectors and matrices", array),
        ("Expressions", lambda meaning: IN_W | {"value": meaning}),
        (
            "Lists of names",
            lambda m: {"kind": "sequence", "value": json.loads(m), "labels": "SAGB"},
        ),
    ],
)
def test_what_students_are_told_they_can_type(section, key):
    for texts, (meaning,) in rows(section):
        assert {quizgen.load_key(key(meaning)).judge(text).status for text in texts} == {"correct"}


def test_what_students_are_told_is_sent_back():
    key = quizgen.load_key(IN_W | {"value": "w"})
    for texts, advice in rows("What is sent back"):
        assert {key.judge(text).status for text in texts} == {"invalid"}
        for better in re.findall("`(.*?)`", advice[-1]):
            assert key.judge(better).status != "invalid"


def test_students_are_told_of_every_function():
    assert [name for name in FUNCTIONS if f"`{name}`" not in TYPING] == []
