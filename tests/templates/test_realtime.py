"""The real-time search templates, against plain simulations on networkx graphs."""

import itertools
import random
from fractions import Fraction

import networkx as nx
import pytest

import quizgen


def network(edges):
    graph = nx.DiGraph()
    graph.add_weighted_edges_from(sorted(map(tuple, edges)))
    return graph


def two_way(links):
    return [[*ends, cost] for a, b, cost in links for ends in ((a, b), (b, a))]


def agent(graph, initial, state, goal, remedy=None, tie=ord):
    """The route of LRTA*, and the values that it ends with."""
    h, route = dict(initial), [state]
    factor = 2 if remedy == "weight" else 1

    def f(here, there):
        return factor * graph[here][there]["weight"] + h[there]

    while state != goal:
        around = sorted(set(graph[state]) - {goal}) if remedy == "lookahead" else []
        for node in [*around, state]:
            h[node] = max(h[node], min(f(node, other) for other in graph[node]))
        ranked = sorted(
            (h[n] - initial[n] if remedy == "avoidance" else 0, f(state, n), tie(n), n)
            for n in graph[state]
        )
        state = ranked[0][-1]
        route.append(state)
    return route, h


def test_hill_climbing(drawn):
    for v in drawn("realtime.hill-climbing"):
        graph, h, halts = (
            network(v.parameters["edges"]),
            *map(v.parameters.get, ("heuristic", "halts")),
        )
        arrows = nx.DiGraph()
        arrows.add_nodes_from(graph)
        for node in set(graph) - {"G"}:
            _, best = min((h[n] + (not halts) * arc["weight"], n) for n, arc in graph[node].items())
            if h[best] < h[node] or not halts:
                arrows.add_edge(node, best)
        route = ["S", *(head for _, head in nx.edge_dfs(arrows, "S"))]
        assert v["route"] == route
        assert set(v["failures"]) == set(graph) - nx.ancestors(arrows, "G") - {"G"}
        end = route[-1]
        endings = {
            "goal": end == "G",
            "loop": route.count(end) == 2,
            "minimum": halts and end != "G" and all(h[n] > h[end] for n in graph[end]),
            "plateau": halts and end != "G" and min(h[n] for n in graph[end]) == h[end],
        }
        assert [name for name, holds in endings.items() if holds] == [v["ending"]]


@pytest.mark.parametrize("template", ["realtime.lrta-star", "realtime.remedies"])
def test_routes_and_learnt_values(drawn, template):
    for v in drawn(template):
        graph, initial = network(v.parameters["edges"]), v.parameters["heuristic"]
        route, h = agent(graph, initial, "S", "G", v.parameters.get("remedy"))
        assert v["route"] == route
        assert v["values"] == [h[node] for node in sorted(graph) if node != "G"]
        true = nx.shortest_path_length(graph, target="G", weight="weight")
        assert all(0 <= initial[node] <= true[node] for node in graph)
        if "remedy" in v.parameters:
            assert len(route) < len(agent(graph, initial, "S", "G")[0])


def test_scrubbing_in_a_corridor(drawn):
    for v in drawn("realtime.scrubbing"):
        h = dict(enumerate(v.parameters["heuristic"]))
        graph = network(two_way((cell, cell + 1, 1) for cell in range(len(h) - 1)))
        tie = {"left": lambda cell: cell, "right": lambda cell: -cell}[v.parameters["ties"]]
        route, _ = agent(graph, h, v.parameters["start"], len(h) - 1, tie=tie)
        assert v["moves"] == len(route) - 1
        assert v["revisits"] == sum(cell in route[:k] for k, cell in enumerate(route))


@pytest.mark.parametrize(("ties", "moves", "revisits"), [("left", 10, 4), ("right", 8, 2)])
def test_a_corridor_worked_by_hand(pinned, ties, moves, revisits):
    v = pinned("realtime.scrubbing", heuristic=[1, 2, 3, 3, 2, 1, 0], start=2, ties=ties)
    assert (v["moves"], v["revisits"]) == (moves, revisits)


def test_revisits_follow_through_from_moves(pinned):
    v = pinned("realtime.scrubbing", heuristic=[1, 2, 3, 3, 2, 1, 0], start=2, ties="left")
    result = quizgen.grade(v.variant, {"moves": "12", "revisits": "6"})
    assert result.parts["revisits"].status == "follow-through"


def assert_designs_are_judged_by_behaviour(v, designs):
    costs = [v.parameters[f"cost_{ends}"] for ends in ("wx", "xy", "yz")]
    graph = network(two_way(zip("WXY", "XYZ", costs, strict=True)))
    true = nx.shortest_path_length(graph, target="Z", weight="weight")
    key, verdicts = v.variant.parts[-1].key, set()
    for design in designs:
        h = dict(zip("WXYZ", (*design, 0), strict=True))
        route, _ = agent(graph, h, "X", "Z")
        trips = route[: route.index("Y")].count("W")
        works = trips == v.parameters["trips"] and all(0 <= h[n] <= true[n] for n in h)
        assert (key.judge(", ".join(map(str, design))).status == "correct") == works, design
        verdicts.add(works)
    assert verdicts == {True, False}


@pytest.mark.parametrize("road", [(2, 1, 1, 5), (3, 1, 2, 6), (2, 2, 1, 7), (2, 1, 7, 2)])
def test_every_whole_design_on_a_small_road(pinned, road):
    pins = dict(zip(("trips", "cost_wx", "cost_xy", "cost_yz"), road, strict=True))
    designs = itertools.product(range(-1, sum(road[1:]) + 2), repeat=3)
    assert_designs_are_judged_by_behaviour(pinned("realtime.scrubbing", **pins), designs)


def test_fractional_designs_on_drawn_roads(drawn):
    rng = random.Random(0)
    for v in drawn("realtime.scrubbing", 100):
        example = [Fraction(value) for value in v["design"]]
        nearby = [[x + Fraction(rng.randint(-1, 12), 2) for x in example] for _ in range(20)]
        assert_designs_are_judged_by_behaviour(v, [example, [0, 0, 0], *nearby])


@pytest.mark.parametrize(
    ("edges", "reason"),
    [
        ([["S", "A", 1], ["S", "G", 5]], "every node"),
        (two_way([("S", "A", 0), ("S", "G", 5)]), "positive"),
        (two_way([("S", "A", 1), ("S", "G", 5000)]), "200 moves"),
    ],
)
def test_a_walk_that_would_not_end_in_time_is_refused(pinned, edges, reason):
    with pytest.raises(quizgen.BadPin, match=reason):
        pinned("realtime.lrta-star", edges=edges, heuristic=dict.fromkeys("SAG", 0))


def test_kinds_of_search(drawn):
    local = {"neighbours", "nearest", "depth", "radius", "district"}
    bounded = {"neighbours", "nearest", "depth", "sliced", "background"}
    kinds = {
        "centred": local,
        "real_time": bounded,
        "online": local | bounded | {"replan", "traffic"},
    }
    for v in drawn("realtime.online-offline", 100):
        vans = dict(zip("ABCD", v.parameters["planners"], strict=True))
        for part, kind in kinds.items():
            assert set(v[part]) == {van for van, planner in vans.items() if planner in kind}
