"""Forward passes and gradients of small networks, against numpy and autograd."""

import autograd
import autograd.numpy as anp
import numpy as np
import pytest
from pytest import approx

import quizgen

ACTIVATIONS = {
    "relu": lambda z: z * (z > 0),
    "sigmoid": lambda z: 1 / (1 + anp.exp(-z)),
    "tanh": anp.tanh,
}
relu = ACTIVATIONS["relu"]


def arrays(mapping, *names):
    return [np.array(mapping[name], dtype=float) for name in names]


def evaluated(expression, **values):
    """A key's value, by Python's own arithmetic. `x=[1, 2]` stands for x_1 and x_2."""
    scope = {
        f"{name}_{''.join(str(n + 1) for n in index)}" if index else name: entry
        for name, value in values.items()
        for index, entry in np.ndenumerate(value)
    }
    return eval(expression.replace("^", "**"), scope)


def test_forward(drawn):
    variants = drawn("nets.forward", 150, tallied=True)
    for v in variants:
        (x,) = arrays(v.floats, "x")
        (w, b), (u, c), (out, d) = (arrays(one, "weights", "biases") for one in v.floats["layers"])
        h = relu(w @ x + b)
        k = relu(u @ h + c)
        assert (v["first"], v["second"], [v["output"]]) == (list(h), list(k), list(out @ k + d))
        for other in (x, -3 * x, 3 * x):
            assert evaluated(v["unit"], x=other) == relu(w @ other + b)[0]
    assert 40 < sum(v["output"] < 0 for v in variants) < 110


def test_forward_follows_through(pinned):
    layers = [
        {"weights": [[1, 2], [-1, 1]], "biases": [0, -4]},
        {"weights": [[2, 1], [1, -1]], "biases": [-1, 0]},
        {"weights": [[1, -3]], "biases": [2]},
    ]
    v = pinned("nets.forward", x=[1, 2], layers=layers)
    result = quizgen.grade(v.variant, {"first": "5, 3", "second": "12, 2", "output": "8"})
    assert [result.parts[name].status for name in ("second", "output")] == ["follow-through"] * 2


def test_backprop_step(drawn):
    def error(w, out, b, g, x, y):
        return (out @ g(w @ x + b) - y) ** 2 / 2

    for v in drawn("nets.backprop-step", 100):
        p, g = v.floats, ACTIVATIONS[v.floats["activation"]]
        (w, b), (x, out) = arrays(p["layer"], "weights", "biases"), arrays(p, "x", "v")
        by_w, by_out, by_b = autograd.grad(error, (0, 1, 2))(w, out, b, g, x, p["target"])
        assert v["hidden"] == approx(g(w @ x + b))
        assert v["output"] == approx(out @ g(w @ x + b))
        assert v["deltas"] == approx(by_b)
        assert v["v_new"] == approx(out - p["rate"] * by_out)
        assert v["w_new"] == approx(w - p["rate"] * by_w)


def test_backprop_step_survives_rounding_and_not_copying(drawn):
    four = np.vectorize(lambda value: float(f"{value:.4g}"))
    for v in drawn("nets.backprop-step", 150):
        p = v.floats
        (w, b), (x, out) = arrays(p["layer"], "weights", "biases"), arrays(p, "x", "v")
        assert v.status("w_new", w.tolist()) == v.status("v_new", out.tolist()) == "incorrect"
        if p["activation"] == "sigmoid":
            h = four(ACTIVATIONS["sigmoid"](w @ x + b))
            error = four(four(four(out * h).sum()) - p["target"])
            deltas = four(four(error * out) * four(h * (1 - h)))
            stepped = four(w - four(p["rate"] * np.outer(deltas, x)))
            assert v.status("deltas", deltas.tolist()) == "correct"
            assert v.status("w_new", stepped.tolist()) == "correct"


def test_relu_gradients(drawn):
    gradients = autograd.grad(lambda a, b, s, k: (b @ relu(a @ s))[k], (0, 1))
    for v in drawn("nets.relu-gradients", 100):
        a, b, s = arrays(v.floats, "a", "b", "s")
        k, i, j = (v.floats[name] - 1 for name in "kij")
        by_a, by_b = gradients(a, b, s, k)
        assert v["gradient_a"] == approx(by_a)
        assert v["gradient_b"] == approx(by_b[k])
        for first in (a, -a):
            by_a, by_b = gradients(first, b, s, k)
            assert evaluated(v["rule_b"], A=first, B=b, s=s) == by_b[k, i]
            if first[i] @ s > 0:
                assert evaluated(v["rule_a"], A=first, B=b, s=s) == by_a[i, j]


def test_relu_gradients_of_the_worksheet(pinned):
    v = pinned("nets.relu-gradients", s=[1, 2], k=2, i=3, j=1)
    assert v.status("rule_b", "relu(A31 s1 + A32 s2)") == "correct"
    assert v.status("rule_a", "s_1 B_{23}") == "correct"
    assert v.status("rule_a", "s_1 B_13") == "incorrect"


def starting_weights(parameters):
    p, q = parameters["sizes"]
    w = {"equal": [[p, p], [p, p]], "output-zero": [[p, q], [q, -p]]}
    out = {"equal": [p, p], "hidden-zero": [p, q]}
    start = parameters["start"]
    return np.array(w.get(start, np.zeros((2, 2)))), np.array(out.get(start, np.zeros(2)))


def test_zero_init(drawn):
    gradients = autograd.grad(lambda w, out, g, x, y: (out @ g(w @ x) - y) ** 2 / 2, (0, 1))
    examples = [([1, 2], 3), ([2, -1], -2), ([3, 1], 1)]
    for v in drawn("nets.zero-init", 100):
        p, g = v.floats, ACTIVATIONS[v.floats["activation"]]
        w, out = first_w, first_out = starting_weights(p)
        by_w, by_out = gradients(w, out, g, np.array(p["x"]), p["target"])
        assert v["gradient"] == approx([*by_w[:, 0], *by_out])
        for x, y in examples:
            by_w, by_out = gradients(w, out, g, np.array(x), y)
            w, out = w - 0.1 * by_w, out - 0.1 * by_out
        frozen = np.allclose(w, first_w) and np.allclose(out, first_out)
        alike = np.allclose(w[0], w[1]) and np.isclose(*out)
        assert v["outlook"] == ("frozen" if frozen else "alike" if alike else "apart")


@pytest.mark.parametrize(
    ("activation", "by_output", "outlook"),
    [("relu", 0, "frozen"), ("tanh", 0, "frozen"), ("sigmoid", 0.5, "alike")],
)
def test_zero_init_of_the_worksheet(pinned, activation, by_output, outlook):
    v = pinned("nets.zero-init", start="zeros", activation=activation, target=-1)
    assert (v["gradient"], v["outlook"]) == ([0, 0, by_output, by_output], outlook)


def test_linear_neuron(drawn):
    def error(w, x, b, c, y, halved):
        return (b * (w @ x) + c - y) ** 2 * (0.5 if halved else 1)

    for v in drawn("nets.linear-neuron", 150):
        p = v.floats
        w, x, b, c, y, rate = arrays(p, "weights", "x", "b", "c", "target", "rate")
        stepped = w - rate * autograd.grad(error)(w, x, b, c, y, p["halved"])
        values = {"W": w, "x": x, "b": b, "c": c, "y": y, "eta": rate}
        assert evaluated(v["error"], **values) == approx(error(w, x, b, c, y, p["halved"]))
        assert evaluated(v["update"], **values) == approx(stepped[p["i"] - 1])
        assert v["new_weights"] == approx(stepped)


@pytest.mark.parametrize(("halved", "factor"), [(True, ""), (False, "2")])
def test_linear_neuron_of_the_homework(pinned, halved, factor):
    v = pinned("nets.linear-neuron", x=[1, 2], halved=halved, i=1)
    assert v.status("update", f"W1 + {factor} η b (y - b(W1 x1 + W2 x2) - c) x1") == "correct"


def test_linear_collapse(drawn):
    def network(x, w, out, b, c):
        return b * (out @ (b * (w @ x) + c)) + c

    for v in drawn("nets.linear-collapse", 150):
        w, out, b, c = arrays(v.floats, "w", "v", "b", "c")
        x = np.array([0.3, -1.7, 2.9])[: w.shape[1]]
        assert v["slopes"] == approx(autograd.grad(network)(x, w, out, b, c))
        assert v["intercept"] == network(0 * x, w, out, b, c)
        assert evaluated(v["output"], x=x, b=0.7, c=-1.3) == approx(network(x, w, out, 0.7, -1.3))
