import json
from pathlib import Path

import pytest

pytestmark = pytest.mark.usefixtures("content")


def test_the_starter_passes_check(run):
    run("new physics.round-trip --content fresh")
    assert Path("fresh/templates/physics/round_trip.py").is_file()
    assert "physics.round-trip" in run("check physics.round-trip --content fresh").stdout


def test_a_copy_asks_the_same_question_under_its_own_id(run):
    run("new cnn.mine --from cnn.conv-layer")
    original = json.loads(run("show cnn.conv-layer --seed 1 --json").stdout)
    pins = [f"--set '{name}={json.dumps(value)}'" for name, value in original["parameters"].items()]
    copy = json.loads(run(f"show cnn.mine {' '.join(pins)} --json").stdout)
    assert (copy["template"], copy["text"]) == ("cnn.mine", original["text"])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("lab.ramp", "in use"),
        ("cnn.conv-layer", "in use"),
        ("projectile", "is not an id"),
        ("../a.b", "is not an id"),
        ("lab.mine --from cnn.conv-layr", "Did you mean cnn.conv-layer"),
    ],
)
def test_a_refusal_writes_nothing(refusal, content, arguments, cause):
    before = list(content.rglob("*"))
    assert cause in refusal(f"new {arguments}")
    assert list(content.rglob("*")) == before


def test_a_file_is_never_overwritten(refusal, content):
    path = content / "templates" / "lab" / "notes.py"
    path.parent.mkdir()
    path.write_text("# mine")
    assert "notes.py" in refusal("new lab.notes")
    assert path.read_text() == "# mine"
