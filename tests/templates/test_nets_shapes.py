"""What networks can draw: boundaries, XOR and bumps."""

from itertools import product

import numpy as np
import pytest
from scipy.optimize import linprog

ACTIVATIONS = {"identity": lambda z: z, "relu": lambda z: np.maximum(z, 0), "tanh": np.tanh}


def separable(points, above):
    signs = np.where(above, -1, 1)[:, None]
    rows = signs * np.c_[points, np.ones(len(points))]
    return linprog([0, 0, 0], rows, -np.ones(len(points)), bounds=(None, None)).success


def boundary_found(p, random):
    """The most that random later layers do on a grid over the square."""
    side = np.linspace(-p["reach"], p["reach"], 17)
    points = np.array(list(product(side, side)))
    first = ACTIVATIONS[p["first"]](points @ np.transpose(p["weights"]) + p["bias"])
    if not np.ptp(first, axis=0).any():
        return "none"
    # One direction of response, or none but linear ones, leaves nothing to search for.
    if set(p["later"]) == {"identity"}:
        varying = first[:, np.ptp(first, axis=0) > 0]
        linear = np.linalg.matrix_rank(np.c_[points, np.ones(len(points)), first]) == 3
        if linear or varying.shape[1] == 1:
            return "straight"
    for _ in range(200):
        h = first
        for name in p["later"]:
            h = (h - h.mean(axis=0)) / (h.std(axis=0) + 1e-9)
            h = ACTIVATIONS[name](h @ random.normal(size=(h.shape[1], 4)) + random.normal(size=4))
        output = (h @ random.normal(size=4)).round(9)
        if not separable(points, output > random.choice(np.unique(output))):
            return "bent"
    return "straight"


def test_boundary(drawn):
    random = np.random.default_rng(0)
    for v in drawn("nets.boundary", 120):
        p = v.floats
        corners = p["reach"] * np.array(list(product((-1, 1), repeat=2)))
        assert v["peaks"] == list((corners @ np.transpose(p["weights"])).max(axis=0) + p["bias"])
        assert v["shape"] == boundary_found(p, random), p


@pytest.mark.parametrize(
    ("first", "later", "bias", "shape"),
    [
        ("identity", "identity", 0, "straight"),
        ("tanh", "identity", 0, "bent"),
        ("relu", "relu", -12, "none"),
        ("relu", "relu", -9, "bent"),
    ],
)
def test_boundary_of_the_lesson(pinned, first, later, bias, shape):
    rows = [[1, 2], [-3, 2], [2, 1]]
    pins = {"first": first, "later": [later] * 3, "width": 64, "reach": 2, "bias": bias}
    assert pinned("nets.boundary", weights=rows, **pins)["shape"] == shape


def test_xor(drawn):
    random, verdicts = np.random.default_rng(0), []
    for v in drawn("nets.xor", 100, tallied=True):
        p = v.floats
        xs, ys = (p["left"], p["left"] + p["width"]), (p["bottom"], p["bottom"] + p["height"])
        points = np.array([(x, y, 1) for y in ys for x in xs])
        signs = np.array([1, -1, -1, 1]) * (1 if p["rising"] == "positive" else -1)
        line = np.linalg.solve(points[:3], signs[:3] * p["margins"])
        assert v["linear"] == round(points[3] @ line)
        key = np.array(v["network"], dtype=int)
        for rows in [key, *(4 * key + random.integers(-2, 3, (3, 3)) for _ in range(4))]:
            output = np.maximum(points @ rows[:2].T, 0) @ rows[2, :2] + rows[2, 2]
            verdicts.append(all(output * signs > 0))
            assert (v.status("network", rows.tolist()) == "correct") == verdicts[-1]
    assert 150 < sum(verdicts) < 450


def test_xor_takes_textbook_networks(pinned):
    v = pinned("nets.xor", left=0, bottom=0, width=1, height=1, rising="negative")
    assert v.status("network", "1, 1, 0; 1, 1, -1; 1, -2, -0.5") == "correct"
    assert v.status("network", "1, -1, 0; -1, 1, 0; 1, 1, -0.5") == "correct"
    assert v.status("network", "1, -1, 0; -1, 1, 0; 1, 1, 0") == "incorrect"


def test_approximation(drawn):
    random, grid = np.random.default_rng(0), np.arange(-10, 25, 0.25)
    for v in drawn("nets.approximation", 100):
        wanted = np.interp(grid, *np.transpose(v.floats["corners"]))
        key = np.array(v["bump"])
        nudged = key.copy()
        nudged[random.integers(len(key)), random.integers(2)] += 0.5
        for rows, right in ((key, True), (key[::-1], True), (nudged, False)):
            built = np.maximum(grid[:, None] - rows[:, 0], 0) @ rows[:, 1]
            assert np.allclose(built, wanted) == right
            assert (v.status("bump", rows.tolist()) == "correct") == right


def test_approximation_is_not_fooled_by_the_corners_alone(pinned):
    v = pinned("nets.approximation", corners=[[0, 0], [2, 2], [4, 0]])
    assert v.status("bump", "1, 2; 2, -3; 4, 1") == "incorrect"
