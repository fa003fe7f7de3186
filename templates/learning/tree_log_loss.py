from fractions import Fraction
from functools import cache

import quizgen as qg
from quizgen.subjects.decision_trees import Tree
from quizgen.subjects.error_measures import chance_of, mean
from quizgen.subjects.example_tables import YES_NO_COLUMNS, Bits, bits, numbered_table

CHANCES = [Fraction(n, 20) for n in (1, 2, 4, 5, 6, 8, 12, 14, 15, 16, 18, 19)]
LOGARITHMS = {"bits": (qg.log2, r"\log_2", "base 2"), "nats": (qg.log, r"\ln", "base $e$")}


@cache
def leaf_chances(deeper: str) -> tuple[Fraction, ...]:
    count = 4 if deeper == "both" else 3
    return qg.drawn(
        lambda stream: tuple(stream.sample(CHANCES, count)),
        f"{count} different probabilities",
        like=qg.list_of(qg.decimals(0.1, 0.9, allow=(0, 1)), count),
    )


def build(tests: tuple[int, ...], deeper: str, leaves: tuple[Fraction, ...]) -> Tree:
    unused = map(Tree, leaves)
    sides = [
        Tree(feature=feature, children=(next(unused), next(unused)))
        if deeper in (side, "both")
        else next(unused)
        for side, feature in zip(("left", "right"), tests[1:], strict=True)
    ]
    return Tree(feature=tests[0], children=tuple(sides))


@qg.template(
    "learning.tree-log-loss",
    "Log loss of a decision tree",
    outcomes=["tree-log-loss", "error-measures"],
)
def tree_log_loss(
    subject: str = qg.one_of(*YES_NO_COLUMNS),
    tests: tuple[int, ...] = qg.sample(range(3), 3),
    deeper: str = qg.one_of("left", "right", "both"),
    leaves: tuple[Fraction, ...] = qg.given(lambda deeper: leaf_chances(deeper)),
    rows: tuple[Bits, ...] = qg.list_of(bits(4), qg.between(4, 5), allow=(1, 50)),
    unit: str = qg.one_of(*LOGARITHMS),
) -> qg.Question:
    columns = YES_NO_COLUMNS[subject]
    tree = build(tests, deeper, leaves)
    qg.prefer(len({row[-1] for row in rows}) == 2, "both targets occur")
    reached = [tree.predict(row) for row in rows]
    qg.prefer(len(set(reached)) > 2, "the examples reach three leaves")
    given = [chance_of(row[-1], p) for row, p in zip(rows, reached, strict=True)]
    qg.require(all(given), "none of the leaves rules out the target of one of the rows")
    chances = qg.vector(
        "chances",
        "For each example in turn, what probability does the tree give its actual @target value?",
        given,
        qg.Mistake(
            "leaf-copied",
            reached,
            "A leaf gives the probability of @target = 1. Look again where @target is 0.",
        ),
        abs=0.001,
        possible=(0, 1),
    )
    log, symbol, base = LOGARITHMS[unit]
    other_log = qg.log if unit == "bits" else qg.log2
    logs = [log(chance) for chance in chances]
    summed = -qg.total(logs)
    loss = summed / len(rows)
    log_loss = qg.number(
        "log_loss",
        "What is the tree's log loss in @unit (logarithms to @base), averaged over the examples?",
        loss,
        qg.Mistake("sum-for-mean", summed, "That is the total. Average it over the examples."),
        qg.Mistake("sign-lost", -loss, "That is the mean log-likelihood. A loss is its negative."),
        qg.Mistake("other-base", loss * other_log(2) / log(2), "Check the base of the logarithm."),
        qg.Mistake(
            "log-of-mean",
            -log(mean(given)),
            "You averaged the probabilities. Take each one's logarithm first.",
        ),
        rel=0.003,
    )
    steps = [
        (p, row[-1], chance, -each)
        for p, row, chance, each in zip(reached, rows, given, logs, strict=True)
    ]
    return qg.Question(
        text="""The decision tree shown predicts **@target**. Each leaf holds the probability that
            @target = 1. It is tested on these examples, each describing one @subject, with 1 for
            yes and 0 for no.

            @examples""",
        figure=tree.figure(columns, f"A decision tree whose leaves give P({columns[-1]} = 1)"),
        parts=[chances, log_loss],
        hints=qg.Hints(
            question="How surprised is the tree by what really happened in each example?",
            narrowing="""A leaf holding $p$ gives $p$ to a target of 1 and $1 - p$ to a target of 0.
                Log loss is the mean of $-@symbol$ of those probabilities.""",
            fragment="Example 1 reaches the leaf that holds @first.",
        ),
        solution=r"""Follow each example to its leaf. Where @target is 0, the probability of the
            actual value is 1 minus the leaf's.

            @steps

            The losses add up to @summed, so the mean is $@summed / @size = @log_loss$ @unit.""",
    ).where(
        target=columns[-1],
        examples=numbered_table(columns, rows),
        base=base,
        symbol=symbol,
        first=reached[0],
        summed=summed,
        size=len(rows),
        steps=numbered_table(["Leaf", columns[-1], "Probability $P$", f"$-{symbol} P$"], steps),
    )
