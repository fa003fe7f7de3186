"""Linear and logistic regression, separating lines, and a step of gradient descent."""

import autograd
import autograd.numpy as anp
import numpy as np
import sympy
from pytest import approx
from scipy.optimize import linprog
from scipy.special import expit
from scipy.stats import bernoulli


def test_linear_regression(drawn):
    for v in drawn("learning.linear-regression", 150):
        line, (error,), *_ = np.polyfit(*np.transpose(v.floats["data"]), 1, full=True)
        expected = [*line, np.polyval(line, v.floats["new_x"]), error]
        keys = [v[part] for part in ("slope", "intercept", "prediction", "error")]
        assert keys == approx(expected, abs=1e-9)


def test_logistic(drawn):
    for v in drawn("learning.logistic", 150):
        p = v.floats
        z = np.dot(p["weights"], p["x"]) + p["bias"]
        assert (v["score"], v["probability"]) == approx((z, expit(z)))
        assert v["loss"] == approx(-bernoulli.logpmf(p["label"], expit(z)))
        on_boundary = np.array([(x1, np.polyval(v["boundary"], x1)) for x1 in (0, 3)])
        assert expit(on_boundary @ p["weights"] + p["bias"]) == approx(0.5)


def check_separability(v, random):
    """Whether a line exists, by linear programming."""
    positives, negatives = v.parameters["classes"]
    signed = np.array([(*p, 1) for p in positives] + [(-a, -b, -1) for a, b in negatives])
    found = linprog([0, 0, 0], -signed, -np.ones(len(signed)), bounds=(None, None))
    assert (v.status("line", "none") == "correct") != found.success
    centre = found.x if found.success else np.zeros(3)
    for line in (np.round(4 * centre), *np.round(centre + random.integers(-1, 2, (4, 3)))):
        typed = ", ".join(str(int(entry)) for entry in line)
        assert (v.status("line", typed) == "correct") == all(signed @ line > 0)
    return found.success


def test_separability(drawn):
    random = np.random.default_rng(0)
    separable = [
        check_separability(v, random) for v in drawn("learning.separability", 100, tallied=True)
    ]
    assert 60 < sum(separable) < 85


def test_separability_of_crowded_and_collinear_points(pinned):
    random = np.random.default_rng(1)
    for _ in range(150):
        classes = [random.integers(0, 3, (random.integers(1, 5), 2)).tolist() for _ in range(2)]
        check_separability(pinned("learning.separability", classes=classes), random)


def test_xor_has_no_line(pinned):
    v = pinned("learning.separability", classes=[[[0, 1], [1, 0]], [[0, 0], [1, 1]]])
    assert v.status("line", "none") == "correct"
    assert "(0, 1) and (1, 0) crosses" in v.variant.solution


def mean_loss(weights, batch, kind):
    z, y = anp.dot(batch[:, :2], weights[:2]) + weights[2], batch[:, 2]
    if kind == "logistic":
        return anp.mean(anp.logaddexp(0, z) - y * z)
    return anp.mean((z - y) ** 2) / (2 if kind == "half-squared" else 1)


def test_sgd_step(drawn):
    for v in drawn("learning.sgd-step", 150):
        p = v.floats
        weights = np.array(p["weights"], float)
        gradient = autograd.grad(mean_loss)(weights, np.array(p["batch"]), p["loss"])
        assert len({(x1, x2) for x1, x2, _ in p["batch"]}) == len(p["batch"])
        assert v["gradient"] == approx(gradient)
        assert v["updated"] == approx(weights - p["rate"] * gradient)
        assert v["steps"] == p["epochs"] * len(range(0, p["examples"], p["batch_size"]))


def test_sgd_partial_derivatives(pinned):
    w1, w2, b, x1, x2, y = sympy.symbols("w1 w2 b x1 x2 y")
    z = w1 * x1 + w2 * x2 + b
    p = 1 / (1 + sympy.exp(-z))
    losses = {
        "squared": (z - y) ** 2,
        "half-squared": (z - y) ** 2 / 2,
        "logistic": -y * sympy.log(p) - (1 - y) * sympy.log(1 - p),
    }
    for kind, loss in losses.items():
        for by in (w1, w2, b):
            v = pinned("learning.sgd-step", loss=kind, by=by.name)
            assert v.status("partial", loss.diff(by)) == "correct"
