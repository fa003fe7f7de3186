import pytest

from quizgen.render.terminal import to_text


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        (r"\frac{3}{4}", "3/4"),
        (r"\frac{a+1}{2b}", "(a + 1)/(2b)"),
        (r"\frac{1}{2}x", "(1/2)x"),
        (r"2\frac{1}{2}", "2(1/2)"),
        (r"a/\frac{1}{2}", "a/(1/2)"),
        (r"\frac{\frac{1}{2}}{3}", "(1/2)/3"),
        (r"\frac{1}{2}^2", "(1/2)²"),
        (r"\frac{1}{p(1-p)}", "1/(p(1 - p))"),
        (r"\frac{1}{(a+b)^2}", "1/(a + b)²"),
        (r"\frac{1}{(a)(b)}", "1/((a)(b))"),
        (r"\frac{P(B \mid A)P(A)}{P(B)}", "P(B | A)P(A)/P(B)"),
        (r"\log\frac{a}{b} - \frac{\log a}{b}", "log(a/b) - (log a)/b"),
        (r"\frac{\partial L}{\partial w_{ij}}", "∂L/∂wᵢⱼ"),
        (r"\frac{1}{1+e^{-z}}", "1/(1 + e^(-z))"),
        (r"\frac{w}{\lVert w\rVert^2} + |-3|", "w/‖w‖² + |-3|"),
        (r"\lfloor \frac{H-K}{S} \rfloor + 1", "⌊(H - K)/S⌋ + 1"),
        (r"\binom{n}{k}", "(n choose k)"),
        (r"c_{t-1} x_i^2", "cₜ₋₁xᵢ²"),
        (r"z_o x + e^{x}y + e^{xy}", "z_o x + e^x y + e^(xy)"),
        (r"{a+b}^2 + e^{x^2}", "(a + b)² + e^(x²)"),
        (r"\tilde{c}_t + \overline{AB}", "c̃ₜ + bar(AB)"),
        (r"\sqrt{2} + \sqrt{2x} + \sqrt{2}x + \sqrt[3]{x}", "√2 + √(2x) + (√2)x + (x^(1/3))"),
        (r"\sum_{i=1}^n x_i", "∑ᵢ₌₁ⁿ xᵢ"),
        (r"\max_{a'} Q(s', a')", "max_a′ Q(s′, a′)"),
        (r"-2 \cdot (-3) = 1{,}216", "-2 · (-3) = 1,216"),
        (r"\begin{bmatrix}1&-2\\3&4\end{bmatrix}^\top", "[1, -2; 3, 4]ᵀ"),
        (r"\oops", r"$\oops$"),
    ],
)
def test_inline_maths(latex, text):
    assert to_text(f"${latex}$", 80) == text


@pytest.mark.parametrize(
    ("latex", "lines"),
    [
        (
            r"A = \begin{bmatrix}1&-2\\30&4\\5&6\end{bmatrix}",
            ["    ⎡  1  -2 ⎤", "A = ⎢ 30   4 ⎥", "    ⎣  5   6 ⎦"],
        ),
        (
            r"y = \begin{cases}10&x>0\\0&\text{otherwise}\end{cases}",
            ["y = ⎧ 10  x > 0", "    ⎩ 0   otherwise"],
        ),
        (r"\begin{aligned}ab&=1\\&=-2\\&-3\end{aligned}", ["ab = 1", "   = -2", "   - 3"]),
    ],
)
def test_display_maths_takes_several_lines(latex, lines):
    assert to_text(f"$${latex}$$", 80).split("\n") == [f"    {line}" for line in lines]


def test_paragraphs_wrap_between_formulas_and_not_inside_them():
    assert (
        to_text("Suppose that\n$x = -1$ holds.\n\nGo.", 16) == "Suppose that\nx = -1 holds.\n\nGo."
    )


def test_lists_hang_and_nest():
    assert to_text("9. one two three\n10. four\n    - five", 12).split("\n") == [
        "9. one two",
        "   three",
        "10. four",
        "    • five",
    ]


def test_a_link_shows_its_address_once():
    text = to_text("[a](https://example.org) <https://example.com>", 80)
    assert text == "a (https://example.org) https://example.com"


def test_table_columns_line_up_despite_accents_and_wide_characters():
    assert to_text("|Name|n|\n|-|-:|\n|$\\tilde c$|10|\n|猫|2|", 80).split("\n") == [
        "Name   n",
        "────  ──",
        "c̃     10",
        "猫     2",
    ]


def test_a_wide_table_wraps_its_cells():
    assert to_text("|a|b|\n|-|-|\n|one two three|4|", 10).split("\n") == [
        "a        b",
        "───────  ─",
        "one two  4",
        "three",
    ]


def test_control_characters_never_reach_the_terminal():
    assert to_text("a\x1b[2J &#27;[2J", 80) == "a\ufffd[2J \ufffd[2J"
