"""QTI 2.1 and 3.0 packages, against the schemas and a reader that marks them."""

import os
import re
from fractions import Fraction
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from lxml import etree

import quizgen
from quizgen.errors import ExportError
from quizgen.export import export_bank
from quizgen.export.lowering import lower
from tests.export.qti_reader import (
    INTERACTIONS,
    items_in,
    parse,
    read_package,
    text_of,
    the_test_in,
)
from tests.export.qti_student import enter, exact, right_responses
from tests.export.samples import (
    SEED,
    bank_of,
    every_template,
    hostile,
    hostile_bank,
    items_behind,
)

SHARED = Path(os.environ.get("QUIZGEN_TEST_DATA", Path(__file__).parents[3] / "shared"))
SCHEMAS = {
    "qti21": ("qtiv2p1/imsqti_v2p1.xsd", "imscp_v1p1.xsd"),
    "qti30": (
        "qtiv3p0/imsqti_asiv3p0_sbacv1p0_v1p0.xsd",
        "qtiv3p0-manifest/imsqtiv3p0_imscpv1p2_v1p0.xsd",
    ),
}

pytestmark = pytest.mark.parametrize("version", SCHEMAS)
each_bank = pytest.mark.parametrize("bank", [every_template, hostile_bank])


@cache
def unusual_bank():
    markdown = Path(__file__).with_name("qti_unusual.md").read_text(encoding="utf-8")
    text = f"'''{markdown}'''"
    question = f"text = {text}\nsolution = {text}\noptions = ['a', {text}]\nanswer = 'a'"
    return bank_of(f"instructions = {text}\n[[pool]]\n[[pool.question]]\n{question}")


def export(bank, version, variants=1):
    with TemporaryDirectory() as folder:
        result = export_bank(bank, version, Path(folder, "pool.zip"), variants, SEED)
        return read_package(result.path), result.report


@cache
def exported(bank, version):
    return export(bank(), version)


@cache
def behind(bank):
    return items_behind(bank(), 1)


@cache
def questions(bank, version):
    """Each item, with the variant and the points behind it, and its right responses."""
    items = items_in(exported(bank, version)[0])
    assert items.keys() == behind(bank).keys()
    return [
        (items[code], variant, points, right_responses(items[code], variant))
        for code, variant, points in behind(bank).values()
    ]


@cache
def schema(name):
    return etree.XMLSchema(etree.parse(SHARED / "schemas" / name))


@pytest.mark.skipif(not SHARED.is_dir(), reason="QUIZGEN_TEST_DATA names no folder")
@pytest.mark.parametrize("bank", [every_template, hostile_bank, unusual_bank])
def test_every_file_is_valid(version, bank):
    for name, content in exported(bank, version)[0].items():
        if name.endswith(".xml"):
            rules = schema(SCHEMAS[version][name == "imsmanifest.xml"])
            rules.assertValid(etree.fromstring(content))
            assert b"<merror" not in content


@each_bank
def test_what_the_schemas_miss(version, bank):
    files, report = exported(bank, version)
    assert not report.omissions
    manifest = parse(files["imsmanifest.xml"])
    assert {*manifest.xpath("//file/@href"), "imsmanifest.xml"} == files.keys()
    references = the_test_in(files).xpath("//assessmentitemref")
    names = [each.get("identifier") for each in references]
    assert names == manifest.xpath("//dependency/@identifierref")
    for name, reference in zip(names, references, strict=True):
        assert re.fullmatch(r"[A-Za-z][\w-]{,31}", name)
        root = parse(files[reference.get("href")])
        assert root.get("identifier") == name
        listed = manifest.xpath("//resource[@identifier=$name]/file/@href", name=name)
        assert {*root.xpath("//@src | //@href"), reference.get("href")} == set(listed)
        bound = [each.get("responseidentifier") for each in root.iter(*INTERACTIONS)]
        assert bound == root.xpath("responsedeclaration/@identifier")
    assert not any(str(SEED).encode() in content for content in files.values())


@each_bank
def test_the_key_earns_every_point_and_each_part_its_share(version, bank):
    for item, variant, points, right in questions(bank, version):
        assert item.mark(right)[0] == points == float(text_of(item.declared["MAXSCORE"]))
        assert item.mark({})[0] == 0
        weights = sum(part.weight for part in variant.parts)
        for shown, part in zip(item.parts, variant.parts, strict=True):
            score, _ = item.mark(enter(shown, part, part.answer))
            assert score == pytest.approx(points * part.weight / weights)


@each_bank
def test_the_stated_correct_response_earns_every_point(version, bank):
    for item, _, points, _ in questions(bank, version):
        stated = {}
        for each in item.root.iter("responsedeclaration"):
            values = each.xpath("correctresponse/value/text()")
            stated[each.get("identifier")] = (
                values if each.find("mapping") is not None else values[0]
            )
        assert item.mark(stated)[0] == points


@each_bank
def test_no_named_mistake_earns_every_point(version, bank):
    for item, variant, points, right in questions(bank, version):
        for shown, part in zip(item.parts, variant.parts, strict=True):
            for mistake in part.mistakes:
                score, _ = item.mark(right | enter(shown, part, mistake.answer))
                assert score < points - 1e-6, (variant.template, part.name, mistake.name)


@each_bank
def test_a_tolerance_ends_where_the_key_says(version, bank):
    for item, variant, points, right in questions(bank, version):
        for shown, part in zip(item.parts, variant.parts, strict=True):
            if part.key.kind not in ("integer", "number", "vector", "matrix") or part.key.also:
                continue
            absolute, relative = map(exact, part.key.tolerance)
            if not (absolute or relative) and "0.2%" in text_of(shown[1]):
                relative = Fraction(2, 1000)
            for name, value in enter(shown, part, part.answer).items():
                margin = max(absolute, relative * abs(value))
                inside, outside = margin * Fraction(999, 1000), margin * 1.001 + 1e-9 * abs(value)
                for sign in (1, -1):
                    assert item.mark(right | {name: value + sign * inside})[0] == points
                    assert item.mark(right | {name: value + sign * (outside or 1e-9)})[0] < points


def test_ticks_earn_what_quizgen_gives(version):
    item, variant, points, _ = questions(hostile_bank, version)[0]
    typed = {"set": ["A", "ABE", "ABCE", "B", "ABCDE", "{}"], "multi": ["one, line, square"]}
    for shown, part in zip(item.parts, variant.parts, strict=True):
        for answer in typed.get(part.name, []):
            expected = quizgen.grade(variant, {part.name: answer}).score * points
            assert item.mark(enter(shown, part, answer))[0] == pytest.approx(expected)


def test_a_mistake_gets_its_feedback_and_the_key_only_the_solution(version):
    item, variant, _, right = questions(hostile_bank, version)[0]
    (solution,) = item.mark(right)[1]
    assert hostile("solution") in solution
    for shown, part in zip(item.parts, variant.parts, strict=True):
        _, feedback = item.mark(right | enter(shown, part, part.mistakes[0].answer))
        assert [hostile("feedback") in each for each in feedback] == [True, False], part.name


def test_text_stays_text(version):
    files, _ = exported(hostile_bank, version)
    item = questions(hostile_bank, version)[0][0]
    assert item.root.get("title").startswith(hostile("title"))
    for place in ("text", "cell", "prompt", "option"):
        assert hostile(place) in text_of(item.body)
    assert hostile("solution") not in text_of(item.body)
    assert f"Question code {next(iter(behind(hostile_bank)))}" in text_of(item.body)
    image, link = item.body.find(".//img"), item.body.find(".//a")
    assert image.get("alt") == hostile("alt")
    assert files[image.get("src")].startswith(b"\x89PNG")
    assert link.text == "données & n.csv"
    assert hostile("attachment") in files[link.get("href")].decode()
    test = the_test_in(files)
    assert test.get("title") == hostile_bank().title
    assert test.find(".//assessmentsection").get("title") == hostile_bank().pools[0].title
    assert hostile("instructions") in text_of(test.find(".//rubricblock"))


def test_what_qti_lacks_is_written_another_way(version):
    (item,) = items_in(exported(unusual_bank, version)[0]).values()
    assert re.search(r"3\. third.*4\. fourth", text_of(item.body))
    assert "{{{ braces }}}" in text_of(item.body)
    assert b"{{" not in item.xml
    assert item.body.xpath(".//mtext[@mathvariant='bold']")[0].text == "b"
    assert item.body.xpath(".//mstyle[@displaystyle='true']/mfrac")
    assert item.body.xpath(".//mtd[@columnalign='right']")
    assert item.body.xpath(".//mover/mo[.='\u00af']")


def drawn_from(section, files):
    """The points that a student gets from a section, the same whichever way the draw goes."""
    if section.tag == "assessmentitemref":
        return float(text_of(parse(files[section.get("href")]).find("*[@identifier='MAXSCORE']")))
    children = section.xpath("assessmentsection | assessmentitemref")
    (each,) = {drawn_from(child, files) for child in children}
    selection = section.find("selection")
    assert int(selection.get("select")) <= len(children) or selection.get("withreplacement")
    return int(selection.get("select")) * each


@pytest.mark.parametrize(
    ("templates", "pick", "subsections", "note"),
    [
        (1, 2, 0, None),
        (2, 2, 2, None),
        (2, 3, 0, "draws from all its variants"),
        (1, 4, 0, "some will repeat"),
    ],
)
def test_a_pool_draws_its_points(version, templates, pick, subsections, note):
    names = ["rnn.lstm-step", "cnn.conv-layer"][:templates]
    bank = bank_of(f"[[pool]]\ntemplates = {names}\npick = {pick}\npoints = 1.5\n" * 2)
    files, report = export(bank, version, 3)
    test = the_test_in(files)
    pools = test.findall("testpart/assessmentsection")
    assert sum(drawn_from(pool, files) for pool in pools) == bank.points
    assert float(text_of(test.find("*[@identifier='MAXSCORE']"))) == bank.points
    assert [len(pool.findall("assessmentsection")) for pool in pools] == [subsections] * 2
    assert len(test.findall(".//assessmentitemref")) == 2 * 3 * templates
    assert [note in what for what in report.notes if "pool" in what] == [True] * bool(note)


def test_a_pool_with_nothing_to_grade_is_left_out(version, monkeypatch):
    def lower_one_template(variant, report):
        return lower(variant, report) if variant.template == "rnn.lstm-step" else []

    monkeypatch.setattr("quizgen.export.qti.assessment.lower", lower_one_template)
    empty = '[[pool]]\ntitle = "Empty"\ntemplates = ["cnn.conv-layer"]\n'
    files, report = export(bank_of(f'{empty}[[pool]]\ntemplates = ["rnn.lstm-step"]'), version)
    assert list(report.omissions.values()) == [{"Empty": None}]
    assert text_of(the_test_in(files).find("*[@identifier='MAXSCORE']")) == "1"
    with pytest.raises(ExportError, match="No question"):
        export(bank_of(empty), version)


def test_a_number_too_long_for_a_float_is_reported(version):
    bank = bank_of(f"[[pool]]\n[[pool.question]]\ntext = 'How many?'\nanswer = {3**36}")
    assert any("15 digits" in what for what in export(bank, version)[1].notes)


def test_a_seed_gives_the_same_bytes(version, tmp_path):
    one, other = (export_bank(hostile_bank(), version, tmp_path / n, 2, SEED).path for n in "ab")
    assert one.read_bytes() == other.read_bytes()
