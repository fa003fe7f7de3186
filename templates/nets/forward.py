import quizgen as qg
from quizgen.subjects import feedforward as ff
from quizgen.subjects.linear import Vector, add, combination, matvec, subtract


def _layers(x: Vector) -> tuple[ff.Layer, ...]:
    def draw(stream: qg.Stream) -> tuple[ff.Layer, ...]:
        narrow = len(x) > 2
        first = ff.draw_layer(stream, x, 3 - narrow, off=1)
        h = ff.rectified(ff.pre_activations(first, x))
        second = ff.draw_layer(stream, h, 2 + narrow, off=stream.below(2), largest=9)
        k = ff.rectified(ff.pre_activations(second, h))
        return first, second, ff.draw_layer(stream, k, 1, off=stream.below(2), largest=20)

    return qg.drawn(draw, "two hidden layers and an output unit", like=qg.list_of(ff.LAYER, 3))


def _hidden(
    name: str, symbol: str, layer: ff.Layer, x: Vector, received: Vector
) -> tuple[qg.ArrayPart, Vector, list[object]]:
    """A layer's part, its outputs, and its row of the trace. `received` is `x` as answered."""
    z, biases = ff.pre_activations(layer, x), layer["biases"]
    h, sums = ff.rectified(z), subtract(z, biases)
    part = qg.vector(
        name,
        f"What is ${symbol}$?",
        [qg.relu(entry) for entry in ff.pre_activations(layer, received)],
        qg.Mistake(
            "not-rectified", z, "Those are the sums going in. Apply the ReLU to each.", when=z != h
        ),
        qg.Mistake(
            "bias-outside",
            add(ff.rectified(sums), biases),
            "The bias belongs to the sum that the ReLU acts on. It is not added afterwards.",
            when=any(biases) and min(z) < 0,
        ),
        qg.Mistake("no-bias", ff.rectified(sums), "Each unit adds its bias too.", when=any(biases)),
        evaluated=True,
        possible=(0, None),
    )
    return part, h, [f"${symbol}$", sums, z, h]


@qg.template("nets.forward", "A forward pass through ReLU layers", outcomes=["relu", "feedforward"])
def forward(
    x: Vector = ff.small_vector(qg.between(2, 3)),
    layers: tuple[ff.Layer, ...] = qg.given(_layers),
) -> qg.Question:
    (w, b), (u, c), (v, d) = ((layer["weights"], layer["biases"]) for layer in layers)
    qg.require(len(v) == 1, "the last of the layers has one unit")
    first, h, first_row = _hidden("first", r"\mathbf{h}", layers[0], x, x)
    second, k, second_row = _hidden("second", r"\mathbf{k}", layers[1], h, tuple(first))
    (y,), sums = ff.pre_activations(layers[2], k), matvec(v, k)
    inputs = ff.numbered("x", len(x))
    total = combination(w[0], inputs, b[0])
    unit = qg.expression(
        "unit",
        "Write $h_1$ as a function of the inputs, for any input.",
        qg.maximum(0, total),
        qg.Mistake("not-rectified", total, "That is the sum going in. What if it is negative?"),
        variables=inputs,
        forbid=["relu"],
    )
    output = qg.number(
        "output",
        r"What is $\hat{y}$?",
        ff.pre_activations(layers[2], tuple(second))[0],
        qg.Mistake("output-rectified", 0, "The output unit is linear: it has no ReLU.", when=y < 0),
        qg.Mistake("no-bias", sums[0], "The output unit has a bias too.", when=d[0]),
        evaluated=True,
    )
    trace = [first_row, second_row, [r"$\hat{y}$", sums[0], y, y]]
    return qg.Question(
        text=r"""A network has two hidden layers of rectified linear units and a linear output:

            $$\mathbf{h} = \operatorname{ReLU}(W\mathbf{x} + \mathbf{b}), \quad
            \mathbf{k} = \operatorname{ReLU}(U\mathbf{h} + \mathbf{c}), \quad
            \hat{y} = \mathbf{v} \cdot \mathbf{k} + d.$$

            Each row of a matrix holds the weights into one unit:

            $$W = @w, \quad \mathbf{b} = @b,$$

            $$U = @u, \quad \mathbf{c} = @c,$$

            with $\mathbf{v} = @v$ and $d = @d$. The input is $\mathbf{x} = @x$.""",
        figure=ff.diagram(
            ("x", len(x), "input"), ("h", len(h), "ReLU"), ("k", len(k), "ReLU"), ("ŷ", 1, "linear")
        ),
        parts=[unit, first, second, output],
        hints=qg.Hints(
            question="What does a ReLU do with a positive sum, and with a negative one?",
            narrowing=r"""Take one layer at a time. Multiply each row of weights by the layer's
                input, add that unit's bias, and then apply $\max(0, \cdot)$.""",
            fragment=r"Before the biases are added, $W\mathbf{x} = @sums$.",
        ),
        solution=r"""A rectified linear unit passes on its sum if that is positive, and 0 if not.
            The first row of $W$ and the first bias give $h_1 = @unit$.

            Each layer takes the outputs of the one before:

            @trace

            The output unit is linear, so it hands on its sum as it is: $\hat{y} = @output$.""",
    ).where(
        w=w,
        b=b,
        u=u,
        c=c,
        v=v[0],
        d=d[0],
        sums=first_row[1],
        trace=qg.table(["Layer", "Weighted sums", "With biases", "Output"], trace),
    )
