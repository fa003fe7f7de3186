"""Information gain, growing a decision tree, and scoring one."""

from fractions import Fraction

import numpy as np
import pytest
from pytest import approx
from scipy.stats.contingency import crosstab
from sklearn.metrics import log_loss

import quizgen
from quizgen.render.html import to_html

GAIN = "learning.information-gain"
WEATHER = [
    line.split()
    for line in """sunny hot high weak no
    sunny hot high strong no
    overcast hot high weak yes
    rain mild high weak yes
    rain cool normal weak yes
    rain cool normal strong no
    overcast cool normal strong yes
    sunny mild high weak no
    sunny cool normal weak yes
    rain mild normal weak yes
    sunny mild normal strong yes
    overcast mild high strong yes
    overcast hot normal weak yes
    rain mild high strong no""".splitlines()
]


def mutual_information(rows):
    """Of each feature with the target, in bits, as H(X) + H(Y) - H(X, Y)."""
    *features, target = np.array([[repr(cell) for cell in row] for row in rows]).T
    joints = [crosstab(feature, target).count for feature in features]

    def h(counts):
        shares = counts[counts > 0] / counts.sum()
        return -shares @ np.log2(shares)

    return [h(joint.sum(0)) + h(joint.sum(1)) - h(joint) for joint in joints]


def first_greatest(gains):
    return next(place for place, gain in enumerate(gains) if gain > max(gains) - 1e-12)


def test_information_gain(drawn):
    for v in drawn(GAIN, 150):
        gains = mutual_information(v.parameters["rows"])
        assert v["gains"] == approx(gains, abs=1e-12)
        assert v["best"] == v.parameters["columns"][np.argmax(gains)]


def test_information_gain_of_the_weather_table(pinned):
    v = pinned(GAIN, columns=["Outlook", "Temperature", "Humidity", "Wind", "Play"], rows=WEATHER)
    assert v["gains"] == approx([0.2467, 0.0292, 0.1518, 0.0481], abs=1e-4)
    assert v.status("gains", "0.246, 0.029, 0.151, 0.048") == "correct"
    assert v["best"] == "Outlook"


def test_information_gain_of_any_table(pinned):
    random = np.random.default_rng(0)
    cells = [True, False, 0, 1, -7, "<=30", "$$$", "a|b", "very high", "me@home"]
    for _ in range(150):
        columns = ["age_band", "Wind speed", "x2", "Cost (k)", "Play?"][random.integers(4) :]
        kinds = random.integers(1, len(cells) + 1, len(columns))
        rows = [[cells[random.integers(k)] for k in kinds] for _ in range(random.integers(1, 25))]
        v, gains = pinned(GAIN, columns=columns, rows=rows), mutual_information(rows)
        assert v["gains"] == approx(gains, abs=1e-12)
        assert v.status("best", columns[first_greatest(gains)]) == "correct"
        assert v.variant.to_dict()["parameters"]["rows"] == rows


@pytest.mark.parametrize("step", [1, -1])
def test_a_tie_between_unlike_splits_goes_to_the_first(pinned, step):
    # Branches of (1, 2) and (2, 4) leave just what one branch of (3, 6) does.
    merged, parted = "aaaaaaaaabb", "cccddddddbb"
    rows = [[*pair[::step], y] for *pair, y in zip(merged, parted, "ynnyynnnnyy", strict=True)]
    assert pinned(GAIN, columns=["Z", "A", "T"], rows=rows)["best"] == "Z"


def test_the_largest_table_with_a_value_for_each_row(pinned):
    rows = [[n, n // 2, n] for n in range(500)]
    v = pinned(GAIN, columns=["Id", "Pair", "Class"], rows=rows)
    assert v["gains"] == approx([np.log2(500), np.log2(250)])


def test_cells_are_shown_as_typed(pinned):
    v = pinned(GAIN, columns=["Price", "Wait"], rows=[["$$", "a|b"], ["*$*", "<b>"]])
    html = to_html(v.variant.text)
    assert all(f">{cell}</td>" in html for cell in ("$$", "a|b", "*$*", "&lt;b&gt;"))


@pytest.mark.parametrize(
    "pins",
    [
        {"columns": ["A", "A", "T"]},
        {"columns": ["A", "T"], "rows": [["x", "y"], ["x"]]},
        {"columns": ["A", "T"], "rows": [["x", None]]},
    ],
)
def test_malformed_tables_are_refused(pins):
    with pytest.raises(quizgen.BadPin):
        quizgen.generate(GAIN, 0, pins)


def columns_of(variant):
    header = next(line for line in variant.text.splitlines() if line.startswith("| Example"))
    return header.strip("| ").split(" | ")[1:]


def test_grow_tree(drawn):
    for v in drawn("learning.grow-tree", 150):
        p, names = v.parameters, columns_of(v.variant)
        cases = np.array(p["cases"])
        splits, predictions = [], np.zeros(len(cases))
        waiting = [(np.array(p["rows"]), np.ones(len(cases), bool), 0)]
        while waiting:
            rows, here, depth = waiting.pop()
            gains = mutual_information(rows)
            if depth == p["depth"] or len(rows) < p["smallest"] or max(gains) < 1e-12:
                predictions[here] = rows[:, -1].mean()
                continue
            f = first_greatest(gains)
            splits.append(names[f])
            for bit in (1, 0):
                waiting.append((rows[rows[:, f] == bit], here & (cases[:, f] == bit), depth + 1))
        assert v["splits"] == splits
        assert v["predictions"] == approx(predictions)


def test_tree_log_loss_from_the_figure(drawn):
    for v in drawn("learning.tree-log-loss", 100):
        names, rows, reached = columns_of(v.variant), v.parameters["rows"], []
        for row in rows:
            node = v.variant.figures[0].data
            while below := {child["branch"]: child for child in node["children"]}:
                node = below[str(row[names.index(node["label"])])]
            reached.append(float(Fraction(node["label"])))
        labels = [row[-1] for row in rows]
        assert v["chances"] == approx(np.abs(1 - np.array(labels) - reached))
        nats = log_loss(labels, reached)
        assert v["log_loss"] == approx(nats / np.log(2) if v.parameters["unit"] == "bits" else nats)
