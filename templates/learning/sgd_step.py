from fractions import Fraction
from functools import cache
from typing import NamedTuple

import quizgen as qg
from quizgen.subjects.error_measures import mean
from quizgen.subjects.example_tables import numbered_table
from quizgen.subjects.linear import add, dot, scale, subtract, transpose

PINNABLE = (-100, 100)
WEIGHTS = qg.symbols("w1 w2 b")
X1, X2, Y = qg.symbols("x1 x2 y")
# Each weight as it is printed, and the input that it multiplies.
ROLES: dict[str, tuple[str, qg.Formula | int]] = {
    "w1": ("w_1", X1),
    "w2": ("w_2", X2),
    "b": ("b", 1),
}


class Model(NamedTuple):
    prediction: str
    loss: str
    factor: int
    """The loss's derivative with respect to the score is this times (prediction - target)."""
    slope: str


MODELS = {
    "squared": Model("z", r"(\hat y - y)^2", 2, r"2(\hat y - y)"),
    "half-squared": Model("z", r"\tfrac12 (\hat y - y)^2", 1, r"\hat y - y"),
    "logistic": Model(
        "1/(1 + e^{-z})", r"-y \ln \hat y - (1 - y) \ln (1 - \hat y)", 1, r"\hat y - y"
    ),
}


def predict(loss: str, score: qg.Formula) -> qg.Formula:
    return qg.sigmoid(score) if loss == "logistic" else score


@cache
def slope_in_symbols(loss: str) -> qg.Formula:
    miss = predict(loss, WEIGHTS[0] * X1 + WEIGHTS[1] * X2 + WEIGHTS[2]) - Y
    return miss if MODELS[loss].factor == 1 else MODELS[loss].factor * miss


@cache
def batches(loss: str) -> tuple[tuple[int, ...], ...]:
    x = qg.one_of(-2, -1, 1, 2, 3, allow=PINNABLE)
    y = qg.between(0, 1, allow=(0, 1)) if loss == "logistic" else qg.between(-3, 4, allow=PINNABLE)
    return qg.list_of(qg.row(x, x, y), qg.one_of(1, 2, 2), allow=(1, 20))


@qg.template("learning.sgd-step", "One step of gradient descent", outcomes=["gradient-descent"])
def sgd_step(
    loss: str = qg.one_of(*MODELS),
    weights: tuple[Fraction, ...] = qg.list_of(qg.decimals(-1, 1, step=0.25, allow=PINNABLE), 3),
    batch: tuple[tuple[int, ...], ...] = qg.given(lambda loss: batches(loss)),
    rate: Fraction = qg.one_of(0.05, 0.1, 0.2, allow=(0.000001, 100)),
    by: str = qg.one_of(*ROLES),
    examples: int = qg.between(500, 5000, step=100, allow=(1, 10**9)),
    batch_size: int = qg.one_of(16, 32, 64, 128, allow=(1, 10**9)),
    epochs: int = qg.between(3, 12, allow=(1, 10**6)),
) -> qg.Question:
    model, old = MODELS[loss], [qg.as_formula(weight) for weight in weights]
    inputs = [(x1, x2, 1) for x1, x2, _ in batch]
    qg.prefer(len(set(inputs)) == len(inputs), "the examples have different inputs")
    scores = [dot(old, x) for x in inputs]
    qg.require(
        all(abs(float(z)) < 1000 for z in scores), "weights and batch give scores below 1000"
    )
    qg.prefer(all(abs(float(z)) <= 3 for z in scores), "the scores are small")
    predictions = [predict(loss, z) for z in scores]
    slopes = [model.factor * (p - row[-1]) for p, row in zip(predictions, batch, strict=True)]
    each = [scale(slope, x) for slope, x in zip(slopes, inputs, strict=True)]
    means = [mean(column) for column in transpose(each)]
    qg.prefer(all(abs(float(g)) > 0.1 for g in means), "every weight moves")
    symbol, its_input = ROLES[by]
    slope = slope_in_symbols(loss)
    derivative = slope if by == "b" else slope * its_input
    partial = qg.expression(
        "partial",
        r"For any example, write $\partial L / \partial @symbol$ without using $z$ or $\hat y$.",
        derivative,
        qg.Mistake(
            "sign-flipped",
            -derivative,
            "Check the sign: should $L$ rise when the prediction is too high?",
        ),
        qg.Mistake(
            "input-left-out",
            slope,
            r"That is $\partial L / \partial z$. The chain rule has one more factor.",
            when=by != "b",
        ),
        variables="w1 w2 b x1 x2 y",
    )
    gradient = qg.vector(
        "gradient",
        "What is the gradient of the batch's mean loss with respect to $(w_1, w_2, b)$?",
        means,
        qg.Mistake(
            "sum-for-mean",
            scale(len(batch), means),
            "You added the examples' gradients. Take their mean.",
            when=len(batch) > 1,
        ),
        qg.Mistake(
            "two-lost",
            [g / 2 for g in means],
            "Differentiating the square brings down a factor.",
            when=model.factor == 2,
        ),
        abs=0.002,
        rel=0.002,
    )
    step = scale(rate, list(gradient))
    updated = qg.vector(
        "updated",
        "What is $(w_1, w_2, b)$ after the step?",
        subtract(old, step),
        qg.Mistake("uphill", add(old, step), "The gradient points uphill. Step the other way."),
        qg.Mistake("no-rate", subtract(old, means), "Scale the gradient by the learning rate."),
        abs=0.001,
        rel=0.002,
    )
    per_epoch = -(-examples // batch_size)
    steps = qg.integer(
        "steps",
        """Another run makes @epochs_made through a training set of size @examples, in batches of
        @batch_size. Any examples left at the end of an epoch form one smaller batch. How many steps
        does it take?""",
        per_epoch * epochs,
        qg.Mistake("step-per-example", examples * epochs, "A whole batch makes just one step."),
        qg.Mistake(
            "last-batch-dropped",
            examples // batch_size * epochs,
            "The smaller batch at the end of each epoch makes a step too.",
            when=examples % batch_size,
        ),
    )
    header = ["$z$", r"$\hat y$", r"$\partial L / \partial z$", "Gradient"]
    return qg.Question(
        text=r"""A model computes $z = w_1 x_1 + w_2 x_2 + b$ and predicts $\hat y = @prediction$.
            Its loss on one example is $L = @written$. It now has $(w_1, w_2, b) = @weights$, and
            takes one step of stochastic gradient descent, with learning rate @rate, on the mean
            loss of this batch.

            @rows""",
        parts=[partial, gradient, updated, steps],
        hints=qg.Hints(
            question="How does the loss change with $z$, and how does $z$ change with each weight?",
            narrowing="""Use the chain rule for each example, all at the old weights. Average the
                results, and step against that mean.""",
            fragment=r"$\partial L / \partial z = @slope$.",
        ),
        solution=r"""Here $\partial L / \partial z = @slope$, and the gradient of $z$ is
            $(x_1, x_2, 1)$. By the chain rule, $\partial L / \partial @symbol = @partial$.

            @working

            The batch's mean gradient is $@gradient$, so the weights become

            $$@weights - @rate \times @gradient = @updated.$$

            In the other run, an epoch has $\lceil @examples / @batch_size \rceil = @per_epoch$
            batches. Each makes one step, so the number of steps is
            $@per_epoch \times @epochs = @steps$.""",
    ).where(
        prediction=model.prediction,
        written=model.loss,
        slope=model.slope,
        symbol=symbol,
        rows=numbered_table(["$x_1$", "$x_2$", "$y$"], batch),
        working=numbered_table(header, list(zip(scores, predictions, slopes, each, strict=True))),
        per_epoch=per_epoch,
        epochs_made="one pass (epoch)" if epochs == 1 else f"{epochs} passes (epochs)",
    )
