"""The templates on agents' problems, read back from what a student is shown."""

import re

import numpy as np
import pytest

import quizgen

DIMENSIONS = {
    "modularity": "flat modular hierarchical",
    "horizon": "non-planning finite indefinite infinite",
    "representation": "states features relations",
    "computation": "perfect-rationality bounded-rationality",
    "learning": "given learnt",
    "sensing": "fully-observable partially-observable",
    "effects": "deterministic stochastic",
    "preferences": "goals complex",
    "agents": "single multiple",
    "interaction": "offline online",
}


def test_each_value_is_asked_on_its_own_dimension(drawn):
    home = {value: name for name, values in DIMENSIONS.items() for value in values.split()}
    seen = set()
    for v in drawn("agents.dimensions"):
        *described, added = v.parameters["values"]
        assert [v[home[value]] for value in described] == described
        assert v["dimension"] == home[added]
        seen.update(described)
    assert seen == set(home)


def test_a_robot_with_two_values_on_one_dimension_is_refused(pinned):
    with pytest.raises(quizgen.BadPin, match="different dimensions"):
        pinned("agents.dimensions", values=["flat", "modular", "given", "goals", "single"])


def test_planners_against_the_printed_demand_and_table(drawn):
    for v in drawn("agents.behaviour"):
        text = v.variant.text.replace("$", "")
        rows = [line.split("|")[2:-1] for line in text.replace("invalid |", "inf |").splitlines()]
        table = np.array(rows[-5:], dtype=float)
        lengths, best = table[:4], table[4]
        if limit := re.search(r"up to (\d+) km", text):
            quality, good = "satisficing", lengths.max(axis=1) <= int(limit[1])
        elif margin := re.search(r"up to (\d+)%", text):
            quality = "approximate"
            good = (100 * (lengths - best) <= int(margin[1]) * best).all(axis=1)
        elif "one day in four" in text:
            quality, good = "probable", np.isfinite(lengths).mean(axis=1) >= 0.75
        else:
            quality, good = "optimal", (lengths == best).all(axis=1)
        assert v["quality"] == quality
        assert set(v["planners"]) == set(np.array(list("ABCD"))[good])
        assert v["other"] == v.parameters["case"].partition("-")[0]
