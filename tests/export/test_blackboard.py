import re
from collections import defaultdict
from fractions import Fraction

import pytest

from quizgen.export import export_bank
from quizgen.export.job import Job, Printing, Report
from quizgen.export.standalone import stand_alone
from quizgen.render.terminal import to_inline_text
from tests.export import samples
from tests.export.lone_questions import Asked, check_marking
from tests.export.samples import SEED, bank_of, hostile


def export(folder, bank, variants):
    return export_bank(bank, "blackboard", folder / "pools", variants, SEED, force=True).path


def read(folder, pattern="*.txt") -> list[Asked]:
    """By the rules in Blackboard's help pages."""
    questions = []
    for file in sorted(folder.glob(pattern)):
        rows = file.read_bytes().decode().splitlines()
        assert 1 <= len(rows) <= 250
        questions += map(read_row, rows)
    return questions


def read_row(row: str) -> Asked:
    assert not re.search(r'<[a-zA-Z/]|&\w+;|\$\$|\\\(|\t"', row), "it might be taken for markup"
    kind, text, *cells = row.replace("\u2060", "").split("\t")
    assert all(cells)
    asked = Asked(re.search(r"\[Code (\S+)\]$", text)[1], text, ticks=kind == "MA")
    if kind == "NUM":
        assert all(re.fullmatch(r"-?\d+(\.\d+)?", cell) for cell in cells)
        value, margin = map(Fraction, cells)
        asked.bounds = value - margin, value + margin
        return asked
    assert kind in ("MC", "MA")
    assert 4 <= len(cells) <= 200
    marks = [{"correct": True, "incorrect": False}[mark] for mark in cells[1::2]]
    asked.menus = [list(zip(cells[::2], marks, strict=True))]
    return asked


def part_number(asked: Asked) -> int:
    """From 0: how many earlier steps it lists."""
    context = asked.text.partition("Do not answer them here.")[2].partition("QUESTION:")[0]
    return len(set(re.findall(r"(?<= )\((\d+)\) ", context)))


def shown(markdown: str) -> str:
    return to_inline_text(markdown, width=10_000)


def settings(folder):
    guide = (folder / "README.md").read_text(encoding="utf-8")
    found = re.findall(r"draw: (\d+) of (\d+)\n- Points for each: (\S+)", guide)
    return [(int(drawn), int(size), Fraction(points)) for drawn, size, points in found]


@pytest.mark.parametrize(
    ("sample", "variants"), [(samples.every_template, 4), (samples.hostile_bank, 3)]
)
def test_every_part_is_marked_rightly_and_points_add_up(tmp_path, sample, variants):
    bank = sample()
    folder = export(tmp_path, bank, variants)
    asked = defaultdict(list)
    for question in read(folder):
        asked[question.code, part_number(question)].append(question)
    behind = samples.items_behind(bank, variants).items()
    parts = {(code, n): part for code, item in behind for n, part in enumerate(item.variant.parts)}
    assert set(asked) == set(parts)
    for place, part in parts.items():
        check_marking(asked[place], part, shown)
    for pool, (drawn, size, points) in zip(bank.pools, settings(folder), strict=True):
        assert drawn <= size == len(read(folder, f"pool-{pool.number:02}-*.txt"))
        assert drawn * points == pool.pick * Fraction(str(pool.points))


@pytest.mark.parametrize(
    ("template", "part"),
    [("nets.relu-gradients", "gradient_b"), ("learning.encodings", "indicators")],
)
def test_typing_0_does_not_always_earn_an_array(template, part):
    bank = bank_of(f'[[pool]]\ntemplates = ["{template}"]')
    for _, item in Job(bank, 6, SEED, Printing(), lambda _share: None).all_items():
        steps = stand_alone(item, Report(), whole_sequences=False)
        keys = [q.cells[0].value for step in steps for q in step.questions if q.part == part]
        assert any(keys) == any(item.variant.part(part).key.value)


def test_text_survives_but_for_tabs(tmp_path):
    folder = export(tmp_path, samples.hostile_bank(), 1)
    first, *others = read(folder)
    for place in ("text", "cell", "prompt", "alt"):
        assert hostile(place).replace("\t", " ") in first.text
    assert "A = [1, n; 3, 4]" in first.text
    options = {text for question in others for menu in question.menus for text, _ in menu}
    assert {
        hostile("option").replace("\t", " "),
        hostile("yes").replace("\t", " "),
        "x²",
    } <= options
    name = re.search(r"course file (\S+)\]", first.text)[1]
    assert hostile("attachment") in (folder / "attachments" / name).read_text(encoding="utf-8")


def test_a_large_pool_is_split_and_its_bytes_repeat_without_the_seed(tmp_path):
    def files():
        folder = export(
            tmp_path, bank_of('title = "T"\n[[pool]]\ntemplates = ["rnn.lstm-step"]'), 50
        )
        return {file.name: file.read_bytes() for file in folder.iterdir()}

    first = files()
    assert [first[f"pool-01-{n}.txt"].count(b"\r\n") for n in (1, 2)] == [250, 50]
    assert b"`pool-01-1.txt` to `pool-01-2.txt`" in first["README.md"]
    assert not any(str(SEED).encode() in content for content in first.values())
    assert files() == first
