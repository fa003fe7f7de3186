"""Random graphs and heuristics, for templates with the parameters edges, start and goal."""

from collections.abc import Callable, Sequence
from itertools import pairwise

import quizgen as qg
from quizgen.figures.graphs import MOST_EDGES, MOST_NODES
from quizgen.subjects.graphs import Edges, Graph, Heuristic, Problem, cheapest_costs, problem

Shape = tuple[int, ...]
"""How many nodes each layer between the start and the goal has."""

_INNER_NAMES = "ABCDEFHJK"
_EDGE_COUNT = (1, 2 * MOST_EDGES)
_LARGEST = 10**9

NODE = qg.label("S")
ARCS = qg.list_of(qg.row(NODE, NODE), 1, allow=_EDGE_COUNT)
COSTED_ARCS = qg.list_of(
    qg.row(NODE, NODE, qg.decimals(1, 9, allow=(0, _LARGEST))), 1, allow=_EDGE_COUNT
)
_VALUES = qg.mapping((), qg.decimals(0, 9, allow=(-_LARGEST, _LARGEST)), most=2 * MOST_NODES)


def layered_arcs(stream: qg.Stream, layers: Sequence[Sequence[str]]) -> list[tuple[str, str]]:
    """Arcs that do not cross, from each layer to the next and between some nodes side by side."""
    arcs = []
    for tails, heads in pairwise(layers):
        i = j = 0
        arcs.append((tails[0], heads[0]))
        while i + 1 < len(tails) or j + 1 < len(heads):
            more_tails, more_heads = i + 1 < len(tails), j + 1 < len(heads)
            if more_tails and more_heads:
                more_tails, more_heads = stream.choice(((True, False), (False, True), (True, True)))
            i, j = i + more_tails, j + more_heads
            arcs.append((tails[i], heads[j]))
        for one, other in pairwise(heads):
            arcs += stream.choice(((), (), ((one, other),), ((other, one),)))
    return arcs


def _layers(stream: qg.Stream, shapes: Sequence[Shape]) -> list[list[str]]:
    shape = stream.choice(shapes)
    names = stream.shuffled(_INNER_NAMES[: sum(shape)])
    return [["S"], *([names.pop() for _ in range(width)] for width in shape), ["G"]]


def costed_graphs(*shapes: Shape) -> Edges:
    """Acyclic graphs in which every node is on some path from S to G."""

    def draw(stream: qg.Stream) -> Edges:
        # Dear last arcs make it likelier that the first path to reach G is not the best.
        return tuple(
            (tail, head, stream.between(2, 12) if head == "G" else stream.between(1, 7))
            for tail, head in sorted(layered_arcs(stream, _layers(stream, shapes)))
        )

    return qg.drawn(draw, "arcs with costs, in layers from S to G", like=COSTED_ARCS)


def tangled_graphs(*shapes: Shape) -> Edges:
    """Graphs without costs, with dead ends, arcs that lead back, and one arc into G."""

    def draw(stream: qg.Stream) -> Edges:
        layers = _layers(stream, shapes)[:-1]
        arcs, reached = [(stream.choice(layers[-1]), "G")], set()
        for tail, head in layered_arcs(stream, layers):
            turned = head in reached and stream.below(2)
            arcs.append((head, tail) if turned else (tail, head))
            reached.add(head)
        return tuple(sorted(arcs))

    return qg.drawn(draw, "arcs from S to G, with dead ends and cycles", like=ARCS)


def furthest(edges: Edges, start: str) -> str:
    arcs = Graph(edges).arcs
    qg.require(start in arcs, "start is one of the nodes in edges")
    return list(cheapest_costs(arcs, start))[-1]


def _start(edges: Edges) -> str:
    def draw(stream: qg.Stream) -> str:
        return "S" if any(edge[0] == "S" for edge in edges) else str(edges[0][0])

    return qg.drawn(draw, "S, or else the first node", like=NODE)


def _goal(edges: Edges, start: str) -> str:
    def draw(stream: qg.Stream) -> str:
        return "G" if any(edge[1] == "G" for edge in edges) else furthest(edges, start)

    return qg.drawn(draw, "G, or else the node furthest from the start", like=NODE)


START = qg.given(_start)
GOAL = qg.given(_goal)


def heuristics(draw: Callable[[qg.Stream, Problem], Heuristic], describe: str) -> Heuristic:
    """`draw` may leave out the nodes from which the goal cannot be reached."""

    def domain(edges: Edges, start: str, goal: str) -> Heuristic:
        def completed(stream: qg.Stream) -> Heuristic:
            graph = problem(edges, start, goal)
            h = draw(stream, graph)
            highest = max(h.values())
            return {node: h.get(node, highest) for node in graph.nodes}

        return qg.drawn(completed, describe, like=_VALUES)

    return qg.given(domain)


def underestimates(stream: qg.Stream, graph: Problem) -> Heuristic:
    """Admissible, and often not consistent."""
    return {
        node: stream.between(cost // 2, max(cost // 1 - 1, cost // 2))
        for node, cost in graph.to_goal.items()
    }


def relaxed_costs(stream: qg.Stream, graph: Problem) -> Heuristic:
    """Consistent, being the true costs in a graph whose arcs are cheaper."""
    cheaper = {
        head: {tail: cost * stream.between(5, 9) // 10 for tail, cost in tails.items()}
        for head, tails in graph.into.items()
    }
    return cheapest_costs(cheaper, graph.goal)


ADMISSIBLE = heuristics(underestimates, "an admissible heuristic")
CONSISTENT = heuristics(relaxed_costs, "a consistent heuristic")
