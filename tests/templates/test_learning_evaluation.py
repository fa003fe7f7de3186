"""Tasks, encodings, measures of error, and the ways to detect and curb overfitting."""

import numpy as np
from pytest import approx
from scipy.optimize import brentq, minimize_scalar
from scipy.stats import dirichlet
from sklearn import metrics
from sklearn.preprocessing import label_binarize


def test_task_and_loss_from_the_wording(drawn):
    cues = {
        "zero-one": ("equally costly", "exactly right"),
        "log": ("how likely", "odds"),
        "absolute": ("adds the same", "as ten"),
        "squared": ("four times", "as nine"),
        "worst-case": ("largest miss", "more than some"),
    }
    later = ("ends up", "takes", "summer", "autumn", "found", "final", "spends", "lasts")
    amounts = ("minutes", "kilograms", "pounds", "hours", "seconds")
    for v in drawn("learning.task-and-loss", 200):
        _, target, demand = v.variant.text.split("**")
        assert [v["loss"]] == [k for k, words in cues.items() if any(w in demand for w in words)]
        assert v["task"] == ("regression" if target.endswith(amounts) else "classification")
        options = v.variant.part("inputs").options
        known = {label for label, text in options if not any(word in text for word in later)}
        assert set(v["inputs"]) == known


def test_encodings(drawn):
    for v in drawn("learning.encodings", 100):
        p = v.parameters
        values = v.variant.text.split("takes the values ")[1].split(".")[0].split(", ")
        one_hot = label_binarize(p["examples"], classes=values)
        assert v["indicators"] == list(one_hot[0])
        assert v["mean_indicators"] == approx(one_hot.mean(0))
        assert v["mean_code"] == approx(one_hot.argmax(1).mean() + p["first_code"])
        nominal = p["target"] in ("pet", "language", "fruit", "sport")
        assert v["meaningful"] == ("no" if nominal else "yes")


def check_errors(v):
    y = np.array(v.parameters["targets"])
    predicted = y + v.parameters["misses"]
    assert v["zero_one"] == np.count_nonzero(y != predicted)
    assert v["absolute"] == approx(len(y) * metrics.mean_absolute_error(y, predicted))
    assert v["squared"] == approx(metrics.mean_squared_error(y, predicted))
    assert v["worst"] == metrics.max_error(y, predicted)
    constants = np.arange(0, 600) / 20
    norm = {"zero-one": 0, "absolute": 1, "squared": 2, "worst-case": np.inf}
    scores = np.linalg.norm(constants[:, None] - y, norm[v.parameters["measure"]], axis=1)
    assert v["constant"] == approx(constants[scores.round(9).argmin()])


def test_errors(drawn):
    for v in drawn("learning.errors", 150):
        check_errors(v)


def test_tied_constants_go_to_the_smallest(pinned):
    for measure in ("zero-one", "absolute"):
        check_errors(pinned("learning.errors", targets=[9, 2, 9, 2], measure=measure))


def test_generalisation(drawn):
    for v in drawn("learning.generalisation", 150):
        wrong, probe = np.array(v.parameters["wrong"]), v.parameters["probe"] - 1
        best = wrong[:, 1].argmin()
        assert (v["chosen"], v["estimate"]) == (best + 1, approx(wrong[best, 2] / 200))
        signs = tuple(np.sign(wrong[probe, :2] - wrong[best, :2]))
        assert v["diagnosis"] == {(1, 1): "under", (0, 0): "best", (-1, 1): "over"}[signs]


def test_validation_and_test_sets_agree_on_the_diagnosis(drawn):
    for v in drawn("learning.generalisation"):
        wrong, probe = np.array(v.parameters["wrong"]), v.parameters["probe"]
        if v["diagnosis"] != "best":
            assert all(wrong[probe - 1, 1:] > wrong[v["chosen"] - 1, 1:])


def test_cross_validation(drawn):
    for v in drawn("learning.cross-validation", 150):
        folds, errors = np.array(v.parameters["folds"]), []
        for n, (x, y) in enumerate(folds.transpose(0, 2, 1)):
            known_x, known_y = np.delete(folds, n, 0).reshape(-1, 2).T
            nearest = np.abs(x[:, None] - 0.01 - known_x).argmin(1)
            errors.append([np.abs(y - p).mean() for p in (known_y.mean(), known_y[nearest])])
        assert np.transpose([v["average_errors"], v["neighbour_errors"]]) == approx(
            np.array(errors)
        )
        assert v["scores"] == approx(np.mean(errors, 0))
        assert v["winner"] == "AB"[np.mean(errors, 0).argmin()]


def test_pseudo_counts(drawn):
    def shortfall(c, counts, floor):
        return floor - dirichlet.mean(counts + c).min()

    for v in drawn("learning.pseudo-counts", 100):
        counts = np.array(v.floats["counts"])
        posterior = dirichlet.mean(counts + v.floats["pseudo"])
        assert v["estimates"] == approx(posterior)
        assert v["loss"] == approx(-np.log2(posterior.min()))
        assert v["needed"] == approx(brentq(shortfall, 1e-9, 1e3, (counts, v.floats["floor"])))


def test_regularisation(drawn):
    def objective(w, x, y, strength, power):
        return np.sum((y - w * x) ** 2) + strength * abs(w) ** power

    variants = drawn("learning.regularisation", 150)
    for v in variants:
        p = v.floats
        x, y = np.transpose(p["data"])
        settings = (x, y, p["strength"], int(p["penalty"][1]))
        least = minimize_scalar(objective, args=settings, tol=1e-10)
        assert v["plain"] == approx(np.linalg.lstsq(x[:, None], y)[0][0])
        assert (v["shrunk"], v["objective"]) == approx((least.x, least.fun), abs=1e-6)
    assert any(v["shrunk"] == 0 for v in variants)
