from functools import lru_cache

import quizgen as qg
from quizgen.subjects import feedforward as ff
from quizgen.subjects.linear import Matrix, Scalar, Vector, combination, matvec, scale, transpose

B, C = qg.symbols("b c")
CLAIMS = qg.Statements(
    {
        "depth": qg.Statement(
            False,
            "With ten linear hidden layers of 8 units each, a network can compute functions that "
            "it cannot with just one such layer.",
            "Merge two neighbouring layers, then do so again: any depth comes down to one layer.",
            "What happens if you merge two neighbouring layers, again and again?",
        ),
        "size": qg.Statement(
            True,
            "With five inputs and one output, six numbers are enough to describe what any linear "
            "network computes.",
            "It comes down to one weight for each input, and an intercept.",
            "Count the numbers in the single unit that replaces the network.",
        ),
        "biases": qg.Statement(
            False,
            "With well-chosen biases, the graph of a deep linear network can have a corner.",
            "Biases only add up to a different intercept.",
            "Carry a bias through the next layer. Does it end up multiplied by an input?",
        ),
        "square": qg.Statement(
            False,
            "Two linear layers multiply their weights, so together they can compute $x^2$.",
            "Weights multiply one another, but the input is never multiplied by itself.",
            "Which things get multiplied together: weights, or inputs?",
        ),
        "midpoint": qg.Statement(
            True,
            "Halfway between two inputs, a linear network gives the mean of its outputs at them.",
            "A weighted sum plus a constant changes at a steady rate along any line.",
            "Try it with a single unit that has a bias.",
        ),
        "order": qg.Statement(
            False,
            "Swapping any two weight matrices of the same size in a linear network leaves its "
            "function as it was.",
            "The network computes their product, and matrix products depend on order.",
            "Write the two layers as one matrix, before and after the swap.",
        ),
        "bottleneck": qg.Statement(
            True,
            "A linear layer of one unit, between three inputs and three outputs, rules out some "
            "linear maps.",
            "Everything passes through one number, so the outputs all lie on one line.",
            "Could such a network copy its three inputs to its three outputs?",
        ),
        "unique": qg.Statement(
            False,
            "Two linear networks of one shape that compute the same function must have the same "
            "weights.",
            "Swap two units of a hidden layer, with their biases and their weights in and out.",
            "Does it matter in which order a layer's units are listed?",
        ),
        "training": qg.Statement(
            True,
            "A deep linear network and a single unit that start as the same function may differ "
            "after one gradient step.",
            "They can represent the same functions, but a step moves different parameters in each.",
            "Compare a step on $w$ with a step on both factors of $w_1 w_2$.",
        ),
        "optimum": qg.Statement(
            True,
            "The least training error of a linear network with one output equals that of a single "
            "linear unit.",
            "Both choose among the same functions, however many more parameters one has.",
            "Compare the sets of functions that the two can choose from.",
        ),
        "input-layer": qg.Statement(
            True,
            "A linear layer just before a ReLU layer can be merged into that layer's sums.",
            "The two weighted sums combine before the ReLU is applied.",
            "Is there anything non-linear between the two weighted sums?",
        ),
        "rescaled": qg.Statement(
            False,
            "Using a different $b$ and $c$ in each layer is enough to stop the layers collapsing.",
            "Each layer is still a weighted sum plus a constant, and so is their composition.",
            "Put one function of the form $ba + c$ inside another.",
        ),
    }
)


@lru_cache(maxsize=64)
def _collapsed(total: Scalar) -> qg.Formula:
    """The output in terms of `paths`, Σ v_j a_j over the hidden sums, where `total` is Σ v_j."""
    import sympy

    b, c, paths = sympy.symbols("b c paths")
    return qg.as_formula(sympy.expand(b * (b * paths + c * sympy.Rational(total)) + c))


def _first(stream: qg.Stream) -> Matrix:
    rows, columns = stream.choice([(2, 2), (2, 3), (3, 2)])
    return tuple([ff.draw_weights(stream, columns) for _ in range(rows)])


@qg.template("nets.linear-collapse", "Collapsing linear layers", outcomes=["linear-networks"])
def linear_collapse(
    w: Matrix = qg.drawn(_first, "2 × 2, 2 × 3 or 3 × 2 small whole numbers", like=ff.MATRIX),
    v: Vector = qg.given(lambda w: ff.small_vector(len(w))),
    b: Scalar = ff.whole(-2, 2, 2, 3),
    c: Scalar = ff.whole(-3, -2, -1, 1, 2, 3),
    claims: tuple[str, ...] = CLAIMS.pick(3),
) -> qg.Question:
    ff.require_columns(w, len(w[0]), "w")
    qg.require(len(v) == len(w), "v has one weight for each row of w")
    paths, total, inputs = matvec(transpose(w), v), sum(v), ff.numbered("x", len(w[0]))
    qg.prefer(all(paths) and total, "no term cancels")
    summed = qg.as_formula(combination(paths, inputs))
    once = "You applied $g$ in one layer only. The hidden units and the output unit each apply it."
    output = qg.expression(
        "output",
        r"Write $\hat{y}$ in terms of the inputs, $b$ and $c$.",
        _collapsed(total).at(paths=summed),
        qg.Mistake("one-activation", B * summed + C, once),
        variables=[*inputs, B, C],
    )
    slopes = qg.vector(
        "slopes",
        r"""Let $b = @b$ and $c = @c$. The whole network then comes down to
            $\hat{y} = \mathbf{u} \cdot \mathbf{x} + d$. What is $\mathbf{u}$?""",
        scale(b * b, paths),
        qg.Mistake("one-activation", scale(b, paths), once),
        qg.Mistake(
            "no-activation", paths, "That is the product of the weights alone, without $g$."
        ),
        evaluated=True,
    )
    intercept = qg.number(
        "intercept",
        "What is $d$?",
        _collapsed(total).at(paths=0, b=b, c=c),
        qg.Mistake("last-offset-only", c, "Each hidden unit adds $c$ too, and hands it on."),
        qg.Mistake(
            "offsets-not-scaled",
            c * total + c,
            "The hidden units' offsets pass through the output unit's $g$ like everything else.",
        ),
        evaluated=True,
    )
    return qg.Question(
        text=r"""Every hidden unit and the output unit of a network has the linear activation
            $g(a) = ba + c$, where $a$ is the unit's weighted sum. There are no other biases. Row
            $j$ of $W$ holds the weights into hidden unit $j$, and $\mathbf{v}$ holds the weights
            into the output $\hat{y}$:

            $$W = @w, \quad \mathbf{v} = @v.$$""",
        figure=ff.diagram(("x", len(inputs), "input"), ("h", len(v), "hidden"), ("ŷ", 1, "output")),
        parts=[
            output,
            slopes,
            intercept,
            CLAIMS.part(
                "claims",
                claims,
                "Now take linear networks of any shape, with a bias on every unit. Which are true?",
            ),
        ],
        hints=qg.Hints(
            question="What does each hidden unit output, in terms of the inputs?",
            narrowing=r"""Put $h_j = b \sum_k W_{jk} x_k + c$ into
                $\hat{y} = b \sum_j v_j h_j + c$, and collect the terms in each input.""",
            fragment=r"Here $\mathbf{v}^\top W = @paths$, and $\sum_j v_j = @total$.",
        ),
        solution=r"""Put $h_j = b \sum_k W_{jk} x_k + c$ into $\hat{y} = b \sum_j v_j h_j + c$:

            $$\hat{y} = b^2\,\mathbf{v}^\top W \mathbf{x} + bc \sum_j v_j + c.$$

            Here $\mathbf{v}^\top W = @paths$ and $\sum_j v_j = @total$, so $\hat{y} = @output$.
            With the values given, $\mathbf{u} = @b^2 \times @paths = @slopes$ and
            $d = @b \times @c \times @total + @c = @intercept$.

            So one unit with a bias, and no hidden layer, computes the same function. The same
            merging works on any two neighbouring layers, so no number of linear layers computes
            more than one does.

            @why""",
    ).where(paths=paths, total=total, why=CLAIMS.explained(claims))
