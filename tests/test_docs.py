"""The manual's examples run, and its links lead somewhere."""

import json
import re
from pathlib import Path

import pytest
from click.testing import CliRunner

import quizgen
from quizgen.cli import main
from quizgen.formula.arithmetic import FUNCTIONS
from tests.templates.conftest import Drawn

ROOT = Path(__file__).parents[1]
CONTRIBUTING = ROOT / "CONTRIBUTING.md"
PAGES = [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").glob("*.md"))]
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
    sources = examples(ROOT / "docs" / "authoring.md")
    assert len(sources[0].splitlines()) < 30
    (tmp_path / "templates").mkdir()
    for number, source in enumerate(sources):
        (tmp_path / "templates" / f"example{number}.py").write_text(source, encoding="utf-8")
    result = CliRunner().invoke(main, ["check", str(tmp_path)])
    assert (result.exit_code, "physics.projectile" in result.stdout) == (0, True), result.output


def test_the_first_contribution_passes_check_and_its_own_tests(tmp_path):
    # Under another id, since whoever is following the page has a built-in template with its own.
    template, tests = (each.replace('"probability.', '"trial.') for each in examples(CONTRIBUTING))
    (tmp_path / "templates").mkdir()
    (tmp_path / "templates" / "two_draws.py").write_text(template, encoding="utf-8")
    result = CliRunner().invoke(main, ["check", str(tmp_path), "--finished"])
    assert (result.exit_code, "trial.two-draws" in result.stdout) == (0, True), result.output

    def pinned(id, seed=0, **pins):
        return Drawn(catalog.get(id).draw(seed, pins))

    catalog, scope = quizgen.Catalog(tmp_path), {}
    exec(tests, scope)
    scope["test_against_every_pair_of_balls"](lambda id, n: [pinned(id, seed) for seed in range(n)])
    scope["test_three_red_and_two_blue"](pinned)


def test_contributors_are_told_of_every_make_target():
    targets = re.findall(r"^([a-z-]+):", (ROOT / "Makefile").read_text(encoding="utf-8"), re.M)
    listed = re.findall(r"^\| `make ([a-z-]+)`", prose(CONTRIBUTING), re.M)
    assert sorted(listed) == sorted(targets)


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text(encoding="utf-8"), flags=re.M | re.S)


def anchors(page):
    """As GitHub makes them from headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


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
