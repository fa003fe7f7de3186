"""Choosing what to check, and what `quizgen check` prints."""

import json
import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from quizgen import Catalog, UnknownTemplate
from quizgen.checks.examination import Plan
from quizgen.checks.faults import Kind
from quizgen.cli import main

ROOT = Path(__file__).parents[2]
SOUND = "def sample(n=qg.between(1, 9)):\n    print(n)\n    return ask()"
FAULTY = "def sample(n=qg.between(1, 9)):\n    return 1 / 0"


def ids(checker, *names, content=None):
    return [target.id for target in checker.find([*map(str, names)], content)]


def faults(checker, *names, content=None):
    reports = checker.check(checker.find([*map(str, names)], content), Plan(2))
    return {report.path.name: [(f.kind, f.line) for f in report.faults] for report in reports}


def test_built_in_templates_by_id_topic_folder_and_file(checker):
    everything = Catalog().ids()
    cnn = [name for name in everything if name.startswith("cnn.")]
    assert ids(checker) == ids(checker, ROOT / "templates") == everything
    assert ids(checker, "cnn") == ids(checker, ROOT / "templates/cnn", "cnn.conv-layer") == cnn
    assert ids(checker, ROOT / "templates/cnn/conv_layer.py") == ["cnn.conv-layer"]


def test_own_templates_by_default_id_topic_and_folder(checker, write, tmp_path):
    write(SOUND, "templates/deep/sample.py")
    for names in ([], ["lab"], ["lab.sample"], [tmp_path]):
        assert ids(checker, *names, content=tmp_path) == ["lab.sample"]
    assert ids(checker, tmp_path) == ids(checker, tmp_path / "templates/deep") == ["lab.sample"]


def test_hidden_folders_are_not_run(checker, write, tmp_path):
    write(SOUND)
    write("not Python", ".venv/other.py")
    assert ids(checker, tmp_path) == ["lab.sample"]


def test_nothing_to_check_is_an_error(checker, tmp_path):
    with pytest.raises(UnknownTemplate, match=r"Did you mean cnn\.conv-layer"):
        ids(checker, "cnn.conv-layr")
    for names in ([tmp_path], []):
        with pytest.raises(UnknownTemplate, match="no templates in"):
            ids(checker, *names, content=tmp_path)


def test_files_that_do_not_load_spare_the_others(checker, write, tmp_path):
    write(SOUND, "templates/sound.py")
    (tmp_path / "templates/broken.py").write_text("ID = 'lab.broken'\ndef (")
    (tmp_path / "templates/fatal.py").write_text("import os\nos._exit(1)")
    broken = {"broken.py": [("does-not-load", 2)]}
    others = {"fatal.py": [("kills-process", None)], "sound.py": []}
    assert faults(checker, content=tmp_path) == broken | others
    assert faults(checker, "lab.broken", content=tmp_path) == broken


def test_duplicate_ids_name_the_other_file(checker, write, tmp_path):
    paths = [write(SOUND, name) for name in ("one.py", "two.py", "copy.py")]
    paths[2].write_text(paths[2].read_text().replace("lab.sample", "cnn.conv-layer"))
    reports = checker.check(checker.find([str(tmp_path)]), Plan(2))
    for report, rival in zip(reports, ("conv_layer.py", "two.py", "one.py"), strict=True):
        (fault,) = report.faults
        assert fault.kind == "duplicate-id"
        assert rival in fault.message


LESSON = (ROOT / "docs/lessons.md").read_text("utf-8").split("```python\n")[1].split("```")[0]


@pytest.mark.parametrize(
    ("old", "new", "kind", "words"),
    [
        ("", "", None, ""),
        ("import quizgen as qg", "import nothing", "does-not-load", "nothing"),
        ("learning.sgd-step", "lab.none", "does-not-load", "no template"),
        ("xs = [start(seed)]", "xs = [1 / (seed - 2)]", "lesson-fails", "ZeroDivisionError"),
        ("found['x']", "found['y']", "lesson-fails", "KeyError"),
        ('else "explodes" if', 'else "grows" if', "lesson-fails", "'grows' is not one"),
        ("if rate < 1 else", "if rate > 1 else", "lesson-fails", "and has 0"),
    ],
)
def test_own_lessons_are_checked(checker, tmp_path, old, new, kind, words):
    (tmp_path / "templates").mkdir()
    (tmp_path / "templates/lesson_descent.py").write_text(LESSON.replace(old, new), "utf-8")
    (report,) = checker.check(checker.find([], tmp_path), Plan(2))
    assert report.template == "lessons/descent"
    assert [(f.kind, words in f.message) for f in report.faults] == [(kind, True)] * bool(kind)


def test_progress_climbs_to_the_end(checker):
    shares = []
    checker.check(checker.find(["cnn.conv-layer"]), Plan(5, count_variety=False), shares.append)
    assert shares == sorted(shares)
    assert 0 <= shares[0] < shares[-1] == 1


def test_table_then_each_fault_with_its_remedy(write):
    path = write(FAULTY)
    result = CliRunner().invoke(main, ["check", str(path)])
    assert (result.exit_code, result.stderr) == (1, "")
    assert re.search(r"^lab\.sample( +-){6} +1$", result.stdout, re.MULTILINE)
    assert f"lab.sample: exception, seed 0\n  {path.resolve()}, line 10\n" in result.stdout
    assert "To mend: Correct the code" in result.stdout


def test_json_is_not_spoilt_by_a_template_that_prints(write, capfd):
    result = CliRunner().invoke(main, ["check", str(write(SOUND)), "--variants", "7", "--json"])
    data = json.loads(result.stdout)
    (report,) = data["templates"]
    assert (result.exit_code, data["ok"], report["faults"]) == (0, True, [])
    assert report["figures"]["variants"] == 7
    assert report["figures"]["guesses"] == {"x": {"answer": "7", "right": 1}}
    assert capfd.readouterr().out == ""


def test_the_manual_lists_every_kind():
    manual = (ROOT / "docs/checking.md").read_text(encoding="utf-8")
    assert [kind for kind in Kind if f"| `{kind}` |" not in manual] == []
