"""Small feedforward networks: h = g(z) with z = Wx + b, and W indexed [to][from]."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NamedTuple

import quizgen as qg
from quizgen.figures import Figure
from quizgen.formula.spelling import SUBSCRIPTS
from quizgen.subjects.linear import Matrix, Scalar, Vector, affine, dot, scale

Layer = dict[str, Any]
"""Its `weights` and `biases`."""

MOST_UNITS = 6
NUMBER = qg.decimals(-3, 3, allow=(-20, 20))
VECTOR = qg.list_of(NUMBER, 2, allow=(1, MOST_UNITS))
MATRIX = qg.list_of(VECTOR, 2, allow=(1, MOST_UNITS))
LAYER = qg.record(weights=MATRIX, biases=VECTOR)

_WEIGHTS = (-3, -2, -2, -1, -1, 1, 1, 2, 2, 3)
_TRIES = 20


class Activation(NamedTuple):
    definition: str
    derivative: str
    value: Callable[[Scalar], qg.Formula]
    slope: Callable[[Scalar, Scalar], Scalar]
    """g′(z), from z and h = g(z)."""


ACTIVATIONS = {
    "relu": Activation(
        r"the ReLU, $g(z) = \max(0, z)$",
        "$g'(z)$ is 1 where $z > 0$, and 0 elsewhere",
        qg.relu,
        lambda z, h: int(z > 0),
    ),
    "sigmoid": Activation(
        "the sigmoid, $g(z) = 1/(1 + e^{-z})$",
        "$g'(z) = h(1 - h)$, where $h = g(z)$",
        qg.sigmoid,
        lambda z, h: h * (1 - h),
    ),
    "tanh": Activation(
        r"$g(z) = \tanh z$", "$g'(z) = 1 - h^2$, where $h = g(z)$", qg.tanh, lambda z, h: 1 - h * h
    ),
}


def whole(*values: Scalar) -> Scalar:
    """A domain that draws `int`s, which are fast, and lets decimals be pinned."""
    words = "one of " + ", ".join(map(str, dict.fromkeys(values)))
    return qg.drawn(lambda stream: stream.choice(values), words, like=NUMBER)


def small_vector(length: int) -> Vector:
    """A domain: small whole numbers other than 0. The length may be a domain too."""
    return qg.list_of(whole(*_WEIGHTS), length, allow=(1, MOST_UNITS))


def draw_weights(stream: qg.Stream, count: int) -> Vector:
    return tuple([stream.choice(_WEIGHTS) for _ in range(count)])


def draw_layer(
    stream: qg.Stream, x: Vector, units: int, *, off: int, largest: int = 6, biased: bool = True
) -> Layer:
    """Units with 0 < |z| ≤ `largest`, if a few tries find them. `off` of them have z < 0."""
    rows, biases = [], []
    for sign in stream.shuffled([-1] * off + [1] * (units - off)):
        for _ in range(_TRIES):
            row, bias = draw_weights(stream, len(x)), stream.between(-3, 3) if biased else 0
            z = dot(row, x) + bias
            if 0 < abs(z) <= largest:
                break
        flip = sign if z > 0 else -sign
        rows.append(scale(flip, row))
        biases.append(flip * bias)
    return {"weights": tuple(rows), "biases": tuple(biases)}


def require_columns(rows: Matrix, count: int, name: str) -> None:
    qg.require(
        all(len(row) == count for row in rows),
        f"each row of weights in {name} has one entry for each value that it receives",
    )


def pre_activations(layer: Layer, x: Sequence[Scalar]) -> Vector:
    weights, biases = layer["weights"], layer["biases"]
    require_columns(weights, len(x), "a layer")
    qg.require(len(weights) == len(biases), "a layer has as many biases as rows of weights")
    return affine(weights, x, biases)


def rectified(z: Vector) -> Vector:
    """ReLU of plain numbers."""
    return tuple([max(entry, 0) for entry in z])


def deltas(error: Scalar, outgoing: Sequence[Scalar], slopes: Sequence[Scalar]) -> Vector:
    """∂E/∂z for each hidden unit, where `error` is ∂E/∂ŷ and ŷ = outgoing · h."""
    return tuple([error * weight * slope for weight, slope in zip(outgoing, slopes, strict=True)])


@cache
def numbered(letter: str, count: int) -> tuple[qg.Formula, ...]:
    """The symbols x_1, x_2, ... for the letter x."""
    return qg.symbols(" ".join(f"{letter}_{n}" for n in range(1, count + 1)))


@cache
def diagram(*layers: tuple[str, int, str]) -> Figure:
    """A fully connected network, from each layer's letter, size and caption."""
    labels = [
        [letter + SUBSCRIPTS[n] for n in range(1, size + 1)] if size > 1 else [letter]
        for letter, size, _ in layers
    ]
    return qg.figures.network(labels, captions=[caption for _, _, caption in layers])
