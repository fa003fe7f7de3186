"""Fixed features of a history, and the top-g rule."""

import re
from itertools import count, pairwise

import numpy as np
import pytest
from pytest import approx
from sklearn.metrics import precision_score, recall_score, top_k_accuracy_score

import quizgen


def test_order_features(drawn):
    for v in drawn("sequences.order-features"):
        p = v.floats
        patterns = {
            "lag": f"(.).{{{p['lag'] - 1}}}$",
            "window": f"{p['counted']}(?=.{{0,{p['window'] - 1}}}$)",
            "total": p["counted"],
            "bigram": f"^(?=.*{p['bigram']})",
            "trigram": f"^(?=.*{p['trigram']})",
        }
        assert set(v["separating"]) == {
            name
            for name, pattern in patterns.items()
            if re.findall(pattern, p["first"]) != re.findall(pattern, p["second"])
        }
        assert v["lags"] == next(k for k in count(1) if p["first"][-k:] != p["second"][-k:])


def test_top_g(drawn):
    for number, v in enumerate(drawn("sequences.top-g", 100)):
        p = v.floats
        model = np.array(p["counts"]) / np.sum(p["counts"], axis=1, keepdims=True)
        logs = [["ABCD".index(event) for event in each] for each in p["normal"] + p["anomalous"]]
        assert v["probability"] == approx(model[logs[0][0], logs[0][1]])
        ranks = [max(np.sum(model[a] >= model[a, b]) for a, b in pairwise(each)) for each in logs]
        assert v["ranks"] == ranks
        truth = [False] * len(p["normal"]) + [True] * len(p["anomalous"])
        flags = [np.greater(ranks, g) for g in (p["g"], p["g"] + 1)]
        assert v["precision"] == approx([precision_score(truth, each) for each in flags])
        assert v["recall"] == approx([recall_score(truth, each) for each in flags])
        log = logs[number % len(logs)]
        hits = top_k_accuracy_score(log[1:], model[log[:-1]], k=p["g"], labels=range(4))
        assert flags[0][number % len(logs)] == (hits < 1)


TIED = {"counts": [[1, 1, 1]] * 3, "normal": ["AA", "AB"], "anomalous": ["AC", "CB"]}


def test_top_g_ranks_ties_alphabetically_and_follows_through(pinned):
    v = pinned("sequences.top-g", **TIED, g=1)
    assert (v["ranks"], v["recall"]) == ([1, 2, 3, 2], [1, 0.5])
    answers = {"ranks": "1, 3, 3, 1", "precision": "0.5, 0.5", "recall": "0.5, 0.5"}
    parts = quizgen.grade(v.variant, answers).parts
    assert parts["precision"].status == parts["recall"].status == "follow-through"


def test_top_g_refuses_an_undefined_precision(pinned):
    with pytest.raises(quizgen.BadPin, match="precision is defined"):
        pinned("sequences.top-g", **TIED, g=2)
