import quizgen as qg
from quizgen.subjects import search_questions as ask
from quizgen.subjects.graph_domains import GOAL, START, costed_graphs
from quizgen.subjects.graphs import Edges, problem
from quizgen.subjects.search import Path, Step, extensions, last_arc_cost, path_cost, start_path


@qg.template("search.generic-frontier", "The frontier of a search", outcomes=["generic-search"])
def generic_frontier(
    edges: Edges = costed_graphs((2, 4, 2), (3, 3, 2), (3, 4, 2), (4, 3, 2)),
    start: str = START,
    goal: str = GOAL,
    picks: tuple[int, ...] = qg.list_of(
        qg.between(0, 3, allow=(0, 100)), qg.between(2, 4), allow=(0, 8)
    ),
) -> qg.Question:
    """Each of `picks` counts round the frontier from its oldest path, to select the next one."""
    graph = problem(edges, start, goal)
    frontier, steps = [start_path(graph)], []
    for pick in (0, *picks):
        path = frontier.pop(pick % len(frontier))
        frontier += extensions(graph, path)
        qg.require(frontier and path.end != goal, "picks stops before the search does")
        steps.append(Step(path, frontier.copy()))
    oldest, newest = frontier[0], frontier[-1]
    least_cost = min(map(path_cost, frontier))
    cheapest = [path for path in frontier if path.g == least_cost]
    qg.prefer(cheapest[0] not in (oldest, newest), "the three strategies select different paths")
    rows = [
        (graph.spell(path.nodes), ask.listed(graph, waiting, path_cost, most=None))
        for path, waiting in steps
    ]
    latest = extensions(graph, steps[-1].removed)
    ends = {path.end for path in frontier}
    size = qg.integer(
        "size",
        "How many paths are on the frontier now?",
        len(frontier),
        qg.Mistake(
            "selected-paths-kept",
            len(frontier) + len(steps),
            "A path leaves the frontier when it is selected.",
        ),
        qg.Mistake(
            "older-paths-dropped",
            len(latest),
            "Those are only the latest extensions. Paths that were not selected are still waiting.",
            when=len(latest) < len(frontier),
        ),
        qg.Mistake(
            "nodes-for-paths",
            len(ends),
            "The frontier holds paths. Two that end at the same node count as two.",
            when=len(ends) < len(frontier),
        ),
    )

    def slip(name: str, wrong: Path, right: list[Path], feedback: str) -> qg.Mistake:
        return qg.Mistake(name, wrong.nodes, feedback, when=wrong not in right)

    strategies = {
        "queue": (
            "a queue",
            [oldest],
            slip("newest-first", newest, [oldest], "A queue gives up what has waited longest."),
        ),
        "stack": (
            "a stack",
            [newest],
            slip("oldest-first", oldest, [newest], "A stack gives up what was added last."),
        ),
        "priority": (
            "a priority queue with the cheapest path first (any one, in a tie)",
            cheapest,
            slip(
                "last-arc-only",
                min(frontier, key=lambda path: last_arc_cost(graph, path)),
                cheapest,
                "That path has the cheapest last arc. Add up all the arcs of each path.",
            ),
        ),
    }
    selections = [
        qg.order(
            name,
            f"Which path is selected next if the frontier is now treated as {kind}? "
            "List its nodes.",
            right[0].nodes,
            mistake,
            labels=graph.nodes,
            also=[path.nodes for path in right[1:]],
            partial=False,
        )
        for name, (kind, right, mistake) in strategies.items()
    ]
    return qg.Question(
        text="""@legend

            The generic search algorithm keeps a frontier of paths, which begins with the path that
            is just @start. It repeatedly selects a path from the frontier and, unless that path
            ends at the goal, expands it. Nothing is pruned, and a path's extensions are added one
            at a time, in alphabetical order of their last nodes.

            So far it has selected and expanded, in this order: @history.""",
        figure=graph.figure(),
        parts=[size, *selections],
        hints=qg.Hints(
            question="What leaves the frontier when a path is expanded, and what joins it?",
            narrowing="""Write the frontier as a list, oldest first. At each step cross out the
                selected path, and append one longer path for each arc that leaves its end.""",
            fragment="After the first step the frontier is @opening, with costs in brackets.",
        ),
        solution="""Each selected path is replaced by its extensions. Costs are in brackets.

            @steps

            So the frontier's size is @size. A queue selects the oldest path, @oldest, as
            breadth-first search does. A stack selects the newest, @newest, as depth-first search
            does. The priority queue selects @cheapest, as least-cost-first search does. These
            searches are one algorithm with different rules for selecting.""",
    ).where(
        legend=graph.legend(),
        history=[row[0] for row in rows],
        opening=rows[0][1],
        steps=qg.table(("Selected", "Frontier afterwards, oldest first"), rows),
        oldest=graph.spell(oldest.nodes),
        newest=graph.spell(newest.nodes),
        cheapest=" or ".join(graph.spell(path.nodes) for path in cheapest),
    )
