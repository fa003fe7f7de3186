import quizgen as qg
from quizgen.subjects import search_questions as ask
from quizgen.subjects.graph_domains import GOAL, START, costed_graphs, heuristics, relaxed_costs
from quizgen.subjects.graphs import Edges, Heuristic, Problem, problem
from quizgen.subjects.search import deepening, estimated_cost, least, search


def _low_at_start(stream: qg.Stream, graph: Problem) -> Heuristic:
    """Makes the bound's first rise 2 or more, so that counting up in ones is not right by luck."""
    h = dict(relaxed_costs(stream, graph))
    h[graph.start] = max(h[graph.start] - 1, 0)
    return h


@qg.template("search.ida-star", "Tracing IDA*", outcomes=["ida-star"])
def ida_star(
    edges: Edges = costed_graphs((2, 2), (2, 3), (3, 2)),
    start: str = START,
    goal: str = GOAL,
    heuristic: Heuristic = heuristics(_low_at_start, "an admissible heuristic"),
) -> qg.Question:
    graph = problem(edges, start, goal)
    graph.require_values(heuristic)
    f = estimated_cost(heuristic)
    passes = deepening(graph, f)
    first, last = passes[0], passes[-1]
    qg.prefer(3 <= len(passes) <= 5, "there are three to five passes")
    qg.prefer(len(last.trace.steps) > len(last.trace.path.nodes), "the last pass backs up")
    # Asking for every bound would give away the number of passes.
    bounds = [bound for bound, _ in passes[:3]]
    by_ones = [first.bound + rise for rise in range(len(bounds))]
    bounds_part = qg.vector(
        "bounds",
        "What are the bounds of the first @count passes?" if bounds[1:] else "What is the bound?",
        bounds,
        qg.Mistake(
            "raised-by-one",
            by_ones,
            "The bound does not creep up by 1. It jumps to the next value that lets a new path in.",
            when=by_ones != bounds,
        ),
        given=[0] if bounds[1:] else [],
        exact=True,
    )
    slips = [
        ask.Slip(
            "best-first",
            search(graph, least(graph, f), "cycle", (f, last.bound)),
            "You took paths in order of $f$, as A* does. Here $f$ only decides what is cut "
            "off: the order is depth-first.",
        ),
        ask.repeats_skipped(graph, f, last.bound),
    ]
    rows = [
        (
            bound,
            ask.listed(graph, [step.removed for step in trace.steps], f, most=None),
            ask.listed(graph, sorted(trace.cut_off, key=f), f),
        )
        for bound, trace in passes
    ]
    return qg.Question(
        text=r"""@legend

            Run iterative-deepening A* (IDA*). Each pass is a depth-first search that explores
            neighbours in alphabetical order. A path whose $f = g + h$ is greater than the pass's
            bound is cut off: it never joins the frontier. The first bound is the start's $f$, and
            after a failed pass the bound rises just enough to let in a path that was cut off. @rule
            @goal_test""",
        figure=graph.figure(heuristic),
        parts=[
            bounds_part,
            ask.order_part(
                graph,
                last.trace,
                slips,
                "final_pass",
                "In the pass that reaches the goal, list the last node of each path that is "
                "removed from the frontier, in order, from the start to the goal.",
            ),
            ask.path_part(graph, last.trace, slips),
        ],
        hints=qg.Hints(
            question="How far must the bound rise before a pass can do anything new?",
            narrowing="""In each pass, note the $f$ of every path that is cut off. The least of
                them is the next bound.""",
            fragment="With $f$ in brackets, the first pass removes @first_removed.",
        ),
        solution=r"""Each path's $f$ is in brackets. The least $f$ that a pass cuts off is the next
            pass's bound.

            @steps

            The last pass removes paths to @final_pass, and returns @route at a cost of @cost. If
            $h$ is admissible, the bound never rises past the cost of a cheapest solution, so IDA*
            finds one while storing only a depth-first frontier.""",
    ).where(
        legend=graph.legend(heuristic=True),
        rule=ask.PRUNING_RULES["cycle"],
        goal_test=ask.GOAL_TEST,
        count="three" if len(bounds) == 3 else "two",
        first_removed=rows[0][1],
        steps=qg.table(("Bound", "Removed, in order", "Cut off, least first"), rows),
        route=graph.spell(last.trace.path.nodes),
        cost=last.trace.path.g,
    )
