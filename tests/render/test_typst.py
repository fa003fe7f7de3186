"""Markdown and LaTeX through Typst, read back from the PDF."""

import unicodedata

import pypdfium2
import pytest
import typst

from quizgen.render.typst import PRELUDE, to_typst
from quizgen.render.typst.maths import as_plain_text


def text_page(markdown):
    source = PRELUDE + to_typst(markdown)
    pdf = typst.compile(source.encode(), ignore_system_fonts=True)
    return pypdfium2.PdfDocument(pdf)[0].get_textpage()


def printed(markdown):
    return "".join(unicodedata.normalize("NFKD", text_page(markdown).get_text_range()).split())


@pytest.mark.parametrize(
    ("latex", "characters"),
    [
        (r"\frac{a,b}{c;d}", "a,bc;d"),
        (r"\sqrt[3]{x} + \sqrt{}", "3x+"),
        (r"\sum_{i=1}^n \max_a Q(s', a)", "∑i=1nmaxQ(s,a)"),
        (r"\hat x \bar y \overline{ab} \underbrace{c}_{d} \vec v \widetilde{pq}", "xyabcdvpq"),
        (r"\left\lfloor \frac12 \right\rfloor \left. x \right| \big( y", "⌊12⌋x|(y"),
        (r"\begin{bmatrix} 1 & \\ 3 & 4 \end{bmatrix}", "134"),
        (r"\begin{cases} a & \text{if } b \\ c \end{cases}", "aifbc"),
        (r"\begin{array}{c|r} a & b \\ \hline c & d \end{array}", "abcd"),
        (r"\begin{aligned} a &= b \\ &- d \end{aligned}", "a=b−d"),
        (r"\binom{n}{k} \boxed{z} \cancel{w} \color{red}{r} \phantom{p} \!{}^{a}x", "nkzwrax"),
        (r"\sideset{_a}{_b}\sum \overset{c}{=} \xrightarrow{d} \tfrac12 \dfrac34", "abcd1234"),
        (r"\text{\#panic() \$ \textbf{b}} \# \& \_ \{ u\} /* //", "#panic()$b#&_{u}///"),
    ],
)
@pytest.mark.parametrize("dollars", ["$", "$$"])
def test_a_formula_keeps_its_characters(latex, characters, dollars):
    shown = printed(f"{dollars}{latex}{dollars}")
    assert all(shown.count(each) >= characters.count(each) for each in characters), shown
    assert "\\" not in shown


def test_latex_that_does_not_compile_is_shown_as_its_source():
    assert printed(r"$\nosuch{x}$") == r"\nosuch{x}"


def test_scripts_and_fractions_stand_where_they_should():
    page = text_page(r"$$\frac{1}{2} + 5_3^4$$")
    height = {page.get_text_range(n, 1): page.get_charbox(n)[1] for n in range(page.count_chars())}
    assert height["1"] > height["5"] > height["2"]
    assert height["4"] > height["5"] > height["3"]


def test_text_is_never_run():
    text = '#panic("x") @ref <label> // not a comment /* nor this */ = ] [ ~ -- \\ "'
    escaped = "".join(f"\\{each}" if not each.isalnum() and each != " " else each for each in text)
    assert printed(escaped) == "".join(text.split())


def test_every_kind_of_block_is_set():
    markdown = (
        "# A\n\n*b* **c** `#d` [e](https://example.org)\\\nf\n\n> g\n\n3. h\n   - i\n\n---\n\n"
        '```\n"j"\n```\n\n| k | l |\n|:-:|--:|\n| m | $n$ |\n\n| o |\n|-|\n| p |'
    )
    assert printed(markdown) == 'Abc#defg3.h•i"j"klmnop'


def test_what_is_too_wide_is_shrunk_to_the_page():
    row = "|" + " 123456.789 |" * 14
    for markdown in (f"$${' + '.join(['x'] * 60)}$$", f"{row}\n|{'-|' * 14}\n{row}"):
        page = text_page(markdown)
        boxes = [page.get_charbox(n) for n in range(page.count_chars())]
        assert min(box[0] for box in boxes) > 60
        assert max(box[2] for box in boxes) < 535


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        ("-0.5", "−0.5"),
        (r"(1,-2) \times 3-4=-5", "(1, −2) × 3 − 4 = −5"),
        ("x", None),
        ("2^3", None),
        (r"\timesx", None),
    ],
)
def test_bare_arithmetic_is_set_as_text(latex, text):
    found = as_plain_text(latex)
    assert (found and found.replace("\xa0", " ")) == text
