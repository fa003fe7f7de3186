"""Scaling features, and choosing them. The functions are read back from the students' text."""

import re
from itertools import combinations

import autograd
import numpy as np
from pytest import approx

# Never a whole number, where a graph may jump.
STATES = np.arange(0.25, 6, 0.5)
FEATURES = {
    r"1": lambda: np.ones_like(STATES),
    r"s": lambda: STATES,
    r"\[s \\ge (\d)\]": lambda k: 1.0 * (k <= STATES),
    r"\[s < (\d)\]": lambda k: 1.0 * (k > STATES),
    r"\\max\(0, s - (\d)\)": lambda k: np.maximum(0, STATES - k),
    r"\\max\(0, (\d) - s\)": lambda k: np.maximum(0, k - STATES),
    r"\\lvert s - (\d) \\rvert": lambda k: abs(STATES - k),
}


def graphs(text):
    outlines = re.findall(r"joins\s((?:\$\(\d, -?\d+\)\$(?:, )?)+)", text)
    corners = (np.array(re.findall(r"(\d), (-?\d+)", each), dtype=float) for each in outlines)
    return [np.interp(STATES, *each.T) for each in corners]


def menu(variant):
    return {
        label: feature(*map(int, match.groups()))
        for label, text in variant.part("features").options
        for pattern, feature in FEATURES.items()
        if (match := re.fullmatch(rf"\$x_\S+ = {pattern}\$", text))
    }


def fits(features, target):
    columns = np.transpose(features)
    return np.allclose(columns @ np.linalg.lstsq(columns, target)[0], target)


def check_choices(v, targets, size):
    """Tries a spread of choices, and returns how many besides the key were right."""
    offered = menu(v.variant)
    choices = [v["features"], *list(combinations(offered, size))[v.variant.seed % 5 :: 5]]
    right = set()
    for labels in choices:
        works = all(fits([offered[label] for label in labels], target) for target in targets)
        assert (v.status("features", ", ".join(labels)) == "correct") == works
        right |= {frozenset(labels)} if works else set()
    assert frozenset(v["features"]) in right
    return len(right) - 1


def test_exact_fit(drawn):
    others = 0
    for v in drawn("features.exact-fit", 100, tallied=True):
        (f,) = graphs(v.variant.text)
        others += check_choices(v, [f], 3)
        columns = np.transpose(list(menu(v.variant).values()))
        key = np.array(v["weights"])
        assert columns @ key == approx(f)
        key[v.variant.seed % len(key)] += 1
        assert v.status("weights", key.tolist()) == "incorrect"
    assert others > 0


def test_exact_fit_takes_other_weights(pinned):
    v = pinned("features.exact-fit", terms=[["distance", 3, 2]], others=[["ramp", 3]])
    # The menu is 1, s, [s ≥ 3], max(0, s − 3) and |s − 3|.
    assert v.status("weights", "0, 0, 0, 0, 2") == "correct"
    assert v.status("weights", "6, -2, 0, 4, 0") == "correct"
    assert v.status("weights", "6, -2, 0, 2, 0") == "incorrect"


def test_a_fit_at_whole_states_alone_is_ruled_out_by_the_text(pinned, drawn):
    v = pinned("features.exact-fit", terms=[["below", 1, 2]], others=[["fall", 1]])
    # The menu is 1, s, [s < 1], max(0, s − 1) and max(0, 1 − s), which is [s < 1] at whole s.
    assert v.status("features", "x3") == "correct"
    assert v.status("features", "x5") == "incorrect"
    for each in (v, *drawn("features.shared-basis", 1)):
        assert "any real number" in each.variant.text


def test_shared_basis(drawn):
    impossible = 0
    for v in drawn("features.shared-basis", 100, tallied=True):
        f, g = graphs(v.variant.text)
        (h,) = graphs(v.variant.part("weights").prompt)
        check_choices(v, [f, g], 4)
        weights = np.linalg.lstsq(np.transpose([f, g]), h)[0].round(6).tolist()
        possible = fits([f, g], h)
        assert (v.status("weights", weights) == "correct") == possible
        assert (v.status("weights", "none") == "correct") != possible
        impossible += not possible
    assert 10 < impossible < 34


def test_scaling(drawn):
    def update(x, estimate, target, alpha):
        w = estimate * x / (x @ x)
        step = -alpha * autograd.grad(lambda w: (target - w @ x) ** 2 / 2)(w)
        return step, (w + step) @ x - estimate

    for v in drawn("features.scaling", 150):
        p = v.floats
        x, example = np.array(p["x"], dtype=float), (p["estimate"], p["target"])
        step, change = update(p["factor"] * x, *example, p["alpha"])
        old_change = update(x, *example, p["alpha"])[1]
        assert (v["step"], v["change"]) == (approx(step), approx(change))
        assert v["ratio"] == approx(change / old_change)
        assert update(p["factor"] * x, *example, v["matching"])[1] == approx(old_change)
        error = p["target"] - p["estimate"]
        left = round((error - change) / error, 9)
        assert v["effect"] == ("short" if left >= 0 else "past" if abs(left) < 1 else "worse")


def test_doubled_features_of_the_worksheet(pinned):
    v = pinned("features.scaling", x=[1, 3], factor=2, alpha=0.01, estimate=0, target=1)
    assert (v["step"], v["ratio"]) == ([0.02, 0.06], 4)
