"""Two-way graphs and corridors, with heuristics that lure an agent the wrong way."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from string import ascii_uppercase

import quizgen as qg
from quizgen.subjects.graph_domains import COSTED_ARCS, heuristics
from quizgen.subjects.graphs import Cost, Edges, Heuristic, Problem, cheapest_costs

_LONGEST_CORRIDOR = 12


def both_ways(links: Sequence[tuple[str, str, int]]) -> Edges:
    return tuple(sorted([*links, *((head, tail, cost) for tail, head, cost in links)]))


def forked_graphs(*sizes: int) -> Edges:
    """A road from S to G and a side road, with one of `sizes` nodes besides S and G."""

    def draw(stream: qg.Stream) -> Edges:
        names = stream.shuffled("ABCDEFH"[: stream.choice(sizes)])
        split = stream.between(2, len(names) - 2)
        road, side = ["S", *names[:split], "G"], names[split:]
        fork = stream.below(split)
        links = [(*pair, stream.between(1, 5)) for pair in pairwise(road)]
        links += [(*pair, stream.between(1, 2)) for pair in pairwise([road[fork], *side])]
        if stream.below(2):
            links.append((stream.choice(side), road[fork + 1], stream.between(3, 6)))
        return both_ways(links)

    return qg.drawn(draw, "a two-way road from S to G, with a side road", like=COSTED_ARCS)


def _misleading(stream: qg.Stream, graph: Problem) -> Heuristic:
    """As if a remote node were close to the goal, like a spot on the wrong side of a wall."""
    remote = [node for node in graph.to_goal if node != graph.start][-2:] or [graph.start]
    to_lure, gap = cheapest_costs(graph.into, stream.choice(remote)), stream.between(1, 4)
    return {
        node: min(cost, max(1, gap + to_lure.get(node, cost) - stream.below(3)))
        for node, cost in graph.to_goal.items()
    }


MISLEADING = heuristics(_misleading, "an admissible heuristic with a depression")


def _valley(stream: qg.Stream) -> tuple[int, ...]:
    length, bottom = stream.between(7, 8), stream.below(2)
    h = [stream.below(2)] * length
    for place in (*range(bottom + 1, length), *range(bottom - 1, -1, -1)):
        inner = place - 1 if place > bottom else place + 1
        h[place] = h[inner] + stream.choice((0, 1, 1, 1, 2))
    return tuple([min(value, length - 1 - place) for place, value in enumerate(h)])


VALLEY = qg.drawn(
    _valley,
    "admissible values along a corridor, too low at the far end from the goal",
    like=qg.list_of(qg.between(0, 7, allow=(0, 100)), 7, allow=(3, _LONGEST_CORRIDOR)),
)
PLACE = qg.between(1, 3, allow=(0, _LONGEST_CORRIDOR - 2))


@lru_cache(maxsize=128)
def _corridor(length: int, start: int) -> Problem:
    names = ascii_uppercase[:length]
    return Problem(both_ways([(*pair, 1) for pair in pairwise(names)]), names[start], names[-1])


def corridor(heuristic: Sequence[int], start: int) -> tuple[Problem, dict[str, Cost]]:
    """Cells A, B, ... with unit costs and the goal at the right. `start` counts from 0."""
    qg.require(start < len(heuristic) - 1, "start is a place in heuristic before the last")
    qg.require(heuristic[-1] == 0, "heuristic ends with 0, at the goal")
    graph = _corridor(len(heuristic), start)
    return graph, dict(zip(graph.nodes, heuristic, strict=True))
