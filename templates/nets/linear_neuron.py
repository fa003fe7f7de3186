from fractions import Fraction
from functools import cache

import quizgen as qg
from quizgen.subjects import feedforward as ff
from quizgen.subjects.linear import Scalar, Vector, add, dot, scale

B, C, Y, ETA = qg.symbols("b c y eta")


def _error(output: qg.Formula, halved: bool) -> qg.Formula:
    return (Y - output) ** 2 / 2 if halved else (Y - output) ** 2


def _scaled_sum(inputs: int) -> qg.Formula:
    return B * qg.as_formula(dot(ff.numbered("W", inputs), ff.numbered("x", inputs)))


@cache
def _descent(inputs: int, halved: bool, i: int) -> qg.Formula:
    """−η ∂E/∂W_i."""
    from quizgen.formula.symbolic import to_sympy

    error = to_sympy(_error(_scaled_sum(inputs) + C, halved))
    return qg.as_formula(-to_sympy(ETA) * error.diff(to_sympy(ff.numbered("W", inputs)[i - 1])))


@qg.template(
    "nets.linear-neuron",
    "Training a linear neuron",
    outcomes=["linear-networks", "gradient-descent"],
)
def linear_neuron(
    x: Vector = ff.small_vector(qg.between(2, 3)),
    weights: Vector = qg.given(lambda x: ff.small_vector(len(x))),
    b: Scalar = ff.whole(-2, 2, 2, 3),
    c: Scalar = ff.whole(-3, -2, -1, 1, 2, 3),
    target: Scalar = ff.whole(*range(-6, 9)),
    rate: Fraction = qg.one_of(0.002, 0.005, 0.01, allow=(0, 10)),
    halved: bool = qg.one_of(True, False),
    i: int = qg.given(lambda x: qg.between(1, len(x), allow=(1, len(x)))),
) -> qg.Question:
    qg.require(len(weights) == len(x), "weights and x have the same length")
    total = dot(weights, x)
    gap = target - (b * total + c)
    qg.prefer(2 <= abs(gap) <= 12, "the error is neither tiny nor huge")
    symbols, inputs = ff.numbered("W", len(x)), ff.numbered("x", len(x))
    names, scaled = [*symbols, *inputs, B, C, Y], _scaled_sum(len(x))
    old, descent = symbols[i - 1], _descent(len(x), halved, i)
    no_slope = "The chain rule also passes through $g$, whose slope is not 1."
    uphill = "That step goes up the gradient, which makes the error larger."
    error = qg.expression(
        "error",
        "Write $E$ in terms of the weights, the inputs, $b$, $c$ and $y$.",
        _error(scaled + C, halved),
        qg.Mistake("no-offset", _error(scaled, halved), "The output includes the offset $c$."),
        variables=names,
    )
    update = qg.expression(
        "update",
        r"Write the value of $W_@i$ after one step, in those symbols and $\eta$ (eta).",
        old + descent,
        qg.Mistake("uphill", old - descent, uphill),
        qg.Mistake("no-slope", old + descent / B, no_slope),
        variables=[*names, ETA],
    )
    factor = 1 if halved else 2
    step = qg.as_formula(rate) * (factor * b * gap)
    new_weights = qg.vector(
        "new_weights",
        r"""Now let $\mathbf{W} = @weights$, $\mathbf{x} = @x$, $b = @b$, $c = @c$, $y = @target$
            and $\eta = @rate$. What are the weights after one step?""",
        add(weights, scale(step, x)),
        qg.Mistake("uphill", add(weights, scale(-step, x)), uphill),
        qg.Mistake("no-slope", add(weights, scale(rate * factor * gap, x)), no_slope),
        qg.Mistake(
            "factor-of-two",
            add(weights, scale(step * 2 if halved else step / 2, x)),
            "Your step is out by a factor of 2. Differentiate $E$ exactly as it is defined here.",
        ),
        places=3,
        evaluated=True,
    )
    return qg.Question(
        text=r"""A neuron has inputs $@inputs$ and weights $@symbols$. It takes their weighted sum
            $a$ and outputs $g(a) = ba + c$, where $b$ and $c$ are fixed numbers. For an example
            whose true output is $y$, the error $E$ is @half square of the difference between $y$
            and the neuron's output. The weights learn by gradient descent on $E$, with learning
            rate $\eta$.""",
        figure=ff.diagram(("x", len(x), "input"), ("g", 1, "output")),
        parts=[error, update, new_weights],
        hints=qg.Hints(
            question="A weight changes $a$, which changes $g$, which changes $E$. At what rates?",
            narrowing=r"""The rule is $W_i \leftarrow W_i - \eta\,\partial E/\partial W_i$, and the
                derivative is the product of those three rates.""",
            fragment=r"""$\partial g/\partial a = b$ and $\partial a/\partial W_i = x_i$. With the
                numbers given, $a = @total$.""",
        ),
        solution=r"""The output is $g = b\,\mathbf{W} \cdot \mathbf{x} + c$, so

            $$E = @error.$$

            By the chain rule, $\partial E/\partial W_i = -@two(y - g) \cdot b \cdot x_i$. A step
            goes against the gradient:

            $$W_@i \leftarrow W_@i + @two\eta\,b\,(y - b\,\mathbf{W} \cdot \mathbf{x} - c)\,x_@i.$$

            With the numbers given, $a = @total$, $g = @output$ and $y - g = @gap$. Each weight
            moves by its input times $@two\eta\,b\,(y - g) = @step$, which gives $@new_weights$.""",
    ).where(
        inputs=inputs,
        symbols=symbols,
        total=total,
        gap=gap,
        step=step,
        output=target - gap,
        half="half the" if halved else "the",
        two="" if halved else "2",
    )
