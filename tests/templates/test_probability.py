"""Worlds, joint tables, the chain rule and Bayes' theorem, against enumeration with numpy."""

import re

import numpy as np
import pytest
from pytest import approx

from quizgen import BadPin


def test_random_variable(drawn):
    for v in drawn("probability.random-variable", 200):
        p = v.floats
        scores, mass = np.array(p["scores"]), np.array(p["probabilities"])
        home, away = scores.T
        x = {
            "total": scores.sum(1),
            "gap": np.ptp(scores, axis=1),
            "higher": scores.max(1),
            "lead": home - away,
        }[p["variable"]]
        e = {
            "home-win": home > away,
            "away-win": home < away,
            "both-score": scores.all(1),
            "odd": home % 2 != away % 2,
        }[p["event"]]
        high = x >= p["threshold"]
        assert v["worlds"] == [f"w{n + 1}" for n in np.flatnonzero(high)]
        assert v["masses"] == approx([mass[x == value].sum() for value in np.unique(x)])
        assert v["either"] == approx(mass[high | e].sum())
        assert v["conditional"] == approx(np.average(e[high], weights=mass[high]))


def test_chain_rule(drawn):
    four = np.random.default_rng(0).dirichlet(np.ones(16)).reshape(2, 2, 2, 2)

    def marginal(names):
        return four.sum(tuple(n for n in range(4) if "WXYZ"[n] not in names), keepdims=True)

    def value(term):
        return marginal(term) / marginal(term.partition(r"\mid")[2])

    for v in drawn("probability.chain-rule", 200):
        p = v.floats
        tables = [np.array(p["p_a"]), np.array(p["p_b"]), np.reshape(p["p_c"], (2, 2))]
        joint = np.einsum("a,ab,abc->abc", *(np.stack([t, 1 - t], -1) for t in tables))
        a, b, c = (0 if truth else 1 for truth in p["outcome"])
        assert v["pair"] == approx(joint[a, b].sum())
        assert v["triple"] == approx(joint[a, b, c])
        assert v["last_two"] == approx(joint[:, b, c].sum())
        part = v.variant.part("factor")
        one, two, three = map(value, re.findall(r"P\((.*?)\)", part.prompt)[1:])
        fitting = [
            label
            for label, text in part.options
            if np.allclose(one * two * three * value(text), four)
        ]
        assert fitting == [v["factor"]]


def test_bayes(drawn):
    for v in drawn("probability.bayes", 200):
        p = v.floats
        test = [[p["specificity"], 1 - p["specificity"]], [1 - p["sensitivity"], p["sensitivity"]]]
        joint = np.einsum("h,he,hf->hef", [1 - p["prior"], p["prior"]], test, test)
        once = joint[:, int(p["first"])]
        twice = once[:, int(p["second"])]
        assert v["evidence"] == approx(once.sum())
        assert v["posterior"] == approx(once[1].sum() / once.sum())
        assert v["updated"] == approx(twice[1] / twice.sum())


def test_joint_table(drawn):
    for v in drawn("probability.joint-table", 200):
        p = v.floats
        cube = np.reshape(p["joint"], (2, 2, 2)).transpose(p["columns"])
        x, y, z = (0 if p["values"][column] else 1 for column in p["columns"])
        assert v["marginal"] == approx(cube[x].sum())
        assert v["pair"] == approx(cube[x, y].sum())
        assert v["conditional"] == approx(cube[x, y].sum() / cube[x].sum())
        assert v["given_two"] == approx(cube[x, y, z] / cube[:, y, z].sum())


@pytest.mark.parametrize(
    ("template", "pins", "reason"),
    [
        ("probability.joint-table", {"joint": [0.1] * 8}, "sum to 1"),
        ("probability.bayes", {"prior": 0, "specificity": 1, "first": True}, "possible"),
        ("probability.random-variable", {"threshold": 50}, "threshold"),
    ],
)
def test_undefined_questions_are_refused(pinned, template, pins, reason):
    with pytest.raises(BadPin, match=reason):
        pinned(template, **pins)
