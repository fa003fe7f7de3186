"""Training a small classifier in numpy: cross-entropy, backpropagation and Adam on the whole batch.

It imports numpy, so import it only where a network is trained.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import count, pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

import quizgen as qg

Array = NDArray[Any]

_BETA_1, _BETA_2, _TINY = 0.9, 0.999, 1e-8


class Activation(NamedTuple):
    value: Callable[[Array], Array]
    slope: Callable[[Array], Array | float]
    """g′(z), from h = g(z)."""
    gain: float = 1
    """Scales the starting weights, so that the signal neither fades nor swells with depth."""


ACTIVATIONS = {
    "identity": Activation(lambda z: z, lambda h: 1.0),
    "affine": Activation(lambda z: z / 2 + 1, lambda h: 0.5),
    "tanh": Activation(np.tanh, lambda h: 1 - h * h),
    "relu": Activation(lambda z: np.maximum(z, 0), lambda h: h > 0, 2**0.5),
    "sigmoid": Activation(lambda z: (1 + np.tanh(z / 2)) / 2, lambda h: h * (1 - h), 3),
}


class Network:
    """Rows are examples, so a layer is z = hW + b. The one output is the log-odds of class 1."""

    def __init__(self, hidden: Sequence[tuple[int, str]], stream: qg.Stream) -> None:
        """`hidden` gives each hidden layer's width and activation. There are two inputs."""
        self.activations = [ACTIVATIONS[name] for _, name in [*hidden, (1, "identity")]]
        shapes = list(pairwise([2, *(width for width, _ in hidden), 1]))
        self.parameters = np.zeros(sum((n + 1) * m for n, m in shapes), np.float32)
        self.weights: list[Array] = []
        self.biases: list[Array] = []
        rest = self.parameters
        for (n, m), activation in zip(shapes, self.activations, strict=True):
            weights, biases, rest = np.split(rest, [n * m, n * m + m])
            limit = activation.gain * (3 / n) ** 0.5
            weights[:] = [limit * stream.between(-1000, 1000) / 1000 for _ in weights]
            self.weights.append(weights.reshape(n, m))
            self.biases.append(biases)

    def forward(self, x: Array) -> list[Array]:
        """The input, and what each layer hands on."""
        h = [x]
        for weights, biases, g in zip(self.weights, self.biases, self.activations, strict=True):
            h.append(g.value(h[-1] @ weights + biases))
        return h

    def log_odds(self, x: Array) -> Array:
        return self.forward(x)[-1][:, 0]

    def accuracy(self, x: Array, y: Array) -> float:
        return float(np.mean((self.log_odds(x) > 0) == y))

    def gradient(self, x: Array, y: Array) -> Array:
        """Of the mean cross-entropy, in the order of `parameters`."""
        h = self.forward(x)
        delta = (ACTIVATIONS["sigmoid"].value(h[-1]) - y[:, None]) / len(y)
        pieces: list[Array] = []
        for n in reversed(range(len(self.weights))):
            pieces[:0] = (h[n].T @ delta).ravel(), delta.sum(axis=0)
            if n:
                delta = delta @ self.weights[n].T * self.activations[n - 1].slope(h[n])
        return np.concatenate(pieces)

    def train(self, x: Array, y: Array, rate: float) -> Iterator[int]:
        """Yields the number of steps taken, from 0, for as long as it is asked."""
        mean, square = np.zeros_like(self.parameters), np.zeros_like(self.parameters)
        for t in count(1):
            yield t - 1
            gradient = self.gradient(x, y)
            mean += (1 - _BETA_1) * (gradient - mean)
            square += (1 - _BETA_2) * (gradient * gradient - square)
            spread = np.sqrt(square / (1 - _BETA_2**t)) + _TINY
            self.parameters -= rate / (1 - _BETA_1**t) * mean / spread


def fitted_line(x: Array, y: Array) -> Network:
    """Logistic regression, which is a network with no hidden layer, by Newton's method."""
    line, rows = Network([], qg.Stream("line")), np.column_stack([x, np.ones(len(x))])
    line.parameters[:] = 0
    for _ in range(12):
        sigmoid = ACTIVATIONS["sigmoid"]
        hessian = rows.T * sigmoid.slope(sigmoid.value(line.log_odds(x))) @ rows / len(x)
        line.parameters -= np.linalg.solve(hessian, line.gradient(x, y))
    return line


def crookedness(points: Sequence[tuple[float, float]]) -> float:
    """How far the furthest of these points is from the straight line that fits them best."""
    centred = np.array(points) - np.mean(points, axis=0)
    normal = np.linalg.eigh(centred.T @ centred).eigenvectors[:, 0]
    return float(np.abs(centred @ normal).max())
