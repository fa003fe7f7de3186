import quizgen as qg
from quizgen.subjects.graph_domains import ARCS, NODE, furthest, layered_arcs
from quizgen.subjects.graphs import Edges, problem
from quizgen.subjects.search import cycle_free_paths

MOST_PATHS = 200


def _arcs(stream: qg.Stream) -> Edges:
    names = stream.shuffled("ABCDEFG")
    shape = stream.choice(((1, 2, 2, 1), (2, 2, 2), (2, 3, 2), (1, 3, 2, 1), (2, 3, 1)))
    arcs = layered_arcs(stream, [[names.pop() for _ in range(width)] for width in shape])
    return tuple(sorted(arc if stream.below(3) else arc[::-1] for arc in arcs))


def _start(edges: Edges) -> str:
    def draw(stream: qg.Stream) -> str:
        heads = {head for _, head in edges}
        tails = [str(tail) for tail, _ in edges]
        return stream.choice([tail for tail in tails if tail in heads] or tails)

    return qg.drawn(draw, "a node with arcs in and out", like=NODE)


def _goal(edges: Edges, start: str) -> str:
    return qg.drawn(lambda _: furthest(edges, start), "the node furthest from the start", like=NODE)


@qg.template("search.graph-basics", "Reading a directed graph", outcomes=["directed-graphs"])
def graph_basics(
    edges: Edges = qg.drawn(_arcs, "arcs among six or seven nodes", like=ARCS),
    start: str = qg.given(_start),
    goal: str = qg.given(_goal),
) -> qg.Question:
    graph = problem(edges, start, goal)
    qg.require(start != goal, "start and goal differ")
    qg.prefer(graph.to_goal[start] > 1, "no single arc joins the start to the goal")
    routes = [path.nodes for path in cycle_free_paths(graph, MOST_PATHS) if path.end == goal]
    reach = {node: graph.reached_from(node) for node in graph.nodes}
    cyclic = [node for node in graph.nodes if node in reach[node]]
    qg.prefer(cyclic or len(routes) > 2, "there is a cycle, or else a choice of paths")
    heads, tails = set(graph.arcs[start]), set(graph.into[start])
    passed_through = [node for node in graph.nodes if graph.arcs[node] and graph.into[node]]
    neighbours = qg.subset(
        "neighbours",
        "Which nodes are the neighbours of @start?",
        heads,
        qg.Mistake(
            "arcs-reversed",
            tails,
            "Those have arcs that lead into @start. Follow the arrows the other way.",
            when=tails != heads,
        ),
        qg.Mistake(
            "direction-ignored",
            heads | tails,
            "An arc that only leads into @start does not give it a neighbour.",
            when=tails - heads,
        ),
        qg.Mistake(
            "all-reachable",
            set(reach[start]) - {start},
            "Those are all the nodes that @start can reach. A neighbour is just one arc away.",
            when=set(reach[start]) - {start} != heads,
        ),
        labels=graph.nodes,
    )
    shortest = [route for route in routes if len(route) == len(routes[0])]
    path = qg.order(
        "path",
        "Give a path from @start to @goal with as few arcs as possible. List all its nodes.",
        shortest[0],
        qg.Mistake(
            "longer-path",
            routes[-1],
            "That is a path, but another has fewer arcs.",
            when=routes[-1] not in shortest,
        ),
        labels=graph.nodes,
        also=shortest[1:],
        partial=False,
    )
    on_cycles = qg.subset(
        "on_cycles",
        "Which nodes, if any, lie on a cycle?",
        cyclic,
        qg.Mistake(
            "in-and-out",
            passed_through,
            "An arc in and an arc out are not enough. The arrows must lead back to the same node.",
            when=passed_through != cyclic,
        ),
        labels=graph.nodes,
    )
    rows = [(n, list(graph.arcs[n]) or "none", reach[n] or "none") for n in graph.nodes]
    return qg.Question(
        text=r"""A directed graph is a set of nodes and a set of arcs. Each arc is an ordered pair
            $\langle n, m \rangle$, drawn as an arrow from $n$ to $m$, and makes $m$ a *neighbour*
            (or successor) of $n$.""",
        figure=graph.drawing(),
        parts=[neighbours, path, on_cycles],
        hints=qg.Hints(
            question="May a path follow an arrow backwards?",
            narrowing="""A path follows arcs from tail to head. A cycle is a path of one or more
                arcs that ends where it began.""",
            fragment="The arcs into @goal come from @last_steps. Work back from there.",
        ),
        solution="""Following the arrows forwards only:

            @reachable

            The neighbours of @start are in its row: @neighbours. Spreading out from @start one arc
            at a time first reaches @goal along @routes.

            A node lies on a cycle if it can reach itself, and so appears in the last column of its
            own row. Here that holds for @cyclic.""",
    ).where(
        last_steps=[node for node in graph.nodes if node in graph.into[goal]],
        reachable=qg.table(("Node", "Neighbours", "Reached by one or more arcs"), rows),
        cyclic=cyclic or "no node",
        routes=" or ".join(map(graph.spell, shortest)),
    )
