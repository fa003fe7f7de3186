"""Directed graphs, search problems on them, and their heuristics."""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property, lru_cache
from heapq import heappop, heappush
from typing import Any

import quizgen as qg
from quizgen.figures.graphs import MOST_EDGES, MOST_NODES
from quizgen.numerals import exact_text

Cost = int | Fraction
Edges = tuple[tuple[Any, ...], ...]
"""Each is (from, to, cost), or (from, to) at a cost of 1."""
Arcs = Mapping[str, Mapping[str, Cost]]
"""`arcs[n][m]` is the cost of the arc from n to m."""
Heuristic = Mapping[str, Cost]


@lru_cache(maxsize=1024)
def alphabetical(name: str) -> tuple[str, str]:
    """A sort key that, like a dictionary, overlooks capitals and accents."""
    letters = unicodedata.normalize("NFKD", name).casefold()
    return "".join(each for each in letters if not unicodedata.combining(each)), name


def cheapest_costs(arcs: Arcs, source: str) -> dict[str, Cost]:
    """Dijkstra's algorithm: the least cost to each node that can be reached, nearest first."""
    costs: dict[str, Cost] = {}
    waiting: list[tuple[Cost, str]] = [(0, source)]
    while waiting:
        cost, node = heappop(waiting)
        if node not in costs:
            costs[node] = cost
            for neighbour, step in arcs[node].items():
                if neighbour not in costs:
                    heappush(waiting, (cost + step, neighbour))
    return costs


class Graph:
    """Nodes and neighbours are in alphabetical order. Of parallel edges the cheapest is kept."""

    def __init__(self, edges: Edges) -> None:
        self.weighted = len(edges[0]) == 3
        self.nodes = sorted({name for edge in edges for name in edge[:2]}, key=alphabetical)
        qg.require(len(self.nodes) <= MOST_NODES, f"edges joins at most {MOST_NODES} nodes")
        self.place = {node: place for place, node in enumerate(self.nodes)}
        self.into: dict[str, dict[str, Cost]] = {node: {} for node in self.nodes}
        for edge in edges:
            tails, cost = self.into[edge[1]], edge[2] if self.weighted else 1
            if edge[0] not in tails or cost < tails[edge[0]]:
                tails[edge[0]] = cost.numerator if cost.denominator == 1 else cost
        self.arcs: dict[str, dict[str, Cost]] = {node: {} for node in self.nodes}
        for head, tails in self.into.items():
            for tail, cost in tails.items():
                self.arcs[tail][head] = cost
        self.two_way = self.arcs == self.into
        self.lettered = max(map(len, self.nodes)) == 1

    @cached_property
    def edges(self) -> list[tuple[str, str, Cost]]:
        return [(n, m, cost) for n, heads in self.arcs.items() for m, cost in heads.items()]

    def reached_from(self, node: str) -> list[str]:
        """By one or more arcs."""
        reached = list(self.arcs[node])
        for each in reached:
            reached += [head for head in self.arcs[each] if head not in reached]
        return sorted(reached, key=alphabetical)

    def spell(self, path: Sequence[str]) -> str:
        """SAG, or Arad → Sibiu."""
        return ("" if self.lettered else " → ").join(path)

    def drawing(self, directed: bool = True, **marks: Any) -> qg.figures.Figure:
        """`marks` are the options of `figures.graph`."""
        width = 3 if self.weighted else 2
        lines = [edge[:width] for edge in self.edges if directed or edge[0] <= edge[1]]
        qg.require(len(lines) <= MOST_EDGES, f"edges has at most {MOST_EDGES} lines to draw")
        return qg.figures.graph(lines, directed=directed, **marks)


class Problem(Graph):
    """A graph with a start and a goal that can be reached from it. Make one with `problem`."""

    def __init__(self, edges: Edges, start: str, goal: str) -> None:
        super().__init__(edges)
        qg.require(start in self.place, "start is one of the nodes in edges")
        qg.require(goal in self.place, "goal is one of the nodes in edges")
        self.start, self.goal = start, goal
        self.to_goal = cheapest_costs(self.into, goal)
        """h*, for the nodes from which the goal can be reached."""
        qg.require(start in self.to_goal, "edges has a path from start to goal")

    def require_values(self, heuristic: Heuristic) -> None:
        for node in self.nodes:
            qg.require(node in heuristic, f"heuristic has a value for the node {node}")

    def overestimated(self, h: Heuristic) -> list[str]:
        """The nodes at which h is not admissible."""
        return [n for n in self.nodes if n in self.to_goal and h[n] > self.to_goal[n]]

    def inconsistent(self, h: Heuristic) -> list[tuple[str, str]]:
        """The arcs along which h falls by more than their cost."""
        return [(n, m) for n, m, cost in self.edges if h[n] > cost + h[m]]

    def figure(self, h: Heuristic | None = None, shaded: Iterable[str] = ()) -> qg.figures.Figure:
        return self.drawing(
            directed=not self.two_way,
            notes=h and {node: f"h={exact_text(h[node])}" for node in self.nodes},
            start=self.start,
            goals=[self.goal],
            shaded=shaded,
        )

    def legend(self, heuristic: bool = False) -> str:
        """Sentences that say how to read the figure."""
        return (
            f"In this graph the start is {self.start} and the goal is {self.goal}."
            + " Each line stands for two arcs, one in each direction." * self.two_way
            + " The number on an arc is its cost." * self.weighted
            + " Each node shows its heuristic value $h$." * heuristic
        )


@lru_cache(maxsize=4)
def problem(edges: Edges, start: str, goal: str) -> Problem:
    """Remembered, because a heuristic's domain and then the template's body both need it."""
    return Problem(edges, start, goal)
