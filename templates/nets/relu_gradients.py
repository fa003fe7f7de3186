from functools import cache

import quizgen as qg
from quizgen.subjects import feedforward as ff
from quizgen.subjects.linear import Matrix, Vector, dot, matvec, outer


@cache
def _derivatives() -> tuple[qg.Formula, qg.Formula]:
    """Of one unit's term b g(ψ) in the output: by b, and by a weight a from input s where ψ > 0."""
    import sympy

    a, b, s, psi = sympy.symbols("a b s psi", real=True)
    term = b * sympy.Max(0, psi)
    by_a = (term.diff(psi) * (a * s).diff(a)).subs(sympy.Heaviside(psi), 1)
    return qg.as_formula(term.diff(b)), qg.as_formula(by_a)


@cache
def _symbols(letter: str, rows: int, columns: int) -> Matrix:
    names = (" ".join(f"{letter}_{i + 1}{j + 1}" for j in range(columns)) for i in range(rows))
    return tuple(map(qg.symbols, names))


def _first(s: Vector) -> Matrix:
    return qg.drawn(
        lambda stream: ff.draw_layer(stream, s, 3, off=1, largest=9, biased=False)["weights"],
        "three rows of small whole numbers",
        like=ff.MATRIX,
    )


@qg.template(
    "nets.relu-gradients", "Gradients through a ReLU layer", outcomes=["backpropagation", "relu"]
)
def relu_gradients(
    s: Vector = ff.small_vector(qg.between(2, 3)),
    a: Matrix = qg.given(_first),
    b: Matrix = qg.given(lambda a: qg.list_of(ff.small_vector(len(a)), 2, allow=(1, 4))),
    k: int = qg.given(lambda b: qg.between(1, len(b), allow=(1, len(b)))),
    i: int = qg.given(lambda a: qg.between(1, len(a), allow=(1, len(a)))),
    j: int = qg.given(lambda s: qg.between(1, len(s), allow=(1, len(s)))),
) -> qg.Question:
    ff.require_columns(a, len(s), "a")
    ff.require_columns(b, len(a), "b")
    psi = matvec(a, s)
    qg.require(all(psi), "a and s give no unit a sum of exactly 0, where the ReLU has no slope")
    x, slopes = ff.rectified(psi), [int(each > 0) for each in psi]
    inputs, first, second = ff.numbered("s", len(s)), _symbols("A", len(a), len(s)), b[k - 1]
    outgoing = _symbols("B", len(b), len(a))
    names = [*inputs, *(each for row in first + outgoing for each in row)]
    total, weight, source = dot(first[i - 1], inputs), outgoing[k - 1][i - 1], inputs[j - 1]
    by_b, by_a = _derivatives()
    not_rectified = "The output layer multiplies what leaves a hidden unit, not what enters it."
    no_outgoing = "That is how the hidden unit changes. Follow the change on to the output."
    rule_b = qg.expression(
        "rule_b",
        r"""Write $\partial \hat{y}_@k / \partial B_{@k@i}$ for any weights and input, in terms of
            their entries and without $g$. On a keyboard, $A_{12}$ is `A_12`.""",
        by_b.at(psi=total),
        qg.Mistake("not-rectified", total, not_rectified),
        variables=names,
    )
    rule_a = qg.expression(
        "rule_a",
        r"Write $\partial \hat{y}_@k / \partial A_{@i@j}$ in the same way, for when $\psi_@i > 0$.",
        by_a.at(b=weight, s=source),
        qg.Mistake("no-outgoing-weight", source, no_outgoing),
        qg.Mistake("no-input", weight, r"That is the derivative by $\psi_@i$. Go one step on."),
        variables=names,
        # A form that is right only because ψ is positive would be marked wrong, so refuse it.
        forbid=["relu", "max", "sign", "abs"],
    )
    gradient_b = qg.vector(
        "gradient_b",
        r"For the values given, what is $\partial \hat{y}_@k / \partial B_{@{k}m}$ for each $m$?",
        x,
        qg.Mistake("not-rectified", psi, not_rectified),
        evaluated=True,
    )
    deltas = ff.deltas(1, second, slopes)
    gradient_a = qg.matrix(
        "gradient_a",
        r"""For the values given, what is the matrix of $\partial \hat{y}_@k / \partial A_{mn}$,
            laid out like $A$?""",
        outer(deltas, s),
        qg.Mistake("no-slope", outer(second, s), "Does every hidden unit pass a small change on?"),
        qg.Mistake("no-outgoing-weight", outer(slopes, s), no_outgoing),
        qg.Mistake(
            "value-for-slope",
            outer(ff.deltas(1, second, x), s),
            "You multiplied by the ReLU's value. The chain rule takes its slope.",
        ),
        evaluated=True,
    )
    slope, onward = r"g'(\psi_m)", f"B_{{{k}m}}"
    columns = ["$m$", r"$\psi_m$", "$x_m$", f"${slope}$", f"${onward}$", rf"${onward}\,{slope}$"]
    trace = zip(range(1, len(a) + 1), psi, x, slopes, second, deltas, strict=True)
    return qg.Question(
        text=r"""A network with no biases maps an input $\mathbf{s}$ to
            $\boldsymbol{\psi} = A\mathbf{s}$, then to features $x_m = g(\psi_m)$, where $g$ is the
            ReLU, and then to outputs $\hat{\mathbf{y}} = B\mathbf{x}$. $A_{mn}$ is the entry in
            row $m$ and column $n$, counting from 1. Where values are needed, use

            $$A = @a, \quad B = @b, \quad \mathbf{s} = @s.$$""",
        figure=ff.diagram(("s", len(s), "input"), ("x", len(a), "ReLU"), ("ŷ", len(b), "linear")),
        parts=[rule_b, rule_a, gradient_b, gradient_a],
        hints=qg.Hints(
            question=r"Write $\hat{y}_@k$ out as a sum. In which term does each weight appear?",
            narrowing=r"""$\hat{y}_@k = \sum_m B_{@{k}m}\,g(\psi_m)$, and $A_{mn}$ appears only in
                $\psi_m$. The ReLU's slope is 1 where its input is positive, and 0 where not.""",
            fragment=r"For the values given, $\boldsymbol{\psi} = @psi$.",
        ),
        solution=r"""Since $\hat{y}_@k = \sum_m B_{@{k}m}\,g(\psi_m)$ and
            $\psi_m = \sum_n A_{mn} s_n$,

            $$\frac{\partial \hat{y}_@k}{\partial B_{@{k}m}} = \max(0, \psi_m), \qquad
            \frac{\partial \hat{y}_@k}{\partial A_{mn}} = B_{@{k}m}\,g'(\psi_m)\,s_n,$$

            where $g'$ is 1 for $\psi_m > 0$ and 0 for $\psi_m < 0$. So the first two answers are
            $@rule_b$ and $@rule_a$. For the values given:

            @trace

            The gradient for row @k of $B$ is $\mathbf{x} = @gradient_b$. Each row of the gradient
            for $A$ is the last column's entry times $\mathbf{s}$:

            $$@gradient_a.$$

            A unit that is off gives no gradient to its weights, in or out.""",
    ).where(psi=psi, trace=qg.table(columns, trace))
