from fractions import Fraction

import quizgen as qg
from quizgen.subjects import piecewise as pw
from quizgen.subjects.linear import dot

P, Q = qg.symbols("p q")
MIXES = qg.one_of(-2, -1, 1, 1, 2, 3, allow=(-100, 100))


def _functions(stream: qg.Stream) -> tuple[tuple[pw.Term, ...], ...]:
    """Each has one feature of its own, and two that the other has too."""
    shared, *own = pw.draw_features(stream, 3)
    base = stream.choice(pw.BASES)
    return tuple(pw.draw_terms(stream, [base, shared, feature]) for feature in own)


def _solve(f: pw.Function, g: pw.Function, h: pw.Function) -> tuple[Fraction, Fraction] | None:
    """The weights with pf + qg = h: the least-squares ones, if they leave nothing over."""
    a, b, c = (pw.along(sorted({*f, *g, *h}), function) for function in (f, g, h))
    aa, ab, bb, ac, bc = dot(a, a), dot(a, b), dot(b, b), dot(a, c), dot(b, c)
    size, p, q = aa * bb - ab * ab, ac * bb - bc * ab, bc * aa - ac * ab
    qg.require(size, "neither of the functions is a multiple of the other")
    left_over = pw.weighted_sum([(f, p), (g, q), (h, -size)])
    return None if left_over else (Fraction(p, size), Fraction(q, size))


@qg.template(
    "features.shared-basis", "One set of features for two functions", outcomes=["feature-design"]
)
def shared_basis(
    functions: tuple[tuple[pw.Term, ...], ...] = qg.drawn(
        _functions, "two sums of three features", like=qg.list_of(pw.TERMS, 2)
    ),
    mix: tuple[int, ...] = qg.list_of(MIXES, 2),
    offset: int = qg.one_of(-2, 3, *[0] * 8, allow=(-100, 100)),
) -> qg.Question:
    f, g = map(pw.function_of, functions)
    h = pw.weighted_sum([(f, mix[0]), (g, mix[1]), (pw.coordinates(("one", 0)), offset)])
    solved = _solve(f, g, h)
    for_f, for_g = map(pw.features_of, functions)
    needed = list(dict.fromkeys(for_f + for_g))
    features = pw.selection(
        "features",
        "Choose one set of features that can give $f$ exactly and, with other weights, $g$.",
        pw.menu(needed, []),
        needed,
        [f, g],
        ("first-only", for_f, "Those give $f$. Look for a jump or corner that only $g$ has."),
        ("second-only", for_g, "Those give $g$. Look for a jump or corner that only $f$ has."),
    )
    weights = qg.conditions(
        "weights",
        """Another model has just two features: $f$ and $g$ themselves. The graph of $h$ joins
            @h_outline. Give weights with $h = p f + q g$ at every state, if there are any.""",
        solved,
        qg.Mistake(
            "heights-unchecked",
            mix,
            "Those match the shape of $h$. Check its height at some state as well.",
            when=solved is None,
        ),
        entries=[P, Q],
        must=pw.fit([P, Q], [f, g], h),
        or_none=True,
    )
    if solved is None:
        verdict = qg.fill(
            "But $h$ differs from that sum by $@gap$ at every state, so there are no such weights.",
            gap=offset,
        )
    else:
        verdict = "That sum also has the height of $h$ at $s = 0$, so it is $h$."
    return qg.Question(
        text=r"""One linear model $\hat{v}(s) = \sum_i w_i x_i(s)$ is to be used for two tasks on
            the states from 0 to 6, with the same features but different weights.

            - The graph of $f$ joins @f_outline in that order.
            - The graph of $g$ joins @g_outline in that order.

            @conventions""",
        figure=qg.figures.side_by_side({"f": pw.graph(f, "f"), "g": pw.graph(g, "g")}),
        parts=[features, weights],
        hints=qg.Hints(
            question="Which jumps and corners do the functions share, and which has only one?",
            narrowing="""Every jump needs a bracket, and every corner a maximum or an absolute
                value. A function that has no use for a feature gives it the weight 0.""",
            fragment="""One way to write the first function is $f(s) = @f_sum$. For $h$, look at a
                place where only one of $f$ and $g$ jumps or bends.""",
        ),
        solution=r"""Give each jump and each corner a feature, and then match the first piece:

            $$f(s) = @f_sum,$$

            $$g(s) = @g_sum.$$

            Together these use @features. A feature that both need is counted once, and one that a
            function does not need gets the weight 0 there.

            Any two functions can also be their own features, but then the model gives only their
            weighted sums. The jumps and slopes of $h$ are those of $p f + q g$ for
            $(p, q) = @shown$. @verdict""",
    ).where(
        **{f"{name}_outline": pw.outline(each) for name, each in {"f": f, "g": g, "h": h}.items()},
        f_sum=pw.sum_latex(functions[0]),
        g_sum=pw.sum_latex(functions[1]),
        conventions=pw.CONVENTIONS,
        shown=solved or mix,
        verdict=verdict,
    )
