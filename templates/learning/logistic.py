from fractions import Fraction

import quizgen as qg
from quizgen.subjects.error_measures import chance_of
from quizgen.subjects.linear import dot

PINNABLE = (-1000, 1000)


@qg.template("learning.logistic", "Logistic regression", outcomes=["logistic-regression"])
def logistic(
    weights: tuple[Fraction, ...] = qg.list_of(
        qg.one_of(-2, -1, -0.8, -0.5, -0.4, 0.4, 0.5, 0.8, 1, 2, allow=PINNABLE), 2
    ),
    bias: Fraction = qg.decimals(-2, 2, step=0.2, nonzero=True, allow=PINNABLE),
    x: tuple[Fraction, ...] = qg.list_of(
        qg.decimals(-2, 2, step=0.5, nonzero=True, allow=PINNABLE), 2
    ),
    label: int = qg.between(0, 1, allow=(0, 1)),
) -> qg.Question:
    w1, w2, b = map(qg.as_formula, (*weights, bias))
    weighted = dot((w1, w2), x)
    z = weighted + b
    qg.require(weights[1], "the second of the weights is not 0")
    qg.require(abs(float(z)) <= 30, "weights, bias and x give a score between -30 and 30")
    qg.prefer(0.2 <= abs(float(z)) <= 2.5, "the model is neither undecided nor all but certain")
    score = qg.number(
        "score",
        "What is the score $z$ of this example?",
        z,
        qg.Mistake("no-bias", weighted, "You left out the bias."),
        places=3,
    )
    probability = qg.number(
        "probability",
        "What probability does the model give to $y = 1$?",
        qg.sigmoid(score),
        qg.Mistake(
            "exponent-sign",
            qg.sigmoid(-z),
            "That is the probability of $y = 0$. Check the sign in the exponent.",
        ),
        places=3,
        evaluated=True,
        possible=(0, 1),
    )
    chance = chance_of(label, probability)
    loss = qg.number(
        "loss",
        "The true label is $y = @label$. What is the log loss, using natural logarithms?",
        -qg.log(chance),
        qg.Mistake(
            "other-label",
            -qg.log(1 - chance),
            "You scored the other label. Use the probability of the one that is true.",
        ),
        qg.Mistake("base-two", -qg.log2(chance), "That is in bits. Use the natural logarithm."),
        abs=0.002,
        rel=0.003,
    )
    boundary = qg.vector(
        "boundary",
        """The model predicts whichever label is more probable. Its decision boundary is the line
        $x_2 = m x_1 + c$. Give $m$ and $c$.""",
        [-w1 / w2, -b / w2],
        qg.Mistake(
            "signs-kept",
            [w1 / w2, b / w2],
            "Terms change sign when they move to the other side of the equation.",
        ),
        qg.Mistake(
            "score-of-a-half",
            [-w1 / w2, (0.5 - b) / w2],
            "It is the probability that is 0.5 on the boundary. Which score gives that?",
        ),
        abs=0.002,
        rel=0.002,
    )
    return qg.Question(
        text="""A logistic regression model computes the score $z = w_1 x_1 + w_2 x_2 + b$, and
            turns it into the probability that $y = 1$ with the sigmoid function. It has
            $w_1 = @w1$, $w_2 = @w2$ and $b = @bias$. An example has $(x_1, x_2) = @x$.""",
        figure=qg.figures.network(
            [["x₁", "x₂"], ["σ"]],
            weights=[[weights]],
            notes={(1, 0): qg.fill("b = @b", b=bias).replace("-", "−")},
        ),
        parts=[score, probability, loss, boundary],
        hints=qg.Hints(
            question="How does a score become a probability? When are the labels equally likely?",
            narrowing=r"""$\sigma(z) = 1/(1 + e^{-z})$, and the loss is $-\ln$ of the probability
                given to the true label. On the boundary, $\sigma(z) = 0.5$.""",
            fragment=r"The score is $@w1 \times @x1 + @w2 \times @x2 + @bias$.",
        ),
        solution=r"""The score is $z = @w1 \times @x1 + @w2 \times @x2 + @bias = @score$, so

            $$P(y = 1) = \frac{1}{1 + e^{-z}} = @probability.$$

            The true label, @label, gets probability @chance, so the loss is
            $-\ln @chance = @loss$.

            The labels are equally probable where $z = 0$. Solving that for $x_2$ gives
            $(m, c) = (-w_1/w_2, -b/w_2) = @boundary$. The sigmoid is curved, but the boundary is
            straight.""",
    ).where(w1=weights[0], w2=weights[1], x1=x[0], x2=x[1], chance=chance)
