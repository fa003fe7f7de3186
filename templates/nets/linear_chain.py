from fractions import Fraction
from itertools import accumulate
from operator import mul

import quizgen as qg

PINNABLE = (-1000, 1000)
WEIGHT = qg.one_of(-3, -2, -1.5, -0.8, -0.5, 0.5, 0.8, 1.2, 1.5, 2, 2.5, allow=PINNABLE)


@qg.template("nets.linear-chain", "A chain of linear units", outcomes=["linear-networks"])
def linear_chain(
    weights: tuple[Fraction, ...] = qg.list_of(WEIGHT, qg.between(4, 5), allow=(1, 12)),
    x: Fraction = qg.decimals(-2, 2, nonzero=True, allow=PINNABLE),
) -> qg.Question:
    qg.prefer(abs(x) != 1, "the output is not just the weight again")
    factors = [qg.as_formula(factor) for factor in weights]
    running = list(accumulate(factors, mul))
    qg.prefer(0.4 < abs(float(running[-1])) < 20, "the product is neither tiny nor huge")
    # Within 0.01 of a tiny pinned product, 0 would pass.
    is_tiny = abs(float(running[-1])) * min(abs(float(x)), 1) < 0.04
    marking = qg.Marking(rel=0.005) if is_tiny else qg.Marking(places=2, rel=0.002)
    weight = qg.number(
        "weight",
        "Which single weight computes the same function as the whole chain?",
        running[-1],
        qg.Mistake(
            "weights-added",
            qg.total(factors),
            "Each layer multiplies what the one before gave it, so the weights do not add.",
        ),
        qg.Mistake("last-weight-only", factors[-1], "Every layer scales the signal, not just one."),
        **marking,
    )
    output = qg.number(
        "output",
        "What does the chain output for $x = @x$?",
        weight * x,
        qg.Mistake(
            "input-added", weight + x, "A weight multiplies its input. Only a bias is added."
        ),
        **marking,
    )
    return qg.Question(
        text="""An input $x$ passes through a chain of @depth units, one to a layer. Every
            activation is the identity and every bias is 0. From input to output, the weights are
            $@weights$.""",
        figure=qg.figures.network(
            [["x"], *[1] * (len(weights) - 1), ["y"]],
            weights=[[[factor]] for factor in weights],
            description="A chain of single units",
        ),
        parts=[weight, output],
        hints=qg.Hints(
            question="What does the first layer hand on, in terms of $x$? And the second?",
            narrowing="Two layers give $w_2 (w_1 x) = (w_2 w_1) x$. Carry on in the same way.",
            fragment=r"The first layer hands on $@first\,x$, which the next multiplies again.",
        ),
        solution=r"""With nothing between the layers to bend the signal, each just multiplies it.
            The running products of the weights are $@running$, so

            $$w = @product = @weight.$$

            The output is $w x = @weight \times @x = @output$. However long the chain, it can
            compute only what one weight can: depth needs a non-linear activation to be of use.""",
    ).where(depth=len(weights), first=weights[0], running=running, product=qg.joined(weights, "×"))
