import quizgen as qg
from quizgen.subjects.depressions import MISLEADING, forked_graphs
from quizgen.subjects.graph_domains import GOAL, START
from quizgen.subjects.graphs import Edges, Heuristic
from quizgen.subjects.realtime import LRTA_STAR, Rules, explorable, walk, walk_parts, whole_walk

SLIPS = {
    "costs-ignored": (
        Rules(weight=0),
        "You compared the neighbours by $h$ alone. Add the cost of the move to each.",
    ),
    "cost-not-stored": (
        Rules(stores_cost=False),
        "You copied the best neighbour's $h$. The update uses its $f$, with the cost of the move.",
    ),
    "no-step-back": (
        Rules(steps_back=False),
        "You left out the state that the agent had just come from. It is a neighbour too.",
    ),
    "value-lowered": (
        Rules(keeps_larger=False),
        "You let a value fall. The update keeps the larger of the old value and $f$.",
    ),
}
CLAIMS = qg.Statements(
    {
        "ceiling": qg.Statement(
            True,
            "A stored value never rises above the true cost from its state to the goal.",
            "The least $f$ is at most that of the first step of a cheapest path, which is at most "
            "the true cost.",
            "If the neighbours' values are not too high, can the least $f$ be?",
        ),
        "round-trip": qg.Statement(
            True,
            "On a stretch of its walk that ends where it began, the agent always raises a value.",
            "A move that raises nothing leads to a lower $h$, and $h$ cannot fall all the way "
            "round a cycle.",
            "When a move raises nothing, how do the values at its two ends compare?",
        ),
        "one-way": qg.Statement(
            True,
            "If one-way arcs left some states with no path to the goal, the agent could fail even "
            "if its start had one.",
            "It commits to each move, and may take a one-way arc into such a state.",
            "What if a tempting move cannot be undone?",
        ),
        "free-moves": qg.Statement(
            True,
            "If moves could cost 0, the agent might never arrive.",
            "It can shuttle at no cost between two states of equal value, and learn nothing.",
            "What does the update do between two equal values when $c = 0$?",
        ),
        "too-high": qg.Statement(
            True,
            "The agent would still be sure to arrive if some initial values were too high.",
            "The values on any endless loop would grow until they passed that of a way out.",
            "Can a finite value keep the agent away from a state for ever?",
        ),
        "infinite": qg.Statement(
            True,
            "In an infinite graph, the agent could walk for ever without arriving.",
            "It may follow an endless road of fresh states, each of which looks promising.",
            "Learning makes visited states look worse. What if new ones never run out?",
        ),
        "progress": qg.Statement(
            False,
            "The agent is sure to arrive because each move lowers its true cost to the goal.",
            "Low values can draw it further from the goal. It arrives because it corrects them.",
            "Does the agent know the true costs?",
        ),
        "each-move": qg.Statement(
            False,
            "The agent raises a value on every move that it makes.",
            "Where $h(s)$ is already as large as the least $f$, nothing changes.",
            "What would the update do if the values were already exact?",
        ),
        "cheapest": qg.Statement(
            False,
            "With a consistent heuristic, the agent's first trip follows a cheapest path.",
            "$h = 0$ is consistent, and with it the agent may walk into any dead end.",
            "Try the least helpful consistent heuristic.",
        ),
        "exact": qg.Statement(
            False,
            "When the agent arrives, each state that it has visited holds its true cost.",
            "An update looks one move ahead. With $h = 0$ on a long road, each value rises only to "
            "the cost of one move.",
            "How far does news of the goal travel in one update?",
        ),
        "ties": qg.Statement(
            False,
            "An unlucky way of breaking ties can keep the agent from the goal for ever.",
            "Ties may lengthen the trip, but the values on a loop rise until a way out wins.",
            "Would a tie last if the agent kept making the same choice?",
        ),
        "no-updates": qg.Statement(
            False,
            "Without its updates the agent could be slower, but would still be sure to arrive.",
            "That is hill climbing, which can go to and fro between two states for ever.",
            "With fixed values, what happens on a second visit to a state?",
        ),
        "length": qg.Statement(
            False,
            "The agent arrives after entering each state at most twice.",
            "It may enter a state many times while the values round it slowly rise.",
            "Think of two states whose values are far too low, joined by a cheap move.",
        ),
    }
)


@qg.template("realtime.lrta-star", "Tracing LRTA*", outcomes=["lrta-star", "lrta-star-complete"])
def lrta_star(
    edges: Edges = forked_graphs(4, 4, 5),
    start: str = START,
    goal: str = GOAL,
    heuristic: Heuristic = MISLEADING,
    claims: tuple[str, ...] = CLAIMS.pick(3),
) -> qg.Question:
    graph = explorable(edges, start, goal, heuristic)
    trip = whole_walk(graph, heuristic, Rules())
    qg.prefer(trip.revisits and len(trip.moves) <= 9, "a short trip returns to some state")
    slips = [
        (name, walk(graph, heuristic, rules, len(trip.moves) + 6), feedback)
        for name, (rules, feedback) in SLIPS.items()
    ]
    return qg.Question(
        text="@legend\n\n@rule Ties go to the alphabetically first neighbour.",
        figure=graph.figure(heuristic),
        parts=[
            *walk_parts(graph, trip, slips),
            CLAIMS.part(
                "claims",
                claims,
                "Take any finite graph with positive costs, an admissible heuristic and a path to "
                "the goal from every state, unless a claim changes that. Which are true of LRTA*?",
            ),
        ],
        hints=qg.Hints(
            question="When the agent comes back to a state, what has changed since its last visit?",
            narrowing="Before each move, cross out the value of the state that the agent is "
            "leaving and write its new one. Always read the newest values.",
            fragment="@opening",
        ),
        solution="""@steps

            The route is @route, and the final values are $@values$.

            Why must LRTA* arrive? In a finite graph, an endless walk would keep returning to the
            same states, and with positive costs their values would grow without limit. One of
            them has a neighbour outside that set, on the way to the goal, whose value has stopped
            changing. In the end that neighbour has the least $f$, and the agent leaves.

            @why""",
    ).where(
        legend=graph.legend(heuristic=True),
        rule=qg.fill(LRTA_STAR),
        opening=trip.opening(),
        steps=trip.table(),
        why=CLAIMS.explained(claims),
    )
