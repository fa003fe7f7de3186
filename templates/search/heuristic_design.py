from functools import reduce

import quizgen as qg
from quizgen.subjects.graph_domains import GOAL, START, costed_graphs
from quizgen.subjects.graphs import Edges, cheapest_costs, problem
from quizgen.subjects.search import cycle_free_paths

MOST_PATHS = 200


@qg.template("search.heuristic-design", "Design a heuristic that prunes", outcomes=["heuristics"])
def heuristic_design(
    edges: Edges = costed_graphs((2, 2), (2, 3), (3, 2)),
    start: str = START,
    goal: str = GOAL,
) -> qg.Question:
    graph = problem(edges, start, goal)
    best, g = graph.to_goal[start], cheapest_costs(graph.arcs, start)
    inner = [node for node in graph.nodes if node not in (start, goal)]
    # A node that cannot reach the goal may have any value, and this one is enough to prune it.
    true = {node: graph.to_goal.get(node, best + 1) for node in inner}
    decoys = [n for n in g if n in true and g[n] < best < g[n] + true[n]][:2]
    qg.require(decoys, "edges has a node that is nearer than the goal but on no cheapest path")
    qg.prefer(len(decoys) == 2, "there are two nodes to avoid")
    names = [
        f"h_{node if graph.lettered and node.isascii() else place}"
        for place, node in enumerate(inner, 1)
    ]
    h = dict(zip(inner, qg.symbols(" ".join(names)), strict=True))
    must = [qg.holds(h[n], ">=", 0, f"The value for {n} is negative.") for n in inner]
    must += [
        qg.holds(h[n], "<=", true[n], f"Your heuristic is not admissible at {n}.")
        for n in inner
        if n in graph.to_goal
    ]
    # A* can expand a path exactly when f is at most the optimal cost all the way along it.
    costs = {path.nodes: path.g for path in cycle_free_paths(graph, MOST_PATHS)}
    for route, cost in costs.items():
        if route[-1] in decoys and cost <= best:
            f = [costs[route[: k + 1]] + h[route[k]] for k in range(1, len(route))]
            feedback = f"A* could still expand {route[-1]}, by the path {graph.spell(route)}."
            must.append(qg.holds(reduce(qg.maximum, f), ">", best, feedback))
    cost_part = qg.number(
        "cost", "What does a cheapest path from @start to @goal cost?", best, exact=True
    )
    values = qg.conditions(
        "heuristic",
        "Give such a heuristic: its values at @inner, in that order.",
        list(true.values()),
        qg.Mistake(
            "all-zero",
            [0] * len(inner),
            "That is admissible, but tells A* nothing: it becomes least-cost-first search.",
        ),
        qg.Mistake(
            "tie-with-goal",
            [best - g[n] if n in decoys else 0 for n in inner],
            "A shaded node's $f$ ties with the cheapest solution's, so it might still be expanded.",
        ),
        entries=list(h.values()),
        must=must,
    )
    rows = [(n, g[n], best - g[n], graph.to_goal.get(n, "no limit")) for n in sorted(decoys)]
    return qg.Question(
        text=r"""@legend

            With $h = 0$ everywhere, A* wastes time expanding @shaded (shaded). Design an
            admissible heuristic, with no negative values, under which A* expands no shaded node,
            however ties are broken. Take $h = 0$ at @start and at @goal. A* uses cycle pruning
            only, and stops when it removes a path to the goal from the frontier.""",
        figure=graph.figure(shaded=decoys),
        parts=[cost_part, values],
        hints=qg.Hints(
            question="How large must a path's $f$ be for A* to finish before getting to it?",
            narrowing="""With an admissible heuristic, A* expands no path whose $f = g + h$ is
                greater than the cost of a cheapest solution. Raise $h$ far enough for that, but
                not past the true cost to the goal.""",
            fragment="The cheapest path to @decoy costs @decoy_cost. What must its $h$ exceed?",
        ),
        solution=r"""A cheapest solution costs $C^* = @cost$. With an admissible heuristic, A*
            finds it before expanding any path with $f > C^*$. So it is enough to give each shaded
            node a value above $C^* - g$, where $g$ is its least cost from the start, and no higher
            than its true cost to the goal.

            @ranges

            The other nodes may then have any values from 0 up to their true costs. One answer for
            @inner is $@heuristic$, which uses the true cost wherever the goal can be reached.
            In a real problem true costs are too dear to find, and a
            relaxed problem supplies lower estimates.""",
    ).where(
        legend=graph.legend(),
        inner=inner,
        shaded=" and ".join(sorted(decoys)),
        decoy=decoys[0],
        decoy_cost=g[decoys[0]],
        ranges=qg.table(("Node", "$g$", "$h$ above", "$h$ at most"), rows),
    )
