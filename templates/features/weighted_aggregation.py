from fractions import Fraction

import quizgen as qg
from quizgen.subjects.aggregation import Valley, checked_bins, draw_edges, listed, setting

STATE = qg.decimals(0, 1, allow=(0, 1))
EDGES, FOCUS = qg.list_of(STATE, 1, allow=(0, 9)), qg.list_of(STATE, 2)


def draw_focus(
    stream: qg.Stream, valley: Valley, edges: tuple[Fraction, ...]
) -> tuple[Fraction, ...]:
    states = stream.choice(checked_bins(valley, edges))
    count = min(stream.between(3, 6), len(states) - 1) or 1
    first = stream.between(states.start, states.stop - count)
    return valley.state(first), valley.state(first + count - 1)


@qg.template(
    "features.weighted-aggregation",
    "State aggregation when few states are visited",
    outcomes=["value-error", "state-aggregation"],
)
def weighted_aggregation(
    steps: int = qg.one_of(20, 25, allow=(1, 1000)),
    slope: Fraction = qg.decimals(1, 10, step=1, allow=(-1000, 1000)),
    centre: Fraction = qg.decimals(0.2, 0.8, allow=(0, 1)),
    edges: tuple[Fraction, ...] = qg.given(
        lambda steps: qg.drawn(
            lambda stream: draw_edges(stream, steps, stream.between(2, 4), 5),
            "one to three states",
            like=EDGES,
        )
    ),
    focus: tuple[Fraction, ...] = qg.given(
        lambda steps, slope, centre, edges: qg.drawn(
            lambda stream: draw_focus(stream, Valley(steps, slope, centre), edges),
            "three to six states of one bin",
            like=FOCUS,
        )
    ),
) -> qg.Question:
    valley, (low, high) = Valley(steps, slope, centre), focus
    bins, visited = checked_bins(valley, edges), valley.states_within(low, high)
    qg.require(visited, "focus is [low, high] with at least one state between them")
    place = next(place for place, states in enumerate(bins) if visited[0] in states)
    qg.require(visited[-1] in bins[place], "the states in focus all lie in one bin")
    options = {f"w{n}": f"$w_{{{n}}}$" for n in range(1, len(bins) + 1)}
    fixed = f"w{place + 1}"
    weight = qg.number(
        "weight",
        r"At a minimum of $\overline{\mathrm{VE}}$, what is $\hat{v}(@first)$?",
        valley.mean(visited),
        qg.Mistake(
            "whole-bin",
            valley.mean(bins[place]),
            r"States with $\mu(s) = 0$ add nothing to the error, so they cannot move the weight.",
        ),
        qg.Mistake(
            "value-at-the-middle",
            valley.at((low + high) / 2),
            "The true value bends among these states, so their mean is not the middle value.",
            when=low < centre < high,
        ),
        qg.Mistake(
            "true-value",
            valley.values(visited)[0],
            "That is this state's true value, but it has to share its estimate with others.",
            when=len(visited) > 1,
        ),
        rel=0.005,
    )
    free = qg.multi_select(
        "free",
        r"Which weights can take any value at all without changing $\overline{\mathrm{VE}}$?",
        options.keys() - {fixed},
        qg.Mistake(
            "fixed-for-free",
            [fixed],
            "Try changing that weight. Do the visited states keep their estimates?",
        ),
        qg.Mistake(
            "none-free", [], "Does a bin whose states all have no weighting affect the error?"
        ),
        options=options,
        shuffle=False,
    )
    return qg.Question(
        text=r"""@setting

            The agent visits only the states with $@low \le s \le @high$. They share all the
            weighting $\mu$ evenly, and every other state has $\mu(s) = 0$ in the value error
            $\overline{\mathrm{VE}} = \sum_s \mu(s)\,(v_\pi(s) - \hat{v}(s))^2$.""",
        figure=valley.figure(edges, focus),
        parts=[weight, free],
        hints=qg.Hints(
            question=r"Which terms of the sum are left once those with $\mu(s) = 0$ are gone?",
            narrowing="""A weight is the weighted mean of the true values in its bin. A weight that
                appears in no remaining term is not pinned down.""",
            fragment="The visited states have the true values @values.",
        ),
        solution=r"""Only the @count visited states count, and they all lie in bin @bin, so each is
            estimated by $w_{@bin}$. Their true values are @values. The error is least at the mean
            of these, so $\hat{v}(@first) = w_{@bin} = @weight$.

            No other weight appears in $\overline{\mathrm{VE}}$, so every other one is free.
            Gradient descent would leave it wherever it started, which need not be 0.""",
    ).where(
        setting=setting(valley, edges),
        values=listed(valley.values(visited)),
        first=valley.state(visited[0]),
        count=len(visited),
        bin=place + 1,
        low=low,
        high=high,
    )
