from fractions import Fraction
from math import log10

import quizgen as qg

SHRINKING = [Fraction(n, 100) for n in range(40, 90, 5)]
GROWING = [Fraction(n, 100) for n in range(110, 160, 5)]
REGIMES = {
    "vanishing": "It vanishes: it tends to zero",
    "stable": "It is stable: it keeps its size",
    "exploding": "It explodes: it grows without bound",
}
CONSEQUENCES = {
    "vanishing": """The factor is below 1, so the gradient vanishes: early steps get almost no
        training signal, and long dependencies are not learned.""",
    "stable": """The factor is exactly 1, so the gradient is stable. A plain recurrence seldom stays
        on this knife edge; the additive cell state of an LSTM is built to.""",
    "exploding": """The factor is above 1, so the gradient explodes: one update can throw the
        weights far off, and training becomes unstable.""",
}


@qg.template(
    "rnn.gradient-scale", "Vanishing and exploding gradients", outcomes=["vanishing-gradients"]
)
def gradient_scale(
    factor: Fraction = qg.one_of(*SHRINKING, *GROWING, 1, 1, 1, allow=(0, 100)),
    steps: int = qg.between(15, 40, allow=(1, 10_000)),
) -> qg.Question:
    orders = steps * abs(log10(factor or 1))
    qg.require(orders < 900, "factor to the power steps is between 1e-900 and 1e900")
    k = qg.as_formula(factor)
    regime = "stable" if factor == 1 else "vanishing" if factor < 1 else "exploding"
    return qg.Question(
        text="""In a recurrent network with one hidden unit, each step back through time multiplies
            the gradient by $@factor$. A gradient is passed back through @steps such steps.""",
        parts=[
            qg.number(
                "scale",
                "What is its final size divided by its size at the start? Give at least three "
                "significant digits.",
                k**steps,
                qg.Mistake(
                    "multiplied-by-steps",
                    k * steps,
                    "Each step scales the result of the one before, so the factors do not add up.",
                ),
                qg.Mistake(
                    "one-step-short",
                    k ** (steps - 1),
                    "Count the multiplications again: there is one for every step.",
                    when=factor != 1,
                ),
                rel=0.005,
                evaluated=True,
            ),
            qg.choice(
                "regime",
                "What happens to the gradient as it is passed back through ever more steps?",
                regime,
                options=REGIMES,
                shuffle=False,
            ),
        ],
        hints=qg.Hints(
            question="What has the gradient been multiplied by after two steps? After three?",
            narrowing="A factor $k$ applied $T$ times gives $k^T$. Compare $k$ with 1.",
            fragment=r"Two steps multiply the gradient by $@factor \times @factor = @squared$.",
        ),
        solution=r"""By the chain rule the steps' factors multiply, so the gradient is scaled by
            $@factor^{@steps} = @scale$.

            @consequence""",
    ).where(squared=factor**2, consequence=qg.fill(CONSEQUENCES[regime]))
