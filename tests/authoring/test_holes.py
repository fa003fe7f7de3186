from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import quizgen as qg
from quizgen.numerals import exact_text, rounded_text

X, Y = qg.symbols("x y")


@pytest.mark.parametrize(
    ("text", "value", "filled"),
    [
        ("@v, $@v$", Fraction(1, 3), r"1/3, $\frac{1}{3}$"),
        ("$@v + @v - @v^2$", -2, "$-2 + (-2) - (-2)^2$"),
        ("$@v^2$", Fraction(2, 3), r"$\left(\frac{2}{3}\right)^2$"),
        ("$@v^2$", Fraction(3, 5), "$0.6^2$"),
        (r"$2 \cdot @v$", X + Y, r"$2 \cdot (x + y)$"),
        ("$a = @v$, a = @v", qg.tanh(0.8), r"$a \approx 0.6640$, a ≈ 0.6640"),
        ("$a = @v$", qg.as_formula(0.25), "$a = 0.25$"),
        ("$a = @v$", qg.as_formula(0.6) ** 25, r"$a \approx 2.843 \times 10^{-6}$"),
        ("$@v$", 1200120000, r"$1\,200\,120\,000$"),
        ("$@v$", [1, Fraction(-1, 2)], "$(1, -0.5)$"),
        ("$@v$", [[1, 2]], r"$\begin{bmatrix} 1 & 2 \end{bmatrix}$"),
        ("@v", ("S", "A"), "S, A"),
        ("@{v}_1 me@@v \\$ - @v", -1, "-1_1 me@v \\$ - -1"),
        ("@v", "@v", "@v"),
        ("a\n        b\n\n        - @v", 1, "a\nb\n\n- 1"),
    ],
)
def test_filling(text, value, filled):
    assert qg.fill(text, v=value) == filled


def test_a_misspelt_hole_suggests_the_name():
    with pytest.raises(LookupError, match="Did you mean kernel"):
        qg.fill("@kernal", kernel=3)


@settings(derandomize=True, deadline=None, database=None)
@given(st.fractions(max_denominator=10**6), st.integers(-20, 20), st.integers(1, 12))
def test_numerals_agree_with_the_decimal_module(value, power, digits):
    value *= Fraction(10) ** power
    assert Fraction(exact_text(value)) == value
    rounded = Context(digits, ROUND_HALF_UP).divide(value.numerator, value.denominator)
    assert Decimal(rounded_text(value, digits)) == rounded
