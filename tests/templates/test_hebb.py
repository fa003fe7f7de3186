"""Oja's rule and principal directions, against numpy and long runs."""

import hashlib
import io

import numpy as np
import pytest
from pytest import approx

import quizgen


def run(w, points, rate, passes, alpha=1):
    w = np.array(w, dtype=float)
    for u in np.tile(points, (passes, 1)):
        w += rate * (np.outer(u, u) @ w - alpha * (w @ u) ** 2 * w)
    return w


def alignment(one, other):
    return abs(np.dot(one, other)) / np.linalg.norm(one) / np.linalg.norm(other)


def check_analysis(v, points):
    covariance = np.cov(points.T, bias=True)
    values, vectors = np.linalg.eigh(covariance)
    assert v["mean"] == approx(points.mean(axis=0))
    assert v["correlation"] == approx(covariance)
    assert alignment(v["direction"], vectors[:, 1]) == approx(1, abs=1e-12)
    assert v.status("direction", (-vectors[:, 1]).round(3).tolist()) == "correct"
    assert values[1] > 2 * values[0]


def points_of(v):
    return np.loadtxt(io.StringIO(v.variant.attachments[0].text), delimiter=",", skiprows=1)


def test_oja_step(drawn):
    lengths = {}
    for v in drawn("hebb.oja-step", 200):
        p = v.floats
        assert v["v"] == approx(np.dot(p["w"], p["u"]))
        assert v["w_new"] == approx(run(p["w"], [p["u"]], p["rate"], 1, p["alpha"]))
        if p["alpha"] not in lengths:
            settled = run([0.3, 0.1], [[2, 1], [1, 2], [-2, -1]], 0.002, 600, p["alpha"])
            lengths[p["alpha"]] = np.linalg.norm(settled)
        assert v["length"] == approx(lengths[p["alpha"]], rel=0.005)


def test_principal_direction(drawn):
    for v in drawn("hebb.principal-direction", 150):
        points = np.array(v.floats["points"])
        check_analysis(v, points)
        assert v["variance"] == approx(
            np.var(points @ v["direction"]) / np.hypot(*v["direction"]) ** 2
        )


def test_principal_direction_follows_through(pinned):
    v = pinned("hebb.principal-direction", points=[[0, 0], [2, 2], [4, 2], [6, 4]])
    answers = {"mean": "3, 1", "correlation": "5, 3; 3, 3", "direction": "3, 2.162"}
    parts = quizgen.grade(v.variant, answers | {"variance": "7.162"}).parts
    assert {parts[name].status for name in ("correlation", "direction", "variance")} == {
        "follow-through"
    }


@pytest.mark.parametrize(
    ("points", "direction"), [([[1, 0], [1, 4]], "0, 1"), ([[0, 2], [4, 2]], "1, 0")]
)
def test_principal_direction_along_an_axis(pinned, points, direction):
    assert (
        pinned("hebb.principal-direction", points=points).status("direction", direction)
        == "correct"
    )


def test_a_round_cloud_has_no_principal_direction(pinned):
    with pytest.raises(quizgen.BadPin, match="spread most"):
        pinned("hebb.principal-direction", points=[[1, 0], [0, 1], [-1, 0], [0, -1]])


def test_oja_dataset(drawn):
    for v in drawn("hebb.oja-dataset", 100):
        p, points = v.floats, points_of(v)
        assert points.shape == (100, 2)
        check_analysis(v, points)
        centred = points - points.mean(axis=0)
        assert v["weights"] == approx(run(p["start"], centred, p["rate"], p["passes"]), abs=1e-9)


def test_a_long_run_finds_the_principal_direction(pinned):
    v = pinned("hebb.oja-dataset", dataset=7, rate=0.01, passes=50)
    assert alignment(v["weights"], v["direction"]) > 0.999
    assert np.linalg.norm(v["weights"]) == approx(1, abs=0.01)


def test_a_dataset_is_the_same_everywhere(pinned):
    text = pinned("hebb.oja-dataset", dataset=7).variant.attachments[0].text
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == "d01aa930542967d8"
