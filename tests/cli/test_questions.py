"""`list`, `show` and `grade`."""

import json
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

from quizgen import Catalog

pytestmark = pytest.mark.usefixtures("content")

RAMP = "lab.ramp --seed 1 --set slope=1.5 --set run=7 --set unit=m"


def ids(result):
    return [each["id"] for each in json.loads(result.stdout)]


def test_list_puts_your_own_templates_beside_the_built_in_ones(run):
    listing = run("list").stdout
    assert re.search(r"^lab\n  lab\.ramp +Height of a <ramp>$", listing, re.MULTILINE)
    assert "Convolutional networks\n  cnn." in listing


@pytest.mark.parametrize("filters", ["--topic lab", "--outcome slopes", "RAMP height"])
def test_list_filters(run, filters):
    assert ids(run(f"list {filters} --json")) == ["lab.ramp"]


def test_list_needs_every_filter_to_match(run):
    assert ids(run("list ramp --topic cnn --json")) == []
    assert run("list ramp convolution").stderr == "No template matches.\n"


def test_list_reports_a_broken_file_and_lists_the_rest(run, content):
    (content / "templates" / "broken.py").write_text("\n1 / 0")
    result = run("list --json")
    assert "lab.ramp" in ids(result)
    assert "broken.py, line 2" in result.stderr


def test_show_has_all_that_is_needed_to_answer_and_no_more(run):
    shown = run(f"show {RAMP}").stdout
    for needed in [
        "lab.ramp, seed 1\n",
        "A ramp has slope m = 1.5 and runs for 7 m.",
        "Figure: A rising line.",
        "Attachment: ramp.csv",
        "[height] How high is it?",
        "0.2%",
        "`up` It rises.",
    ]:
        assert needed in shown
    for secret in ["10.5", "8.5", "Multiply", "rise over run"]:
        assert secret not in shown
        assert secret in run(f"show {RAMP} --solution").stdout


def test_the_seed_that_show_prints_gives_the_same_variant(run):
    shown = run("show lab.ramp").stdout
    seed = re.search(r"seed (\d+)", shown)[1]
    assert run(f"show lab.ramp --seed {seed}").stdout == shown
    assert run("show lab.ramp").stdout != shown


def test_show_json_is_the_whole_variant(run, content):
    variant = Catalog(content).get("lab.ramp").draw(5)
    assert json.loads(run("show lab.ramp --seed 5 --json").stdout) == variant.to_dict()


@pytest.mark.parametrize(
    ("name", "typed", "value"),
    [
        ("slope", "1/3", "1/3"),
        ("slope", "123456.000000000001", "123456.000000000001"),
        ("slope", "-2e-1", "-0.2"),
        ("unit", "ft", "ft"),
        ("unit", '"ft"', "ft"),
        ("marks", "[4, 5]", [4, 5]),
    ],
)
def test_set_reads_json_fractions_and_words_exactly(run, name, typed, value):
    shown = run(f"show lab.ramp --set '{name}={typed}' --json").stdout
    assert json.loads(shown)["parameters"][name] == value


def test_show_saves_attachments_and_figures(run):
    run(f"show {RAMP} --save out/files")
    assert Path("out/files/ramp.csv").read_text() == "run\n7\n"
    assert ElementTree.parse("out/files/figure-1.svg").getroot().tag.endswith("svg")


def test_grade_names_the_mistake(run):
    assert run(f"grade {RAMP} height=8.5 way=up").stdout.splitlines() == [
        "[height] incorrect (added)",
        "    Multiply: m × x.",
        "[way] correct",
        "Score: 50%",
    ]


def test_grade_json(run):
    result = json.loads(run(f"grade {RAMP} 'height=1.5 * 7' --json").stdout)
    assert result["score"] == 0.5
    assert [part["status"] for part in result["parts"].values()] == ["correct", "blank"]


def test_evaluated_refuses_arithmetic_left_undone(run, refusal):
    assert "height: " in refusal(f"grade {RAMP} 'height=1.5 * 7' --evaluated")
    assert run(f"show {RAMP} --evaluated").stdout != run(f"show {RAMP}").stdout
