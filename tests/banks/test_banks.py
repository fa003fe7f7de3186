import re
from collections import Counter
from itertools import islice
from pathlib import Path

import pytest

import quizgen as qg
from quizgen.banks import bank_ids, load_bank
from quizgen.banks.dealing import Dealer
from quizgen.errors import BadBank, UnknownBank

MANUAL = (Path(__file__).parents[2] / "docs" / "banks.md").read_text(encoding="utf-8")
EXAMPLE = re.search(r"```toml\n(.*?)```", MANUAL, re.S)[1]
CONV = '[[pool]]\ntemplates = ["cnn.conv-layer"]\n'
OWN = "[[pool]]\n[[pool.question]]\n"


@pytest.fixture
def bank(tmp_path):
    def read(toml):
        path = tmp_path / "bank.toml"
        path.write_bytes(toml if isinstance(toml, bytes) else toml.encode())
        return load_bank(path)

    return read


def papers(bank, count):
    return list(islice(Dealer(bank, 1).papers(), count))


def variants(bank, count):
    return [item.variant for paper in papers(bank, count) for item in paper.items]


def test_the_built_in_banks():
    assert bank_ids() == ["activations", "features", "final-exam", "neuroscience", "unit-6"]
    assert [load_bank(name).points for name in bank_ids()] == [6, 9, 100, 60, 12]
    with pytest.raises(UnknownBank, match="Did you mean unit-6"):
        load_bank("unit6")


def test_the_final_exam_covers_its_courses_outcomes():
    from quizgen.outcomes import OUTCOMES

    from_other_sources = {
        *("actor-critic", "feature-design", "state-aggregation", "value-error", "tile-coding"),
        *("step-size", "initialisation", "linear-networks", "order-features", "oja"),
        *("sequence-anomalies", "principal-direction"),
    }
    covered = set(load_bank("final-exam").describe()["outcomes"])
    assert OUTCOMES.keys() - covered <= from_other_sources


def test_the_manuals_example(bank):
    seen = variants(bank(EXAMPLE), 40)
    conv = [v.parameters for v in seen if v.template == "cnn.conv-layer"]
    assert {p["kernel"] for p in conv} == {5}
    assert {p["stride"] for p in conv} == {1, 2}
    assert {p["size"] for p in conv} <= set(range(20, 61, 4))
    assert not any(p.follows for v in seen if v.template.startswith("rl.") for p in v.parts)
    lstm = next(v for v in seen if v.template == "rnn.lstm-step")
    assert [(p.name, p.weight, p.key.to_dict()["abs"]) for p in lstm.parts[-2:]] == [
        ("c", 1, "0.01"),
        ("h", 2, "0.005"),
    ]
    assert "f" not in [part.name for part in lstm.parts]
    choice, number = ([v for v in seen if v.template.endswith(f"question-{n}")] for n in (1, 2))
    assert {v.parts[0].options[0].text for v in choice} == {"One half", "Zero", "One"}
    assert all(dict(v.parts[0].options)[v.parts[0].answer] == "One half" for v in choice)
    assert [qg.grade(number[0], {"answer": text}).score for text in ("0.81", "0.8")] == [1, 0]
    with pytest.raises(qg.Unreadable):
        qg.grade(number[0], {"answer": "0.4*2"})


def test_follow_through_reaches_across_a_part_that_is_left_out(bank):
    pins = "pins = { z_f = 1.1, z_i = -0.3, z_o = 0.5, z_c = 0.8, c_prev = 1 }\n"
    toml = f'[[pool]]\ntemplates = "rnn.lstm-step"\n{pins}parts.c.omit = true\nparts.o.omit = true'
    (variant,) = variants(bank(toml), 1)
    # 0.6225 × tanh(0.5 + 0.2826)
    assert qg.grade(variant, {"f": "0.5", "h": "0.4072"}).parts["h"].status == "follow-through"


def test_a_wider_tolerance_lets_no_mistake_pass(bank):
    wide = bank('[[pool]]\ntemplates = ["rl.q-update"]\ntolerance = { abs = 0.1 }')
    for variant in variants(wide, 50):
        original = qg.generate(variant.template, variant.seed)
        for part in original.parts:
            for answer in (mistake.answer for mistake in part.mistakes):
                assert qg.grade(variant, {part.name: answer}).parts[part.name].score == 0


def test_papers_cover_a_pool_evenly_with_distinct_variants(bank):
    dealt = papers(bank('[[pool]]\ntopics = ["cnn"]\npick = 4\npoints = 2.5'), 30)
    items = [item for paper in dealt for item in paper.items]
    assert set(Counter(item.variant.template for item in items).values()) == {20}
    assert all(len({item.variant.template for item in paper.items}) == 4 for paper in dealt)
    assert {sum(item.points for item in paper.items) for paper in dealt} == {10}
    assert len({repr(item.variant.parameters) for item in items}) == 120
    assert len({each.code for each in (*dealt, *items)}) == 150


def test_running_out_of_variants_is_reported(bank):
    few = bank(
        '[[pool]]\ntemplates = "features.tile-step-size"\npins.tau = 10\ndraw.tilings = [2, 4, 8]'
    )
    told = []
    dealer = Dealer(few, 1, lambda source, count: told.append((source.id, count)))
    assert len(list(dealer.distinct(few.pools[0], few.pools[0].sources[0]))) == 3
    assert told == [("features.tile-step-size", 3)]


@pytest.mark.parametrize(
    "untidy",
    [
        lambda toml: "\ufeff" + toml.replace("\n", "\r\n"),
        lambda toml: toml.replace("[[pool", "[[Pool").replace("points", "Points"),
        lambda toml: toml.replace("follow_through", "follow-through").replace("cnn.c", " CNN.C"),
        lambda toml: toml.replace("kernel", "Kernel").replace("pick = 2", 'pick = "2"'),
    ],
)
def test_an_untidy_file_reads_as_the_clean_one(bank, untidy):
    assert papers(bank(untidy(EXAMPLE)), 2) == papers(bank(EXAMPLE), 2)


@pytest.mark.parametrize(
    ("toml", "words"),
    [
        ("", r"needs from 1 to 500 sections"),
        ("hint_ladder = [3, 2]\n" + CONV, r"line 1: A hint ladder is four whole numbers"),
        ("titel = 'x'\n" + CONV, r"line 1: There is no field “titel”. Did you mean title"),
        (CONV + CONV + "pionts = 2", r"line 5 \(pool 2\): .*Did you mean points"),
        (CONV.replace("layer", "layr"), r"line 2 \(pool 1\): .*Did you mean cnn.conv-layer"),
        ("[[pool]]\noutcomes = ['sarza']", r"no outcome “sarza”. Did you mean sarsa"),
        ("[[pool]]\ntopics = ['serch']", r"no topic “serch”. Did you mean search"),
        ("[[pool]]\ntemplates = [1]", r"a list of names"),
        ("[[pool]]\npoints = 1", r"A pool needs templates"),
        ("pool = [1]", r"must be a table"),
        (CONV + "pins = { kernal = 5 }", r"line 3 \(pool 1, pins\): .*Did you mean kernel"),
        (CONV + "pins = { kernel = [3, 5] }", r"line 3 .*kernel must be a whole number"),
        (CONV + "draw = { stride = [1, 0] }", r"line 3 .*stride must be a whole number from 1"),
        (CONV + "draw.stride = []", r"needs from 1 to 10,000 values"),
        (CONV + "draw.size = { from = 1, to = 1e9 }", r"needs from 1 to 10,000 values"),
        (CONV + "draw.size = { from = 0.5, to = 2 }", r"needs its step"),
        (CONV + "pins.size = 9\ndraw.size = [8]", r"both pins and draw"),
        (CONV + "pick = 0", r"pick must be from 1 to 100"),
        (CONV + "pick = 1.5", r"pick must be a whole number"),
        (CONV + "points = nan", r"points must be a number"),
        (CONV + "evaluated = 'yes'", r"true or false"),
        (CONV + "tolerance = 0.01", r"must be a table"),
        (CONV + "tolerance.rel = 5", r"rel must be from 0 to 0.5"),
        (CONV + "parts.paramters.weight = 2", r"Did you mean parameters"),
        (CONV + "parts.parameters.abs = 2", r"integer, which has no tolerance"),
        (
            CONV + "parts.parameters.omit = true\nparts.output_size.omit = true",
            r"no part to answer",
        ),
        (OWN + "text = 'x'", r"\(pool 1, question 1\): A question needs its answer"),
        (OWN + "text = 'x'\noptions = ['Yes', 'No']\nanswer = 'yess'", r"Did you mean Yes"),
        (OWN + "text = 'x'\noptions = ['a', 'a']\nanswer = 'a'", r"all different"),
        (OWN + "text = 'x'\nanswer = '1,216'", r"answer must be a number"),
        (OWN + 'text = "$\\frac12$"\nanswer = 1', r"single quotes"),
        (OWN + 'text = "$2 \\times 3$"\nanswer = 1', r"single quotes"),
        (OWN + 'text = "$\\sigma$"\nanswer = 1', r"single quotes"),
        (OWN + "text = '$\\nosuch$'\nanswer = 1", r"does not compile"),
        ("[[pool]]\npick = 2\n[[pool.question]]\ntext = 'x'\nanswer = 1", r"has only 1"),
        ("title = “Quiz”", r"line 1.*straight quotes"),
        ("\n\ntitle =\u00a0'x'", r"line 3.*no-break space"),
        ("a = " + "[" * 5000, r"not valid TOML"),
        (CONV.encode("utf-16"), r"Save it as UTF-8"),
        ("#" * 1_000_001, r"larger than a bank may be"),
    ],
    ids=lambda value: repr(value)[-30:],
)
def test_a_fault_is_named_with_its_place(bank, toml, words):
    with pytest.raises(BadBank, match=words):
        bank(toml)
