"""Belief networks, against pyagrum, networkx and whole joint tables in numpy."""

import random
import re
import warnings
from itertools import combinations, product
from math import prod

import networkx as nx
import numpy as np
import pytest
from pytest import approx

import quizgen
from quizgen import BadPin

# Its bindings warn as they load, and crash the interpreter if that warning is an error.
with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
    import pyagrum as gum


def node(parents, *chances):
    rows = map("".join, product("TF", repeat=len(parents)))
    return {"parents": parents, "p_true": dict(zip(rows, chances, strict=True))}


FIRE_ALARM = {
    "Report": node(["Leaving"], 0.75, 0.01),
    "Alarm": node(["Tampering", "Fire"], 0.5, 0.85, 0.99, 0.0001),
    "Leaving": node(["Alarm"], 0.88, 0.001),
    "Smoke": node(["Fire"], 0.9, 0.01),
    "Fire": node([], 0.01),
    "Tampering": node([], 0.02),
}


def graph_of(parents):
    return nx.DiGraph(parents).reverse()


def subsets(names):
    return [set(some) for n in range(len(names) + 1) for some in combinations(names, n)]


def by_pyagrum(network, evidence, query):
    net = gum.BayesNet()
    for name in network:
        net.add(gum.LabelizedVariable(name, "", ["F", "T"]))
    for name, own in network.items():
        for parent in own["parents"]:
            net.addArc(parent, name)
        for row, p in own["p_true"].items():
            net.cpt(name)[dict(zip(own["parents"], row, strict=True))] = [1 - p, p]
    inference = gum.LazyPropagation(net)
    inference.setNumberOfThreads(1)
    inference.setEvidence({name: int(truth) for name, truth in evidence.items()})
    return inference.posterior(query)[1]


def test_posterior(drawn):
    for v in drawn("beliefs.posterior", 150):
        assert v["posterior"] == approx(by_pyagrum(**v.floats))


@pytest.mark.parametrize(
    ("evidence", "query", "expected"),
    [
        ({}, "Report", 0.028),
        ({"Report": True}, "Tampering", 0.399),
        ({"Report": True}, "Fire", 0.231),
        ({"Report": True, "Smoke": True}, "Fire", 0.964),
        ({"Report": True, "Smoke": True}, "Tampering", 0.028),
        ({"Report": True, "Smoke": False}, "Tampering", 0.501),
        ({"Smoke": True}, "Tampering", 0.02),
        ({"Smoke": True}, "Smoke", 1),
        ({"Smoke": False}, "Smoke", 0),
    ],
)
def test_posterior_in_the_fire_alarm_network(pinned, evidence, query, expected):
    v = pinned("beliefs.posterior", network=FIRE_ALARM, evidence=evidence, query=query)
    assert round(v["posterior"], 3) == expected


def test_a_drawn_posterior_cannot_be_read_off_a_table(drawn):
    for v in drawn("beliefs.posterior", 150):
        p = v.parameters
        graph = graph_of({name: own["parents"] for name, own in p["network"].items()})
        named = {p["query"], *p["evidence"]}
        hidden = {above for name in named for above in nx.ancestors(graph, name)} - named
        assert hidden
        assert not nx.is_d_separator(graph, p["query"], hidden, set(p["evidence"]))


def test_a_tiny_posterior_is_not_zero(pinned):
    evidence = {"Alarm": False, "Smoke": False}
    v = pinned("beliefs.posterior", network=FIRE_ALARM, evidence=evidence, query="Fire")
    assert v.status("posterior", f"{by_pyagrum(FIRE_ALARM, evidence, 'Fire'):.3e}") == "correct"
    assert v.status("posterior", 0) == "incorrect"


@pytest.mark.parametrize("size", [8, 12, 20, 30])
def test_posterior_in_large_networks(pinned, size):
    rng = random.Random(size)
    names = [f"node_{n}" for n in rng.sample(range(size), size)]
    network = {}
    for n in rng.sample(range(size), size):
        parents = rng.sample(names[:n], min(n, rng.randint(1, 3)))
        chances = [rng.randint(1, 10**6 - 1) / 10**6 for _ in range(2 ** len(parents))]
        network[names[n]] = node(parents, *chances)
    pins = {"network": network, "evidence": dict.fromkeys(names[-4:], False), "query": names[1]}
    v = pinned("beliefs.posterior", **pins)
    assert v["posterior"] == approx(by_pyagrum(**pins))
    key = quizgen.load_key(v.variant.to_dict()["parts"][0]["key"])
    assert key.judge(f"{v['posterior']:.4g}").status == "correct"


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"Fire": node(["Report"], 0.1, 0.2)}, "no cycle, but has .*Fire"),
        ({"Fire": node(["Fire"], 0.1, 0.2)}, "no cycle"),
        ({"Fire": node(["Match"], 0.1, 0.2)}, "lacks Match"),
        ({"Smoke": node(["Fire", "Fire"], 0.1, 0.2, 0.3, 0.4)}, "twice"),
        ({"Smoke": {"parents": ["Fire"], "p_true": {"T": 0.9}}}, 'missing the row "F" .* Smoke'),
        ({"Fire": {"parents": [], "p_true": {"": 0.1, "T": 0.9}}}, 'a row "T"'),
        ({"Fire": node([], 1.5)}, "from 0 to 1"),
        ({"Smoke": node(["Fire"], 0, 0)}, "evidence .* probability 0"),
    ],
)
def test_posterior_refuses(pinned, change, reason):
    with pytest.raises(BadPin, match=reason):
        pinned("beliefs.posterior", network=FIRE_ALARM | change, evidence={"Smoke": True})


def test_factors(drawn):
    for v in drawn("beliefs.factors", 150):
        p = v.floats
        observed, *rest = p["roles"]
        over_f, over_g = sorted([observed, *rest[:2]]), "".join(sorted(rest[1:]))
        h = np.reshape(p["f"], (2, 2, 2)).take(0 if p["value"] else 1, over_f.index(observed))
        inputs, both = f"{''.join(sorted(rest[:2]))},{over_g}", "".join(sorted(rest))
        g = np.reshape(p["g"], (2, 2))
        assert v["conditioned"] == approx(h.ravel())
        assert v["product"] == approx(np.einsum(f"{inputs}->{both}", h, g).ravel())
        left = both.replace(p["summed"], "")
        assert v["total"] == approx(np.einsum(f"{inputs}->{left}", h, g).ravel())


def test_elimination(drawn):
    for v in drawn("beliefs.elimination", 150):
        p = v.floats
        assert v["posterior"] == approx(by_pyagrum(p["network"], p["evidence"], p["query"]))
        seen, factors = p["evidence"], []
        for name, own in p["network"].items():
            true = np.array([own["p_true"][row] for row in sorted(own["p_true"], reverse=True)])
            over = name + "".join(own["parents"])
            table = np.reshape([true, 1 - true], (2,) * len(over))
            index = tuple(int(not seen[n]) if n in seen else slice(None) for n in over)
            factors.append(("".join(n for n in over if n not in seen), table[index]))
        for number, name in enumerate(p["order"], 1):
            scopes, tables = zip(*(f for f in factors if name in f[0]), strict=True)
            over = "".join(sorted(set("".join(scopes)) - {name}))
            new = np.einsum(f"{','.join(scopes)}->{over}", *tables)
            assert v[f"factor_{number}"] == approx(new.ravel())
            factors = [f for f in factors if name not in f[0]] + [(over, new)]
        middle = [f"{verb}-{name}" for name in p["order"] for verb in ("multiply", "sum")]
        assert v["steps"] == ["tables", "observe", *middle, "combine", "normalise"]


@pytest.mark.parametrize(("order", "accepted"), [(["B", "C"], True), (["C", "B"], False)])
def test_observing_may_wait_while_it_costs_nothing(pinned, order, accepted):
    chain = {"A": node([], 0.3)} | {b: node([a], 0.8, 0.1) for a, b in ("AB", "BC", "CD")}
    v = pinned("beliefs.elimination", network=chain, evidence={"D": True}, query="A", order=order)
    one, two = (f"multiply-{name}, sum-{name}" for name in order)
    late = f"tables, {one}, observe, {two}, combine, normalise"
    assert (v.status("steps", late) == "correct") == accepted


def test_elimination_follows_through(pinned):
    chain = {"A": node([], 0.3), "B": node(["A"], 0.8, 0.1), "C": node(["B"], 0.6, 0.2)}
    v = pinned("beliefs.elimination", network=chain, evidence={"C": True}, query="A")
    answers = {"factor_1": "0.7, 0.1", "posterior": "0.75"}
    assert quizgen.grade(v.variant, answers).parts["posterior"].status == "follow-through"


def test_elimination_cost(drawn):
    for v in drawn("beliefs.elimination-cost", 200):
        p = v.parameters
        moral = nx.moral_graph(graph_of(p["parents"]))
        assert v["scope"] == sorted(moral[p["orders"][0][0]])
        for number, order in enumerate(p["orders"], 1):
            graph, sizes = moral.copy(), []
            for name in order:
                sizes.append(prod(p["sizes"][n] for n in (name, *graph[name])))
                graph.add_edges_from(list(combinations(graph[name], 2)))
                graph.remove_node(name)
            assert v[f"largest_{number}"] == max(sizes)


def test_factorisation(drawn):
    for v in drawn("beliefs.factorisation", 200):
        p, net = v.parameters, gum.BayesNet()
        for name, size in p["sizes"].items():
            net.add(name, size)
        for arc in graph_of(p["parents"]).edges:
            net.addArc(*arc)
        options = dict(v.variant.part("factors").options)
        chosen = [re.findall("[A-G]", options[label]) for label in v["factors"]]
        assert [(name, set(given)) for name, *given in chosen] == [
            (name, set(net.cpt(name).names) - {name}) for name in sorted(net.names())
        ]
        assert v["free"] == net.dim()
        assert v["joint"] == round(10 ** net.log10DomainSize()) - 1


def test_independence(drawn):
    for v in drawn("beliefs.independence", 150):
        p = v.parameters
        graph = graph_of(p["parents"])
        for part, seen in (("before", {*p["observed"]}), ("after", {*p["observed"], p["extra"]})):
            others = sorted(set(graph) - seen - {p["source"]})
            assert v[part] == [n for n in others if nx.is_d_separator(graph, p["source"], n, seen)]
        for path in re.findall(r"\$([^$]*)\$ is open", v.variant.solution):
            assert nx.is_simple_path(graph.to_undirected(), re.findall("[A-G]", path))
        every = subsets(sorted(set(graph) - set(p["pair"])))
        working = [some for some in every if nx.is_d_separator(graph, *p["pair"], some)]
        for some in every:
            valid = some in working and len(some) == len(working[0])
            assert (v.status("blockers", ",".join(some) or "{}") == "correct") == valid


def encodes(joint, parents):
    """Whether the joint's own conditionals multiply back to it."""

    def marginal(names):
        return joint.sum(tuple(n for n in range(3) if "ABC"[n] not in names), keepdims=True)

    above = prod(marginal([name, *own]) for name, own in parents.items())
    return np.allclose(above, joint * prod(map(marginal, parents.values())), rtol=1e-9, atol=0)


def parents_of(arrows):
    return {name: [a for a, b in arrows.split() if b == name] for name in "ABC"}


def check_build(v):
    p = v.floats
    joint, (x, y, z) = np.reshape(p["joint"], (2, 2, 2)), p["order"]
    for part, name, earlier in (("second", y, [x]), ("third", z, [x, y])):
        full = {x: [], y: [x], z: [x, y]}
        working = [some for some in subsets(earlier) if encodes(joint, full | {name: some})]
        for some in subsets(earlier):
            valid = some in working and len(some) == len(working[0])
            assert (v.status(part, ",".join(some) or "{}") == "correct") == valid
    networks = enumerate([p["proposal"], *p["rivals"]], 1)
    assert v["encodes"] == [f"N{n}" for n, arrows in networks if encodes(joint, parents_of(arrows))]
    (one, other), _, given = v["condition"].partition(" given ")
    assert nx.is_d_separator(graph_of(parents_of(p["proposal"])), one, other, set(given))


def test_build(drawn):
    for v in drawn("beliefs.build", 150):
        check_build(v)


@pytest.mark.parametrize(
    "joint",
    [
        pytest.param([0.5, 0, 0, 0, 0, 0, 0, 0.5], id="copies"),
        pytest.param([0, 0.25, 0.25, 0, 0.25, 0, 0, 0.25], id="exclusive or"),
        pytest.param([0.125] * 8, id="uniform"),
        pytest.param([1, 0, 0, 0, 0, 0, 0, 0], id="certain"),
    ],
)
def test_build_with_degenerate_joints(pinned, joint):
    check_build(pinned("beliefs.build", joint=joint))
