from fractions import Fraction

import quizgen as qg
from quizgen.subjects.aggregation import Valley, checked_bins, draw_edges, listed, setting

EDGES = qg.list_of(qg.decimals(0, 1, allow=(0, 1)), 1, allow=(0, 9))


@qg.template(
    "features.state-aggregation",
    "Best weights and value error under state aggregation",
    outcomes=["state-aggregation", "value-error"],
)
def state_aggregation(
    steps: int = qg.one_of(8, 10, 10, allow=(1, 1000)),
    slope: Fraction = qg.decimals(1, 10, step=1, allow=(-1000, 1000)),
    centre: Fraction = qg.given(
        lambda steps: qg.drawn(
            lambda stream: Fraction(stream.between(steps // 4, steps - steps // 4), steps),
            "a state near the middle",
            like=qg.decimals(0, 1, allow=(0, 1)),
        )
    ),
    edges: tuple[Fraction, ...] = qg.given(
        lambda steps: qg.drawn(
            lambda stream: draw_edges(stream, steps, stream.choice((2, 3, 3)), 2),
            "one or two states",
            like=EDGES,
        )
    ),
) -> qg.Question:
    valley, count = Valley(steps, slope, centre), steps + 1
    bins = checked_bins(valley, edges)
    means = [valley.mean(states) for states in bins]
    scatters = [valley.scatter(states) for states in bins]
    shifted = valley.bins(edges, closed="left")
    # A state beside an edge, picked by the parameters so that pins fix it too.
    asked = (slope.numerator + centre.numerator + bins[0].stop) % len(bins)
    on_edge = asked < len(edges) and bins[asked][-1] not in shifted[asked]
    state = valley.state(bins[asked][-1 if asked < len(edges) else 0])
    one_hot = [int(place == asked) for place in range(len(bins))]
    features = qg.vector(
        "features",
        r"What is the feature vector $\mathbf{x}(@state)$?",
        one_hot,
        qg.Mistake(
            "closed-on-the-left",
            [0, *one_hot[:-1]],
            "This state lies on an edge. Look at which bin has the square bracket there.",
            when=on_edge,
        ),
        exact=True,
        partial=False,
    )
    weights = qg.vector(
        "weights",
        r"Which weights $\mathbf{w}$ minimise $\overline{\mathrm{VE}}$?",
        means,
        qg.Mistake(
            "closed-on-the-left",
            [valley.mean(states) for states in shifted if states],
            "A state that lies on an edge belongs to the bin on its left.",
            when=all(shifted) and shifted != bins,
        ),
        qg.Mistake(
            "sum-for-mean",
            [mean * len(states) for mean, states in zip(means, bins, strict=True)],
            "A weight stands in for each state of its bin, so average the values; do not add them.",
        ),
        rel=0.005,
    )
    # The error at any weights is the least error, plus how far each weight is from its mean.
    least = sum(scatters, Fraction())
    misses = (len(b) * (w - mean) ** 2 for b, w, mean in zip(bins, weights, means, strict=True))
    best = qg.as_formula(least / count)
    error = qg.number(
        "error",
        r"What is $\overline{\mathrm{VE}}$ at those weights?",
        best + qg.total(misses) / count,
        qg.Mistake("not-averaged", least, r"Each squared error is weighted by $\mu(s)$."),
        qg.Mistake("states-miscounted", least / steps, "Both 0 and 1 are states. Count again."),
        qg.Mistake("root-taken", qg.sqrt(best), r"$\overline{\mathrm{VE}}$ has no square root."),
        rel=0.01,
    )
    rows = (
        (place, len(states), listed(valley.values(states)), *map(qg.as_formula, figures))
        for place, (states, *figures) in enumerate(zip(bins, means, scatters, strict=True), 1)
    )
    return qg.Question(
        text=r"""@setting

            Every state has the same weighting $\mu(s) = 1/@count$ in the value error
            $\overline{\mathrm{VE}} = \sum_s \mu(s)\,(v_\pi(s) - \hat{v}(s))^2$.""",
        figure=valley.figure(edges),
        parts=[features, weights, error],
        hints=qg.Hints(
            question="All the states of a bin get one estimate. Which number is nearest them all?",
            narrowing="""A state's features are 1 for its own bin and 0 for the rest. The best
                weight is the mean of the true values in its bin.""",
            fragment="The states of the first bin have the true values @first.",
        ),
        solution=r"""The state $@state$ is in bin @bin, so $\mathbf{x}(@state) = @features$.

            All the states of a bin are estimated by that bin's weight, and a sum of squared errors
            is least at the mean.

            @table

            So $\mathbf{w} = @weights$. The squared errors add up to $@least$, and
            $\overline{\mathrm{VE}} = @least / @count = @error$.""",
    ).where(
        setting=setting(valley, edges),
        table=qg.table(["Bin", "States", "True values", "Mean", "Sum of squared errors"], rows),
        first=listed(valley.values(bins[0])),
        least=qg.as_formula(least),
        count=count,
        state=state,
        bin=asked + 1,
    )
