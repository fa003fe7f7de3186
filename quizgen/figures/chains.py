"""Boxes joined by arrows: a stack of layers, or a recurrent network unrolled in time."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from typing import Any

from quizgen.figures.figure import Figure
from quizgen.figures.values import Label, check_size, described, listing, text_of, texts_of

MOST_BOXES = 16


def chain(
    boxes: Iterable[Label],
    *,
    links: Iterable[Label] | None = None,
    inputs: Iterable[Label] | None = None,
    outputs: Iterable[Label] | None = None,
    groups: Iterable[Label] | None = None,
    description: str = "A chain of boxes",
    alt: str | None = None,
) -> Figure:
    """`links` labels the arrows between boxes. The other lists have an entry for each box.

    Neighbours with the same entry in `groups` are bracketed under it. A box "…" has no frame.
    """
    labels = [text_of(box) for box in boxes]
    check_size("boxes", len(labels), MOST_BOXES)
    data = {
        "boxes": labels,
        "links": texts_of("links, one for each arrow", links, len(labels) - 1),
        "inputs": texts_of("inputs, one for each box", inputs, len(labels)),
        "outputs": texts_of("outputs, one for each box", outputs, len(labels)),
        "groups": _runs(texts_of("groups, one for each box", groups, len(labels))),
    }
    return described("chain", data, _sentences(data), description, alt)


def _runs(names: list[str]) -> list[list[Any]]:
    """`[name, first box, last box]` for each group."""
    runs = [(name, list(run)) for name, run in groupby(range(len(names)), names.__getitem__)]
    return [[name, run[0], run[-1]] for name, run in runs if name]


def _sentences(data: Mapping[str, Any]) -> Iterator[str]:
    yield "An arrow leads from each box to the next"
    rows = zip(data["boxes"], data["inputs"], data["outputs"], [*data["links"], ""], strict=True)
    for number, (label, source, result, link) in enumerate(rows, 1):
        facts = [
            label.replace("\n", ", ") or "blank",
            source and f"input {source}",
            result and f"output {result}",
            link and f"the arrow to the next is labelled {link}",
        ]
        yield listing(f"Box {number}", [fact for fact in facts if fact])
    yield listing(
        "Groups",
        [
            f"{name}, boxes {first + 1} to {last + 1}"
            if first < last
            else f"{name}, box {last + 1}"
            for name, first, last in data["groups"]
        ],
    )
