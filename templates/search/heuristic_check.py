import quizgen as qg
from quizgen.subjects.graph_domains import GOAL, START, costed_graphs, heuristics, relaxed_costs
from quizgen.subjects.graphs import Edges, Heuristic, Problem, cheapest_costs, problem


def _tampered(stream: qg.Stream, graph: Problem) -> Heuristic:
    """A consistent heuristic with two values raised to the true cost, or a little past it."""
    h = dict(relaxed_costs(stream, graph))
    others = [node for node in graph.to_goal if node != graph.goal]
    for node in stream.sample(others, min(2, len(others))):
        h[node] = graph.to_goal[node] + stream.choice((0, 0, 1, 2))
    return h


@qg.template("search.heuristic-check", "Admissible and consistent", outcomes=["heuristics"])
def heuristic_check(
    edges: Edges = costed_graphs((2, 2), (2, 3), (3, 2)),
    start: str = START,
    goal: str = GOAL,
    heuristic: Heuristic = heuristics(_tampered, "a heuristic that may have faults"),
) -> qg.Question:
    graph, h = problem(edges, start, goal), heuristic
    graph.require_values(h)
    qg.require(h[goal] == 0, "heuristic is 0 at the goal")
    qg.require(start != goal, "start and goal differ")
    true = graph.to_goal
    asked = [node for node in graph.nodes if node in true and node != goal]
    over, broken = graph.overestimated(h), graph.inconsistent(h)
    exact = [node for node in asked if h[node] == true[node]]
    from_start = cheapest_costs(graph.arcs, start)
    labels = {
        (n, m): f"{n}{m}" if graph.lettered else f"arc{place}"
        for place, (n, m, _) in enumerate(graph.edges, 1)
    }
    tight = [(n, m) for n, m, cost in graph.edges if h[n] == cost + h[m]]
    into_goal = [(n, m) for n, m in broken if m == goal]
    true_costs = qg.vector(
        "true_costs",
        "What is the cost of a cheapest path to @goal from each of @asked, in that order?",
        [true[node] for node in asked],
        qg.Mistake(
            "measured-from-start",
            [from_start.get(node, 0) for node in asked],
            "Those are costs from the start. A heuristic estimates what is still to come.",
        ),
        exact=True,
    )
    overestimated = qg.subset(
        "inadmissible",
        "At which nodes, if any, does $h$ break the condition for being admissible?",
        over,
        qg.Mistake(
            "equality-refused",
            over + exact,
            "An estimate that is exactly right is allowed.",
            when=exact,
        ),
        qg.Mistake(
            "inequality-reversed",
            [node for node in asked if h[node] < true[node]],
            "Those estimates are too low, which an admissible heuristic is allowed to be.",
        ),
        labels=graph.nodes,
    )
    inconsistent = qg.multi_select(
        "inconsistent",
        "On which arcs, if any, does $h$ break the condition for being consistent (monotone)?",
        [labels[arc] for arc in broken],
        qg.Mistake(
            "equality-refused",
            [labels[arc] for arc in broken + tight],
            "Along an arc, $h$ may fall by exactly the arc's cost.",
            when=tight,
        ),
        qg.Mistake(
            "goal-arcs-only",
            [labels[arc] for arc in into_goal],
            "The condition applies to every arc, not only those into the goal.",
            when=into_goal and into_goal != broken,
        ),
        options={label: f"{n} → {m}" for (n, m), label in labels.items()},
        shuffle=False,
    )
    node_rows = [(n, h[n], true[n], "too high" if n in over else "fine") for n in asked]
    arc_rows = [
        (f"{n} → {m}", h[n] - h[m], cost, "falls too far" if (n, m) in broken else "fine")
        for n, m, cost in graph.edges
    ]
    if over:
        verdict = "neither admissible nor consistent"
    else:
        verdict = "admissible but not consistent" if broken else "both admissible and consistent"
    return qg.Question(
        text="@legend",
        figure=graph.figure(h),
        parts=[true_costs, overestimated, inconsistent],
        hints=qg.Hints(
            question="Which way may a heuristic err? And how much may it fall along one arc?",
            narrowing=r"""Admissible: $h(n) \le h^*(n)$, the true cost to the goal, at every node.
                Consistent: $h(n) - h(m) \le \text{cost}(n, m)$ on every arc from $n$ to $m$.""",
            fragment="Work back from the goal. From @nearest the true cost is @nearest_cost.",
        ),
        solution=r"""Working back from the goal gives the true costs $h^*$. An admissible heuristic
            is nowhere above them.

            @node_table

            Along an arc, a consistent heuristic falls by no more than the arc's cost.

            @arc_table

            So $h$ is @verdict. Adding the arc conditions along a cheapest path gives
            $h(n) \le h^*(n)$, because $h$ is 0 at the goal. So consistency implies admissibility.
            The converse is false.""",
    ).where(
        legend=graph.legend(heuristic=True),
        asked=asked,
        nearest=list(true)[1],
        nearest_cost=list(true.values())[1],
        node_table=qg.table(("Node", "$h$", "$h^*$", "Verdict"), node_rows),
        arc_table=qg.table(("Arc", "Fall in $h$", "Cost", "Verdict"), arc_rows),
        verdict=verdict,
    )
