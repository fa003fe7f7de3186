from typing import NamedTuple

import quizgen as qg
from quizgen.subjects.depressions import MISLEADING, forked_graphs
from quizgen.subjects.graph_domains import GOAL, START
from quizgen.subjects.graphs import Edges, Heuristic
from quizgen.subjects.realtime import LRTA_STAR, Rules, explorable, walk, walk_parts, whole_walk


class Remedy(NamedTuple):
    rules: Rules
    change: str
    effect: str


REMEDIES = {
    "weight": Remedy(
        Rules(weight=2),
        "It uses $f = 2c + h$, both to choose its move and to update.",
        "Weighting fills the depression in larger steps, but the values may become inadmissible.",
    ),
    "lookahead": Remedy(
        Rules(looks_further=True),
        "Before every move, it applies the update to each neighbour other than the goal, in "
        "alphabetical order, as if it stood there. Then it updates and moves as usual.",
        "Looking further raises several values for each move, at the price of more planning. The "
        "table's values of $f$ are those after the neighbours' updates.",
    ),
    "avoidance": Remedy(
        Rules(avoids_depressions=True),
        "It updates as usual, with the least $f$, but moves to the neighbour whose $h$ has risen "
        "least since the start. Between equal rises it takes the lower $f$.",
        "A value that has risen marks a depression, so the agent leaves it without filling it.",
    ),
}
CLAIMS = qg.Statements(
    {
        "whole-graph": qg.Statement(
            True,
            "An agent whose lookahead covers the whole graph never has to revisit a state.",
            "It can find a cheapest path and follow it, but its planning now grows with the graph.",
            "What could such an agent work out before it moves?",
        ),
        "weights": qg.Statement(
            True,
            "Multiplying the move costs by 2 in the update can leave values above the true costs.",
            "A state next to the goal may be given twice the cost of its move.",
            "Try the update in a state whose only neighbour is the goal.",
        ),
        "perfect": qg.Statement(
            True,
            "If the initial values are the true costs, LRTA* enters no state twice.",
            "Every move is then the first step of a cheapest path.",
            "Which neighbour has the least $f$ when the values are exact?",
        ),
        "practice": qg.Statement(
            True,
            "If LRTA* keeps its values over many repeats of a journey, its scrubbing dies out.",
            "Admissible values cannot rise for ever, and a trip that raises none has no loop.",
            "How long can admissible values go on rising?",
        ),
        "backtracking": qg.Statement(
            True,
            "Stepping back after raising a value lets the agent pass the rise on to the state that "
            "it came from.",
            "That state's update now sees the higher value, though the step back costs travel.",
            "Which values does the update of the previous state read?",
        ),
        "rim": qg.Statement(
            True,
            "A more accurate admissible heuristic can cause more revisits than a cruder one.",
            "Raising only the values on the way out deepens the depression behind them.",
            "Suppose that the values improve everywhere except in a dead end.",
        ),
        "tie-rule": qg.Statement(
            False,
            "A well-chosen rule for ties is enough to keep LRTA* from scrubbing in any graph.",
            "In a deep depression the inner states have strictly the least $f$ for many moves.",
            "Does the agent need a tie in order to turn back?",
        ),
        "lowering": qg.Statement(
            False,
            "Lowering the values inside a depression reliably gets the agent out sooner.",
            "That deepens the depression, so there is more to fill.",
            "What has to happen to those values before the agent leaves?",
        ),
        "no-return": qg.Statement(
            False,
            "An agent that is forbidden to re-enter any state is still sure to reach the goal.",
            "It would be stranded at the end of the first dead end that it entered.",
            "How does an agent get out of a dead end?",
        ),
        "deeper": qg.Statement(
            False,
            "Looking one step further ahead never lengthens the agent's route.",
            "It tends to help, but the extra step may reveal a misleadingly low value.",
            "Are the values further away bound to be more trustworthy?",
        ),
        "shift": qg.Statement(
            False,
            "Adding 10 to the initial value of every state, the goal too, can reduce the revisits.",
            "Every $f$ rises by 10 as well, so every choice stays the same.",
            "What does that do to a comparison between two neighbours?",
        ),
        "consistent": qg.Statement(
            False,
            "A heuristic that is consistent as well as admissible prevents scrubbing.",
            "Straight-line distance is consistent, and still makes a depression behind a wall.",
            "Think of straight-line distance, with a wall in the way.",
        ),
    }
)


@qg.template("realtime.remedies", "Remedies for scrubbing", outcomes=["scrubbing-remedies"])
def remedies(
    edges: Edges = forked_graphs(4, 5),
    start: str = START,
    goal: str = GOAL,
    heuristic: Heuristic = MISLEADING,
    remedy: str = qg.one_of("weight", "weight", "weight", "lookahead", "lookahead", "avoidance"),
    claims: tuple[str, ...] = CLAIMS.pick(3),
) -> qg.Question:
    graph = explorable(edges, start, goal, heuristic)
    rules, change, effect = REMEDIES[remedy]
    plain = whole_walk(graph, heuristic, Rules())
    qg.prefer(plain.revisits > 1, "plain LRTA* scrubs")
    trip = whole_walk(graph, heuristic, rules)
    qg.prefer(len(trip.moves) < min(len(plain.moves), 10), "the remedy makes the trip short")
    slips = [
        ("remedy-unused", plain, "That is what plain LRTA* does. Apply the change on every move."),
        (
            "value-lowered",
            walk(graph, heuristic, rules._replace(keeps_larger=False), len(plain.moves)),
            "You let a value fall. The update still keeps the larger of the old value and $f$.",
        ),
    ]
    return qg.Question(
        text="""@legend

            @rule

            To scrub less, this agent changes one thing. @change If that leaves a tie, it moves to
            the alphabetically first of the tied neighbours.""",
        figure=graph.figure(heuristic),
        parts=[
            *walk_parts(graph, trip, slips),
            CLAIMS.part(
                "claims",
                claims,
                "Which of these are true in general? Take finite two-way graphs, with positive "
                "whole costs and admissible initial values unless a claim changes them.",
            ),
        ],
        hints=qg.Hints(
            question="Does the change affect what the agent learns, where it goes, or both?",
            narrowing="Keep the initial values in one row and the current ones in another, and "
            "update the second row before each move.",
            fragment="@opening",
        ),
        solution="""@steps

            The route is @route, and the final values are $@values$. The number of moves is
            @count, against @plain_count for plain LRTA*. @effect

            @why""",
    ).where(
        legend=graph.legend(heuristic=True),
        rule=qg.fill(LRTA_STAR),
        change=change,
        effect=effect,
        opening=trip.opening(),
        steps=trip.table(),
        count=len(trip.moves),
        plain_count=len(plain.moves),
        why=CLAIMS.explained(claims),
    )
