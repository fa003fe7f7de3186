from collections import Counter
from collections.abc import Hashable, Iterable

import quizgen as qg
from quizgen.subjects.decision_trees import (
    best_of,
    branches,
    counts_of,
    entropy,
    split_on,
    worst_of,
)
from quizgen.subjects.example_tables import (
    Rows,
    cell_text,
    column_names,
    escaped,
    numbered_table,
    word_rows,
)

LN_2 = qg.log(2)


def tally(targets: Iterable[Hashable]) -> str:
    return ", ".join([f"{value}: {count}" for value, count in Counter(targets).items()])


@qg.template("learning.information-gain", "Information gain", outcomes=["decision-trees"])
def information_gain(
    columns: tuple[str, ...] = column_names(),
    rows: Rows = qg.given(lambda columns: word_rows(columns)),
) -> qg.Question:
    qg.require(len(set(columns)) == len(columns), "the columns have different names")
    features, names = columns[:-1], [escaped(name) for name in columns]
    examples = [[escaped(cell_text(cell)) for cell in row] for row in rows]
    splits = [split_on(examples, place) for place in range(len(features))]
    winner = best_of(splits)
    top = float(splits[winner].gain)
    qg.prefer(sum(float(s.gain) > top - 0.03 for s in splits) == 1, "one feature is clearly best")
    gains = qg.vector(
        "gains",
        "What is the information gain of each feature, in bits? Give them in the order @features.",
        [split.gain for split in splits],
        qg.Mistake(
            "unweighted-branches",
            [split.unweighted_gain for split in splits],
            "You averaged the branches equally. Weight each by its share of the examples.",
        ),
        qg.Mistake(
            "remainder-for-gain",
            [split.remainder for split in splits],
            "That is the entropy left after each split. The gain is how far the entropy falls.",
        ),
        qg.Mistake(
            "natural-log",
            [split.gain * LN_2 for split in splits],
            "You used natural logarithms. Bits need base 2.",
        ),
        abs=0.002,
    )
    loser = worst_of(splits)
    best = qg.choice(
        "best",
        "Which feature has the greatest gain? In a tie, take the one furthest left in the table.",
        features[winner],
        qg.Mistake(
            "least-gain",
            features[loser],
            "That one leaves the most entropy behind. A good split leaves little.",
            when=loser != winner,
        ),
        options=dict(zip(features, names, strict=False)),
        shuffle=False,
    )
    each_branch = [
        (
            names[place],
            value,
            f"{len(targets)}/{len(rows)}",
            tally(targets),
            entropy(counts_of(targets)),
        )
        for place in range(len(features))
        for value, targets in branches(examples, place).items()
    ]
    each_feature = [(name, s.remainder, s.gain) for name, s in zip(names, splits, strict=False)]
    return qg.Question(
        text=r"""A decision tree is to predict **@target** from the examples below. A split on a
            feature makes one branch for each of its values. Measure entropy in bits, with
            $0 \log_2 0 = 0$.

            @examples""",
        parts=[gains, best],
        hints=qg.Hints(
            question="How mixed is @target before a split, and how mixed in each branch after it?",
            narrowing=r"""Entropy is $H = -\sum_y p_y \log_2 p_y$. The gain is the entropy of the
                whole table less the mean entropy of the branches, weighted by their sizes.""",
            fragment="The whole table (@overall) has $H = @before$.",
        ),
        solution=r"""Before any split, @target (@overall) has entropy
            $H = -\sum_y p_y \log_2 p_y = @before$. Work out the same for each branch:

            @each_branch

            Weight each branch's entropy by its share and add, to get the entropy that remains.
            The gain is @before minus that.

            @each_feature

            The first feature with the greatest gain is **@best**.""",
    ).where(
        target=names[-1],
        features=names[:-1],
        examples=numbered_table(names, examples),
        overall=tally(example[-1] for example in examples),
        before=splits[0].before,
        each_branch=qg.table(["Feature", "Value", "Share", names[-1], "Entropy"], each_branch),
        each_feature=qg.table(["Feature", "Remaining entropy", "Gain"], each_feature),
    )
