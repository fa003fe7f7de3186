"""One step of an LSTM, of backpropagation through time, and of Q-learning."""

import autograd
import numpy as np
import pytest
from pytest import approx
from scipy.special import expit


def test_lstm_step(drawn):
    for v in drawn("rnn.lstm-step"):
        p = v.floats
        f, i, o = expit([p["z_f"], p["z_i"], p["z_o"]])
        c = np.dot([f, i], [p["c_prev"], np.tanh(p["z_c"])])
        keys = [v[part] for part in ("f", "i", "o", "candidate", "c", "h")]
        assert keys == approx([f, i, o, np.tanh(p["z_c"]), c, o * np.tanh(c)], abs=1e-14)


def test_lstm_step_of_the_course(pinned):
    v = pinned("rnn.lstm-step", z_f=1.1, z_i=-0.3, z_o=0.5, z_c=0.8, c_prev=1)
    quoted = {"f": 0.7503, "i": 0.4256, "o": 0.6225, "candidate": 0.6640, "c": 1.0328, "h": 0.4824}
    assert {part: round(v[part], 4) for part in quoted} == quoted


def test_gradient_scale(drawn):
    def run(h, factor, steps):
        for _ in range(steps):
            h = factor * h
        return h

    variants = drawn("rnn.gradient-scale")
    for v in variants:
        factor = v.floats["factor"]
        assert v["scale"] == approx(
            autograd.grad(run)(1.0, factor, v.floats["steps"]), abs=0, rel=1e-9
        )
        far = run(1.0, factor, 500)
        assert v["regime"] == (
            "vanishing" if far < 1e-9 else "exploding" if far > 1e9 else "stable"
        )
    assert len({v["regime"] for v in variants}) == 3


@pytest.mark.parametrize(
    ("factor", "scale", "regime"), [(0.6, "2.84e-6", "vanishing"), (1.2, "95.4", "exploding")]
)
def test_gradient_scale_of_the_course(pinned, factor, scale, regime):
    v = pinned("rnn.gradient-scale", factor=factor, steps=25)
    assert float(f"{v['scale']:.3g}") == float(scale)
    assert (v.status("scale", scale), v.status("scale", 0)) == ("correct", "incorrect")
    assert v["regime"] == regime


def test_q_update(drawn):
    variants = drawn("rl.q-update", tallied=True)
    for v in variants:
        p = v.floats
        returns = [p["reward"] + p["gamma"] * value for value in p["next_values"] or [0]]
        assert v["target"] == approx(np.max(returns))
        mixed = np.average([p["q"], np.max(returns)], weights=[1 - p["alpha"], p["alpha"]])
        assert v["q_new"] == approx(mixed)
    assert 30 < sum(not v.floats["next_values"] for v in variants) < 100


@pytest.mark.parametrize(
    ("reward", "next_values", "q_new"), [(1, [], 0.3), (-1, [], -0.3), (0, [0.3, 0], 0.081)]
)
def test_q_update_of_the_course(pinned, reward, next_values, q_new):
    v = pinned("rl.q-update", q=0, reward=reward, alpha=0.3, gamma=0.9, next_values=next_values)
    assert v["q_new"] == q_new
