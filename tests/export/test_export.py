"""What all the formats share, and the two that are plain data."""

import csv
import json

import pytest
from click.testing import CliRunner

import quizgen
from quizgen.cli import main

FAILING = """import quizgen as qg

@qg.template("my.failing", "")
def failing(n=qg.between(0, 30)):
    return qg.Question(text="", parts=[qg.number("x", "", 1 / n)])
"""


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda line: CliRunner().invoke(main, line.split(), catch_exceptions=False)


def test_json_holds_whole_variants(run, tmp_path):
    assert run("export features --format json --variants 3 --seed 5 --out a.json").exit_code == 0
    data = json.loads((tmp_path / "a.json").read_bytes())
    assert (data["bank"], data["seed"], len(data["variants"])) == ("features", "5", 27)
    for variant in data["variants"]:
        assert quizgen.Variant.from_dict(variant) == quizgen.generate(
            variant["template"], variant["seed"]
        )


def test_a_random_seed_is_recorded_and_repeats_the_export(run, tmp_path):
    printed = run("export unit-6 --format csv --variants 2 --out a.csv").stdout
    seed = json.loads((tmp_path / "a.csv.record.json").read_bytes())["seed"]
    run(f"export unit-6 --format csv --variants 2 --out b.csv --seed {seed}")
    run("export unit-6 --format csv --variants 2 --out c.csv")
    a, b, c = ((tmp_path / f"{name}.csv").read_bytes() for name in "abc")
    assert a == b != c
    assert seed in printed
    assert seed.encode() not in a


def test_a_code_leads_to_its_key(run, tmp_path):
    run("export unit-6 --format json --variants 3 --out a.json")
    variant = json.loads((tmp_path / "a.json").read_bytes())["variants"][-2]
    typed = variant["code"].lower().replace("-", "").replace("0", "o")
    (found,) = json.loads(run(f"lookup {typed} a.json.record.json --json").stdout)
    assert found["parts"] == variant["parts"]
    assert "Solution" in run(f"lookup {typed} a.json.record.json").stdout
    assert "Nothing in this export" in run("lookup 0000-0000 a.json.record.json").stderr
    assert "not the .record.json" in run("lookup 0000-0000 a.json").stderr
    record = tmp_path / "a.json.record.json"
    record.write_bytes(record.read_bytes().replace(b"cnn.conv-layer", b"own.mine"))
    assert "--content" in run(f"lookup {typed} a.json.record.json").stderr


def test_nothing_is_overwritten_without_force(run, tmp_path):
    (tmp_path / "a.csv").write_text("mine")
    line = "export features --format csv --variants 1 --out a.csv"
    assert "--force" in run(line).stderr
    assert (tmp_path / "a.csv").read_text() == "mine"
    assert run(f"{line} --force").exit_code == 0
    assert "features.scaling" in (tmp_path / "a.csv").read_text(encoding="utf-8")


def test_a_private_folder_stays_private(run, tmp_path):
    (tmp_path / "private").mkdir(0o700)
    assert run("export features --format blackboard --variants 1 --out private").exit_code == 0
    assert (tmp_path / "private").stat().st_mode & 0o077 == 0


def test_a_failed_export_leaves_nothing(run, tmp_path):
    (tmp_path / "own/templates").mkdir(parents=True)
    (tmp_path / "own/templates/failing.py").write_text(FAILING)
    (tmp_path / "own/bank.toml").write_text("[[pool]]\ntemplates = ['my.failing']")
    result = run("export own/bank.toml --content own --format json --variants 40 --out a.json")
    assert (result.exit_code, "ZeroDivisionError" in result.stderr) == (1, True)
    assert [path.name for path in tmp_path.iterdir()] == ["own"]


def test_too_few_variants_are_reported(run, tmp_path):
    (tmp_path / "b.toml").write_text(
        "[[pool]]\ntemplates = 'features.tile-step-size'\npins.tau = 5"
    )
    printed = run("export b.toml --format csv --variants 100 --out a.csv").stdout
    assert "Only 31 distinct variants" in printed


@pytest.mark.parametrize("text", ["=1+1", "+x", "-x", "@SUM(A1)", 'a, "b"\tc\n\n李 <&>'])
def test_no_csv_cell_is_a_formula(run, tmp_path, text):
    quoted = json.dumps(text)
    question = f"[[pool.question]]\ntext = {quoted}\nsolution = {quoted}\nanswer = -2"
    (tmp_path / "b.toml").write_text(f"[[pool]]\n{question}")
    run("export b.toml --format csv --out a.csv")
    with (tmp_path / "a.csv").open(encoding="utf-8-sig", newline="") as file:
        (row,) = csv.DictReader(file)
    assert row["text"] == row["solution"] == (text if text[0] == "a" else f"'{text}")
    assert row["answer"] == "-2"
