"""Aggregation by least squares on the whole feature matrix, and tiles by searching intervals."""

import re
from fractions import Fraction

import numpy as np
from pytest import approx

WORKSHEET = {"steps": 100, "slope": 4, "centre": 0.5, "edges": [0.5]}


def design(p):
    states = [Fraction(k, p["steps"]) for k in range(p["steps"] + 1)]
    features = np.eye(len(p["edges"]) + 1)[[sum(s > e for e in p["edges"]) for s in states]]
    return states, features, np.array([float(p["slope"] * abs(s - p["centre"])) for s in states])


def test_state_aggregation(drawn):
    for v in drawn("features.state-aggregation"):
        states, features, values = design(v.parameters)
        weights = np.linalg.lstsq(features, values)[0]
        assert v["weights"] == approx(list(weights))
        assert v["error"] == approx(np.mean((values - features @ weights) ** 2))
        asked = Fraction(re.search(r"\(([\d.]+)\)", v.variant.part("features").prompt)[1])
        assert v["features"] == list(features[states.index(asked)])


def test_state_aggregation_of_the_worksheet(pinned):
    v = pinned("features.state-aggregation", **WORKSHEET)
    assert (v["weights"], v["error"]) == ([1, 1.02], 0.34)
    assert v.status("weights", "1, 1") == "partial"


def test_weighted_aggregation(drawn):
    for v in drawn("features.weighted-aggregation"):
        states, features, values = design(v.parameters)
        low, high = v.parameters["focus"]
        seen = [low <= s <= high for s in states]
        weights = np.linalg.lstsq(features[seen], values[seen])[0]
        assert v["weight"] == approx(features[seen][0] @ weights)
        assert v["free"] == [f"w{n + 1}" for n in np.flatnonzero(~features[seen].any(axis=0))]


def test_weighted_aggregation_of_the_worksheet(pinned):
    v = pinned("features.weighted-aggregation", **WORKSHEET, focus=[0, 0.25])
    assert (v["weight"], v["free"]) == (1.5, ["w2"])


def test_tile_step_size(drawn):
    rng = np.random.default_rng(0)
    for v in drawn("features.tile-step-size"):
        x = np.eye(64)[rng.integers(64, size=v.floats["tilings"])].ravel()
        assert v["norm"] == x @ x
        # One update from zero towards a target of 1 closes 1/tau of the gap.
        assert (v["alpha"] * x) @ x == approx(1 / v.floats["tau"])


def test_tile_step_size_of_the_worksheet(pinned):
    v = pinned("features.tile-step-size", tilings=10, tau=1000)
    assert (v["norm"], v["alpha"]) == (10, 0.0001)


def test_tile_coding(drawn):
    for v in drawn("features.tile-coding"):
        p, w = v.parameters, np.array(v.floats["weights"])
        x = np.zeros_like(w)
        for tiling, tile in np.ndindex(w.shape):
            left = p["width"] * (tile - Fraction(tiling, p["tilings"]))
            x[tiling, tile] = left <= p["state"] < left + p["width"]
        assert v["active"] == list(np.nonzero(x)[1])
        assert v["value"] == approx(np.vdot(w, x))
        w = w + v.floats["alpha"] * (v.floats["target"] - np.vdot(w, x)) * x
        assert v["new_value"] == approx(np.vdot(w, x))


def test_a_state_on_an_edge_is_in_the_tile_to_its_right(pinned):
    # In floats, 0.3 // 0.1 is 2.
    assert pinned("features.tile-coding", tilings=2, width=0.1, state=0.3)["active"] == [3, 3]
