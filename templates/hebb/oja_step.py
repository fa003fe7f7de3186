from fractions import Fraction

import quizgen as qg
from quizgen.subjects.hebbian import oja
from quizgen.subjects.linear import dot

PINNABLE = (-100, 100)
INPUT = qg.one_of(-3, -2, -1.5, -1, -0.5, 0.5, 1, 1.5, 2, 3, allow=PINNABLE)


@qg.template("hebb.oja-step", "One step of Oja's rule", outcomes=["oja"])
def oja_step(
    w: tuple[Fraction, ...] = qg.list_of(
        qg.decimals(-0.9, 0.9, nonzero=True, allow=PINNABLE), qg.between(2, 3), allow=(1, 8)
    ),
    u: tuple[Fraction, ...] = qg.given(lambda w: qg.list_of(INPUT, len(w))),
    alpha: Fraction = qg.one_of(0.25, 0.5, 1, 2, 4, allow=(0.001, 1000)),
    rate: Fraction = qg.one_of(0.05, 0.1, 0.2, allow=(0, 10)),
) -> qg.Question:
    weights, inputs = [qg.as_formula(x) for x in w], [qg.as_formula(x) for x in u]
    total = dot(weights, inputs)
    qg.require(any(w), "w is not all 0, from which the rule never moves")
    qg.prefer(0.5 < abs(float(total)) < 2.2, "the output is neither tiny nor huge")
    a, epsilon = qg.as_formula(alpha), qg.as_formula(rate)
    decay = a * total**2
    qg.prefer(float(epsilon * decay) < 0.6, "the decay does not overshoot")
    v = qg.number("v", "What is the output $v$?", total, abs=0.001, evaluated=True)
    pairs = list(zip(weights, inputs, strict=True))
    stepped = [oja(w_i, u_i, v, epsilon, a) for w_i, u_i in pairs]
    qg.prefer(
        all(abs((new - old).rough) > 0.01 for new, old in zip(stepped, weights, strict=True)),
        "every weight visibly moves",
    )
    hebb = [oja(w_i, u_i, total, epsilon, 0) for w_i, u_i in pairs]
    w_new = qg.vector(
        "w_new",
        r"What is $\mathbf{w}$ after the step?",
        stepped,
        qg.Mistake("no-decay", hebb, "That is plain Hebbian growth. Oja's rule also has a decay."),
        qg.Mistake(
            "output-not-squared",
            [grown - epsilon * a * total * w_i for grown, w_i in zip(hebb, weights, strict=True)],
            "The decay goes with the square of the output.",
        ),
        abs=0.002,
        evaluated=True,
    )
    length = qg.number(
        "length",
        r"""Over many very small steps on varied inputs, the length $\lVert \mathbf{w} \rVert$
            settles. At what value?""",
        1 / qg.sqrt(a),
        qg.Mistake("squared-length", 1 / a, "That is the square of the length.", when=alpha != 1),
        qg.Mistake(
            "unit-length", 1, r"The balance of growth and decay depends on $\alpha$.", alpha != 1
        ),
    )
    rows = [
        [i, w_i, total * u_i, decay * w_i, new]
        for i, ((w_i, u_i), new) in enumerate(zip(pairs, stepped, strict=True), 1)
    ]
    return qg.Question(
        text=r"""A linear neuron outputs $v = \mathbf{w} \cdot \mathbf{u}$ and learns by Oja's rule,

            $$\mathbf{w} \leftarrow \mathbf{w}
            + \epsilon\,(v\,\mathbf{u} - \alpha\,v^2\,\mathbf{w}),$$

            with $\alpha = @alpha$ and $\epsilon = @rate$. All the weights change together, using
            the output from before the step. The weights are $\mathbf{w} = @w$ when the input
            $\mathbf{u} = @u$ arrives.""",
        parts=[v, w_new, length],
        hints=qg.Hints(
            question="Which term makes the weights grow, and which holds them back?",
            narrowing=r"""Find $v$ once, and use it for every weight. For the length, take the dot
                product of the bracket with $\mathbf{w}$, and ask when that is 0.""",
            fragment=r"""$\mathbf{w} \cdot (v\,\mathbf{u} - \alpha\,v^2\,\mathbf{w})
                = v^2 (1 - \alpha \lVert \mathbf{w} \rVert^2)$.""",
        ),
        solution=r"""The output is $v = @w \cdot @u = @v$. Each weight moves by $@rate$ times its
            growth less its decay:

            @trace

            For small steps, $\lVert \mathbf{w} \rVert^2$ changes by
            $2\,\mathbf{w} \cdot \Delta\mathbf{w}
            = 2\epsilon v^2 (1 - \alpha \lVert \mathbf{w} \rVert^2)$. So it grows while it is below
            $1/\alpha$ and shrinks while it is above, and the length settles at
            $1/\sqrt{\alpha} = @length$. Without the decay it would grow without limit.""",
    ).where(
        trace=qg.table(
            ["$i$", "$w_i$", "Growth $v u_i$", r"Decay $\alpha v^2 w_i$", "New $w_i$"], rows
        )
    )
