from xml.etree.ElementTree import fromstring

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quizgen import figures
from quizgen.render import ASSETS
from quizgen.render.html import latex_errors, question_html, to_html, to_inline_html
from quizgen.render.mathml import to_mathml
from quizgen.render.terminal import to_text

MATHML = "{http://www.w3.org/1998/Math/MathML}"


def parsed(markdown):
    return fromstring(f"<div>{to_html(markdown)}</div>")


@pytest.mark.parametrize(
    ("markdown", "html"),
    [
        ("a *b* **c** `<d>`", "<p>a <em>b</em> <strong>c</strong> <code>&lt;d&gt;</code></p>"),
        ("## Steps", "<h2>Steps</h2>"),
        ("3. a\n   - b", '<ol start="3"><li>a<ul><li>b</li></ul></li></ol>'),
        ("> a\\\n> b", "<blockquote><p>a<br/>b</p></blockquote>"),
        ("[a](https://example.org)", '<p><a href="https://example.org" rel="noreferrer">a</a></p>'),
        ("a <b>c</b>", "<p>a &lt;b&gt;c&lt;/b&gt;</p>"),
        ("<script>a()</script>", "<p>&lt;script&gt;a()&lt;/script&gt;</p>"),
        ("![a cat](https://example.org/cat.png)", "<p>a cat</p>"),
    ],
)
def test_markdown_becomes_html(markdown, html):
    assert to_html(markdown) == html


@pytest.mark.parametrize(
    "address", ["javascript:a()", "JaVaScRiPt:a()", "java&#115;cript:a()", "data:text/html,a"]
)
def test_an_unsafe_link_leaves_only_its_words(address):
    assert to_html(f"[words]({address})") == "<p>words</p>"


def test_a_quote_in_an_address_stays_in_the_address():
    link = parsed('[a](<https://example.org/" onclick="b>)').find(".//a")
    assert link.attrib == {"href": 'https://example.org/" onclick="b', "rel": "noreferrer"}


def test_a_table_keeps_its_alignment_and_fills_short_rows():
    table = parsed("| a | b |\n|---|--:|\n| 1 |").find(".//table")
    assert [cell.text for cell in table.iter("th")] == ["a", "b"]
    assert [cell.get("style") for cell in table.iter("td")] == [None, "text-align:right"]


@pytest.mark.parametrize("text", ["3.", "> 0.5", "-", "+ 1", "1) first", "# of weights"])
def test_an_option_is_not_mistaken_for_a_list_or_a_quotation(text):
    assert to_inline_html(text) == text.replace(">", "&gt;")


def test_inline_html_keeps_paragraphs_apart_when_there_are_several():
    assert to_inline_html("a\n\nb") == "<p>a</p><p>b</p>"


@pytest.mark.parametrize("markdown", ["$$\na\n- b\n$$", "> $$\n> a\n> - b\n> $$"])
def test_a_line_of_display_maths_does_not_start_a_list(markdown):
    formula = parsed(markdown).find(f".//{MATHML}math")
    assert (formula.get("display"), "".join(formula.itertext())) == ("block", "a−b")


def test_dollars_in_code_are_left_alone():
    assert parsed("```\n$$a\nb$$\n```").find(".//code").text == "$$a\nb$$\n"


def test_mathml_is_well_formed_with_functions_and_markup_in_it():
    formula = fromstring(to_mathml(r"\sin x \text{<b>}"))
    assert "".join(formula.itertext()) == "sin\u2061x<b>"


@pytest.mark.parametrize(("latex", "name"), [("<", "<"), (r"\&", "&")])
def test_an_operator_name_of_one_character_is_escaped(latex, name):
    assert "".join(fromstring(to_mathml(rf"\operatorname*{{{latex}}}")).itertext()) == name


def test_latex_that_does_not_compile_is_shown_as_source():
    assert parsed(r"$\oops <b>$").find(f".//{MATHML}mtext").text == r"\oops <b>"


def test_formulas_side_by_side_can_wrap_between_them():
    formulas = parsed(r"$$a = 1, \quad b = \frac{2 \quad 3}{4} \qquad c$$").iter(f"{MATHML}math")
    assert ["".join(f.itertext()) for f in formulas] == ["a=1,", "b=234", "c"]


def test_a_long_formula_is_cut_only_at_its_outermost_operators():
    formulas = parsed(r"$y = \left(1000 + 2000 + 3000\right) + 40000 = 46000$").iter(
        f"{MATHML}math"
    )
    assert ["".join(f.itertext()) for f in formulas] == [
        "y=",
        "(1000+2000+3000)+",
        "40000=",
        "46000",
    ]


def test_question_html_is_the_text_and_then_the_figures():
    plot = figures.plot(figures.line([(0, 0), (1, 1)]))
    html = question_html({"text": "Go.", "figures": [plot._asdict()]})
    paragraph, figure = fromstring(f"<div>{html}</div>")
    assert (paragraph.text, figure[0].tag) == ("Go.", "{http://www.w3.org/2000/svg}svg")


@pytest.mark.parametrize(
    ("markdown", "complaint"),
    [
        (r"$\oops$", r'Unknown command "\oops"'),
        (r"| a |" + "\n|-|\n" + r"| $x^$ |", "does not compile"),
        ("Find $x.", "Unpaired $ at “$x.”"),
        ("Find $ x $.", "Unpaired $"),
        (r"$\frac{1}{2$", "Unpaired $"),
        (r"The rate \alpha is small.", r"\alpha is outside maths"),
        ("$50% + 1$", "% hides"),
    ],
)
def test_latex_errors_are_reported(markdown, complaint):
    (error,) = latex_errors(markdown)
    assert complaint in error


@pytest.mark.parametrize(
    "markdown", [r"It costs \$5.", r"$5\% + \$1$", r"`$HOME \n`", "```\n$ a \\b\n```"]
)
def test_what_only_looks_like_bad_latex_is_not_reported(markdown):
    assert latex_errors(markdown) == []


SCRAPS = [
    *"${}^_&|->#*`[)x1,' \n\x1b\ud800",
    *["$$", "](", "<i>", "&#27;", "&#0;", "\n\n", "\n|-|-|\n", "1. ", r"\\", r"\,", r"\text{"],
    *[r"\frac", r"\sqrt", r"\hat", r"\sum", r"\left(", r"\right.", r"\begin{cases}"],
    r"\end{cases}",
]


@settings(max_examples=200, deadline=None)
@given(
    st.lists(st.sampled_from(SCRAPS), max_size=12).map("".join), st.sampled_from(["", "$", "$$"])
)
def test_any_text_gives_well_formed_html_and_harmless_terminal_text(scraps, dollars):
    markdown = dollars + scraps + dollars
    assert parsed(markdown).find(".//i") is None
    assert to_text(markdown, 20).replace("\n", "").isprintable()


def test_wide_content_does_not_widen_a_phone_screen(browser_page):
    terms = " + ".join(["0.1234"] * 20)
    table = "|" + "column|" * 20 + "\n|" + "-|" * 20
    browser_page.set_viewport_size({"width": 320, "height": 600})
    browser_page.set_content(to_html(f"${terms}$ $\\frac{{{terms}}}{{2}}$ $${terms}$$\n\n{table}"))
    page_width = "document.documentElement.scrollWidth"
    assert browser_page.evaluate(page_width) > 320
    browser_page.add_style_tag(path=ASSETS / "question.css")
    assert browser_page.evaluate(page_width) == 320


@pytest.mark.parametrize("latex", ["x = 1", " + ".join(["0.1234"] * 6)])
def test_punctuation_stays_on_the_line_of_its_maths(browser_page, latex):
    html = to_inline_html(f"Is it ${latex}$?")
    browser_page.set_content("".join(f'<p style="width:{w}px">{html}</p>' for w in range(90, 500)))
    browser_page.add_style_tag(path=ASSETS / "question.css")
    assert browser_page.evaluate(
        """[...document.querySelectorAll("p")].every(p => {
            const maths = [...p.querySelectorAll("math")].at(-1), mark = new Range();
            mark.selectNode(maths.nextSibling);
            return mark.getBoundingClientRect().left > maths.getBoundingClientRect().right - 1;
        })"""
    )


def test_a_wide_figure_shrinks_only_so_far_and_then_scrolls(browser_page):
    drawn = [figures.grid(size=(1, columns))._asdict() for columns in (2, 30)]
    browser_page.set_viewport_size({"width": 360, "height": 600})
    browser_page.set_content(question_html({"text": "", "figures": drawn}))
    browser_page.add_style_tag(path=ASSETS / "question.css")
    scales = browser_page.locator("svg").evaluate_all("all => all.map(s => s.getScreenCTM().a)")
    assert scales == pytest.approx([1, 0.75], abs=0.01)
    assert browser_page.evaluate("document.documentElement.scrollWidth") == 360


def test_an_overline_is_drawn_by_the_style_sheet(browser_page):
    browser_page.set_content(to_html(r"$\overline{AB}$"))
    browser_page.add_style_tag(path=ASSETS / "question.css")
    assert (
        browser_page.locator("mover").evaluate("e => getComputedStyle(e).borderTopStyle") == "solid"
    )
