from fractions import Fraction

import quizgen as qg
from quizgen.subjects import feedforward as ff
from quizgen.subjects.linear import Scalar, Vector, combination, matvec, scale

STARTS = ["zeros"] * 3 + ["equal"] * 3 + ["hidden-zero"] * 2 + ["output-zero"] * 2
SIZES = [Fraction(n, 20) for n in (2, 3, 4, 5, 6, 8)]
AT_ZERO = {"relu": 0, "sigmoid": Fraction(1, 2), "tanh": 0}
FATES = {
    "frozen": "No weight ever changes.",
    "alike": "Weights change, but the hidden units stay exact copies of each other.",
    "apart": "Weights change, and the hidden units are free to differ.",
}
NUDGES = {
    "frozen": "It takes only one gradient that is not 0 to move a weight. Look at both layers.",
    "alike": "Copies that learn need equal weights in and out, and a gradient that is not 0.",
    "apart": "What would make the two units differ? Compare their weights and their gradients.",
}
REASONS = {
    "frozen": """For any example, every gradient has a factor of 0. The weights stay where they are,
        so the same holds at the next step, and the network never learns.""",
    "alike": """The weights do move. But the two units have the same weights in and out, so on every
        example they get the same gradients and stay copies: one unit would do as well.""",
    "apart": """The units differ in one layer, so they get different gradients in the other, and
        nothing ties them together. Zeros in one layer need not stop a network from learning.""",
}


@qg.template("nets.zero-init", "Starting from zero or equal weights", outcomes=["initialisation"])
def zero_init(
    start: str = qg.one_of(*STARTS),
    activation: str = qg.one_of(*ff.ACTIVATIONS),
    sizes: Vector = qg.drawn(
        lambda stream: tuple(stream.sample(SIZES, 2)),
        "two different values for the weights that are not 0",
        like=qg.list_of(ff.NUMBER, 2),
    ),
    x: Vector = qg.list_of(ff.whole(1, 2, 3), 2),
    target: Scalar = ff.whole(-4, -3, -2, -1, 2, 3, 4, 5),
) -> qg.Question:
    p, q = sizes
    qg.require(p and q and abs(p) != abs(q), "the sizes are not 0, equal or opposite")
    zeros = (0, 0)
    w, v = {
        "zeros": ((zeros, zeros), zeros),
        "equal": (((p, p), (p, p)), (p, p)),
        "hidden-zero": ((zeros, zeros), (p, q)),
        "output-zero": (((p, q), (q, -p)), zeros),
    }[start]
    # A unit with no weights in outputs g(0), and passes a gradient back only if g′(0) is not 0.
    stuck = {"zeros": activation != "sigmoid", "hidden-zero": activation == "relu"}.get(start)
    fate = "frozen" if stuck else "alike" if start in ("zeros", "equal") else "apart"
    g, z = ff.ACTIVATIONS[activation], matvec(w, x)
    h = [g.value(each) if each else AT_ZERO[activation] for each in z]
    # Terms with a weight of 0 are left out, so that what is exact is written as exact.
    slopes, error = list(map(g.slope, z, h)), combination(v, h) - target
    by_w = scale(x[0], ff.deltas(error, v, slopes)) if any(v) else zeros
    by_v = scale(error, h)
    gradient = qg.vector(
        "gradient",
        r"""For this example, what are $\partial E/\partial W_{11}$, $\partial E/\partial W_{21}$,
            $\partial E/\partial v_1$ and $\partial E/\partial v_2$?""",
        by_w + by_v,
        qg.Mistake(
            "all-zero",
            zeros + zeros,
            "A weight of 0 need not have a gradient of 0. Work out $g$ and $g'$ at each unit.",
            when=not stuck,
        ),
        qg.Mistake(
            "no-outgoing-weight",
            scale(x[0], ff.deltas(error, (1, 1), slopes)) + by_v,
            "The error reaches a hidden unit through that unit's weight to the output.",
            when=activation != "relu" or any(z),
        ),
        qg.Mistake(
            "inputs-for-hidden",
            by_w + scale(error, x),
            r"The weights $\mathbf{v}$ multiply the hidden units' outputs, not the inputs.",
        ),
        abs=0.002,
        rel=0.005,
        partial=False,
        evaluated=True,
    )
    outlook = qg.choice(
        "outlook",
        "Gradient descent goes on over many varied examples. What happens?",
        fate,
        *[qg.Mistake(f"said-{name}", name, NUDGES[name], when=name != fate) for name in FATES],
        options=FATES,
    )
    return qg.Question(
        text=r"""A network with no biases computes $\mathbf{z} = W\mathbf{x}$, then $h_i = g(z_i)$,
            then $\hat{y} = \mathbf{v} \cdot \mathbf{h}$. The activation is @g.@corner Row $i$ of
            $W$ holds the weights into hidden unit $i$. Instead of random weights, it starts with

            $$W = @w, \quad \mathbf{v} = @v.$$

            It is trained by plain gradient descent on $E = \frac{1}{2}(\hat{y} - y)^2$. The first
            example has $\mathbf{x} = @x$ and $y = @target$.""",
        figure=ff.diagram(("x", 2, "input"), ("h", 2, "hidden"), ("ŷ", 1, "linear")),
        parts=[gradient, outlook],
        hints=qg.Hints(
            question="Each gradient is a product. Which factors are 0, and which are equal?",
            narrowing=r"""With $e = \hat{y} - y$, $\partial E/\partial v_i = e h_i$ and
                $\partial E/\partial W_{ij} = e v_i g'(z_i) x_j$.""",
            fragment=r"Here $\mathbf{z} = @z$, so $\mathbf{h} = @h$.",
        ),
        solution=r"""Forward, $\mathbf{z} = @z$ and $\mathbf{h} = @h$, so the error is
            $e = \hat{y} - y = @error$. The slopes $g'(z_i)$ are $@slopes$. Then

            $$\frac{\partial E}{\partial W_{i1}} = e v_i g'(z_i) x_1 = @by_w, \qquad
            \frac{\partial E}{\partial v_i} = e h_i = @by_v.$$

            @reason

            Small random weights are the usual start because they let gradients through, and make
            the units differ.""",
    ).where(
        g=g.definition,
        w=w,
        v=v,
        z=z,
        h=h,
        by_w=by_w,
        by_v=by_v,
        corner=" Take $g'(0) = 0$." if activation == "relu" else "",
        slopes=slopes,
        error=error,
        reason=qg.fill(REASONS[fate]),
    )
