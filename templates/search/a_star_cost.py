from fractions import Fraction

import quizgen as qg
from quizgen.subjects.graph_domains import CONSISTENT, GOAL, START, costed_graphs
from quizgen.subjects.graphs import Edges, Heuristic, cheapest_costs, problem


@qg.template("search.a-star-cost", "The time and memory that A* takes", outcomes=["a-star-cost"])
def a_star_cost(
    edges: Edges = costed_graphs((3, 3), (2, 3, 2), (3, 2, 2)),
    start: str = START,
    goal: str = GOAL,
    heuristic: Heuristic = CONSISTENT,
    branching: Fraction = qg.decimals(1.3, 2.6, allow=(1.01, 100)),
    node_bytes: int = qg.one_of(50, 80, 100, 200, 400, 500, allow=(1, 10**6)),
    gigabytes: int = qg.one_of(2, 4, 8, 16, 32, 64, allow=(1, 10**6)),
) -> qg.Question:
    graph, h = problem(edges, start, goal), heuristic
    graph.require_values(h)
    qg.require(h[goal] == 0 and not graph.inconsistent(h), "heuristic is consistent, and 0 at goal")
    best, g = graph.to_goal[start], cheapest_costs(graph.arcs, start)
    others = [node for node in g if node != goal]
    below = [node for node in others if g[node] + h[node] < best]
    tied = [node for node in others if g[node] + h[node] == best]
    above = [node for node in others if g[node] + h[node] > best]
    blind = [node for node in others if g[node] < best]
    saved = [node for node in blind if node not in below]
    on_best = [node for node in below if g[node] + graph.to_goal.get(node, best) == best]
    qg.require(
        not any(g[node] + graph.to_goal.get(node, best + 1) == best for node in tied),
        "heuristic is below the true cost on each cheapest path, so that ties decide nothing there",
    )
    qg.prefer(saved and on_best != below, "A* strays from the best path, but less than h = 0 does")
    room = Fraction(gigabytes * 10**9, node_bytes)
    ratio = qg.log(room) / qg.log(branching)
    deepest = int(float(ratio)) + 1
    while branching**deepest > room:
        deepest -= 1
    qg.prefer(0.1 < float(ratio) - deepest < 0.9, "rounding does not decide the depth")
    certain = qg.subset(
        "certain",
        "Which nodes is A* sure to expand, however ties are broken? Leave out the goal.",
        below,
        qg.Mistake(
            "solution-only",
            on_best,
            "Those lie on a cheapest path. A* cannot know that, and also expands others that look "
            "as promising.",
        ),
        qg.Mistake(
            "ties-included",
            below + tied,
            "A node whose $f$ equals the solution's cost may lose the tie to the goal.",
            when=tied,
        ),
        qg.Mistake("heuristic-ignored", blind, "Those have a small enough $g$. A* adds $h$."),
        labels=graph.nodes,
    )
    extra = qg.subset(
        "extra",
        "Which further nodes would it be sure to expand if $h$ were 0 everywhere?",
        saved,
        qg.Mistake(
            "all-the-rest",
            tied + above,
            "Even without a heuristic, a node that is as far away as the goal may be left alone.",
            when=len(tied + above) != len(saved),
        ),
        qg.Mistake(
            "not-just-further", blind, "Leave out those that it was already sure to expand."
        ),
        labels=graph.nodes,
    )
    depth = qg.integer(
        "depth",
        r"""On a much larger problem, A* generates $@branching^d$ nodes to find a solution at depth
        $d$. Each stored node takes @node_bytes bytes. What is the greatest depth that it can solve
        with @gigabytes GB of memory ($1\text{ GB} = 10^9$ bytes)?""",
        deepest,
        qg.Mistake("rounded-up", deepest + 1, "At that depth the nodes no longer fit."),
        qg.Mistake(
            "linear-memory",
            room // branching,
            "That would suit a depth-first search. A* keeps every node that it generates.",
        ),
        evaluated=True,
    )
    verdicts = dict.fromkeys(below, "yes") | dict.fromkeys(tied, "ties decide")
    rows = [(n, g[n], h[n], g[n] + h[n], verdicts.get(n, "no")) for n in others]
    return qg.Question(
        text=r"""@legend

            The heuristic is consistent. A* searches with multiple-path pruning, and stops when it
            removes a path to the goal from the frontier. Predict its work without tracing it.""",
        figure=graph.figure(h),
        parts=[certain, extra, depth],
        hints=qg.Hints(
            question="Could A* stop while a path with $f$ below the solution's cost is waiting?",
            narrowing="""Find each node's least cost $g$ from the start, and compare $g + h$ with
                the cost of a cheapest solution. For the memory, find how many nodes fit.""",
            fragment="A cheapest solution costs @best, and the memory has room for @room nodes.",
        ),
        solution=r"""With a consistent heuristic, A* expands nodes in order of $f = g + h$, each by
            a cheapest path, until it reaches the goal at $f = @best$. It must expand every node
            with a lower $f$, and expands none with a higher one.

            @table

            So it is sure to expand @certain. With $h = 0$ the test becomes $g < @best$, which adds
            @extra. A better heuristic saves time by pushing more nodes past the solution's cost.

            A* keeps every node that it generates, on the frontier or among the expanded nodes.
            There is room for $@gigabytes \times 10^9 / @node_bytes$ of them, so $d$ is at most
            $\ln(@room) / \ln(@branching) = @ratio$. The greatest depth is @depth. Its memory, like
            its time, grows exponentially with the depth.""",
    ).where(
        legend=graph.legend(heuristic=True),
        best=best,
        room=int(room),
        ratio=ratio,
        table=qg.table(("Node", "$g$", "$h$", "$f$", "Expanded?"), rows),
    )
