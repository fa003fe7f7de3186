"""Convolution, pooling and what they add up to in a network."""

import autograd
import autograd.numpy as anp
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from pytest import approx
from scipy.signal import convolve2d, correlate2d


def windows(values, width, stride):
    return sliding_window_view(values, (width, width))[::stride, ::stride]


def test_convolve(drawn):
    variants = drawn("cnn.convolve", 200)
    for v in variants:
        p = v.floats
        image, stride = np.pad(p["image"], p["padding"]), p["stride"]
        full = correlate2d(image, p["kernel"], "valid") + p["bias"]
        assert v["output"] == full[::stride, ::stride].tolist()
        assert v["flipped"] == convolve2d(image, p["kernel"], "valid")[0, 0] + p["bias"]
    assert {(v.floats["padding"], v.floats["stride"]) for v in variants} == {(0, 1), (0, 2), (1, 2)}


def test_convolve_along_a_row(pinned):
    v = pinned("cnn.convolve", image=[[1, 2, 3]], kernel=[[1, 0, -1]], padding=0, stride=1, bias=0)
    assert (v["output"], v["flipped"]) == ([[-2]], 2)


def test_pooling(drawn):
    for v in drawn("cnn.pooling", 200):
        p = v.floats
        values = np.array(p["feature_map"], dtype=float)
        view = windows(values, p["window"], p["stride"])
        assert v["max"] == view.max(axis=(2, 3)).tolist()
        assert np.allclose(v["average"], view.mean(axis=(2, 3)))
        for excess in (0, 0.5):
            values[p["cell"][0] - 1, p["cell"][1] - 1] = v["ceiling"] + excess
            assert (view.max(axis=(2, 3)).tolist() == v["max"]) == (excess == 0)


def test_stack(drawn):
    for v in drawn("cnn.stack", 200):
        p = v.floats
        image, depth, widths, counts = np.zeros((p["size"],) * 2), p["channels"], [], []
        for block in p["blocks"]:
            image = windows(np.pad(image, block["padding"]), block["kernel"], block["stride"])
            image = windows(image[..., 0, 0], block["pool"], block["pool"])[..., 0, 0]
            kernels = np.empty((block["filters"], depth, block["kernel"], block["kernel"]))
            widths.append(len(image))
            counts.append(kernels.size + len(kernels))
            depth = len(kernels)
        inputs = image.size * depth
        assert (v["widths"], v["flat"]) == (widths, inputs)
        for units in p["dense"]:
            counts.append(inputs * units + units)
            inputs = units
        assert v["parameters"] == counts
        assert v["share"] == approx(sum(counts[len(widths) :]) / sum(counts))


def test_stack_of_lenet(pinned):
    blocks = [{"kernel": 5, "padding": 0, "stride": 1, "filters": n, "pool": 2} for n in (6, 16)]
    v = pinned("cnn.stack", size=32, channels=1, blocks=blocks, dense=[120, 84, 10])
    assert (v["widths"], v["flat"], sum(v["parameters"])) == ([14, 5], 400, 61_706)


def test_receptive_field(drawn):
    def layer(x, width, stride):
        starts = range(0, len(x) - width + 1, stride)
        return anp.array([anp.sum(x[start : start + width]) for start in starts])

    for v in drawn("cnn.receptive-field", 100):
        p = v.floats
        x, jacobians = np.ones(p["size"]), []
        for shape in zip(p["kernels"], p["strides"], strict=True):
            jacobians.append(autograd.jacobian(layer)(x, *shape))
            x = layer(x, *shape)
        whole = jacobians[1] @ jacobians[0]
        for part, line in ("field", whole[p["output"] - 1]), ("reach", whole[:, p["changed"] - 1]):
            assert v[part] == (np.flatnonzero(line)[[0, -1]] + 1).tolist()
        assert v["connections"] == sum(map(np.count_nonzero, jacobians))
        assert v["weights"] == sum(np.count_nonzero(each[0]) for each in jacobians)
