import quizgen as qg
from quizgen.subjects.depressions import MISLEADING, forked_graphs
from quizgen.subjects.graph_domains import GOAL, START
from quizgen.subjects.graphs import Edges, Heuristic
from quizgen.subjects.realtime import climb, climbing_moves, explorable, lookahead, scores

HALTING = """It finds the neighbour of least $h$, taking no account of costs. It moves there if that
    value is strictly lower than its current state's, and otherwise halts."""
ROAMING = """It always moves to the neighbour of least $c + h$, where $c$ is the cost of the move,
    even if that neighbour looks worse than its current state."""
ENDINGS = {
    "goal": "It arrives at the goal, and stops there.",
    "minimum": "It halts where every neighbour looks worse.",
    "plateau": "It halts where the best neighbour looks no different.",
    "loop": "It repeats the same few moves for ever.",
}


@qg.template(
    "realtime.hill-climbing",
    "Where hill climbing sticks",
    outcomes=["hill-climbing", "hill-climbing-incomplete"],
)
def hill_climbing(
    edges: Edges = forked_graphs(5, 6, 7),
    start: str = START,
    goal: str = GOAL,
    heuristic: Heuristic = MISLEADING,
    halts: bool = qg.one_of(True, True, True, False),
) -> qg.Question:
    graph = explorable(edges, start, goal, heuristic)
    weight = 0 if halts else 1
    moves = climbing_moves(graph, heuristic, weight, halts)
    route = climb(moves, start)
    qg.prefer(len(set(route)) > 2, "the agent sees at least three states")
    others = [state for state in graph.nodes if state != goal]
    last = {state: climb(moves, state)[-1] for state in others}
    failures = [state for state in others if last[state] != goal]
    qg.prefer(failures, "the agent fails from some state")
    f = {state: lookahead(graph, heuristic, state, weight) for state in others}
    end = route[-1]
    if end == goal or not halts:
        ending = "goal" if end == goal else "loop"
    else:
        ending = "plateau" if min(f[end].values()) == heuristic[end] else "minimum"
    misranked = climb(climbing_moves(graph, heuristic, 1 - weight, halts), start)
    mistimed = climb(climbing_moves(graph, heuristic, weight, not halts), start)
    traps = sorted({last[state] for state in failures})
    parts = [
        qg.order(
            "route",
            "List the states that the agent occupies, beginning with @start. Stop when it reaches "
            "the goal, halts, or enters a state for the second time (list that state again).",
            route,
            qg.Mistake(
                "costs-added" if halts else "costs-ignored",
                misranked,
                "Check what this agent compares: $h$ alone, or the cost of the move plus $h$?",
                when=misranked != route,
            ),
            qg.Mistake(
                "did-not-halt" if halts else "halted-early",
                mistimed,
                "Check what this agent does when its best neighbour has no lower $h$ than its "
                "current state.",
                when=mistimed != route,
            ),
            labels=graph.nodes,
            given=1,
        ),
        qg.choice("ending", "What becomes of the agent?", ending, options=ENDINGS),
        qg.subset(
            "failures",
            "Now try each state as the start. From which does the agent never reach @goal?",
            failures,
            qg.Mistake(
                "traps-only",
                traps,
                "The agent is stuck in those states. It also fails from any that leads it there.",
                when=traps != failures,
            ),
            labels=graph.nodes,
        ),
    ]
    rows = [
        (s, heuristic[s], scores(f[s]), moves.get(s, "halts"), "no" if s in failures else "yes")
        for s in others
    ]
    fork = max(others, key=lambda state: len(f[state]))
    measure = "$h$" if halts else "$c + h$"
    return qg.Question(
        text="""@legend

            An agent uses hill climbing, where lower $h$ is better. @rule Ties go to the
            alphabetically first neighbour. It remembers nothing, and stops at the goal.""",
        figure=graph.figure(heuristic),
        parts=parts,
        hints=qg.Hints(
            question="Does the agent's choice in a state depend on how it came there?",
            narrowing="Draw an arrow from each state to the one that the agent would move to, if "
            "any. Then follow the arrows.",
            fragment="At @fork the agent would compare these values of @measure: @choice.",
        ),
        solution="""The agent has no memory, so it makes the same choice whenever it is in a state.

            @choices

            From @start its route is @route. @ending The starts from which it fails are: @failures.

            Every state has a path to @goal. Hill climbing is incomplete because it trusts $h$ and
            never corrects it: values that mislead it once will mislead it every time.""",
    ).where(
        legend=graph.legend(heuristic=True),
        rule=qg.fill(HALTING if halts else ROAMING),
        measure=measure,
        fork=fork,
        choice=scores(f[fork]),
        choices=qg.table(("State", "$h$", f"Neighbours' {measure}", "Move", "Arrives?"), rows),
    )
