"""The wording, parts and tables that questions on tracing a search have in common."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import NamedTuple

import quizgen as qg
from quizgen.authoring.parts import PartDraft
from quizgen.numerals import exact_text
from quizgen.subjects.graphs import Cost, Problem
from quizgen.subjects.search import Measure, Path, Rank, Trace, depth_first, equally_cheap, search

_MOST_TIED_PATHS = 200

GOAL_TEST = "The search stops when it removes a path to the goal from the frontier."
PRUNING_RULES = {
    "cycle": "Use cycle pruning only: a path is never extended to a node that is already on it, "
    "but a node may be expanded again at the end of another path.",
    "multiple-path": "Use multiple-path pruning: once a node has been expanded, every other path "
    "to it is discarded, and is not listed.",
}
PRIORITY_RULES = (
    f"{PRUNING_RULES['multiple-path']} A node is never reopened, even by a cheaper path. Break "
    "ties in favour of the path whose last node comes first alphabetically, and then the older "
    f"path. {GOAL_TEST}"
)


class Slip(NamedTuple):
    """The search with one rule changed: a named mistake in each part whose answer it changes."""

    name: str
    trace: Trace
    feedback: str


def stopped_on_sight(trace: Trace) -> Slip:
    return Slip(
        "goal-tested-when-added",
        trace.stopped_on_sight(),
        "You stopped as soon as a path to the goal joined the frontier. It has to wait its turn: "
        "the goal is tested when a path is removed.",
    )


def first_path_kept(graph: Problem, rank: Rank) -> Slip:
    return Slip(
        "first-path-kept",
        search(graph, rank, "on-insertion"),
        "You dropped a new path because its last node was already on the frontier. Until a node "
        "is expanded, a later path to it can still win.",
    )


def repeats_skipped(graph: Problem, measure: Measure, bound: Cost) -> Slip:
    """For one pass of a deepening search."""
    return Slip(
        "repeats-skipped",
        search(graph, depth_first(graph), "multiple-path", (measure, bound)),
        "You passed over a node because another path had reached it. A pass keeps no list of "
        "expanded nodes: it checks only the path that it is extending.",
    )


def _mistakes(
    trace: Trace, slips: Iterable[Slip], answer: Callable[[Trace], object]
) -> list[qg.Mistake]:
    key = answer(trace)
    return [
        qg.Mistake(name, wrong, feedback)
        for name, slipped, feedback in slips
        if slipped.reached_goal == trace.reached_goal and (wrong := answer(slipped)) != key
    ]


def order_part(
    graph: Problem,
    trace: Trace,
    slips: Iterable[Slip],
    name: str = "order",
    prompt: str = "List the last node of each path that is removed from the frontier, in order, "
    "from the start up to and including the goal.",
) -> PartDraft:
    mistakes = _mistakes(trace, slips, lambda each: each.order)
    return qg.order(name, prompt, trace.order, *mistakes, labels=graph.nodes, given=1)


def path_part(
    graph: Problem, trace: Trace, slips: Iterable[Slip], also: Iterable[Sequence[str]] = ()
) -> PartDraft:
    return qg.order(
        "path",
        "Which path does the search return? List its nodes, from the start to the goal.",
        trace.path.nodes,
        *_mistakes(trace, slips, lambda each: each.path.nodes),
        labels=graph.nodes,
        given=1,
        also=also,
    )


def cost_part(trace: Trace, slips: Iterable[Slip]) -> PartDraft:
    mistakes = _mistakes(trace, slips, lambda each: each.path.g)
    return qg.number("cost", "What does that path cost?", trace.path.g, *mistakes, exact=True)


def priority_parts(graph: Problem, trace: Trace, slips: Sequence[Slip]) -> list[PartDraft]:
    """The order, path and cost of a search that follows `PRIORITY_RULES`."""
    # Books differ on which of two equally cheap paths to keep, and nothing else depends on it.
    tied = list(islice(equally_cheap(graph, trace), _MOST_TIED_PATHS))
    tied = [route for route in tied if route != trace.path.nodes]
    untied = [slip for slip in slips if slip.trace.path.nodes not in tied]
    return [
        order_part(graph, trace, slips),
        path_part(graph, trace, untied, tied),
        cost_part(trace, slips),
    ]


def listed(
    graph: Problem, paths: Sequence[Path], measure: Measure | None = None, most: int | None = 10
) -> str:
    """Such as "SA (7), SB (9)". Where names are long, only each path's last arc is written."""
    entries = []
    for path in paths[:most]:
        whole = graph.lettered or len(path.nodes) == 1
        text = graph.spell(path.nodes) if whole else f"{path.end} via {path.nodes[-2]}"
        entries.append(f"{text} ({exact_text(measure(path))})" if measure else text)
    return (", ".join(entries) or "none") + ", …" * (len(paths) > len(entries))


def trace_table(graph: Problem, trace: Trace, measure: Measure | None = None) -> str:
    rows = [
        (str(count), listed(graph, [removed], measure), listed(graph, frontier, measure))
        for count, (removed, frontier) in enumerate(trace.steps, 1)
    ]
    rows[-1] = (*rows[-1][:2], "This path ends at the goal: stop.")
    return qg.table(("Step", "Removed", "Frontier afterwards, next first"), rows)


def opening(graph: Problem, trace: Trace, measure: Measure | None = None) -> str:
    """The first two steps, for a hint."""
    if len(trace.steps) < 3:
        return f"The frontier begins with the path that is just {graph.start}."
    removed, frontier = trace.steps[1]
    return (
        f"{graph.start} is expanded first, and then {removed.end}. The frontier is now "
        f"{listed(graph, frontier, measure)}."
    )
