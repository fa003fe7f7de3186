"""The graph of a belief network: drawing one, checking a pinned one, and d-separation."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from math import prod
from typing import Any, TypeVar, cast

import quizgen as qg
from quizgen.authoring.domains import as_domain
from quizgen.subjects.probability import symbol

T = TypeVar("T")
Parents = Mapping[str, Sequence[str]]
Path = tuple[str, ...]
Rule = Callable[[str, bool], bool]
"""Whether a path gets through a variable, told whether both its arrows point into it there."""

LETTERS = "ABCDEFG"
NAME = qg.label("A")
NAMES = qg.list_of(NAME, 0, allow=(0, 30))
_SIZE = qg.one_of(2, 2, 3, 3, 4, 5, allow=(2, 100))
_SIZES = qg.mapping("A", _SIZE)


def random_parents(stream: qg.Stream, count: int) -> dict[str, tuple[str, ...]]:
    """A connected graph with up to two parents a node, whose names do not follow its arrows."""
    names = stream.shuffled(LETTERS[:count])
    parents: dict[str, list[str]] = {names[0]: []}
    order = names[:1]
    for name in names[1:]:
        other = stream.choice(order)
        if len(parents[other]) < 2 and stream.below(5) < 2:
            parents[name] = []
            parents[other].append(name)
            order.insert(0, name)
        else:
            parents[name] = [other]
            order.append(name)
    # One more arrow closes a loop, so that some variables are joined by two paths.
    child = stream.between(2, count - 1)
    parent, own = order[stream.below(child)], parents[order[child]]
    if len(own) < 2 and parent not in own:
        own.append(parent)
    return {name: tuple(sorted(parents[name])) for name in sorted(parents)}


def checked(domain: T, check: Callable[[Any], T]) -> T:
    """The domain, with each pin passed once through `check`, which may raise `BadPin`."""
    plain = as_domain(domain)
    return cast(T, replace(plain, read=lambda pinned: check(plain.read(pinned))))


def check_graph(parents: Parents, parameter: str) -> Parents:
    if not parents:
        raise qg.BadPin(f"{parameter} must have at least one variable.")
    for name, own in parents.items():
        if "  " in name:
            raise qg.BadPin(f"{parameter} must not have two spaces together in “{name}”.")
        if strangers := sorted(set(own) - parents.keys()):
            raise qg.BadPin(f"{parameter} lacks {strangers[0]}, which is a parent of {name}.")
        if len(set(own)) < len(own):
            raise qg.BadPin(f"{parameter} lists a parent of {name} twice.")
    try:
        TopologicalSorter(parents).prepare()
    except CycleError as error:
        cycle = " → ".join(error.args[1])
        raise qg.BadPin(f"{parameter} must have no cycle, but has {cycle}.") from None
    return parents


def graphs(fewest: int, most: int) -> Parents:
    """A domain, for a parameter called `parents`."""
    drawn: Parents = qg.drawn(
        lambda stream: random_parents(stream, stream.between(fewest, most)),
        f"the parents of each of {fewest} to {most} variables",
        like=qg.mapping("A", NAMES, most=12),
    )
    return checked(drawn, lambda parents: check_graph(parents, "parents"))


def domain_sizes(parents: Parents) -> dict[str, int]:
    """A domain: how many values each variable has."""
    draw = as_domain(_SIZE).draw
    return qg.drawn(
        lambda stream: {name: draw(stream) for name in sorted(parents)}, "2 to 5 each", like=_SIZES
    )


def one_variable(names: Iterable[str]) -> str:
    """A domain: one of these, though any name may be pinned."""
    pool = sorted(names)

    def draw(stream: qg.Stream) -> str:
        qg.require(pool, "the network has enough variables")
        return stream.choice(pool)

    return qg.drawn(draw, "a variable", like=NAME)


def entries(names: Iterable[str], sizes: Mapping[str, int]) -> int:
    """The size of a table over these variables."""
    return prod([sizes[name] for name in names])


def sized_figure(parents: Parents, sizes: Mapping[str, int]) -> qg.figures.Figure:
    qg.require(sizes.keys() == parents.keys(), "sizes has an entry for each variable of parents")
    return qg.figures.belief_network(
        parents, notes={name: f"{size} values" for name, size in sizes.items()}
    )


def children_of(parents: Parents) -> dict[str, list[str]]:
    children: dict[str, list[str]] = {name: [] for name in sorted(parents)}
    for name in children:
        for parent in parents[name]:
            children[parent].append(name)
    return children


def with_ancestors(parents: Parents, names: Iterable[str]) -> set[str]:
    found, waiting = set(), list(names)
    while waiting:
        if (name := waiting.pop()) not in found:
            found.add(name)
            waiting += parents[name]
    return found


def d_separation(parents: Parents, observed: Collection[str]) -> Rule:
    opened = with_ancestors(parents, observed)
    return lambda name, collider: name in opened if collider else name not in observed


def open_paths(parents: Parents, source: str, passes: Rule) -> dict[str, Path]:
    """A shortest open path from `source` to each variable that has one."""
    children = children_of(parents)
    paths: dict[str, Path] = {}
    seen = {(source, False), (source, True)}
    queue: list[tuple[Path, bool]] = [((source,), False)]
    for path, along_arrow in queue:
        name = path[-1]
        paths.setdefault(name, path)
        for others, down in ((children[name], True), (parents[name], False)):
            if others and (name == source or passes(name, along_arrow and not down)):
                for other in others:
                    if (other, down) not in seen:
                        seen.add((other, down))
                        queue.append(((*path, other), down))
    return paths


def separated(parents: Parents, one: str, other: str, observed: Collection[str]) -> bool:
    return other not in open_paths(parents, one, d_separation(parents, observed))


def path_latex(parents: Parents, path: Path) -> str:
    steps = [
        (r" \to " if here in parents[there] else r" \leftarrow ") + symbol(there)
        for here, there in pairwise(path)
    ]
    return symbol(path[0]) + "".join(steps)
