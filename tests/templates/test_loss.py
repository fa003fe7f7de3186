"""Softmax, likelihood and log loss."""

from fractions import Fraction

import numpy as np
import pytest
from pytest import approx
from scipy.special import log_softmax, softmax
from scipy.stats import bernoulli
from sklearn.metrics import log_loss


def check_softmax(v):
    logits = v.floats["logits"]
    assert v["probabilities"] == approx(softmax(logits))
    assert v["loss"] == approx(-log_softmax(logits)[v.floats["label"]])


def test_softmax(drawn):
    for v in drawn("loss.softmax", 200):
        check_softmax(v)


@pytest.mark.parametrize(
    "logits", [[0, 0, 0], [2, 1, 0.1], [1, -1], [1000, 1001, 1002], [1000, 0, -1000], [-50, 50]]
)
@pytest.mark.parametrize("label", [0, 1])
def test_softmax_of_ties_and_extremes(pinned, logits, label):
    check_softmax(pinned("loss.softmax", logits=logits, label=label))


def test_likelihood(drawn):
    for v in drawn("loss.likelihood", 100):
        p = v.floats
        labels, first = p["labels"], p["predictions"][0]
        unit = 1 if p["base"] == "e" else np.log(2)
        losses = [log_loss(labels, row) for row in p["predictions"]]
        assert v["likelihood"] == approx(bernoulli.pmf(labels, first).prod())
        assert v["log_likelihood"] == approx(bernoulli.logpmf(labels, first).sum() / unit)
        assert v["log_loss"] == approx(losses[0] / unit)
        assert v["best"] == "ABC"[np.argmin(losses)]
        typical, floor = v.parameters["typical"], Fraction(1, 10 ** p["exponent"])
        assert typical ** int(v["underflow"]) < floor <= typical ** int(v["underflow"] - 1)


def test_likelihood_accepts_either_of_two_tied_hypotheses(pinned):
    v = pinned("loss.likelihood", labels=[1, 0], predictions=[[0.5, 0.5], [0.9, 0.4], [0.6, 0.1]])
    assert [v.status("best", name) for name in "ABC"] == ["incorrect", "correct", "correct"]
