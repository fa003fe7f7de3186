from fractions import Fraction

import quizgen as qg
from quizgen.subjects.error_measures import sum_of_squares
from quizgen.subjects.example_tables import numbered_table
from quizgen.subjects.linear import dot
from quizgen.subjects.plane import Point, points

# How each penalty is written, and how the solution minimises it.
PENALTIES = {
    "L2": (
        "w^2",
        r"""The penalty adds $2\lambda w$ to the derivative, so
        $w = @xy / (@xx + @strength) = @shrunk$.""",
    ),
    "L1": (
        r"\lvert w \rvert",
        r"""The penalty adds $\lambda$ to the derivative when $w > 0$, and $-\lambda$ when $w < 0$.
        That moves $\sum xy$ towards 0 by $\lambda/2 = @half$, stopping at 0 if it gets there, so
        $w = @moved / @xx = @shrunk$.""",
    ),
}
CLAIMS = qg.Statements(
    {
        "validation": qg.Statement(
            True,
            r"Cross-validation is a sound way to choose the strength $\lambda$ of a penalty.",
            "It scores each strength on examples that were not used for fitting.",
            "What should a good strength do well on?",
        ),
        "too-strong": qg.Statement(
            True,
            "A penalty that is too strong makes a model underfit.",
            "The weights are held so near 0 that real patterns are missed.",
            "What is left of the model when the penalty swamps the error?",
        ),
        "leaves": qg.Statement(
            True,
            "Charging a decision tree for each of its leaves is a form of regularisation.",
            "It trades fit against complexity, as a penalty on weights does.",
            "What does a regulariser trade against fit?",
        ),
        "units": qg.Statement(
            True,
            "Changing the units of one feature can change a regularised model's predictions.",
            "The feature then needs a weight of another size, which is penalised differently.",
            "What happens to a weight when metres become millimetres?",
        ),
        "prior": qg.Statement(
            True,
            "An L2 penalty corresponds to a Gaussian prior on the weights, centred on 0.",
            "Minus the logarithm of that prior is a multiple of $w^2$, plus a constant.",
            "Take the logarithm of a Gaussian density.",
        ),
        "outweighed": qg.Statement(
            True,
            "A fixed penalty matters less as the squared error is summed over more examples.",
            "The error term grows with the data, and the penalty does not.",
            "Which of the two terms grows with the data?",
        ),
        "guarantee": qg.Statement(
            False,
            "Adding a small penalty is certain to lower the error on the test set.",
            "It often helps, but it can harm a model that was not overfitting.",
            "Think of a model that was already too simple.",
        ),
        "scoring": qg.Statement(
            False,
            "The penalty should be added in when a model's test error is reported.",
            "The penalty only steers training. Test error measures the predictions alone.",
            "What does a user of the predictions care about?",
        ),
        "large-weight": qg.Statement(
            False,
            r"For one weight of 5 and the same $\lambda$, an L1 penalty exceeds an L2 penalty.",
            r"They are $5\lambda$ and $25\lambda$.",
            "Work out both penalties.",
        ),
        "spread": qg.Statement(
            False,
            "An L2 penalty charges the same for the weights (2, 0) as for the weights (1, 1).",
            "The sums of squares are 4 and 2, so it prefers to spread the weight.",
            "Work out both sums of squares.",
        ),
        "linear-only": qg.Statement(
            False,
            "A penalty on the weights can be used only when the model is linear.",
            "Neural networks are often trained with one, under the name of weight decay.",
            "Does anything in the penalty depend on the form of the model?",
        ),
        "negative": qg.Statement(
            False,
            "Under an L1 penalty, a negative weight can cancel the cost of a positive one.",
            "The penalty adds absolute values, so every weight other than 0 costs something.",
            "What does the penalty do with a weight's sign?",
        ),
    }
)


def near_a_line(stream: qg.Stream) -> tuple[Point, ...]:
    slope = stream.choice((-2, -1, 1, 1, 2))
    xs = sorted(stream.sample((-2, -1, 1, 2, 3), 3))
    return tuple((x, slope * x + stream.between(-2, 2)) for x in xs)


def fitted(xy: int, xx: int, penalty: str, strength: Fraction) -> Fraction:
    """The w that minimises Σ(y - wx)² plus the penalty, given Σxy and Σx²."""
    if penalty == "L2":
        return xy / (xx + strength)
    return (xy - max(-strength / 2, min(strength / 2, Fraction(xy)))) / xx


@qg.template("learning.regularisation", "Regularise a weight", outcomes=["reduce-overfitting"])
def regularisation(
    data: tuple[Point, ...] = qg.drawn(near_a_line, "three points", like=points(1, 30)),
    penalty: str = qg.one_of(*PENALTIES),
    strength: Fraction = qg.one_of(2.0, 3, 4, 6, 10, 16, 20, allow=(0.001, 10_000)),
    claims: tuple[str, ...] = CLAIMS.pick(3),
) -> qg.Question:
    xs, ys = zip(*data, strict=True)
    xy, xx = dot(xs, ys), dot(xs, xs)
    qg.require(xx, "some x in data is not 0")
    qg.prefer(abs(xy) > 1, "there is a slope to shrink")
    w = fitted(xy, xx, penalty, strength)
    plain = qg.number(
        "plain", r"Which $w$ would be best with $\lambda = 0$?", Fraction(xy, xx), places=3
    )
    shrunk = qg.number(
        "shrunk",
        r"Which $w$ is best with $\lambda = @strength$?",
        w,
        qg.Mistake(
            "other-penalty",
            fitted(xy, xx, "L1" if penalty == "L2" else "L2", strength),
            "That minimises the other kind of penalty. Differentiate the one in the question.",
        ),
        qg.Mistake(
            "two-lost",
            fitted(xy, xx, penalty, 2 * strength),
            "You lost the factor of 2 that comes from differentiating the squared error.",
            when=w,
        ),
        qg.Mistake(
            "past-zero",
            (xy - qg.sign(xy) * strength / 2) / xx,
            "The penalty's slope changes sign at 0, so it cannot push the weight through 0.",
            when=penalty == "L1" and strength > 2 * abs(xy),
        ),
        places=3,
    )
    misfit = sum_of_squares([y - shrunk * x for x, y in data])
    charge = strength * (shrunk**2 if penalty == "L2" else abs(shrunk))
    objective = qg.number(
        "objective",
        r"What is $J$ at that $w$, with $\lambda = @strength$?",
        misfit + charge,
        qg.Mistake("penalty-left-out", misfit, "That is the squared error alone.", when=w),
        rel=0.005,
    )
    term, working = PENALTIES[penalty]
    return qg.Question(
        text=r"""A model $\hat y = wx$, with no bias, is fitted to the examples below by minimising
            the squared error plus an @penalty penalty:

            $$J(w) = \sum_i (y_i - w x_i)^2 + \lambda @term.$$

            @examples""",
        parts=[plain, shrunk, objective, CLAIMS.part("claims", claims)],
        hints=qg.Hints(
            question="Which way does the error pull $w$, and which way does the penalty pull it?",
            narrowing=r"""Set the derivative of $J$ to 0. Where there is an absolute value, try
                $w > 0$ and $w < 0$ in turn; if neither works, the minimum is at the corner.""",
            fragment=r"$\sum xy = @xy$ and $\sum x^2 = @xx$.",
        ),
        solution=r"""The squared error has derivative $2w \sum x^2 - 2 \sum xy$, where
            $\sum xy = @xy$ and $\sum x^2 = @xx$. With no penalty, $w = @xy / @xx = @plain$.

            """
        + working
        + r"""

            There the squared error is @misfit and the penalty is @charge, so $J = @objective$. The
            model gives up some fit to the training data in return for a smaller weight.

            @why""",
    ).where(
        term=term,
        examples=numbered_table(["$x$", "$y$"], data),
        xy=xy,
        xx=xx,
        half=strength / 2,
        moved=w * xx,
        misfit=misfit,
        charge=charge,
        why=CLAIMS.explained(claims),
    )
