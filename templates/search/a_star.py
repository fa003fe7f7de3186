import quizgen as qg
from quizgen.subjects import search_questions as ask
from quizgen.subjects.graph_domains import ADMISSIBLE, GOAL, START, costed_graphs
from quizgen.subjects.graphs import Cost, Edges, Heuristic, Problem, problem
from quizgen.subjects.search import estimated_cost, last_arc_cost, least, path_cost, search


@qg.template("search.a-star", "Tracing A*", outcomes=["a-star"])
def a_star(
    edges: Edges = costed_graphs((2, 3), (3, 2), (3, 3), (2, 2, 2)),
    start: str = START,
    goal: str = GOAL,
    heuristic: Heuristic = ADMISSIBLE,
) -> qg.Question:
    graph = problem(edges, start, goal)
    graph.require_values(heuristic)
    f = estimated_cost(heuristic)
    trace = search(graph, least(graph, f))
    qg.prefer(len(trace.steps) > len(trace.path.nodes), "A* expands a node off its final path")
    blind = search(graph, least(graph, path_cost))
    qg.prefer(blind.order != trace.order, "the heuristic changes the order")
    slips = [
        ask.stopped_on_sight(trace),
        ask.Slip(
            "heuristic-ignored",
            blind,
            "That comes from ranking paths by their cost alone. A* adds $h$ of the last node.",
        ),
        ask.Slip(
            "heuristic-alone",
            search(graph, least(graph, lambda path: heuristic[path.end])),
            "That comes from ranking paths by $h$ alone, as greedy search does. A* also counts "
            "what a path has cost so far.",
        ),
        ask.Slip(
            "last-arc-only",
            search(graph, least(graph, lambda p: last_arc_cost(graph, p) + heuristic[p.end])),
            "You may have added $h$ to the last arc only. $g$ is the cost of the whole path.",
        ),
        ask.first_path_kept(graph, least(graph, f)),
    ]
    return qg.Question(
        text="@legend\n\nRun A* search. @rules",
        figure=graph.figure(heuristic),
        parts=ask.priority_parts(graph, trace, slips),
        hints=qg.Hints(
            question="Which number estimates the cost of a whole solution that begins with a path?",
            narrowing="""Beside each path on the frontier write $f = g + h$: its cost so far, plus
                the heuristic value of its last node. Remove the path of least $f$.""",
            fragment="@opening The numbers in brackets are values of $f$.",
        ),
        solution="""Each step removes the path of least $f = g + h$, which is shown in brackets.

            @steps

            The order is @order. The path returned is @route, at a cost of @cost. @verdict""",
    ).where(
        legend=graph.legend(heuristic=True),
        rules=ask.PRIORITY_RULES,
        opening=ask.opening(graph, trace, f),
        steps=ask.trace_table(graph, trace, f),
        route=graph.spell(trace.path.nodes),
        verdict=_verdict(graph, heuristic, trace.path.g),
    )


def _verdict(graph: Problem, h: Heuristic, cost: Cost) -> str:
    best = graph.to_goal[graph.start]
    if cost == best:
        return "No path is cheaper."
    tail, head = graph.inconsistent(h)[0]
    return qg.fill(
        """The cheapest path costs only @best. With multiple-path pruning, A* is sure to find it
        only if $h$ is consistent, and from @tail to @head $h$ falls by more than the arc costs.""",
        best=best,
        tail=tail,
        head=head,
    )
