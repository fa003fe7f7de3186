from fractions import Fraction
from itertools import pairwise

import quizgen as qg
from quizgen.subjects.events import ANY_SEQUENCE, EVENTS, ranking, require_events

Counts = tuple[tuple[int, ...], ...]
ANY_COUNTS = qg.list_of(
    qg.list_of(qg.between(0, 9, allow=(0, 10**6)), 4, allow=(3, 8)), 4, allow=(3, 8)
)
ANY_SEQUENCES = qg.list_of(ANY_SEQUENCE, 3, allow=(1, 20))
SPLITS = [(11, 5, 3, 1), (13, 4, 2, 1), (9, 7, 4, 0), (14, 7, 3, 1), (19, 12, 7, 2), (24, 15, 8, 3)]


def rankings(counts: Counts) -> dict[str, str]:
    qg.require(
        all(len(row) == len(counts) and any(row) for row in counts),
        "counts is square, with something counted in every row",
    )
    return dict(zip(EVENTS, map(ranking, counts), strict=False))


def logs(counts: Counts, worst_ranks: tuple[int, ...]) -> tuple[str, ...]:
    """A domain: three sequences, in each of which the worst rank is one of `worst_ranks`."""
    after = rankings(counts)

    def draw_one(stream: qg.Stream) -> str:
        worst = min(stream.choice(worst_ranks), len(counts))
        events = EVENTS[stream.below(len(counts))]
        for rank in stream.shuffled([worst, stream.between(1, worst), 1]):
            events += after[events[-1]][rank - 1]
        return events

    return qg.drawn(
        lambda stream: tuple([draw_one(stream) for _ in range(3)]), "three", like=ANY_SEQUENCES
    )


@qg.template("sequences.top-g", "Flag sequences by the top-g rule", outcomes=["sequence-anomalies"])
def top_g(
    counts: Counts = qg.drawn(
        lambda stream: tuple([tuple(stream.shuffled(row)) for row in stream.sample(SPLITS, 4)]),
        "how often each of four events followed each",
        like=ANY_COUNTS,
    ),
    normal: tuple[str, ...] = qg.given(lambda counts: logs(counts, (1, 1, 2, 2, 3))),
    anomalous: tuple[str, ...] = qg.given(lambda counts: logs(counts, (1, 2, 2, 3, 3, 4, 4, 4))),
    g: int = qg.between(1, 2, allow=(1, 6)),
) -> qg.Question:
    after, sequences = rankings(counts), normal + anomalous
    events = EVENTS[: len(counts)]
    require_events("".join(sequences), events, "normal and anomalous")
    qg.require(min(map(len, sequences)) > 1, "normal and anomalous hold sequences of two or more")
    qg.prefer(len(set(sequences)) == len(sequences), "the sequences all differ")
    trace = [[after[a].index(b) + 1 for a, b in pairwise(each)] for each in sequences]
    worst, cuts = [max(each) for each in trace], (g, g + 1)
    qg.require(max(worst) > g + 1, "something is flagged at g + 1, so that precision is defined")
    qg.prefer(g + 1 in worst, "raising g changes what is flagged")
    before, then = sequences[0][0], sequences[0][1]
    row, column = counts[events.index(before)], events.index(then)
    pairs = row[column]
    probability = qg.number(
        "probability",
        "What probability does the model give to @then coming next after @before?",
        Fraction(pairs, sum(row)),
        qg.Mistake(
            "whole-table",
            Fraction(pairs, sum(map(sum, counts))),
            "The previous event is known, so only its row matters.",
        ),
        places=3,
    )
    last = [each[-1] for each in trace]
    ranks = qg.vector(
        "ranks",
        "For each sequence in order, what is the smallest $g$ at which it is not flagged?",
        worst,
        qg.Mistake("last-event", last, "Every event after the first is checked.", last != worst),
        qg.Mistake("one-short", [n - 1 for n in worst], "An event of rank $g$ is in the top $g$."),
        exact=True,
        possible=(1, len(events)),
    )
    own = list(ranks)
    flags = [[qg.sign(qg.relu(rank - cut)) for rank in own] for cut in cuts]
    caught, flagged = [qg.total(each[len(normal) :]) for each in flags], list(map(qg.total, flags))
    precisions = [hits / raised for hits, raised in zip(caught, flagged, strict=True)]
    recalls = [hits / len(anomalous) for hits in caught]
    precision = qg.vector(
        "precision",
        "Give the precision at $g = @g$ and at $g = @looser$.",
        precisions,
        qg.Mistake("recall", recalls, "Precision is a share of the sequences that are flagged."),
        places=2,
    )
    recall = qg.vector(
        "recall",
        "Give the recall at $g = @g$ and at $g = @looser$.",
        recalls,
        qg.Mistake("precision", precisions, "Recall is a share of the truly anomalous sequences."),
        places=2,
    )
    numbers, spelt = range(1, len(sequences) + 1), [" ".join(each) for each in sequences]
    truths = ["normal"] * len(normal) + ["anomalous"] * len(anomalous)
    raised = [[str(n) for n, rank in enumerate(worst, 1) if rank > cut] for cut in cuts]
    return qg.Question(
        text="""A bigram model predicts each event in a log from the one before it, by relative
            frequency with no smoothing. It was trained on these counts:

            @table

            The top-$g$ rule flags a sequence if any of its events is not among the $g$ most
            probable after the event before it. The first event is not scored, and ties are ranked
            alphabetically. Precision and recall count whole sequences, with anomalous as the
            positive class. The test sequences are:

            @tests""",
        parts=[probability, ranks, precision, recall],
        hints=qg.Hints(
            question="Which event in each sequence surprises the model most?",
            narrowing="""Rank the events in each row. A sequence is flagged while $g$ is below its
                worst rank. Precision is the share of flagged sequences that are anomalous, and
                recall is the share of anomalous sequences that are flagged.""",
            fragment="After @before, the events from most to least probable are @order.",
        ),
        solution="""The row for @before gives @then a share of $@pairs / @total = @probability$.

            Sorting each row ranks the next events:

            @orders

            A sequence passes once $g$ reaches its worst rank.

            @working

            @scores

            Raising $g$ only ever removes flags, so recall cannot rise. Precision can move either
            way, since the flags that go may be false alarms or true ones.""",
    ).where(
        table=qg.table(
            ["Previous", *(f"then {event}" for event in events)],
            [(event, *each) for event, each in zip(events, counts, strict=True)],
        ),
        tests=qg.table(["Sequence", "Events", "Truth"], zip(numbers, spelt, truths, strict=True)),
        working=qg.table(
            ["Sequence", "Events", "Ranks", "Worst"],
            zip(numbers, spelt, [", ".join(map(str, each)) for each in trace], worst, strict=True),
        ),
        scores=qg.table(
            ["$g$", "Flagged sequences", "Anomalies caught", "Precision", "Recall"],
            zip(cuts, raised, caught, precisions, recalls, strict=True),
        ),
        orders=qg.table(
            ["Previous", "From most to least probable"],
            [(event, ", ".join(order)) for event, order in after.items()],
        ),
        order=list(after[before]),
        looser=g + 1,
        before=before,
        then=then,
        pairs=pairs,
        total=sum(row),
    )
