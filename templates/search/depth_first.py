import quizgen as qg
from quizgen.subjects import search_questions as ask
from quizgen.subjects.graph_domains import GOAL, START, tangled_graphs
from quizgen.subjects.graphs import Edges, problem
from quizgen.subjects.search import Pruning, depth, depth_first, search

PRUNINGS: tuple[Pruning, ...] = ("cycle", "multiple-path")


@qg.template("search.depth-first", "Tracing depth-first search", outcomes=["depth-first"])
def depth_first_search(
    edges: Edges = tangled_graphs((2, 3, 2), (3, 3, 2), (2, 3, 3), (3, 4)),
    start: str = START,
    goal: str = GOAL,
    pruning: Pruning = qg.one_of(*PRUNINGS),
) -> qg.Question:
    graph = problem(edges, start, goal)
    stack = depth_first(graph)
    trace = search(graph, stack, pruning).finished()
    qg.prefer(len(trace.path.nodes) + 2 <= len(trace.steps) <= 12, "the search has to back up")
    by_levels = search(graph, depth)
    slips = [
        ask.Slip(
            "queue-for-stack",
            by_levels,
            "That is breadth-first search. Depth-first search carries on from the newest path.",
        ),
        ask.Slip(
            "last-neighbour-first",
            search(graph, depth_first(graph, backwards=True), pruning),
            "You tried the alphabetically last neighbour first. Push them so that the first is on "
            "top of the stack.",
        ),
        ask.Slip(
            "other-pruning",
            search(graph, stack, "multiple-path" if pruning == "cycle" else "cycle"),
            "Read the pruning rule again. It decides what happens when a second path reaches a "
            "node that has been expanded.",
        ),
        ask.first_path_kept(graph, stack),
        ask.stopped_on_sight(trace),
    ]
    fewest, length = depth(by_levels.path), depth(trace.path)
    verdict = (
        f"It has {length} arcs where {fewest} would do: depth-first search"
        if length > fewest
        else "No path has fewer arcs, but that is luck: depth-first search"
    )
    return qg.Question(
        text="""@legend

            Run depth-first search, exploring each node's neighbours in alphabetical order. @rule
            @goal_test""",
        figure=graph.figure(),
        parts=[ask.order_part(graph, trace, slips), ask.path_part(graph, trace, slips)],
        hints=qg.Hints(
            question="When a path can go no further, which waiting path is the most recent?",
            narrowing="""Keep the frontier as a stack of paths. Remove the top one, and put its
                extensions on top, with the alphabetically first uppermost.""",
            fragment="@opening",
        ),
        solution="""The frontier is a stack: the extensions of a path go in front of all that was
            waiting.

            @steps

            The order is @order, and the path returned is @route. @verdict returns the first
            solution that it meets, however long.""",
    ).where(
        legend=graph.legend(),
        rule=ask.PRUNING_RULES[pruning],
        goal_test=ask.GOAL_TEST,
        opening=ask.opening(graph, trace),
        steps=ask.trace_table(graph, trace),
        route=graph.spell(trace.path.nodes),
        verdict=verdict,
    )
