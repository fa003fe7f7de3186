"""More ways of typing: the one meaning that each must get, or the reason that it has none."""

import pytest

import quizgen


def number(value, **fields):
    return quizgen.load_key({"kind": "number", "value": value, **fields})


def expression(value, variables, **fields):
    return quizgen.load_key(
        {"kind": "expression", "value": value, "variables": variables.split(), **fields}
    )


NUMBERS = {
    "0.75": [
        *(".75", "+0.75", "0.750", "3/4", "¾", "75 %", r"75\%", "7.5E-1", "75e-2", "0{,}75"),
        *(r"\frac34", r"\dfrac{3}{4}", r"\boxed{0.75}", "$$0.75$$", r"\[0.75\]", "`0.75`", "0.75."),
        *("=0.75", "~0.75", "about 0.75", "Answer: 0.75", "Q(s, a) = 0.75", "h_t ≈ 0.75", "0.75;"),
        *(r"$\hat{y} \approx 0.75$", "ans =\n\n    0.7500\n", "tensor([0.7500])", "3 ÷ 4", "3⁄4"),
        *("tensor(0.7500, grad_fn=<MulBackward0>)", "array(0.75, dtype=float32)", "0.75 bits"),
        *("Fraction(3, 4)", "Decimal('0.75')", "1,5*0,5", "1.5 x 0.5", "1.5·0.5", "√(9/16)"),
        *(r"\sqrt{0.5625}", r"\sqrt[3]{27}/4", "max(0.5, 0.75)", "np.exp(np.log(0.75))", "(0.75)"),
        *("\u200b0.75", "٠٫٧٥", "|-0.75|", "0.75e0", r"\left(\frac{3}{4}\right)", "P(A|B) = 0.75"),
        *("7.5 × 10^{-1}", "7,5·10⁻¹", "relu(0.75)", "-(-0.75)", "log2(8)/4", r"\log_2(8)/4"),
        *("log_{10}(1000)/4", "0.75\r\n", '"0.75"', "w* = 0.75", "c̃ = 0.75", "v' = 0.75"),
        *(r"\tfrac 3 4", r"\frac{3}4", r"\nicefrac{3}{4}", "**0.75**", r"\text{0.75}", "x == 0.75"),
        *("75 percent", "$0.75$ bits", "0.750 000 0", r"\sqrt9/4", "1.5 .* 0.5", "7.5*10^-1"),
        r"0.74\overline{9}",
    ],
    "24": ["2·3·4", "2 · 12", "16·1.5", "2·(12)", "240·10^-1", r"2\cdot12", "2²·6"],
    "120": ["5!", "(2 + 3)!", "factorial(5)", "math.factorial(5)", "2!3!*10", "5!*0!", "3!^2 + 84"],
    "10": [
        *(r"\binom{5}{2}", r"\dbinom{5}{3}", "C(5,2)", "comb(5, 2)", "nCr(5,2)", "5!/(2!3!)"),
        *(r"\frac{5!}{2!\,3!}", "binomial(5,2) + C(2,5)", "#10", "log₂1024", "2^3! - 54"),
    ],
    "0.3087": ["C(5,2)*0.3^2*0.7^3", r"\binom{5}{2}(0.3)^{2}(0.7)^3"],
    "-8": ["-pow(2,3)", "pow(-2, 3)", "np.power(-2,3)", "-math.pow(2, 3)", "-2 - 3!"],
    "1/3": [r"0.\overline{3}", r"0,3\bar{3}", "33⅓%", "33 1/3 %"],
    "-2.75": ["-2 3/4", "−2¾", "- 2.75", "–2.75", "-11/4", "11/-4", "(-2.75)", "-2,75"],
    "1234567.5": ["1,234,567.5", "1.234.567,5", "1 234 567,5", "1'234'567.5", "12,34,567.5"],
    "1200000": ["1.2 million", "1.2e6", "1.2E+06", "1_200_000", r"1\,200\,000", "1.200.000"],
}


@pytest.mark.parametrize(("value", "text"), [(v, t) for v, ts in NUMBERS.items() for t in ts])
def test_a_number_has_one_meaning(value, text):
    assert number(value).judge(text) == ("correct", 1, "")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("1,216", "“1216” or “1.216”"),
        ("log(8,2)", "“log(8)/log(2)” or “log(8.2)”"),
        (r"2\frac{1}{2}", "could mean"),
        *((f"0{dot}75", "“0.75” or “0*75”") for dot in "·⋅∙•"),
        *((text, "“7.5” or “7*5”") for text in ("7·5e-1", "7·5×10^-1", "7·5·10⁻¹", "(7·5)/10")),
        ("2e - 4", "could mean"),
        ("1/2(3)", "“(1/2)*(3)” or “1/(2*(3))”"),
        ("2^1/2", "“(2^1)/2” or “2^(1/2)”"),
        ("6.3e(-7)", "“6.3e-7” or “6.3*e*(-7)”"),
        ("0.(3)", "could mean"),
        ("int(1.5)", "“int”"),
        ("5//2", "floor(a/b)"),
        ("5!!", "“!” at character 3"),
        ("2.5!", "whole numbers"),
        ("(-1)!", "whole numbers"),
        ("999999999!", "too large"),
        ("C(10^900, 10^899)", "too large"),
        ("5!/2!3!", "could mean"),
        ("pow(0,5,2)", "needs two values"),
        ("pow(9, pow(9, 99))", "too large"),
        ("binom 5", "in brackets"),
        ("5C2", "binomial(5, 2)"),
        ("5 choose 2", "binomial(5, 2)"),
        ("0.666…", "trails off"),
        ("66.6...%", "trails off"),
        (r"\quad", "Nothing can be read"),
        ("0.3 0.4", "no sign between"),
        ("0.3, 0.4", "makes a list"),
        ("0.3; 0.4", "one answer"),
        ("3/4 = 0.75", "only the final answer"),
        ("x = 1 = 2", "only the final answer"),
        ("> 0.3", "“>” at character 1"),
        ("x >= 3", "“x” at character 1"),
        ("1.2.3", "not one number"),
        ("12,34,56", "not one number"),
        ("5 k", "“k” at character 3"),
        ("3j", "“j” at character 2"),
        ("0x10", "“x10”"),
        ("sqrt(-1)", "root of a negative"),
        ("(-8)^0.5", "fractional power"),
        ("log(0)", "logarithm of zero"),
        ("0^-1", "divides by zero"),
        ("2 +", "needs something after"),
        ("2)", "“)” at character 2"),
        ("(2]", "wrong kind of bracket"),
        ("5 % 2", "“2” at character 5"),
        ("10^10^20", "too large"),
        ("2^100000", "outside the sizes"),
        ("9" * 500, "more than 200 digits"),
        ("(" * 100 + "1" + ")" * 100, "more than 30 deep"),
        ("1+" * 500 + "1", "more than 400"),
        ("  ½ ± ¼", "“±” at character 5"),
        ("__import__('os')", "at character 1"),
        ("\ud800", "cannot be read"),
    ],
)
def test_a_refusal_names_the_cause(text, words):
    status, _, message = number("1").judge(text)
    assert status == "invalid"
    assert words in message


def test_counting_in_expressions_and_where_working_is_refused():
    key = expression("x^3/6", "x")
    assert key.judge("pow(x,3)/3!").status == "correct"
    assert "only on numbers" in key.judge("x!")[2]
    assert key.latex("comb(5,2)*3!") == r"\binom{5}{2} \cdot 3!"
    assert expression("C*(1 - x)", "C x").judge("C(1 - x)").status == "correct"
    assert number("120", evaluated=True).judge("5!").status == "invalid"
    assert number("120", forbid=["factorial"]).judge("5!").status == "invalid"


@pytest.mark.parametrize("text", ["3! 4! 10", "3!, 4!, C(5,2)", "[#6, #24, pow(10,1)]"])
def test_counting_in_a_vector(text):
    assert (
        quizgen.load_key({"kind": "vector", "value": [6, 24, 10]}).judge(text).status == "correct"
    )


def test_a_product_with_a_power_is_not_read_back_as_one_number():
    assert number("18").latex("2*3^2") == r"2 \cdot {3}^{2}"


def test_a_vector_with_too_few_digits_is_called_close():
    key = quizgen.load_key({"kind": "vector", "value": [0.01414, 0.5176, 0.4683], "abs": 0.001})
    assert "keep more digits" in key.judge("0.01, 0.52, 0.47")[2]
    assert key.judge("0.04, 0.5176, 0.4683")[2] == "2 of the 3 entries are right."


def test_four_digits_are_promised_only_where_they_are_enough():
    assert "Four significant digits" in number("2/101", rel="0.002").instructions()
    assert "Four" not in number("2/101", rel="0.0001").instructions()


@pytest.mark.parametrize(
    ("value", "variables", "text"),
    [
        ("x_1*w_2", "x_1 w_2", "x₁w₂"),
        ("x_1*w_2", "x_1 w_2", "x_{1} w_{2}"),
        ("x_1*w_2", "x_1 w_2", "x1w2"),
        ("x_1*w_2", "x_1 w_2", "x_1w_2"),
        ("x*exp(x)", "x", "xe^x"),
        ("x*exp(x)", "x", "xexp(x)"),
        ("x*exp(-x)", "x", "xe⁻ˣ"),
        ("2^(n - 1)", "n", "2ⁿ⁻¹"),
        ("x^2/y", "x y", "x.^2./y"),
        ("1/x", "x", r"\frac1x"),
        ("p*log(p)", "p", "plnp"),
        ("log(p)/log(2)", "p", "lnp/ln2"),
        ("epsilon*phi", "epsilon phi", r"\varepsilon\varphi"),
        ("relu(x)", "x", "F.relu(x)"),
        ("x^2*y", "x y", "x^2y"),
        ("x^2*y", "x y", "𝑥²𝑦"),
        ("2*pi*r", "r", "2πr"),
        ("alpha*delta*x", "alpha delta x", r"\alpha \delta x"),
        ("alpha*delta*x", "alpha delta x", "αδx"),
        ("sigma^2", "sigma", "σ σ"),
        ("sigmoid(z)", "z", r"\sigma(z)"),
        ("sigmoid(z)", "z", r"\frac{1}{1+e^{-z}}"),
        ("sigmoid(z)", "z", "1/(1+np.exp(-z))"),
        ("2*e - 4", "e", "2e-4"),
        ("floor((n - k)/s) + 1", "n k s", r"\left\lfloor \frac{n-k}{s} \right\rfloor + 1"),
        ("floor(x)", "x", "-⌈-x⌉"),
        ("abs(abs(x) - 1)", "x", "||x| - 1|"),
        ("abs(a*b)", "a b", "|a||b|"),
        ("abs(x)", "x", r"\left|x\right|"),
        ("relu(x)", "x", r"\operatorname{ReLU}(x)"),
        ("relu(x)", "x", r"\max\{0, x\}"),
        ("relu(x)", "x", "max(0,x)"),
        ("relu(x)", "x", "(x + |x|)/2"),
        ("1 - tanh(x)^2", "x", "sech²(x)"),
        ("(y - g)^2/2", "y g", "½(y-g)²"),
        ("(y - g)^2/2", "y g", "E = 0,5 (y-g)^2"),
        ("-p*log(p)", "p", "-p ln p"),
        ("log2(p)", "p", "ln p / ln 2"),
        ("2*w", "w", "∂E/∂w = 2w"),
        ("2*w", "w", r"\frac{\partial E}{\partial w} = 2w"),
        ("2*w", "w", "f'(w) = w + w"),
        ("x*(1 - x)", "x", "x(1-x)"),
        ("x*(1 - x)", "x", "x[1-x]"),
        ("sqrt(x - 5000)", "x", "(x - 5000)^0.5"),
        ("log(1 + exp(z))", "z", "-log(sigmoid(-z))"),
        ("1 + exp(z)", "z", "1/(1 - sigmoid(z))"),
    ],
)
def test_an_expression_has_one_meaning(value, variables, text):
    assert expression(value, variables).judge(text) == ("correct", 1, "")


@pytest.mark.parametrize(
    ("value", "text"),
    [
        ("x", "min(x, 5000)"),
        ("x", "max(x, -10^12)"),
        ("x/1000", "min(x/1000, 10^6)"),
        ("x", "x + relu(0.001 - abs(x - 7))"),
        ("x", "x + relu(0.001 - abs(2x - 7))"),
        ("x^2", "max(x^2, 10^-20)"),
        ("1", "sigmoid(x + 5000)"),
        ("1", "tanh(x^2 + 60)"),
        ("x + 1", "x + 1 + 1e-200"),
        ("x", "x + log(x) - log(x)"),
        ("x", "x*relu(x)/relu(x)"),
        ("x", "sqrt(x)^2"),
        ("floor(x)", "ceil(x)"),
        ("floor(x) + 1", "ceil(x)"),
        ("floor(x/y) + 1", "ceil(x/y)"),
        ("log(x) + log(1 - x)", "log(x) + log(max(1 - x, 1e-12))"),
        ("0", "relu(1 - |x - 50| - |y + 20|)"),
        ("log(2)*x", "0.6931471805599453x"),
        ("max(x, y)", "max(x, y, 0)"),
        ("abs(x*y)", "x*y"),
        ("relu(x + y)", "relu(x) + relu(y)"),
        ("sqrt(x - 5000)", "sqrt(x - 5001)"),
        ("x + y", "min(x + y, 10^5)"),
    ],
)
def test_a_near_thing_is_another_function(value, text):
    assert expression(value, "x y").judge(text).status == "incorrect"


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("ceil((n + 1)/s)", "correct"),
        ("floor(n/s + 1)", "correct"),
        ("(floor(n/s) + 1)*(n - 1)/(n - 1)", "correct"),
        ("ceil(n/s)", "incorrect"),
        ("n/s + 1", "incorrect"),
    ],
)
def test_whole_variables(text, status):
    key = expression("floor(n/s) + 1", "n s", positive=["n", "s"], integer=["n", "s"])
    assert key.judge(text).status == status


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("e^2x", "“(e^2)*x” or “e^(2*x)”"),
        ("x/ab", "could mean"),
        ("x/yb", "“(x/y)*b” or “x/(y*b)”"),
        ("ln 2x", "“(ln 2)*x” or “ln(2*x)”"),
        ("lnx/2", "“(log x)/2” or “log(x/2)”"),
        ("X + 1", "Did you mean x?"),
        ("x2", "The variables are"),
        ("softplus(x)", "“softplus”"),
        ("x 2", "no sign between"),
        ("tanh^-1(x)", "not expected"),
        ("max(x)", "two or more"),
        ("2x = 4", "only the final answer"),
        ("@x", "cannot be read"),
        ("pick(0, x)", "“pick”"),
    ],
)
def test_an_unclear_expression_is_refused(text, words):
    status, _, message = expression("x", "x y a b").judge(text)
    assert status == "invalid"
    assert words in message


@pytest.mark.parametrize(
    "text",
    [
        *("0.5,-2,3", "0.5, -2, 3,", "{0.5, -2, 3}", "⟨0.5, −2, 3⟩", "<0.5, -2, 3>", "0.5\n-2\n3"),
        *("[[0.5], [-2], [3]]", "[[0.5, -2, 3]]", "[0.5 -2 3]'", "(0.5, -2, 3)ᵀ", "0,5 -2 3"),
        *("0,5, -2, 3", "0,5;-2;3", "[1 / 2  -2  1 + 2]", "w = (1/2, -2, 3).", "[ 0.5 -2.\n  3. ]"),
        *(
            "[np.float64(0.5), np.float64(-2.0), np.int64(3)]",
            "[50%, -2, max(1,3)]",
            "(1/2) (-2) (3)",
        ),
        *(r"\begin{pmatrix} \frac{1}{2} \\ -2 \\ 3 \end{pmatrix}", r"$\left(0.5, -2, 3\right)$"),
        *("np.array([0.5, -2, 3])", "1.0e+03 *\n\n  0.0005  -0.0020  0.0030", "0.5; -2; 3;"),
        *("Matrix([[1/2], [-2], [3]])", "['0.5', '-2', '3']", "[0.5,\n -2,\n 3]"),
        *("1/2*[1, -4, 6]", "(1, -4, 6)/2", "(1, -4, 6)/sqrt(4)", r"\frac12(1, -4, 6)^T"),
        *("-[-0.5 2 -3]", r"\langle 0.5, -2, 3 \rangle", "np.array([0.5, -2, 3]).T"),
        "tf.Tensor([ 0.5 -2.   3. ], shape=(3,), dtype=float32)",
        r"\mathbf{w} = \begin{bmatrix} 0.5 \\[2pt] -2 \cr 3 \end{bmatrix}",
    ],
)
def test_a_vector_has_one_meaning(text):
    key = quizgen.load_key({"kind": "vector", "value": ["1/2", "-2", "3"]})
    assert key.judge(text) == ("correct", 1, "")


@pytest.mark.parametrize(
    "text",
    [
        *("0.5, 2; 3, 4", "[0.5,2],[3,4]", "((0.5, 2), (3, 4))", "{{0.5,2},{3,4}}", "0.5,2\n3,4"),
        *("[0.5 2]\n[3 4]", "0,5\t2\n3\t4", "0,5;2\n3;4", "[0.5 3; 2 4]^T", "[0.5 2; 3 4;]"),
        *(r"\begin{bmatrix}0.5 & 2\\ 3 & 4\\ \end{bmatrix}", "tensor([[0.5, 2.],\n  [3., 4.]])"),
        *("[[0.5, 2],\n [3, 4],\n]", "0.5*[1 4; 6 8]", "np.array([[0.5, 3], [2, 4]]).T"),
        r"\frac{1}{2}\begin{pmatrix}1 & 4\\ 6 & 8\end{pmatrix}",
    ],
)
def test_a_matrix_has_one_meaning(text):
    key = quizgen.load_key({"kind": "matrix", "value": [["1/2", "2"], ["3", "4"]]})
    assert key.judge(text) == ("correct", 1, "")


@pytest.mark.parametrize("scale", ["", "1*"])
def test_a_determinant_is_not_a_matrix(scale):
    key = quizgen.load_key({"kind": "matrix", "value": [[1, 2], [3, 4]]})
    verdict = key.judge(scale + r"\begin{vmatrix}1 & 2\\ 3 & 4\end{vmatrix}")
    assert (verdict.status, "determinant" in verdict.message) == ("invalid", True)


@pytest.mark.parametrize("text", ["[1·0 2 3]", "1,2·0,3"])
def test_a_raised_point_in_a_vector_is_not_taken_for_a_product(text):
    verdict = quizgen.load_key({"kind": "vector", "value": [1, 2, 3]}).judge(text)
    assert (verdict.status, "could mean" in verdict.message) == ("invalid", True)


@pytest.mark.parametrize(
    "text", ["1,,3", "b = 3, a = 1, c = 2", "1 2 3 or 4", "1, 2 3", "[1,2,3][4]", "[1,2,3]/0"]
)
def test_an_unclear_vector_is_refused(text):
    assert quizgen.load_key({"kind": "vector", "value": [1, 2, 3]}).judge(text).status == "invalid"


@pytest.mark.parametrize(
    "text",
    [
        *("arad, rimnicu vilcea, s1", "Arad → Rimnicu Vilcea → S1", "Arad-RimnicuVilcea-S_1"),
        *("path = Arad, Rimnicu Vilcea and S1", "1. Arad\n2. Rimnicu Vilcea\n3. S1"),
        *(r"$Arad \to Rimnicu Vilcea \to S1$", '("Arad", "Rimnicu Vilcea", "S1")'),
        *(
            "<Arad, Rimnicu Vilcea, S_{1}>",
            "Arad ➡️ Rimnicu Vilcea ➡️ S1",
            "Arad then Rimnicu Vilcea then S1",
            "Arad > Rimnicu Vilcea > S₁",
            "⟨Arad, Rimnicu Vilcea, S1⟩",
        ),
    ],
)
def test_a_sequence_has_one_meaning(text):
    value = ["Arad", "Rimnicu Vilcea", "S1"]
    key = quizgen.load_key({"kind": "sequence", "value": value, "labels": [*value, "S10", "Sibiu"]})
    assert key.judge(text) == ("correct", 1, "")


@pytest.mark.parametrize("text", ["Answer: A, B", "array(['A', 'B'], dtype='<U1')", "best = AB"])
def test_wrapping_may_start_with_the_letter_of_a_label(text):
    key = quizgen.load_key({"kind": "set", "value": ["A", "B"], "labels": ["A", "B", "C"]})
    assert key.judge(text) == ("correct", 1, "")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Arrad", "Did you mean Arad?"),
        ("S100", "“S100”"),
        ("Arad-S1", "“-”"),
        ("{Arad", "never closed"),
    ],
)
def test_an_unknown_label_is_refused(text, words):
    key = quizgen.load_key({"kind": "set", "value": ["S1"], "labels": ["Arad", "S1", "S10"]})
    status, _, message = key.judge(text)
    assert status == "invalid"
    assert words in message


@pytest.mark.parametrize(
    ("text", "status"),
    [
        *[(t, "correct") for t in ("2.84e-6", "2.84*10^-6", "71/25000000", "0.000284%")],
        *[
            (t, "correct")
            for t in (r"2.84 \times 10^{-6}", r"\frac{71}{25000000}", "2.84 x 10^(-6)")
        ],
        *[
            (t, "invalid")
            for t in ("0.6^25", "1.42e-6*2", "0.6^25/1", "exp(-12.77)", "0.6^25*10^0")
        ],
        ("-10^-6", "incorrect"),
    ],
)
def test_demanding_an_evaluated_number(text, status):
    assert number("0.00000284", rel="0.005", evaluated=True).judge(text).status == status


def test_a_scaled_vector_is_not_evaluated():
    key = quizgen.load_key({"kind": "vector", "value": [2, 4], "evaluated": True})
    assert "not worked out" in key.judge("2*[1, 2]").message


@pytest.mark.parametrize(
    ("forbid", "text", "status"),
    [
        (["sigmoid"], "σ(1.1)", "invalid"),
        (["sigmoid"], "1/(1 + exp(-1.1))", "correct"),
        (["exp"], "1/(1 + e^-1.1)", "invalid"),
        (["sqrt"], "0.563^0.5", "invalid"),
        (["ln"], "log2(1.682)", "invalid"),
    ],
)
def test_forbidding_functions(forbid, text, status):
    assert number("0.7503", abs="0.001", forbid=forbid).judge(text).status == status
