"""Sizes and counts, against arrays that are really built."""

from itertools import pairwise

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from pytest import approx
from sklearn.neural_network import MLPRegressor


def size_of(*shape):
    return np.broadcast_to(0, shape).size


def test_conv_layer(drawn):
    variants = drawn("cnn.conv-layer")
    for v in variants:
        p = v.parameters
        row = np.pad(np.ones(p["size"]), p["padding"])
        assert v["output_size"] == len(sliding_window_view(row, p["kernel"])[:: p["stride"]])
        kernels = size_of(p["filters"], p["channels"], p["kernel"], p["kernel"])
        assert v["parameters"] == kernels + p["filters"]
    assert {v.parameters["padding"] for v in variants} == {0, 1, 2, 3}
    assert {v.parameters["stride"] for v in variants} == {1, 2, 3}


def test_conv_layer_of_the_course_and_of_alexnet(pinned):
    v = pinned("cnn.conv-layer", size=64, kernel=5, padding=2, stride=2, channels=3, filters=16)
    assert (v["output_size"], v["parameters"]) == (32, 1216)
    v = pinned("cnn.conv-layer", size=227, kernel=11, padding=0, stride=4, channels=3, filters=96)
    assert (v["output_size"], v["parameters"]) == (55, 34944)


def test_weight_sharing(drawn):
    for v in drawn("cnn.weight-sharing"):
        n, k, c, f = (v.parameters[name] for name in ("size", "kernel", "channels", "filters"))
        assert v["convolutional"] == size_of(k, k, c, f) + f
        assert v["local"] == size_of(n, n, f, k, k, c) + size_of(n, n, f)
        assert v["dense"] == size_of(n, n, c, n, n, f) + size_of(n, n, f)


def test_weight_sharing_of_the_course(pinned):
    v = pinned("cnn.weight-sharing", size=100, kernel=3, channels=1, filters=12)
    assert (v["convolutional"], v["local"], v["dense"]) == (120, 1_200_000, 1_200_120_000)


def test_parameter_count(drawn):
    for v in drawn("nets.parameter-count", 200):
        inputs, *hidden, outputs = v.parameters["layers"]
        model = MLPRegressor(hidden_layer_sizes=hidden)
        model.partial_fit(np.zeros((2, inputs)), np.zeros((2, outputs)).squeeze())
        assert v["parameters"] == sum(array.size for array in model.coefs_ + model.intercepts_)
        assert [array.shape for array in model.coefs_] == list(pairwise(v.parameters["layers"]))


def test_parameter_count_of_the_lesson(pinned):
    assert pinned("nets.parameter-count", layers=[2, 8, 8, 8, 8, 1])["parameters"] == 249
    assert pinned("nets.parameter-count", layers=[2, 64, 64, 64, 64, 1])["parameters"] == 12737


def test_linear_chain(drawn):
    for v in drawn("nets.linear-chain"):
        signal = v.floats["x"]
        for weight in v.floats["weights"]:
            signal = np.dot(weight, signal)
        assert v["output"] == approx(signal)
        assert v["weight"] == approx(signal / v.floats["x"])


def test_linear_chain_of_the_lesson(pinned):
    v = pinned("nets.linear-chain", weights=[2, 0.5, -3, 1.5, 0.5], x=0.8)
    assert (v["weight"], v["output"]) == (-2.25, -1.8)
    assert [v.status("weight", text) for text in ("-2.26", "-2.261")] == ["correct", "incorrect"]


def test_zero_does_not_pass_for_a_tiny_pinned_chain(pinned):
    v = pinned("nets.linear-chain", weights=[0.1] * 4, x=1)
    assert (v.status("weight", 0), v.status("weight", "1e-4")) == ("incorrect", "correct")
