"""Two interlocking crescents, which no line separates, and a network's progress on them."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import quizgen as qg

TRAINING_ROWS, HELD_OUT_ROWS = 300, 200
REACH = 2
"""Both inputs lie within ± this."""
GRID = [n / 10 for n in range(-21, 22)]
"""A little wider than the inputs."""
BIN_EDGES = [n / 2 for n in range(-40, 41)]


class Snapshot(NamedTuple):
    accuracy: float
    """On the held-out rows."""
    log_odds: list[list[float]]
    """Over `GRID`."""
    histogram: list[float]
    """The share of the first layer's pre-activations in each bin, over the training rows."""
    span: tuple[float, float]
    """The least and greatest of them."""


class Training(NamedTuple):
    parameters: int
    snapshots: list[Snapshot]
    line: list[float]
    """a, b and c of the fitted line ax + by + c = 0."""
    line_accuracy: float


def crescents(seed: int) -> list[tuple[float, float, int]]:
    """Rows of x, y and class, with the training rows first."""
    stream = qg.Stream(f"crescents {seed}")
    turn = math.radians(stream.below(360))

    def blurred(value: float) -> float:
        noise = sum(stream.between(-130, 130) for _ in range(3)) / 1000
        return round(max(-REACH, min(REACH, value + noise)), 3)

    rows = []
    for n in range(TRAINING_ROWS + HELD_OUT_ROWS):
        angle, side = math.radians(stream.between(-10, 190)), 1 if n % 2 else -1
        x, y = side * (1.1 * math.cos(angle) - 0.55), side * (1.1 * math.sin(angle) - 0.25)
        x, y = x * math.cos(turn) - y * math.sin(turn), x * math.sin(turn) + y * math.cos(turn)
        rows.append((blurred(x), blurred(y), n % 2))
    return rows


def train(
    seed: int,
    hidden: Sequence[tuple[int, str]],
    steps: Sequence[int],
    first_bias: float = 0,
    weight_scale: float = 1,
) -> Training:
    """With a snapshot after each of these numbers of steps."""
    import numpy as np

    from quizgen.subjects.training import Network, fitted_line

    table = np.array(crescents(seed), np.float32)
    seen, held_out = ((rows[:, :2], rows[:, 2]) for rows in np.split(table, [TRAINING_ROWS]))
    grid = np.array([(x, y) for x in GRID for y in GRID], np.float32)
    network = Network(hidden, qg.Stream(f"weights {seed}"))
    network.parameters *= weight_scale
    network.biases[0][:] = first_bias

    def snapshot() -> Snapshot:
        z = seen[0] @ network.weights[0] + network.biases[0]
        return Snapshot(
            network.accuracy(*held_out),
            network.log_odds(grid).reshape(len(GRID), -1).tolist(),
            (np.histogram(z, BIN_EDGES)[0] / z.size).tolist(),
            (float(z.min()), float(z.max())),
        )

    # Adam moves every weight about equally far, so a wide layer needs a shorter step.
    taken = network.train(*seen, rate=min(0.01, 0.12 / max(width for width, _ in hidden)))
    snapshots = [
        snapshot() for _, n in zip(range(steps[-1] + 1), taken, strict=False) if n in steps
    ]
    line = fitted_line(*seen)
    return Training(
        network.parameters.size, snapshots, line.parameters.tolist(), line.accuracy(*held_out)
    )
