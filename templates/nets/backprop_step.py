from fractions import Fraction

import quizgen as qg
from quizgen.authoring.numeric_parts import Marking
from quizgen.subjects import feedforward as ff
from quizgen.subjects.linear import Matrix, Scalar, Vector, add, dot, outer, scale

MARKING: Marking = {"abs": 0.005, "evaluated": True}
UNSIGNED: Marking = {**MARKING, "possible": (0, None)}
RATES = {
    "relu": qg.one_of(0.02, 0.05, 0.1, allow=(0, 10)),
    "sigmoid": qg.one_of(0.2, 0.25, 0.5, allow=(0, 10)),
}


def _layer(activation: str, x: Vector) -> ff.Layer:
    units, largest = (3, 4) if activation == "relu" else (2, 2)
    return qg.drawn(
        lambda stream: ff.draw_layer(stream, x, units, off=1, largest=largest),
        "small whole weights and biases",
        like=ff.LAYER,
    )


def _target(activation: str, x: Vector, layer: ff.Layer, v: Vector) -> Scalar:
    qg.require(len(v) == len(layer["weights"]), "v has one weight for each unit of the layer")
    h = [float(ff.ACTIVATIONS[activation].value(z)) for z in ff.pre_activations(layer, x)]
    near = max(-17, min(17, int(dot(v, h))))
    return ff.whole(near - 3, near - 2, near + 2, near + 3)


def _moved(weights: Matrix, rate: Scalar, deltas: Vector, x: Vector) -> Matrix:
    return tuple(map(add, weights, outer(scale(rate, deltas), x)))


@qg.template("nets.backprop-step", "One step of backpropagation", outcomes=["backpropagation"])
def backprop_step(
    activation: str = qg.one_of("relu", "relu", "sigmoid"),
    x: Vector = qg.list_of(ff.whole(-2, -1, 1, 2), 2, allow=(1, ff.MOST_UNITS)),
    layer: ff.Layer = qg.given(_layer),
    v: Vector = qg.given(lambda layer: ff.small_vector(len(layer["weights"]))),
    target: Scalar = qg.given(_target),
    rate: Fraction = qg.given(lambda activation: RATES[activation]),
) -> qg.Question:
    g, w, eta = ff.ACTIVATIONS[activation], layer["weights"], qg.as_formula(rate)
    z = ff.pre_activations(layer, x)
    qg.require(activation != "relu" or all(z), "x and layer give no ReLU a sum of exactly 0")
    hidden = qg.vector("hidden", r"What is $\mathbf{h}$?", list(map(g.value, z)), **UNSIGNED)
    h = tuple(hidden)
    output = qg.number("output", r"What is $\hat{y}$?", dot(v, h), **MARKING)
    error, slopes = output - target, list(map(g.slope, z, h))
    gradient = scale(error, h)
    stepped = add(v, scale(-eta, gradient))
    uphill = "That step goes up the gradient, which makes the error larger."
    v_new = qg.vector(
        "v_new",
        r"What is $\mathbf{v}$ after the step?",
        stepped,
        qg.Mistake("uphill", add(v, scale(eta, gradient)), uphill),
        given=[i for i, each in enumerate(h) if not each.value],
        **MARKING,
    )
    deltas = qg.vector(
        "deltas",
        r"What is $\delta_i = \partial E / \partial z_i$ for each hidden unit?",
        ff.deltas(error, v, slopes),
        qg.Mistake(
            "no-slope",
            scale(error, v),
            "That is the gradient at the units' outputs. It has still to pass back through $g$.",
        ),
        qg.Mistake(
            "updated-weights",
            ff.deltas(error, stepped, slopes),
            r"You sent the error back through the new $\mathbf{v}$. Use the one that made it.",
        ),
        qg.Mistake(
            "slope-at-output",
            ff.deltas(error, v, [g.slope(each.value, g.value(each)) for each in h]),
            "You took the slope of the sigmoid at $h$. It is needed at $z$.",
            when=activation == "sigmoid",
        ),
        **MARKING,
    )
    delta = tuple(deltas)
    off = [i for i, each in enumerate(delta) if not each.value]
    w_new = qg.matrix(
        "w_new",
        "What is $W$ after the step?",
        _moved(w, -eta, delta, x),
        qg.Mistake("uphill", _moved(w, eta, delta, x), uphill),
        given=[(i, j) for i in off for j in range(len(x))],
        **MARKING,
    )
    columns = ["$i$", "$z_i$", "$h_i$", "$g'(z_i)$", "$v_i$", r"$\delta_i$"]
    return qg.Question(
        text=r"""A network computes $\mathbf{z} = W\mathbf{x} + \mathbf{b}$, then $h_i = g(z_i)$,
            then $\hat{y} = \mathbf{v} \cdot \mathbf{h}$. The activation is @g. Row $i$ of $W$
            holds the weights into hidden unit $i$:

            $$W = @w, \quad \mathbf{b} = @b, \quad \mathbf{v} = @v.$$

            It takes one step of gradient descent on $E = \frac{1}{2}(\hat{y} - y)^2$, with
            learning rate $\eta = @rate$, for the input $\mathbf{x} = @x$ and the target
            $y = @target$. Every gradient is taken at the weights from before the step.""",
        figure=ff.diagram(("x", len(x), "input"), ("h", len(z), "hidden"), ("ŷ", 1, "linear")),
        parts=[hidden, output, v_new, deltas, w_new],
        hints=qg.Hints(
            question="If one weight grew a little, by what route would the change reach $E$?",
            narrowing=r"""With $e = \hat{y} - y$, the chain rule gives
                $\partial E/\partial v_i = e h_i$, $\delta_i = e v_i g'(z_i)$ and
                $\partial E/\partial W_{ij} = \delta_i x_j$.""",
            fragment=r"Here $\mathbf{z} = @z$, and @derivative.",
        ),
        solution=r"""Forward, $\mathbf{z} = @z$, so $\mathbf{h} = @hidden$ and $\hat{y} = @output$.
            The error is $e = \partial E/\partial \hat{y} = \hat{y} - y = @error$.

            The gradient for $\mathbf{v}$ is $e\mathbf{h}$, and the step goes against it:
            $\mathbf{v} - \eta e \mathbf{h} = @v_new$.

            Backward, $\delta_i = e v_i g'(z_i)$, with the old $\mathbf{v}$. Here @derivative.

            @trace

            The gradient for $W_{ij}$ is $\delta_i x_j$, so

            $$W - \eta\,\boldsymbol{\delta}\mathbf{x}^\top = @w_new.$$""",
    ).where(
        g=g.definition,
        derivative=g.derivative,
        w=w,
        b=layer["biases"],
        z=z,
        error=error,
        trace=qg.table(columns, zip(range(1, len(z) + 1), z, h, slopes, v, delta, strict=True)),
    )
