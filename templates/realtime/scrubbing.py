import quizgen as qg
from quizgen.authoring.parts import PartDraft
from quizgen.subjects.depressions import PLACE, VALLEY, corridor
from quizgen.subjects.realtime import LRTA_STAR, Rules, walk, whole_walk

COSTS = (1, 1000)
H_W, H_X, H_Y = qg.symbols("h_W h_X h_Y")


@qg.template("realtime.scrubbing", "Scrubbing: count it, then cause it", outcomes=["scrubbing"])
def scrubbing(
    heuristic: tuple[int, ...] = VALLEY,
    start: int = PLACE,
    ties: str = qg.one_of("left", "right"),
    trips: int = qg.between(2, 5, allow=(2, 50)),
    cost_wx: int = qg.between(1, 3, allow=COSTS),
    cost_xy: int = qg.between(1, 4, allow=COSTS),
    cost_yz: int = qg.given(
        lambda trips, cost_wx: qg.between(
            (2 * trips + 1) * cost_wx, (2 * trips + 4) * cost_wx, allow=COSTS
        )
    ),
) -> qg.Question:
    graph, h = corridor(heuristic, start)
    rules = Rules(ties_to_last=ties == "right")
    trip = whole_walk(graph, h, rules)
    count, fresh = len(trip.moves), len(set(trip.route)) - 1
    qg.prefer(trip.revisits >= 2 and count <= 14, "the agent scrubs, but not for long")
    other_ties = walk(graph, h, rules._replace(ties_to_last=ties == "left"), 2 * count)
    moves = qg.integer(
        "moves",
        "How many moves does the agent make in the corridor?",
        count,
        qg.Mistake(
            "shortest-path",
            graph.to_goal[graph.start],
            "That is the direct way. The agent sees one cell ahead, and believes the values.",
        ),
        qg.Mistake("cells-counted", count + 1, "Count the moves: being at the start is not one."),
        qg.Mistake(
            "ties-reversed",
            len(other_ties.moves),
            "Check which way the agent goes when its two neighbours have the same $f$.",
            when=other_ties.arrived and len(other_ties.moves) != count,
        ),
        possible=(fresh + 1, None),
    )
    repeated = sum(trip.route.count(cell) > 1 for cell in graph.nodes)
    revisits = qg.integer(
        "revisits",
        "How many of those moves enter a cell that it has been in before, the start included?",
        moves - fresh,
        qg.Mistake(
            "each-cell-once",
            repeated,
            "That is how many cells it returns to. Count every return.",
            when=repeated != trip.revisits,
        ),
    )
    last_f = (2 * trips - 1) * cost_wx
    qg.require(last_f <= cost_xy + cost_yz, "cost_xy + cost_yz is at least (2 trips - 1) cost_wx")
    example = [max(0, cost_xy - last_f), 0, max(0, last_f - cost_xy)]
    cells = qg.figures.grid(
        [heuristic],
        column_headers=graph.nodes,
        row_headers=["h"],
        shaded=[(0, start)],
        terminals=[(0, len(heuristic) - 1)],
        description="A corridor, from left to right, with its start shaded",
    )
    road = qg.figures.graph(
        [("W", "X", cost_wx), ("X", "Y", cost_xy), ("Y", "Z", cost_yz)],
        directed=False,
        start="X",
        goals=["Z"],
        positions={name: (x, 0) for x, name in enumerate("WXYZ")},
        description="A road, with the cost of each move",
    )
    return qg.Question(
        text="""An agent starts in cell @first of a corridor, and its goal is cell @last. A move to
            a neighbouring cell costs 1, and each cell shows its initial heuristic value $h$.

            @rule In the corridor, ties go to the @ties.""",
        figure=qg.figures.side_by_side({"The corridor": cells, "The road (last part)": road}),
        parts=[moves, revisits, _design(trips, cost_wx, cost_xy, cost_yz, example)],
        hints=qg.Hints(
            question="How high must the values in a dip rise before the way out looks best?",
            narrowing="""In the corridor, rewrite a cell's value each time that the agent leaves
                it. On the road, follow the $f$ of W as seen from X, trip by trip, and compare it
                with the $f$ of Y, which does not change.""",
            fragment="@opening On the road, try equal values at W and X, and choose Y's last.",
        ),
        solution=r"""@steps

            That is @moves moves. The number that enter a new cell is @fresh, which leaves
            $@moves - @fresh = @revisits$ returns. This is scrubbing: the values in a depression
            are too low, and each visit raises just one of them a little.

            On the road, one answer is $@design$. Seen from X, W has $f = @first_f$ at first. Each
            trip raises X and then W, which adds $2 \times @cost_wx$ to that. So the agent compares
            $f = @series$ in turn with Y's $f = @cost_xy + @h_y = @way_out$. W wins the first
            @trips comparisons, the last of them on a tie, and loses the next. The higher the rim
            of a depression, and the cheaper the moves inside it, the longer the agent scrubs.""",
    ).where(
        first=graph.start,
        last=graph.goal,
        rule=qg.fill(LRTA_STAR),
        opening=trip.opening(),
        steps=trip.table(),
        fresh=fresh,
        first_f=cost_wx + example[0],
        series=[str(example[0] + (2 * k + 1) * cost_wx) for k in range(trips + 1)],
        h_y=example[2],
        way_out=cost_xy + example[2],
    )


def _design(trips: int, wx: int, xy: int, yz: int, example: list[int]) -> PartDraft:
    true = [wx + xy + yz, xy + yz, yz]
    # After one trip W holds this value, and every further trip adds twice the cost of the move.
    after_one = qg.maximum(H_X + wx, H_W + 2 * wx)
    last_f, next_f = (after_one + (2 * k - 3) * wx for k in (trips, trips + 1))
    way_out = H_Y + xy
    return qg.conditions(
        "design",
        "Now make LRTA* scrub on the two-way road W, X, Y, Z. It starts at X, its goal is Z, and "
        "here ties go to W. Give admissible initial values for W, X and Y, none negative, with "
        "which it enters W exactly @trips times before it first enters Y.",
        example,
        qg.Mistake(
            "all-zero",
            [0, 0, 0],
            "Those are all low, but what holds the agent is how far W and X lie below Y.",
        ),
        qg.Mistake("true-costs", true, "With the true costs the agent walks straight to the goal."),
        entries=[H_W, H_X, H_Y],
        must=[
            qg.holds(qg.minimum(H_W, qg.minimum(H_X, H_Y)), ">=", 0, "A value is negative."),
            *(
                qg.holds(value, "<=", cost, f"Your heuristic is not admissible at {name}.")
                for name, value, cost in zip("WXY", (H_W, H_X, H_Y), true, strict=True)
            ),
            qg.holds(last_f, "<=", way_out, "The agent enters Y too soon. Deepen the depression."),
            qg.holds(next_f, ">", way_out, "The agent enters W too often. Trace it, ties and all."),
        ],
        weight=2,
    )
