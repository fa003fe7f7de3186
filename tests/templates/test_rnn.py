"""Recurrent networks: their size, their forward pass, and how they are trained."""

import autograd
import autograd.numpy as anp
import numpy as np
import pytest
from pytest import approx
from scipy.special import log_softmax


def test_parameter_count(drawn):
    gates = {"rnn": "h", "gru": "rzn", "lstm": "ifgo"}
    for v in drawn("rnn.parameter-count"):
        p = v.floats
        rows = len(gates[p["cell"]]) * p["hidden_size"]
        shapes = [(rows, p["input_size"]), (rows, p["hidden_size"]), *[(rows,)] * p["biases"]]
        assert v["parameters"] == sum(np.empty(shape).size for shape in shapes)


@pytest.mark.parametrize(
    ("cell", "biases", "count"),
    [("rnn", 1, 620), ("gru", 2, 1920), ("lstm", 1, 2480), ("lstm", 2, 2560)],
)
def test_parameter_count_under_each_convention(pinned, cell, biases, count):
    v = pinned("rnn.parameter-count", cell=cell, input_size=10, hidden_size=20, biases=biases)
    assert v["parameters"] == count


def forward(p, rounded=lambda x: x):
    h, states, logs = 0, [], []
    for x, label in zip(p["inputs"], p["labels"], strict=True):
        h = rounded(np.tanh(rounded(p["b"] + rounded(p["w"] * h) + p["u"] * x)))
        scores = [rounded(c + rounded(v * h)) for c, v in zip(p["c"], p["v"], strict=True)]
        states.append(h)
        logs.append(rounded(log_softmax(scores)[label]))
    return {"hidden": states, "probabilities": np.exp(logs).tolist(), "loss": -sum(logs)}


def test_forward(drawn):
    for v in drawn("rnn.forward", 150):
        for part, value in forward(v.floats).items():
            assert v[part] == approx(value)
        for part, value in forward(v.floats, lambda x: float(f"{x:.4g}")).items():
            assert v.status(part, value) == "correct"


def test_teacher_forcing(drawn):
    for v in drawn("rnn.teacher-forcing", 200):
        model, target = np.array(v.floats["model"]), v.floats["target"]
        wanted = np.array(["ABC".index(token) for token in target])
        forced, free = [0, *(wanted[:-1] + 1)], [0]
        while len(free) < len(target):
            free.append(model[free[-1]].argmax() + 1)
        assert v["training"] == ["SABC"[row] for row in forced]
        assert v["use"] == ["SABC"[row] for row in free]
        assert v["loss"] == approx(-np.log(model[forced, wanted].prod()))


def test_encoder_decoder(drawn):
    for v in drawn("rnn.encoder-decoder", 200):
        p = v.floats
        state, emitted = np.polyval(p["inputs"], p["weight"]), 0
        assert v["context"] == state
        while state:
            state -= p["worth"] if state >= p["worth"] else 1
            emitted += 1
        assert v["length"] == emitted


def test_cell_memory(drawn):
    def plain(h, p):
        x = np.arctanh(p["state"]) - p["weight"] * p["state"]
        for _ in range(p["steps"]):
            h = anp.tanh(p["weight"] * h + x)
        return h

    def cell(c, p):
        for step in range(p["steps"]):
            c = p["forget"] * c + 0.3 * np.tanh(step)
        return c

    for v in drawn("rnn.cell-memory", 100):
        p = v.floats
        assert v["plain"] == approx(autograd.grad(plain)(p["state"], p), rel=1e-9, abs=0)
        assert v["cell"] == approx(autograd.grad(cell)(0.5, p))
        wish = v.variant.part("gates").prompt
        assert v["gates"] == ["discard" not in wish, "ignore" not in wish, "hide" not in wish]


def test_cell_memory_has_one_ideal_setting_and_favours_the_lstm(drawn):
    for v in drawn("rnn.cell-memory"):
        # With the cell emptied, either output gate would show 0.
        assert any(v["gates"][:2])
        assert v["cell"] > v["plain"]
