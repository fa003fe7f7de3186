from fractions import Fraction
from math import prod

import quizgen as qg

Predictions = tuple[tuple[Fraction, ...], ...]
NAMES = "ABCDEF"
# A hypothesis is usually on the right side of one half, but now and then confidently wrong.
TENTHS_ON_TRUTH = (1, 2, 3, 4, 6, 6, 6, 7, 7, 7, 8, 8, 8, 9, 9, 9)
TENTHS = [Fraction(n, 10) for n in range(11)]
ANY_PREDICTIONS = qg.list_of(
    qg.list_of(qg.decimals(0, 1, allow=(0, 1)), 4, allow=(1, 30)), 3, allow=(2, len(NAMES))
)


def hypotheses(labels: tuple[int, ...]) -> Predictions:
    def draw_one(stream: qg.Stream) -> tuple[Fraction, ...]:
        on_truth = [stream.choice(TENTHS_ON_TRUTH) for _ in labels]
        return tuple([TENTHS[n if y else 10 - n] for n, y in zip(on_truth, labels, strict=True)])

    return qg.drawn(
        lambda stream: tuple([draw_one(stream) for _ in range(3)]), "three", like=ANY_PREDICTIONS
    )


@qg.template(
    "loss.likelihood",
    "Likelihood, log-likelihood and log loss",
    outcomes=["likelihood", "error-measures"],
)
def likelihood(
    labels: tuple[int, ...] = qg.drawn(
        lambda stream: tuple(stream.shuffled([0, 1, stream.below(2), stream.below(2)])),
        "four labels, with both 0 and 1 among them",
        like=qg.list_of(qg.between(0, 1, allow=(0, 1)), 4, allow=(1, 30)),
    ),
    predictions: Predictions = qg.given(hypotheses),
    base: str = qg.one_of("e", "2"),
    typical: Fraction = qg.decimals(0.2, 0.8, step=0.05, allow=(0.000001, 0.999)),
    exponent: int = qg.one_of(38, 45, 308, allow=(1, 5000)),
) -> qg.Question:
    size, names = len(labels), list(NAMES[: len(predictions)])
    qg.require(all(len(row) == size for row in predictions), "predictions has an entry per label")
    on_truth = [
        [p if y else 1 - p for p, y in zip(row, labels, strict=True)] for row in predictions
    ]
    products, sums = [prod(row) for row in on_truth], [sum(row) for row in on_truth]
    qg.require(products[0], "the first of predictions gives no true label the probability 0")
    highest = max(products)
    winners = [name for name, value in zip(names, products, strict=True) if value == highest]
    qg.prefer(len(winners) == 1, "one hypothesis is the most likely")
    log, other_log = (qg.log, qg.log2) if base == "e" else (qg.log2, qg.log)
    chance = qg.number(
        "likelihood",
        "What is the likelihood of the data under hypothesis A?",
        products[0],
        qg.Mistake(
            "labels-ignored",
            prod(predictions[0]),
            "The table gives the probability that the label is 1, but some labels are 0.",
        ),
        qg.Mistake("sum", sums[0], "The probabilities of independent examples do not add."),
        possible=(0, 1),
    )
    logged = qg.number(
        "log_likelihood",
        "What is the log-likelihood under hypothesis A?",
        log(chance),
        qg.Mistake("other-base", other_log(chance), "Check the base of the logarithm."),
        qg.Mistake("base-ten", qg.log10(chance), "That is a logarithm to base 10."),
        possible=(None, 0),
    )
    log_loss = qg.number(
        "log_loss",
        "What is the log loss of hypothesis A, as a mean over the examples?",
        -logged / size,
        qg.Mistake("total", -logged, "That is the total over the examples, not the mean."),
        qg.Mistake("no-minus", logged / size, "A loss should be lower for a better hypothesis."),
    )
    on_average = names[sums.index(max(sums))]
    best = qg.choice(
        "best",
        "Which hypothesis has the lowest log loss?",
        winners[0],
        qg.Mistake(
            "highest-mean",
            on_average,
            "It has the best mean probability, but log loss weighs a confident error heavily.",
            when=on_average not in winners,
        ),
        qg.Mistake(
            "least-likely",
            names[products.index(min(products))],
            "That is the least likely one. Does a low loss go with a low likelihood?",
        ),
        options={name: f"Hypothesis {name}" for name in names},
        also=winners[1:],
        shuffle=False,
    )
    per_example = -qg.log10(typical)
    bound = exponent / per_example
    underflow = qg.number(
        "underflow",
        """On a larger data set, a hypothesis gives every true label the probability $@typical$.
            A computer stores any positive number below $10^{-@exponent}$ as 0. What is the
            smallest number of examples for which the likelihood is stored as 0?""",
        qg.floor(bound) + 1,
        qg.Mistake(
            "mixed-bases", exponent / -qg.log(typical), "Take both logarithms to the same base."
        ),
        abs=1,
        rel=0.002,
    )
    working = [
        (name, f"${qg.joined(row, '×').latex}$", value)
        for name, row, value in zip(names, on_truth, products, strict=True)
    ]
    return qg.Question(
        text="""Each hypothesis in the table gives its probability that an example's label is 1.
            The examples are independent. Use @logarithms.

            @table""",
        parts=[chance, logged, log_loss, best, underflow],
        hints=qg.Hints(
            question="What probability does a hypothesis give to the label that each example has?",
            narrowing="""The likelihood is the product of those probabilities. The log loss is minus
                its logarithm, divided by the number of examples. For underflow, take logarithms of
                both sides of an inequality.""",
            fragment="Hypothesis A gives the true labels the probabilities $@first$.",
        ),
        solution=r"""A prediction $p$ gives the label 1 the probability $p$, and the label 0 the
            probability $1 - p$.

            @working

            For A, the log-likelihood is $@log(@likelihood) = @log_likelihood$, so the log loss is
            $@negated / @size = @log_loss$. The logarithm is increasing, so the highest likelihood
            goes with the lowest log loss: that of @winners.

            Lastly, $@typical^n < 10^{-@exponent}$ once $n$ passes
            $@exponent / (-\log_{10} @typical) = @bound$, that is, at $n = @underflow$. The sum of
            the logarithms grows only in proportion to $n$, which is why programs work with the
            log-likelihood.""",
    ).where(
        logarithms="natural logarithms" if base == "e" else "logarithms to base 2",
        log=r"\ln" if base == "e" else r"\log_2",
        table=qg.table(
            ["Example", "Label", *names], zip(range(1, size + 1), labels, *predictions, strict=True)
        ),
        working=qg.table(["Hypothesis", "Probabilities of the true labels", "Likelihood"], working),
        first=on_truth[0],
        negated=-logged,
        size=size,
        winners=" and ".join(winners),
        bound=bound,
    )
