from collections.abc import Sequence
from itertools import product

import quizgen as qg
from quizgen.subjects.decision_trees import Step, grow, worst_of
from quizgen.subjects.example_tables import YES_NO_COLUMNS, Bits, bits, numbered_table

CASES = list(product((0, 1), repeat=3))


def noisy_examples(stream: qg.Stream) -> tuple[Bits, ...]:
    """Some cases recur with another target, so that not every leaf can be pure."""
    cases = stream.sample(CASES, 6)
    rows = [(*case, stream.below(2)) for case in cases]
    rows += [(*stream.choice(cases), stream.below(2)) for _ in range(stream.between(2, 4))]
    return tuple(sorted(rows))


def is_clear(step: Step) -> bool:
    """Whether each rival either loses by a distance or has the very same counts."""
    if step.chosen is None:
        return True
    best = step.splits[step.chosen]
    lead = float(best.gain) - 0.005
    return all(s.gain is best.gain or float(s.gain) < lead for s in step.splits.values())


def outcome(step: Step, names: Sequence[str], depth: int, smallest: int) -> str:
    if step.chosen is not None:
        return f"split on {names[step.chosen]}"
    if step.positives in (0, step.size):
        return "leaf: targets agree"
    if step.size < smallest:
        return "leaf: too few examples"
    return "leaf: depth limit" if len(step.route) == depth else "leaf: nothing to gain"


@qg.template("learning.grow-tree", "Grow a decision tree", outcomes=["decision-trees"])
def grow_tree(
    subject: str = qg.one_of(*YES_NO_COLUMNS),
    rows: tuple[Bits, ...] = qg.drawn(
        noisy_examples, "8 to 10 examples", like=qg.list_of(bits(4), 8, allow=(2, 100))
    ),
    depth: int = qg.one_of(2, 2, 3, allow=(1, 3)),
    smallest: int = qg.between(3, 4, allow=(2, 100)),
    cases: tuple[Bits, ...] = qg.drawn(
        lambda stream: tuple(stream.sample(CASES, 3)),
        "three cases to predict",
        like=qg.list_of(bits(3), 3, allow=(1, 8)),
    ),
) -> qg.Question:
    *names, target = YES_NO_COLUMNS[subject]
    tree, trace = grow(rows, depth, smallest)
    tested = [names[feature] for feature in tree.tests()]
    qg.require(tested, "the rows allow at least one split, given smallest")
    qg.prefer(1 < len(tested) < 5, "the tree has two to four splits")
    qg.prefer(all(map(is_clear, trace)), "no choice of split rests on the fourth digit")
    shares = [tree.predict(case) for case in cases]
    qg.prefer(any(share.denominator > 1 for share in shares), "a case reaches a mixed leaf")
    backwards = [names[feature] for feature in grow(rows, depth, smallest, worst_of)[0].tests()]
    splits = qg.order(
        "splits",
        """List the feature tested at each split: first the root, then all the splits below its 0
        branch, then all those below its 1 branch, and likewise within each branch. A feature may
        appear more than once.""",
        tested,
        qg.Mistake("least-gain", backwards, "You split where the gain is least, not greatest."),
        qg.Mistake("root-only", tested[:1], "Go on: treat each branch as a new, smaller table."),
        labels=names,
    )
    predictions = qg.vector(
        "predictions",
        "What probability of @target = 1 does the tree give when (@names) is each of @listed?",
        shares,
        qg.Mistake(
            "other-class",
            [1 - share for share in shares],
            "Those are the probabilities of @target = 0.",
        ),
        qg.Mistake(
            "majority-vote",
            [int(2 * share.numerator > share.denominator) for share in shares],
            "You gave each leaf's commoner target. These leaves predict a proportion.",
        ),
        abs=0.005,
    )
    steps = [
        (
            ", ".join([f"{names[f]}={value}" for f, value in step.route]) or "root",
            f"{step.positives} of {step.size}",
            ", ".join([f"{names[f]} ${qg.latex(s.gain)}$" for f, s in step.splits.items()]),
            outcome(step, names, depth, smallest),
        )
        for step in trace
    ]
    return qg.Question(
        text="""Each example describes one @subject, with 1 for yes and 0 for no. Grow a decision
            tree that predicts **@target**.

            @examples

            Split each node on the feature with the greatest information gain among its own
            examples; in a tie, take the one furthest left in the table. Make a node a leaf
            instead if any of these holds:

            - its examples all have the same target, or no feature has a gain above 0;
            - it has fewer than @smallest examples;
            - it is at depth @depth, where the root is at depth 0.

            A leaf predicts the proportion of its examples that have @target = 1.""",
        parts=[splits, predictions],
        hints=qg.Hints(
            question="Which feature best sorts the examples by @target? What is left to sort?",
            narrowing="""At each node, try the stopping rules first. Otherwise compare the features
                by the entropy that they leave, weighting each branch by its size.""",
            fragment="At the root the gains of @names are @root_gains bits.",
        ),
        solution="""Take the nodes in the order asked for. Gains are in bits.

            @steps

            The splits are @splits. Each new case follows its own values down to a leaf, and takes
            that leaf's proportion: @shares.""",
    ).where(
        target=target,
        names=names,
        examples=numbered_table([*names, target], rows),
        listed=[str(case) for case in cases],
        shares=shares,
        root_gains=[split.gain for split in trace[0].splits.values()],
        steps=qg.table(["Node", f"{target} = 1", "Gains", "Action"], steps),
    )
