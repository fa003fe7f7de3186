import quizgen as qg
from quizgen.subjects import search_questions as ask
from quizgen.subjects.graph_domains import GOAL, START, costed_graphs
from quizgen.subjects.graphs import Edges, problem
from quizgen.subjects.search import depth, last_arc_cost, least, path_cost, search


@qg.template(
    "search.least-cost-first", "Tracing least-cost-first search", outcomes=["least-cost-first"]
)
def least_cost_first(
    edges: Edges = costed_graphs((2, 3), (3, 2), (3, 3), (2, 2, 2)),
    start: str = START,
    goal: str = GOAL,
) -> qg.Question:
    graph = problem(edges, start, goal)
    rank = least(graph, path_cost)
    trace = search(graph, rank)
    hasty, stubborn = ask.stopped_on_sight(trace), ask.first_path_kept(graph, rank)
    qg.prefer(stubborn.trace.path != trace.path, "the first path found to some node is beaten")
    slips = [
        hasty,
        stubborn,
        ask.Slip(
            "last-arc-only",
            search(graph, least(graph, lambda path: last_arc_cost(graph, path))),
            "You may have compared the last arcs only. Compare the costs of the whole paths.",
        ),
        ask.Slip(
            "costs-ignored",
            search(graph, depth),
            "That comes from taking the path with the fewest arcs, as breadth-first search does.",
        ),
    ]
    return qg.Question(
        text="@legend\n\nRun least-cost-first search, also called uniform-cost search. @rules",
        figure=graph.figure(),
        parts=ask.priority_parts(graph, trace, slips),
        hints=qg.Hints(
            question="When a path to the goal first appears, could a cheaper one be on its way?",
            narrowing="""Beside each path on the frontier write its total cost from the start.
                Remove the cheapest, wherever in the graph it ends.""",
            fragment="@opening The numbers in brackets are the paths' costs.",
        ),
        solution="""Each step removes the path of least total cost, which is shown in brackets.

            @steps

            The order is @order. The path returned is @route, at a cost of @cost. No path is
            cheaper: everything left on the frontier costs at least as much, and adding arcs cannot
            lower a cost.""",
    ).where(
        legend=graph.legend(),
        rules=ask.PRIORITY_RULES,
        opening=ask.opening(graph, trace, path_cost),
        steps=ask.trace_table(graph, trace, path_cost),
        route=graph.spell(trace.path.nodes),
    )
