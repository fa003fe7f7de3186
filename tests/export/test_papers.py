"""What papers and keys say, and how the pdf and html formats set it."""

import re
import shutil
from dataclasses import replace
from fractions import Fraction

import pypdfium2
import pytest
import typst

from quizgen import load_key
from quizgen.errors import ExportError
from quizgen.export import export_bank
from quizgen.export.job import Job, Printing
from quizgen.export.paper import booklets
from quizgen.export.paper.scheme import scheme_for
from quizgen.export.paper.spaces import instructions_for, space_for
from quizgen.variant import NamedMistake, Option, Part
from tests.export.samples import SEED, bank_of, every_template, hostile, hostile_bank

TWO_QUESTIONS = """title = "Quiz"
[[pool]]
templates = ["hebb.oja-dataset"]
[[pool]]
templates = ["search.a-star", "cnn.conv-layer", "beliefs.elimination"]
"""


def job_for(bank, count):
    return Job(bank, count, SEED, Printing(), lambda _share: None)


def exported(bank, format, folder, count=1, **printing):
    return export_bank(bank, format, folder / format, count, SEED, printing=Printing(**printing))


def pages_of(pdf):
    return [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(pdf)]


def squeezed(text):
    return "".join(text.split())


def own_question(text, more=""):
    return bank_of(f'title = "T"\n[[pool]]\n[[pool.question]]\ntext = "{text}"\nanswer = 1\n{more}')


def part_of(kind, value, options=(), mistakes=(), **settings):
    key = load_key({"kind": kind, "value": value, **settings})
    return Part("p", "Which?", key, mistakes, options)


def assert_each_starts_a_sheet(pages, papers):
    feet = [
        re.search(r"[Pp]aper (\d+) · (\S+)\s+(?:Page (\d+)|Blank page)", page) for page in pages
    ]
    assert all(feet)
    starts = [(place, foot[2]) for place, foot in enumerate(feet) if foot[3] == "1"]
    assert [code for _, code in starts] == [paper.code for paper in papers]
    assert all(place % 2 == 0 for place, _ in starts)


@pytest.fixture
def system_fonts(monkeypatch):
    """Stands in for this computer's fonts: a list of folders, at first empty."""
    folders, real = [], typst.Fonts
    monkeypatch.setattr(
        typst, "Fonts", lambda wanted, font_paths: real(False, True, font_paths + folders * wanted)
    )
    return folders


@pytest.fixture(scope="module")
def extra_font(tmp_path_factory):
    """A folder with DejaVu Sans, which has letters that the built-in fonts lack."""
    paths = {font.path for font in typst.Fonts().fonts() if font.family == "DejaVu Sans"}
    if not paths:
        pytest.skip("this test needs the font DejaVu Sans")
    folder = tmp_path_factory.mktemp("fonts")
    for path in paths:
        shutil.copy(path, folder)
    return folder


def test_every_template_is_worded_for_paper_and_its_ranges_are_true(tmp_path):
    (paper,) = job_for(every_template(list), 1).papers()
    (booklet,) = booklets(job_for(every_template(list), 1), tmp_path)
    ranges = 0
    for item, question in zip(paper.items, booklet.questions, strict=True):
        shown = [task.points or question.points for task in question.tasks]
        amounts = (re.sub(r"\\frac\{(\d+)\}\{(\d+)\}", r" \1/\2", text) for text in shown)
        total = sum(map(Fraction, re.findall(r"[\d./]+", " ".join(amounts))))
        assert total == pytest.approx(item.points, abs=0.003)
        for part, task in zip(item.variant.parts, question.tasks, strict=True):
            assert not re.search("comma|type|;.*rows|{}", task.instructions)
            assert len(task.scheme.mistakes) == len(part.mistakes)
            if found := re.search(r"Accept \$(\S+)\$ to \$(\S+)\$", task.scheme.rules):
                low, high = (Fraction(end.replace(r"\,", "")) for end in found.groups())
                step = (high - low) / 100
                verdicts = [
                    part.key.judge(str(x)).score for x in (low - step, low, high, high + step)
                ]
                assert verdicts == [0, 1, 1, 0]
                ranges += 1
    assert ranges > 50


@pytest.mark.parametrize(
    ("kind", "one", "other", "settings"),
    [
        ("sequence", ["A"], ["B", "A", "B", "A"], {"labels": ["A", "B"]}),
        ("set", [], ["A", "B"], {"labels": ["A", "B"]}),
        ("vector", [1, 2], [3, 2], {"given": [0]}),
    ],
)
def test_the_answer_space_is_no_clue(kind, one, other, settings):
    parts = [part_of(kind, value, **settings) for value in (one, other)]
    assert len({(space_for(part), instructions_for(part)) for part in parts}) == 1


def test_a_matrix_gets_a_grid():
    assert [len(row) for row in space_for(part_of("matrix", [[1, 2, 3]] * 2)).cells] == [3, 3]


def test_none_is_offered_once():
    menu = (Option("a", "A"), Option("none", "No arc"))
    part = part_of("multi-select", ["none"], menu, labels=["a", "none"])
    assert space_for(part).ticks == ("A", "No arc")
    assert space_for(part_of("set", ["A"], labels=["A"])).ticks == ("A", "None of these")


def test_the_key_names_options_as_that_paper_prints_them():
    menu = tuple(Option(label, f"A long sentence about the {label * 2}") for label in "xyz")
    choice = part_of("choice", "x", menu, (NamedMistake("m", "y", "No."),), labels=list("xyz"))
    order = part_of("sequence", ["z", "x"], menu, labels=list("xyz"))
    shuffled = (menu[1], menu[2], menu[0])
    choice, order = replace(choice, options=shuffled), replace(order, options=shuffled)
    assert scheme_for(choice, {}).answer == space_for(choice).ticks[2]
    assert scheme_for(choice, {}).mistakes == (("option 1", "No."),)
    assert scheme_for(order, {}).answer == "2, 3"


def test_every_template_is_set_as_pdf(tmp_path):
    folder = exported(every_template(), "pdf", tmp_path).path
    papers, keys = pages_of(folder / "papers.pdf"), "".join(pages_of(folder / "keys.pdf"))
    (paper,) = job_for(every_template(), 1).papers()
    for number, item in enumerate(paper.items, 1):
        assert item.code in keys
        start = next(place for place, page in enumerate(papers) if item.code in page)
        last = f"{number}({'abcdefgh'[len(item.variant.parts) - 1]})"
        # Only a question that has a whole page to itself may run over.
        if len(item.variant.parts) > 1 and last not in papers[start]:
            assert papers[start].startswith(f"{number}.")
            assert last in papers[start + 1]
    assert keys.count("Solution\r\n") == len(paper.items)
    assert not re.search("Solution|Accept ", "".join(papers))
    assert str(SEED) not in keys + "".join(papers)


def test_pdf_papers_start_sheets_quote_their_files_and_repeat(tmp_path):
    bank, count = bank_of(TWO_QUESTIONS), 16
    folder = exported(bank, "pdf", tmp_path, count, paper="letter").path
    again = export_bank(bank, "pdf", tmp_path / "b", count, SEED, printing=Printing("letter")).path
    papers = list(job_for(bank, count).papers())
    for name in ("papers.pdf", "keys.pdf"):
        assert_each_starts_a_sheet(pages_of(folder / name), papers)
        assert pypdfium2.PdfDocument(folder / name)[0].get_size() == (612, 792)
        assert (folder / name).read_bytes() == (again / name).read_bytes()
    quoted = re.findall(r"is the file (\S+)\.", "".join(pages_of(folder / "papers.pdf")))
    assert [(folder / "files" / name).read_text() for name in quoted] == [
        paper.items[0].variant.attachments[0].text for paper in papers
    ]


def test_a_part_taller_than_a_page_runs_on(tmp_path):
    bank = own_question(
        "Pick.", f"options = {[1, *(f'Option number {n} of very many.' for n in range(70))]}"
    )
    pages = pages_of(exported(bank, "pdf", tmp_path).path / "papers.pdf")
    counts = [page.count("Option number") for page in pages]
    assert sum(counts) == 70
    assert max(counts) < 50


def test_hostile_text_survives_in_pdf(tmp_path, monkeypatch):
    # Whatever fonts there are: a missing glyph is still in the PDF's text.
    monkeypatch.setattr("quizgen.export.pdf.press.Press._covers", lambda *_: True)
    folder = exported(hostile_bank(), "pdf", tmp_path).path
    for name, places in (
        ("papers.pdf", ("bank", "instructions", "title", "text", "cell", "prompt", "option")),
        ("keys.pdf", ("feedback", "solution")),
    ):
        # Points stand in the margin, and are read back as if they ended a prompt's first line.
        text = squeezed(re.sub(r"[\d.]+ points", "", "".join(pages_of(folder / name))))
        for place in places:
            assert squeezed(hostile(place).removesuffix("王芳")) in text


def test_text_that_no_font_has_is_refused(tmp_path, system_fonts):
    with pytest.raises(ExportError, match=r"王 \(U\+738B\).*--fonts"):
        exported(own_question("Zoë and 王"), "pdf", tmp_path)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("installed", [False, True])
def test_other_fonts_fill_the_gaps(tmp_path, system_fonts, extra_font, installed):
    system_fonts += [extra_font] * installed
    result = exported(own_question("ᐃᓄᒃ"), "pdf", tmp_path, fonts=(extra_font,) * (not installed))
    assert b"DejaVuSans" in (result.path / "papers.pdf").read_bytes()
    assert bool(result.report.notes) == installed


def test_html_needs_no_other_file_and_keeps_hostile_text(tmp_path, browser_page):
    folder = exported(hostile_bank(), "html", tmp_path).path
    requests = []
    browser_page.on("request", lambda request: requests.append(request.url))
    texts = {}
    for name in ("papers", "keys"):
        browser_page.goto((folder / f"{name}.html").as_uri())
        texts[name] = squeezed(browser_page.inner_text("body"))
    for place in ("bank", "instructions", "title", "text", "cell", "prompt", "option"):
        assert squeezed(hostile(place)) in texts["papers"]
    for place in ("feedback", "solution"):
        assert squeezed(hostile(place)) in texts["keys"]
        assert squeezed(hostile(place)) not in texts["papers"]
    assert len([url for url in requests if not url.startswith("data:")]) == 2


def test_every_template_fits_the_width_of_an_html_page(tmp_path, browser_page):
    folder = exported(every_template(), "html", tmp_path).path
    for name in ("papers", "keys"):
        browser_page.goto((folder / f"{name}.html").as_uri())
        browser_page.evaluate("document.fonts.ready")
        spills = browser_page.eval_on_selector_all(
            "section", "all => all.map(each => each.scrollWidth - each.clientWidth)"
        )
        assert len(spills) == len(every_template().pools)
        assert max(spills) <= 1


def test_a_wide_formula_or_table_is_shrunk_to_fit_an_html_page(tmp_path, browser_page):
    cells = "|".join(["0.123456"] * 20)
    table = f"|{cells}|\\n{'|-' * 20}|\\n|{cells}|"
    formula = f"$$({', '.join(['0.123456'] * 20)})^2$$"
    folder = exported(own_question(f"{table}\\n\\n{formula}"), "html", tmp_path).path
    browser_page.goto((folder / "papers.html").as_uri())
    browser_page.evaluate("document.fonts.ready")
    spill = "each => each.scrollWidth - each.clientWidth"
    assert browser_page.eval_on_selector("section", spill) > 100
    browser_page.pdf()
    assert browser_page.eval_on_selector("section", spill) <= 1


def test_printed_html_papers_start_sheets(tmp_path, browser_page):
    bank = bank_of(TWO_QUESTIONS)
    folder = exported(bank, "html", tmp_path, 8).path
    for name in ("papers", "keys"):
        browser_page.goto((folder / f"{name}.html").as_uri())
        pages = pages_of(browser_page.pdf(prefer_css_page_size=True))
        assert_each_starts_a_sheet(pages, job_for(bank, 8).papers())
    assert browser_page.locator(".blank").count()
