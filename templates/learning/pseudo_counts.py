from fractions import Fraction

import quizgen as qg

# What is predicted, and its values.
SUBJECTS = {
    "drinks": ("which drink a customer orders", ("tea", "coffee", "juice", "cocoa", "water")),
    "birds": ("which bird visits a feeder next", ("robin", "finch", "wren", "sparrow", "jay")),
    "travel": ("how a student travels to class", ("bus", "bicycle", "foot", "car", "tram")),
}


def with_a_rarity(stream: qg.Stream) -> tuple[int, ...]:
    common = stream.sample(range(2, 14), stream.between(2, 3))
    return tuple(stream.shuffled([stream.choice((0, 0, 1)), *common]))


@qg.template("learning.pseudo-counts", "Pseudo-counts", outcomes=["reduce-overfitting"])
def pseudo_counts(
    subject: str = qg.one_of(*SUBJECTS),
    counts: tuple[int, ...] = qg.drawn(
        with_a_rarity,
        "three or four counts, one of them 0 or 1",
        like=qg.list_of(qg.between(0, 13, allow=(0, 10**6)), 3, allow=(2, 5)),
    ),
    pseudo: Fraction = qg.one_of(0.5, 1, 1, 2, 3, allow=(0.001, 1000)),
    floor: Fraction = qg.one_of(0.1, 0.125, 0.15, 0.2, allow=(0, 0.5)),
) -> qg.Question:
    kinds, seen, fewest = len(counts), sum(counts), min(counts)
    qg.require(seen, "the counts are not all 0")
    qg.require(floor * kinds < 1, "floor is below 1 divided by the number of counts")
    c, least = qg.as_formula(pseudo), qg.as_formula(floor)
    shortfall = least * seen - fewest
    qg.prefer(shortfall.value > 0, "the rarest value starts below the floor")
    predicted, names = SUBJECTS[subject]
    rarest = counts.index(fewest)
    padded, whole = [count + c for count in counts], seen + kinds * c
    estimates = qg.vector(
        "estimates",
        "What probability does the model give each value, in the table's order?",
        [count / whole for count in padded],
        qg.Mistake(
            "added-once",
            [count / (seen + c) for count in padded],
            "Yours do not add up to 1. How many pseudo-counts were added in all?",
        ),
        qg.Mistake(
            "no-pseudo-counts",
            [Fraction(count, seen) for count in counts],
            "Those are the observed frequencies, without the pseudo-counts.",
        ),
        rel=0.005,
        possible=(0, 1),
    )
    chance = estimates[rarest]
    loss = qg.number(
        "loss",
        "The next example is *@rare*. What is the model's log loss on it, in bits?",
        -qg.log2(chance),
        qg.Mistake("natural-log", -qg.log(chance), "Bits need logarithms to base 2."),
        qg.Mistake("sign-lost", qg.log2(chance), "The loss is minus the log of the probability."),
        abs=0.01,
    )
    needed = qg.number(
        "needed",
        """What is the smallest pseudo-count, whole or not, that would give every value a
        probability of at least @floor?""",
        qg.relu(shortfall) / (1 - kinds * least),
        qg.Mistake(
            "total-fixed",
            shortfall,
            "You kept the total as it was. Pseudo-counts add to the total too.",
        ),
        qg.Mistake(
            "rarest-only",
            shortfall / (1 - least),
            "You added the pseudo-count to the rarest value alone. Every value gets it.",
        ),
        rel=0.005,
    )
    return qg.Question(
        text="""A model predicts @predicted. These are the only possible values, with how often each
            occurs in the training data.

            @observed

            To curb overfitting, a pseudo-count of @pseudo is added for each value.""",
        parts=[estimates, loss, needed],
        hints=qg.Hints(
            question="If the pseudo-counts were real examples, what would the table be?",
            narrowing="""With $k$ values and $n$ examples, a value seen $n_i$ times gets
                $(n_i + c)/(n + kc)$. The rarest value is the last to reach any given level.""",
            fragment="With the pseudo-counts, the total is @whole.",
        ),
        solution=r"""With the pseudo-counts, the counts are @padded and their total is
            $@seen + @kinds \times @pseudo = @whole$. Dividing gives @estimates.

            The loss on *@rare* is $-\log_2(@top / @whole) = @loss$ bits. @moral

            The rarest value needs $(@fewest + c)/(@seen + @{kinds}c) \ge @floor$, and the smallest
            such $c \ge 0$ is $@needed$. As $c$ grows, every probability tends to $1/@kinds$.""",
    ).where(
        predicted=predicted,
        observed=qg.table(["Value", *names[:kinds]], [("Count", *counts)]),
        rare=names[rarest],
        padded=padded,
        top=padded[rarest],
        whole=whole,
        seen=seen,
        kinds=kinds,
        fewest=fewest,
        moral="Pseudo-counts stop a small sample from making the model too sure."
        if fewest
        else "Without pseudo-counts its probability would be 0, and the loss infinite.",
    )
