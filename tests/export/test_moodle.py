"""Moodle XML, against a reader that marks it as Moodle does."""

import math
import re
from base64 import b64encode
from fractions import Fraction
from functools import cache
from itertools import combinations
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from flint import fmpq
from hypothesis import example, given, settings
from hypothesis import strategies as st

from quizgen.answers.tolerance import USUAL_TOLERANCE
from quizgen.export import export_bank
from quizgen.export.lms_html import lms_html, lms_inline_html
from tests.export.moodle_reader import read, visible
from tests.export.samples import (
    HOSTILE_MATHS,
    SEED,
    as_markdown,
    bank_of,
    every_template,
    hostile,
    hostile_bank,
    items_behind,
)
from tests.scale import share

VARIANTS = 3


@cache
def repeating_bank():
    """Enough of one template that its parts and texts come again."""
    return bank_of('[[pool]]\ntemplates = ["rnn.lstm-step"]\n' * 40)


each_bank = pytest.mark.parametrize("bank", [every_template, hostile_bank, repeating_bank])


def export(bank, variants=VARIANTS):
    with TemporaryDirectory() as folder:
        result = export_bank(bank, "moodle", Path(folder, "pool.xml"), variants, SEED)
        return result.path.read_bytes(), result.report


@cache
def questions(bank):
    """Each question as Moodle would have it, and the item behind it."""
    xml, report = export(bank())
    items = items_behind(bank(), VARIANTS)
    found = read(xml)
    assert [question.idnumber for question in found] == [*items]
    assert not report.omissions
    return list(zip(found, items.values(), strict=True))


def parts(bank):
    for question, item in questions(bank):
        for (html, gaps), part in zip(question.parts(), item.variant.parts, strict=True):
            yield visible(html), gaps, part


def enter(shown, gaps, part, answer):
    """A response for each gap, going by what the student sees."""
    key = part.key
    if gaps[0].kind == "NUMERICAL":
        return numbers(shown, key, key.read(answer))
    if not hasattr(key, "labels"):
        return [pick(gaps[0], key.latex(answer))]
    texts = [dict(part.options).get(label, label) for label in key.read_labels(answer)]
    if "Choose a right answer from these." in shown:
        return [pick(gaps[0], " ".join(texts) or "None")]
    if key.kind == "sequence":
        texts = texts[key.given :] + ["(no more)"] * len(gaps)
        return [pick(gap, text) for gap, text in zip(gaps, texts, strict=False)]
    return [pick(gaps[0], *texts or ["None of these"])]


def numbers(shown, key, reading):
    if key.kind == "expression":
        stated = re.findall(r"= ([\d.]+)", shown.rpartition("your expression at")[2])
        point = [fmpq(*Fraction(each).as_integer_ratio()) for each in stated]
        return [float(reading.evaluate(dict(zip(key.domain.variables, point, strict=True))))]
    if key.kind in ("integer", "number"):
        return [float(reading)]
    entries = [float(entry) for entry in reading]
    if key.kind == "direction":
        anchor = entries[int(re.search(r"entry (\d+) positive", shown)[1]) - 1]
        return [entry / (math.copysign(math.hypot(*entries), anchor) or 1) for entry in entries]
    return list(entries)


def pick(gap, *markdowns):
    def gist(text):
        return re.sub(r"[\s\\$*`(),;]", "", text)

    offered = [gist(visible(answer.text)) for answer in gap.answers]
    assert len(set(offered)) == len(offered)
    return [offered.index(gist(markdown)) for markdown in markdowns]


def marks(gaps, responses):
    return [gap.mark(response) for gap, response in zip(gaps, responses, strict=True)]


@each_bank
def test_the_key_earns_full_marks_and_no_named_mistake_does(bank):
    for shown, gaps, part in parts(bank):
        assert set(marks(gaps, enter(shown, gaps, part, part.answer))) == {1}, shown
        for mistake in part.mistakes:
            assert min(marks(gaps, enter(shown, gaps, part, mistake.answer))) < 1, shown


@each_bank
def test_a_mistake_in_a_number_or_a_choice_gets_its_feedback(bank):
    for shown, gaps, part in parts(bank):
        for mistake in part.mistakes if part.key.kind in ("integer", "number", "choice") else ():
            (answer,) = gaps[0].chosen(*enter(shown, gaps, part, mistake.answer))
            assert visible(answer.feedback) == visible(lms_inline_html(mistake.feedback))


@each_bank
def test_the_tolerance_is_kept(bank):
    for shown, gaps, part in parts(bank):
        if gaps[0].kind != "NUMERICAL":
            continue
        tolerance = getattr(part.key, "tolerance", USUAL_TOLERANCE)
        if not any(tolerance) and "within 0.2%" in shown:
            tolerance = USUAL_TOLERANCE
        for gap, value in zip(gaps, numbers(shown, part.key, part.key.value), strict=True):
            margin = max(float(tolerance.abs), float(tolerance.rel) * abs(value))
            for side in (-1, 1):
                assert gap.mark(value + side * 0.9999 * margin) == 1, shown
                assert gap.mark(value + side * (1.0001 * margin or 0.001)) == 0, shown


def test_ticks_earn_no_more_than_they_do_in_quizgen():
    for shown, (gap, *_), part in parts(every_template):
        key = part.key
        if gap.kind != "MULTIRESPONSE" or len(key.labels) > 8 or not key.value:
            continue
        for size in range(len(key.labels) + 1):
            for ticked in map(frozenset, combinations(key.labels, size)):
                mark = gap.mark(*enter(shown, [gap], part, key.write(ticked)))
                assert (mark == 1) == (ticked == key.value)
                assert not key.partial or mark <= key.score(ticked) + 1e-6


def test_none_of_these_is_right_only_on_its_own():
    (gap,) = next(gaps for _, gaps, part in parts(hostile_bank) if part.name == "empty")
    assert gap.mark(pick(gap, "None of these")) == 1
    assert gap.mark(pick(gap, "None of these", "$x^2$")) < 1


@each_bank
def test_parts_keep_their_weights_and_categories_their_points(bank):
    for question, (code, variant, points) in questions(bank):
        total = sum(gap.weight for gap in question.gaps)
        for (_, gaps), part in zip(question.parts(), variant.parts, strict=True):
            fraction = part.weight / sum(each.weight for each in variant.parts) / len(gaps)
            assert [gap.weight / total for gap in gaps] == pytest.approx([fraction] * len(gaps))
        _, pool, template = question.category
        assert float(re.search(r"([\d.]+) points?( each)?\)$", pool)[1]) == points
        assert template.endswith(f"({variant.template})")
        assert code in question.name
        assert code in visible(question.html)


def test_awkward_weights_are_rounded_to_fit():
    parts = "f = { weight = 0.0123457 }\nh = { weight = 999.9 }"
    xml, report = export(bank_of(f'[[pool]]\ntemplates = ["rnn.lstm-step"]\n[pool.parts]\n{parts}'))
    weights = [gap.weight for gap in read(xml)[0].gaps]
    assert weights[-1] / weights[1] == pytest.approx(999.9, rel=0.01)
    assert any("were rounded" in note for note in report.notes)


def test_the_boxes_of_a_part_are_equally_wide():
    for _, gaps, _ in parts(every_template):
        if gaps[0].kind == "NUMERICAL":
            widths = {max(len(a.text.split(":")[0]) for a in gap.answers) for gap in gaps}
            assert widths == {8} or min(widths) >= 17


def test_hostile_text_survives():
    (question, item), *_, (fixed, _), _, _ = questions(hostile_bank)
    shown, maths = visible(question.html), rf"\({HOSTILE_MATHS}\)"
    for text in (hostile("text"), hostile("cell"), hostile("prompt"), maths):
        assert text in shown
    assert visible(re.search(r'alt="([^"]*)"', question.html)[1]) == hostile("alt")
    assert visible(question.solution) == f"{hostile('solution')} {maths}"
    answers = [answer for gap in question.gaps + fixed.gaps for answer in gap.answers]
    assert {hostile("option"), hostile("yes"), maths} <= {visible(each.text) for each in answers}
    assert {visible(each.feedback) for each in answers} == {"", f"{hostile('feedback')} {maths}"}
    assert question.name == f"{hostile('title')} {item.code}"
    bank = hostile_bank()
    assert question.category[:2] == [bank.title, f"1. {bank.pools[0].title} (pick 1, 7.5 points)"]
    assert question.files["données _ n.csv"].decode() == item.variant.attachments[0].text


def test_long_titles_and_slashes_keep_to_their_own_categories():
    question = f"[[pool.question]]\ntitle = '/{'&' * 300}'\ntext = 'One?'\nanswer = 1\n"
    first, second = read(export(bank_of(f"title = '/a/b/'\n[[pool]]\n{question * 2}"))[0])
    assert first.category[0] == "/a/b/"
    assert len(first.category) == 3
    assert first.category != second.category


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from([*"&\\{}~#=%*/<>;:1é", "&amp;", "{#1}", "]]>"]), min_size=1))
def test_any_option_survives(pieces):
    text = "".join(pieces)
    written = f"'{as_markdown(text)}'"
    toml = f"text = {written}\noptions = [{written}, 'b']\nanswer = 'b'\nshuffle = false"
    (question,) = read(export(bank_of(f"[[pool]]\n[[pool.question]]\n{toml}"))[0])
    assert visible(question.html).startswith(text)
    assert [(a.fraction, visible(a.text)) for a in question.gaps[0].answers] == [
        (0, text),
        (1, "b"),
    ]


@settings(max_examples=share(500), derandomize=True)
@given(st.lists(st.sampled_from([*"12.)-*_$%&#;<>[](:|`\\ \nah\ua66e", "38", "\n\n", "```"])))
@example(["3. a\n4. b"])
@example(["a\n1. b"])
@example(["&#38; &frac12;"])
@example(["[1] [2]\n\n[1]: /a"])
@example(["```1\n2\n```"])
def test_html_made_from_a_pattern_is_what_parsing_gives(pieces):
    # Two paragraphs or more are parsed afresh by lms_inline_html.
    markdown = "a\n\nb\n\n" + "".join(pieces)
    assert lms_html(markdown) == lms_inline_html(markdown)


def test_the_same_seed_gives_the_same_bytes_and_is_not_in_them():
    xml, _ = export(hostile_bank())
    assert xml == export(hostile_bank())[0]
    assert str(SEED).encode() not in xml


def test_a_browser_shows_each_figure_from_its_file(browser_page):
    svgs = {q.category[2]: q.files.get("figure-1.svg") for q, _ in questions(every_template)}
    assert [bool(q.files.get("figure-1.svg")) for q, _ in questions(every_template)] == [
        bool(item.variant.figures) for _, item in questions(every_template)
    ]
    sources = [b64encode(svg).decode() for svg in svgs.values() if svg]
    browser_page.set_content("".join(f'<img src="data:image/svg+xml;base64,{s}">' for s in sources))
    assert min(browser_page.evaluate("[...document.images].map(i => i.naturalWidth)")) > 0
