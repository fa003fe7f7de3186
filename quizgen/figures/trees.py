"""Search trees, decision trees and branching mazes."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from quizgen.figures.figure import Figure
from quizgen.figures.values import Label, described, listing, text_of


@dataclass(frozen=True, slots=True)
class Node:
    """A node with all that hangs below it. Make one with `node`."""

    data: dict[str, Any]


def node(
    label: Label,
    children: Mapping[Any, Node | Label] | Iterable[Node | Label] = (),
    *,
    note: Label = None,
    shaded: bool = False,
) -> Node:
    """A mapping's keys label the branches. A child that is a bare label is a boxed leaf."""
    pairs = children.items() if isinstance(children, Mapping) else ((None, c) for c in children)
    below = [{**_subtree(child), "branch": text_of(branch)} for branch, child in pairs]
    return Node(
        {
            "label": text_of(label),
            "note": text_of(note),
            "shaded": bool(shaded),
            "boxed": False,
            "children": below,
        }
    )


def tree(root: Node | Label, *, description: str = "A tree", alt: str | None = None) -> Figure:
    """The root is at the top, and children run from left to right."""
    data = _subtree(root)
    sentences = [f"The root is {_name(data)}", *_families(data, "")]
    return described("tree", data, sentences, description, alt)


def _subtree(child: Node | Label) -> dict[str, Any]:
    return child.data if isinstance(child, Node) else {**node(child).data, "boxed": True}


def _name(subtree: Mapping[str, Any]) -> str:
    remarks = ", ".join(filter(None, [subtree["note"], subtree["shaded"] and "shaded"]))
    return (subtree["label"] or "a blank node") + (f" ({remarks})" if remarks else "")


def _families(subtree: Mapping[str, Any], route: str) -> Iterator[str]:
    """Labels may repeat, so each parent is named by the route to it."""
    route += subtree["label"] or "a blank node"
    children = subtree["children"]
    yield listing(
        f"Below {route}, from the left",
        [f"{c['branch']} leads to {_name(c)}" if c["branch"] else _name(c) for c in children],
    )
    for child in children:
        branch = f" ({child['branch']})" if child["branch"] else ""
        yield from _families(child, f"{route}{branch} then ")
