import quizgen as qg
from quizgen.subjects import search_questions as ask
from quizgen.subjects.graph_domains import GOAL, START, costed_graphs
from quizgen.subjects.graphs import Edges, problem
from quizgen.subjects.search import depth, depth_first, least, path_cost, search


@qg.template("search.breadth-first", "Tracing breadth-first search", outcomes=["breadth-first"])
def breadth_first(
    edges: Edges = costed_graphs((3, 3), (2, 4), (2, 3, 2), (3, 2, 2), (2, 2, 3)),
    start: str = START,
    goal: str = GOAL,
) -> qg.Question:
    graph = problem(edges, start, goal)
    trace = search(graph, depth)
    by_name = search(graph, least(graph, depth))
    qg.prefer(by_name.order != trace.order, "the queue's order is not alphabetical in some level")
    slips = [
        ask.Slip(
            "levels-sorted",
            by_name,
            "You sorted each whole level alphabetically. Only one node's neighbours are sorted, "
            "and they join the queue behind all that is already waiting.",
        ),
        ask.Slip(
            "stack-for-queue",
            search(graph, depth_first(graph)),
            "That is depth-first search. Breadth-first search removes the oldest path.",
        ),
        ask.Slip(
            "cheapest-first",
            search(graph, least(graph, path_cost)),
            "You let the costs choose. Breadth-first search never looks at them.",
        ),
        ask.stopped_on_sight(trace),
    ]
    best = graph.to_goal[start]
    verdict = (
        qg.fill("Fewest arcs need not mean cheapest: another path costs only @best.", best=best)
        if best < trace.path.g
        else "Here it is also a cheapest path, but the search does not promise that."
    )
    return qg.Question(
        text="""@legend

            Run breadth-first search, adding each node's neighbours to the frontier in alphabetical
            order. @rule @goal_test""",
        figure=graph.figure(),
        parts=[
            ask.order_part(graph, trace, slips),
            ask.path_part(graph, trace, slips),
            ask.cost_part(trace, slips),
        ],
        hints=qg.Hints(
            question="Which path on the frontier has waited longest? Do the costs matter to that?",
            narrowing="""Keep the frontier as a queue of paths. Remove the one at the front, and
                add its extensions at the back.""",
            fragment="@opening",
        ),
        solution="""The frontier is a queue: the extensions of a path go behind all that was
            waiting.

            @steps

            The order is @order. The path returned is @route, at a cost of @cost. Shorter paths
            leave the queue before longer ones, so no solution has fewer arcs. @verdict""",
    ).where(
        legend=graph.legend(),
        rule=ask.PRUNING_RULES["multiple-path"],
        goal_test=ask.GOAL_TEST,
        opening=ask.opening(graph, trace),
        steps=ask.trace_table(graph, trace),
        route=graph.spell(trace.path.nodes),
        verdict=verdict,
    )
