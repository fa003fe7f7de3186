import quizgen as qg
from quizgen.subjects import search_questions as ask
from quizgen.subjects.graph_domains import GOAL, START, tangled_graphs
from quizgen.subjects.graphs import Edges, Problem, problem
from quizgen.subjects.search import Pass, deepening, depth, search


@qg.template(
    "search.iterative-deepening", "Tracing iterative deepening", outcomes=["iterative-deepening"]
)
def iterative_deepening(
    edges: Edges = tangled_graphs((2, 3), (2, 4), (3, 3), (3, 4), (2, 2, 2)),
    start: str = START,
    goal: str = GOAL,
) -> qg.Question:
    graph = problem(edges, start, goal)
    qg.require(start != goal, "start and goal differ, so that some pass fails")
    passes = deepening(graph, depth)
    failed, last = passes[-2:]
    counts = [len(each.trace.steps) for each in passes]
    qg.prefer(sum(counts) <= 28, "the trace is short")
    qg.prefer(counts[-1] > len(last.trace.path.nodes), "the last pass backs up")
    qg.prefer(len(set(failed.trace.order)) < counts[-2], "a pass visits some node twice")
    visits = qg.integer(
        "visits",
        "How many visits are made in all the passes together? Count every repeat.",
        sum(counts),
        qg.Mistake(
            "last-pass-only",
            counts[-1],
            "That is the last pass alone. Each earlier pass did its own work too.",
        ),
        qg.Mistake("no-limit-zero", sum(counts) - 1, "Did you count the pass with limit 0?"),
        qg.Mistake(
            "repeats-not-counted",
            len({node for each in passes for node in each.trace.order}),
            "That is the number of different nodes. Each pass starts again with no memory.",
        ),
    )
    rows = [(bound, trace.order, len(trace.steps)) for bound, trace in passes]
    return qg.Question(
        text="""@legend

            Run iterative deepening: depth-first passes with limits of 0, 1, 2, … arcs, exploring
            each node's neighbours in alphabetical order. A pass *visits* a node whenever it removes
            a path to that node from the frontier, and the search stops on visiting the goal.
            @rule""",
        figure=graph.figure(),
        parts=[
            ask.order_part(
                graph,
                failed.trace,
                _slips(graph, failed),
                "failed_pass",
                "List the visits, in order, of the last pass that does not reach the goal.",
            ),
            ask.order_part(
                graph,
                last.trace,
                _slips(graph, last),
                "final_pass",
                "List the visits, in order, of the pass that reaches the goal, including the goal.",
            ),
            visits,
        ],
        hints=qg.Hints(
            question="What does a pass remember of the one before it?",
            narrowing="""Each pass is a fresh depth-first search from the start. A path with as many
                arcs as the limit is visited, but not extended.""",
            fragment="The pass with limit 0 visits only @start. The next one visits @second.",
        ),
        solution="""Each pass starts afresh, and backs up whenever a path has as many arcs as the
            limit.

            @steps

            That makes $@counts = @visits$ visits. The path returned is @route. No solution has
            fewer arcs, or an earlier pass would have found it. The repeated work buys this
            guarantee of breadth-first search with only the memory of depth-first search.""",
    ).where(
        legend=graph.legend(),
        rule=ask.PRUNING_RULES["cycle"],
        second=passes[1].trace.order,
        steps=qg.table(("Limit", "Visits in order", "Count"), rows),
        counts=qg.joined(counts),
        route=graph.spell(last.trace.path.nodes),
    )


def _slips(graph: Problem, run: Pass) -> list[ask.Slip]:
    by_levels = ask.Slip(
        "level-by-level",
        search(graph, depth, "cycle", (depth, run.bound)),
        "You went level by level. Within a pass the search is depth-first.",
    )
    return [by_levels, ask.repeats_skipped(graph, depth, run.bound)]
