import os
import re
from collections import Counter, defaultdict
from copy import deepcopy
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import pytest
from lxml import etree

from quizgen.banks import load_bank
from quizgen.banks.reading import read_bank
from quizgen.catalog import Catalog
from quizgen.errors import ExportError
from quizgen.export import export_bank
from quizgen.export.canvas.groups import split_points
from tests.export import samples
from tests.export.canvas_reader import read
from tests.export.lone_questions import check_marking
from tests.export.samples import HOSTILE_MATHS, SEED, bank_of, hostile

DATA = Path(os.environ.get("QUIZGEN_TEST_DATA", Path(__file__).parents[3] / "shared"))


def export(folder, bank, variants, seed=SEED):
    exported = export_bank(bank, "canvas", folder / "quiz.zip", variants, seed, force=True)
    return read(exported.path), exported.report


def pool_of(*templates, settings=""):
    return bank_of(f'title = "T"\n[[pool]]\ntemplates = {list(templates)}\n{settings}')


def fixed(*questions):
    return bank_of(
        'title = "T"\n' + "".join(f"[[pool]]\n[[pool.question]]\n{q}\n" for q in questions)
    )


def own_template(folder, parts):
    (folder / "templates").mkdir()
    (folder / "templates" / "own.py").write_text(
        "import quizgen as qg\n"
        '@qg.template("own.one", "Own")\n'
        "def one(n: int = qg.one_of(3, 4, 5, 6)):\n"
        f'    return qg.Question(text="Think.", parts={parts}, solution="So.")\n'
    )
    return lambda settings="": read_bank(
        "own", f'title = "T"\n[[pool]]\ntemplates = ["own.one"]\n{settings}', "", Catalog(folder)
    )


def check_every_part(quiz, bank, variants):
    asked = defaultdict(list)
    for item in quiz.items:
        asked[item.code, item.part].append(item)
    behind = samples.items_behind(bank, variants)
    parts = {(code, p.name): p for code, item in behind.items() for p in item.variant.parts}
    assert set(asked) == set(parts)
    for place, part in parts.items():
        check_marking(asked[place], part, shown=str)


@pytest.fixture(scope="module")
def everything(tmp_path_factory):
    return export(tmp_path_factory.mktemp("canvas"), samples.every_template(), 1)[0]


@pytest.fixture(scope="module")
def awkward(tmp_path_factory):
    return export(tmp_path_factory.mktemp("canvas"), samples.hostile_bank(), 3)[0]


def test_every_part_of_every_template_is_marked_rightly(everything):
    check_every_part(everything, samples.every_template(), 1)
    for pool in samples.every_template().pools:
        assert everything.points(pool.number) == Fraction(str(pool.points))


def test_every_kind_of_part_is_marked_rightly(awkward):
    check_every_part(awkward, samples.hostile_bank(), 3)


@pytest.mark.skipif(not DATA.is_dir(), reason="the folder of schemas is absent")
def test_the_quiz_follows_the_dtd(everything, awkward):
    dtd = etree.DTD(DATA / "schemas/qtiv1p2/ims_qtiasiv1p2p1.dtd")
    for quiz in (everything, awkward):
        root = deepcopy(quiz.assessment)
        etree.strip_elements(root, "selection_extension")  # Canvas's own, for points.
        assert dtd.validate(root), dtd.error_log


def test_text_survives_in_every_place(awkward):
    items = {item.part: item for item in awkward.items if item.part != "answer"}
    for place in ("text", "cell", "prompt", "alt"):
        assert hostile(place) in items["integer"].text
    assert rf"\({HOSTILE_MATHS}\)" in items["integer"].text
    assert hostile("title") in items["integer"].title
    assert hostile("solution") in items["integer"].feedback["general_fb"]
    for part in ("integer", "sequence", "choice"):
        assert any(hostile("feedback") in text for text in items[part].feedback.values())
    assert (hostile("option"), True) in items["choice"].menus[0]
    assert (hostile("option").replace("\t", " "), True) in items["sequence"].menus[0]
    assert samples.hostile_bank().pools[0].title in awkward.groups[0].title
    assert awkward.settings.findtext("title") == samples.hostile_bank().title
    assert "Ωμέγα" in awkward.settings.findtext("description")
    image, attachment = items["integer"].files
    assert awkward.files[image].startswith(b"\x89PNG")
    assert hostile("attachment") in awkward.files[attachment].decode()
    assert sum(name.endswith(".png") for name in awkward.files) == 1


def test_weights_set_the_points_and_a_matrix_is_one_question(awkward):
    points = {group.items[0].part: group.pick * group.points for group in awkward.groups}
    for part, weight in {"number": 2.5, "choice": 0.5, "matrix": 1, "sequence": 1}.items():
        assert points[part] == pytest.approx(7.5 * weight / 14, abs=0.01)
    assert all(len({item.part for item in group.items}) == 1 for group in awkward.groups)
    assert awkward.points() == Fraction(awkward.settings.findtext("points_possible")) == 11.5


def test_a_question_repeats_what_it_leans_on_and_no_more(everything):
    def text(fragment):
        return next(item.text for item in everything.items if fragment in item.text)

    assert "Which path does the search return?" in text("What does that path cost?")
    assert "that path cost" not in text("Which path does the search return?")
    assert re.search(r"Options: .*x_\{?1\b.*in that list", text("in that list"), re.DOTALL)


@pytest.mark.parametrize(("pick", "variants"), [(1, 6), (2, 6), (3, 6), (4, 1), (7, 2)])
def test_mixed_pools_add_up_and_repeat_no_question(tmp_path, pick, variants):
    templates = "rnn.lstm-step", "rnn.parameter-count", "rl.returns"
    quiz, _ = export(
        tmp_path, pool_of(*templates, settings=f"pick = {pick}\npoints = 2.5"), variants
    )
    assert quiz.points() == Fraction("2.5") * pick
    assert max(Counter(item.html for item in quiz.items).values()) == 1
    assert {item.code for item in quiz.items} == set(
        samples.items_behind(pool_of(*templates), variants)
    )


def test_when_everyone_gets_every_template_no_group_mixes_them(tmp_path):
    bank = pool_of("rnn.lstm-step", "rl.q-update", settings="pick = 2")
    quiz, _ = export(tmp_path, bank, 3)
    assert [{item.part for item in group.items} for group in quiz.groups] == [
        {part.name}
        for source in bank.pools[0].sources
        for part in source.template.draw(1, {}).parts
    ]


def test_too_few_variants_keep_the_points_and_are_reported(tmp_path):
    quiz, report = export(tmp_path, pool_of("rnn.parameter-count", settings="pick = 4"), 3)
    assert [(group.pick, group.points) for group in quiz.groups] == [(2, 2)]
    assert any("too few variants" in note for note in report.notes)


def test_a_question_that_variants_share_cannot_be_drawn_twice(tmp_path):
    parts = '[qg.integer("a", "One and one?", 2), qg.integer("b", f"Twice {n}?", 2 * n)]'
    quiz, _ = export(tmp_path, own_template(tmp_path, parts)("pick = 2"), 4)
    assert [(len(g.items), g.pick, g.points) for g in quiz.groups] == [(1, 1, 1), (4, 2, 0.5)]


def test_a_choice_offers_just_one_of_its_right_options(tmp_path):
    options = '{"a": "Two", "b": "Three", "c": f"{2 * n}"}'
    parts = f'[qg.choice("prime", "Which is prime?", "a", also=["b"], options={options})]'
    quiz, _ = export(tmp_path, own_template(tmp_path, parts)(), 4)
    for item in quiz.items:
        assert sorted((text.isalpha(), right) for text, right in item.menus[0]) == [(0, 0), (1, 1)]
    assert len(quiz.items) == 4


@pytest.mark.parametrize("points", ["1", "0.01", "0.125", "1000"])
def test_shares_sum_exactly_and_none_is_nothing(points):
    shares = split_points(Decimal(points), [Fraction(1), Fraction(1, 100), *[Fraction(3)] * 5])
    assert sum(shares) == Decimal(points)
    assert min(shares) > 0


def test_small_answers_survive_rounding_to_four_decimals(tmp_path):
    answers = ["0.03125\nabs = 0", "-1.5e-13", "0.123449\nabs = 0.00011", "0.05004", "0.0499"]
    bank = fixed(*(f'text = "Say it."\nanswer = {answer}' for answer in answers))
    quiz, _ = export(tmp_path, bank, 1)
    check_every_part(quiz, bank, 1)
    assert [item.scale for item in quiz.items] == [1000, 10**12, 1, 1, 1000]


@pytest.mark.parametrize(
    ("question", "why"),
    [
        (f'text = "{"word " * 4000}"\nanswer = 1', "longer than Canvas allows"),
        (f'text = "Say it."\nanswer = {2**60 + 1}', "more digits"),
    ],
    ids=["long text", "long answer"],
)
def test_what_canvas_would_spoil_is_left_out(tmp_path, question, why):
    quiz, report = export(tmp_path, fixed(question, 'text = "Fine."\nanswer = 2'), 1)
    assert len(quiz.items) == quiz.points() == 1
    assert any(why in omission for omission in report.omissions)
    with pytest.raises(ExportError, match="can grade nothing"):
        export(tmp_path, fixed(question), 1)


def test_bytes_repeat_without_the_seed_and_another_seed_is_another_quiz(tmp_path):
    def exported(seed):
        quiz, _ = export(tmp_path, load_bank("unit-6"), 1, seed)
        assert not any(str(seed).encode() in content for content in quiz.files.values())
        return (tmp_path / "quiz.zip").read_bytes(), quiz.settings.get("identifier")

    first = exported(SEED)
    assert exported(SEED) == first
    assert exported(SEED + 1)[1] != first[1]
