"""Layered neural networks."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any

from quizgen.figures.figure import Figure
from quizgen.figures.values import (
    Label,
    check_count,
    check_size,
    described,
    listing,
    text_of,
    texts_of,
)

MOST_LAYERS = 16
MOST_PLAIN_UNITS = 8
"""A layer with more is elided, unless its units are told apart by labels, shading or edges."""
MOST_UNITS = 16
MOST_WEIGHTS = 20


def network(
    layers: Iterable[int | Iterable[Label]],
    *,
    captions: Iterable[Label] | None = None,
    weights: Sequence[Iterable[Iterable[Label]] | None] | None = None,
    connections: Sequence[Iterable[tuple[int, int]] | None] | None = None,
    notes: Mapping[tuple[int, int], Label] | None = None,
    shaded: Iterable[tuple[int, int]] = (),
    description: str = "A layered network",
    alt: str | None = None,
) -> Figure:
    """Each layer is a size, or the labels of its units. A unit is `(layer, index)`, from 0.

    `weights` and `connections` have an entry for each pair of neighbouring layers: a matrix
    indexed `[to][from]`, or `(from, to)` pairs. With neither, the pair is fully connected.
    """
    columns = [_layer(layer) for layer in layers]
    check_size("layers", len(columns), MOST_LAYERS)
    for column, caption in zip(columns, texts_of("captions", captions, len(columns)), strict=True):
        column["caption"] = caption
    for unit, note in (notes or {}).items():
        _unit(columns, unit)["note"] = text_of(note)
    for unit in shaded:
        _unit(columns, unit)["shaded"] = True
    absent = [None] * (len(columns) - 1)
    weights = absent if weights is None else weights
    connections = absent if connections is None else connections
    check_count("weight matrices", weights, len(absent))
    check_count("lists of connections", connections, len(absent))
    gaps = zip(pairwise(columns), weights, connections, strict=True)
    data = {"layers": columns, "edges": [_edges(*ends, *given) for ends, *given in gaps]}
    return described("network", data, _sentences(data), description, alt)


def _layer(layer: int | Iterable[Label]) -> dict[str, Any]:
    if isinstance(layer, Iterable):
        labels = [text_of(label) for label in layer]
        column = {"size": len(labels), "units": []}
        for unit, label in zip(_units(column), labels, strict=True):
            unit["label"] = label
        return column
    if layer < 1 or layer != int(layer):
        raise ValueError(f"A layer has a whole number of units, at least 1, not {layer}.")
    column = {"size": int(layer), "units": []}
    if layer <= MOST_PLAIN_UNITS:
        _units(column)
    return column


def _units(column: dict[str, Any]) -> list[dict[str, Any]]:
    """The layer's units, which from now on are all drawn."""
    check_size("separate units in a layer", column["size"], MOST_UNITS)
    units: list[dict[str, Any]] = column["units"]
    if not units:
        units.extend({"label": "", "note": "", "shaded": False} for _ in range(column["size"]))
    return units


def _unit(columns: list[dict[str, Any]], unit: tuple[int, int]) -> dict[str, Any]:
    layer, index = unit
    if layer not in range(len(columns)) or index not in range(columns[layer]["size"]):
        raise ValueError(f"The network has no unit {unit!r}. A unit is (layer, index), from 0.")
    return _units(columns[layer])[index]


def _edges(
    source: dict[str, Any], target: dict[str, Any], matrix: Any, pairs: Any
) -> list[list[Any]] | None:
    """`[from, to, label]` for each edge, or `None` for all of them with no labels."""
    if matrix is None and pairs is None:
        return None
    sources, targets = range(len(_units(source))), range(len(_units(target)))
    if pairs is not None:
        if matrix is not None:
            raise ValueError("Give two layers weights or connections. A weight of None is no edge.")
        edges: list[list[Any]] = sorted([int(tail), int(head), ""] for tail, head in pairs)
        for tail, head, _ in edges:
            if tail not in sources or head not in targets:
                raise ValueError(f"The connection {(tail, head)} names a unit that is not there.")
        return edges
    rows = [texts_of("weights in a row, one for each input", row, len(sources)) for row in matrix]
    check_count("rows of weights, one for each unit that they feed", rows, len(targets))
    edges = [[i, j, rows[j][i]] for i in sources for j in targets if rows[j][i]]
    check_size("weights between two layers", len(edges), MOST_WEIGHTS)
    return edges


def _sentences(data: Mapping[str, Any]) -> Iterator[str]:
    layers = data["layers"]
    yield "Layer 0 is the input, at the left. Units are numbered from 1 at the top"
    for number, layer in enumerate(layers):
        caption = f" ({layer['caption']})" if layer["caption"] else ""
        heading = f"Layer {number}{caption} has {layer['size']} unit{'s' * (layer['size'] > 1)}"
        if any(any(unit.values()) for unit in layer["units"]):
            heading = listing(heading, [_remarked(layer, i) for i in range(layer["size"])], ", ")
        yield heading
    if len(layers) > 1 and all(edges is None for edges in data["edges"]):
        yield "Each layer is fully connected to the next"
        return
    for index, edges in enumerate(data["edges"]):
        source, target = layers[index : index + 2]
        links = [
            f"{_name(source, tail)} to {_name(target, head)}" + (label and f", weight {label}")
            for tail, head, label in edges or ()
        ]
        otherwise = "fully connected" if edges is None else "no edges"
        yield listing(f"From layer {index} to layer {index + 1}", links or [otherwise])


def _name(layer: Mapping[str, Any], index: int) -> str:
    """A unit's label, with its number too if the label alone would not identify it."""
    labels: list[str] = [unit["label"] for unit in layer["units"]]
    if labels[index] and labels.count(labels[index]) == 1:
        return labels[index]
    return f"unit {index + 1} {labels[index]}".strip()


def _remarked(layer: Mapping[str, Any], index: int) -> str:
    unit = layer["units"][index]
    remarks = ", ".join(filter(None, [unit["note"], unit["shaded"] and "shaded"]))
    return _name(layer, index) + (remarks and f" ({remarks})")
