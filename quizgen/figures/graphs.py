"""Graphs and belief networks. Nodes and edges are sorted, so their order gives nothing away."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from quizgen.figures.figure import Figure
from quizgen.figures.values import Label, Number, check_size, described, listing, point_of, text_of

MOST_NODES = 30
MOST_EDGES = 150


def graph(
    edges: Iterable[Sequence[Label]],
    *,
    directed: bool = True,
    nodes: Iterable[Label] = (),
    notes: Mapping[Any, Label] | None = None,
    start: Label = None,
    goals: Iterable[Label] = (),
    shaded: Iterable[Label] = (),
    positions: Mapping[Any, Iterable[Number]] | None = None,
    description: str = "",
    alt: str | None = None,
) -> Figure:
    """Each edge is `(from, to)` or `(from, to, label)`. `nodes` adds any that have no edge."""
    links = sorted(_edge(edge, directed) for edge in edges)
    names = sorted({*map(text_of, nodes), *(name for link in links for name in link[:2])})
    data = {
        **_content(names, links, notes, shaded),
        "directed": directed,
        "start": "".join(_known(names, () if start is None else [start])),
        "goals": _known(names, goals),
    }
    if positions is not None:
        data["positions"] = _positions(names, positions)
    joiner = "to" if directed else "and"
    sentences = [
        _node_listing("Nodes", data),
        data["start"] and f"Start: {data['start']}",
        listing("Goal", data["goals"], ", "),
        listing("Shaded", data["shaded"], ", "),
        listing(
            "Directed edges" if directed else "Undirected edges",
            [_noted(f"{tail} {joiner} {head}", label) for tail, head, label in links],
        ),
    ]
    return described("graph", data, sentences, description or "A graph", alt)


def belief_network(
    parents: Mapping[str, Iterable[str]],
    *,
    evidence: Iterable[str] = (),
    notes: Mapping[str, Label] | None = None,
    description: str = "A belief network",
    alt: str | None = None,
) -> Figure:
    """`parents` maps each variable to its parents. Variables in `evidence` are shaded."""
    links = sorted(_edge((one, child), True) for child, some in parents.items() for one in some)
    names = sorted({*map(text_of, parents), *(link[0] for link in links)})
    data = _content(names, links, notes, evidence)
    depths(names, links)
    sentences = [
        _node_listing("Variables", data),
        listing("Arrows", [f"{tail} to {head}" for tail, head, _ in links]) or "It has no arrows",
        listing("Shaded as observed", data["shaded"], ", "),
    ]
    return described("belief-network", data, sentences, description, alt)


def depths(names: Sequence[str], edges: Sequence[Sequence[str]]) -> dict[str, int]:
    """The length of the longest path that ends at each node. Refuses a cycle."""
    depth = dict.fromkeys(names, 0)
    for _ in names:
        too_high = [edge for edge in edges if depth[edge[1]] <= depth[edge[0]]]
        if not too_high:
            return depth
        for tail, head, _label in too_high:
            depth[head] = max(depth[head], depth[tail] + 1)
    raise ValueError("A belief network cannot have a cycle.")


def _edge(edge: Sequence[Label], directed: bool) -> list[str]:
    if len(edge) not in (2, 3):
        raise ValueError(f"An edge is (from, to) or (from, to, label), not {edge!r}.")
    ends = [text_of(edge[0]), text_of(edge[1])]
    return [*(ends if directed else sorted(ends)), text_of(edge[2]) if len(edge) == 3 else ""]


def _content(
    names: list[str],
    links: list[list[str]],
    notes: Mapping[Any, Label] | None,
    shaded: Iterable[Label],
) -> dict[str, Any]:
    check_size("nodes", len(names), MOST_NODES)
    if links:
        check_size("edges", len(links), MOST_EDGES)
    texts = {text_of(name): text_of(note) for name, note in (notes or {}).items()}
    return {
        "nodes": names,
        "edges": links,
        "notes": {name: texts[name] for name in _known(names, texts)},
        "shaded": _known(names, shaded),
    }


def _known(names: list[str], chosen: Iterable[Label]) -> list[str]:
    texts = sorted(set(map(text_of, chosen)))
    for text in texts:
        if text not in names:
            raise ValueError(f"There is no node {text!r}. The nodes are {', '.join(names)}.")
    return texts


def _positions(names: list[str], positions: Mapping[Any, Iterable[Number]]) -> list[list[float]]:
    points = {text_of(name): point_of(point) for name, point in positions.items()}
    if missing := [name for name in names if name not in points]:
        raise ValueError(f"Give every node a position, or none. Missing: {', '.join(missing)}.")
    if len({tuple(points[name]) for name in names}) < len(names):
        raise ValueError("Two nodes have the same position.")
    return [points[name] for name in names]


def _node_listing(heading: str, data: Mapping[str, Any]) -> str:
    return listing(heading, [_noted(name, data["notes"].get(name)) for name in data["nodes"]], ", ")


def _noted(text: str, note: str | None) -> str:
    return f"{text} ({note})" if note else text
