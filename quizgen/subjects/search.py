"""The generic search algorithm. Each strategy is a way to rank the paths on the frontier."""

from bisect import insort
from collections.abc import Callable, Container, Iterator
from typing import Any, Literal, NamedTuple

import quizgen as qg
from quizgen.subjects.graphs import Cost, Heuristic, Problem

MOST_STEPS = 60
_TOO_LONG = f"the search of edges removes at most {MOST_STEPS} paths"


class Path(NamedTuple):
    nodes: tuple[str, ...]
    end: str
    g: Cost


Rank = Callable[[Path], Any]
"""The path of least rank is removed first, and of equals the oldest."""
Measure = Callable[[Path], Cost]
Pruning = Literal["cycle", "multiple-path", "on-insertion"]
"""A path is dropped if it ends at a node that it has passed through, that has been expanded, or
that has ever been on the frontier."""


class Step(NamedTuple):
    removed: Path
    frontier: list[Path]
    """Afterwards, with the next to be removed first."""


class Trace(NamedTuple):
    steps: list[Step]
    reached_goal: bool
    cut_off: list[Path]
    """The paths that were past the bound."""

    @property
    def order(self) -> list[str]:
        return [step.removed.end for step in self.steps]

    @property
    def path(self) -> Path:
        """The last one removed: the solution, if the goal was reached."""
        return self.steps[-1].removed

    def finished(self) -> "Trace":
        qg.require(self.reached_goal, _TOO_LONG)
        return self

    def stopped_on_sight(self) -> "Trace":
        """The same search, had it tested for the goal as paths were added."""
        goal = self.path.end
        for count, step in enumerate(self.steps, 1):
            for path in step.frontier:
                if path.end == goal:
                    return Trace([*self.steps[:count], Step(path, [])], True, [])
        return self


def start_path(graph: Problem) -> Path:
    return Path((graph.start,), graph.start, 0)


def extensions(graph: Problem, path: Path, avoiding: Container[str] = ()) -> list[Path]:
    nodes, end, g = path
    arcs = graph.arcs[end].items()
    return [Path((*nodes, head), head, g + cost) for head, cost in arcs if head not in avoiding]


def search(
    graph: Problem,
    rank: Rank,
    pruning: Pruning = "multiple-path",
    limit: tuple[Measure, Cost] | None = None,
    most_steps: int = MOST_STEPS,
) -> Trace:
    """The goal is tested on removal. A path that measures more than the `limit` is never added."""
    frontier, closed = [start_path(graph)], set()
    steps: list[Step] = []
    cut_off: list[Path] = []
    while frontier and len(steps) < most_steps:
        path, *frontier = frontier
        if path.end == graph.goal:
            return Trace([*steps, Step(path, frontier)], True, cut_off)
        if pruning != "cycle":
            closed.add(path.end)
            frontier = [other for other in frontier if other.end != path.end]
        for longer in extensions(graph, path, path.nodes if pruning == "cycle" else closed):
            if limit and limit[0](longer) > limit[1]:
                cut_off.append(longer)
                continue
            insort(frontier, longer, key=rank)
            if pruning == "on-insertion":
                closed.add(longer.end)
        steps.append(Step(path, frontier))
    return Trace(steps, False, cut_off)


def depth(path: Path) -> int:
    """In arcs. As a rank it makes the frontier a queue: breadth-first search."""
    return len(path.nodes) - 1


def depth_first(graph: Problem, backwards: bool = False) -> Rank:
    """A stack, with the alphabetically first neighbour on top, or the last."""
    place, sign = graph.place, -1 if backwards else 1
    return lambda path: (-len(path.nodes), sign * place[path.end])


def least(graph: Problem, measure: Measure) -> Rank:
    """A priority queue. Ties go to the alphabetically first node."""
    place = graph.place
    return lambda path: (measure(path), place[path.end])


def path_cost(path: Path) -> Cost:
    return path.g


def estimated_cost(h: Heuristic) -> Measure:
    """f = g + h."""
    return lambda path: path.g + h[path.end]


def last_arc_cost(graph: Problem, path: Path) -> Cost:
    return graph.arcs[path.nodes[-2]][path.end]


class Pass(NamedTuple):
    """A depth-first search, with cycle pruning, of the paths within a bound."""

    bound: Cost
    trace: Trace


def deepening(graph: Problem, measure: Measure) -> list[Pass]:
    """Iterative deepening if the measure is depth, and IDA* if it is f."""
    passes, bound, steps_left = [], measure(start_path(graph)), MOST_STEPS
    while True:
        trace = search(graph, depth_first(graph), "cycle", (measure, bound), steps_left)
        passes.append(Pass(bound, trace))
        if trace.reached_goal:
            return passes
        steps_left -= len(trace.steps)
        qg.require(steps_left > 0, _TOO_LONG)
        bound = min(map(measure, trace.cut_off))


def equally_cheap(graph: Problem, trace: Trace) -> Iterator[tuple[str, ...]]:
    """Each solution that a search with multiple-path pruning might return, depending on which of
    two equally cheap paths to a node it keeps."""
    order = trace.order
    g = {step.removed.end: step.removed.g for step in trace.steps}

    def routes(node: str) -> Iterator[tuple[str, ...]]:
        if node == graph.start:
            yield (node,)
        for earlier in order[: order.index(node)]:
            if graph.into[node].get(earlier) == g[node] - g[earlier]:
                yield from ((*route, node) for route in routes(earlier))

    return routes(graph.goal)


def cycle_free_paths(graph: Problem, most: int) -> list[Path]:
    """All that begin at the start and go no further than the goal, shortest first."""
    paths = [start_path(graph)]
    for path in paths:
        if path.end != graph.goal:
            paths += extensions(graph, path, avoiding=path.nodes)
        qg.require(len(paths) <= most, f"edges has at most {most} cycle-free paths from the start")
    return paths
