"""The search templates, against networkx, recursion and brute force."""

import heapq
import itertools
import random
from collections import deque
from fractions import Fraction

import networkx as nx
import pytest
import sympy
from pytest import approx

import quizgen

ROADS = """Arad Zerind 75, Arad Sibiu 140, Arad Timisoara 118, Zerind Oradea 71, Oradea Sibiu 151,
    Timisoara Lugoj 111, Lugoj Mehadia 70, Mehadia Drobeta 75, Drobeta Craiova 120,
    Craiova Rimnicu_Vilcea 146, Craiova Pitesti 138, Sibiu Fagaras 99, Sibiu Rimnicu_Vilcea 80,
    Rimnicu_Vilcea Pitesti 97, Fagaras Bucharest 211, Pitesti Bucharest 101, Bucharest Giurgiu 90,
    Bucharest Urziceni 85, Urziceni Hirsova 98, Hirsova Eforie 86, Urziceni Vaslui 142,
    Vaslui Iasi 92, Iasi Neamt 87"""
TO_BUCHAREST = """Arad 366, Bucharest 0, Craiova 160, Drobeta 242, Eforie 161, Fagaras 176,
    Giurgiu 77, Hirsova 151, Iasi 226, Lugoj 244, Mehadia 241, Neamt 234, Oradea 380, Pitesti 100,
    Rimnicu_Vilcea 193, Sibiu 253, Timisoara 329, Urziceni 80, Vaslui 199, Zerind 374"""


def records(text):
    for *names, number in map(str.split, text.split(",")):
        yield *(name.replace("_", " ") for name in names), int(number)


ROMANIA = {
    "edges": [[*ends, km] for a, b, km in records(ROADS) for ends in ((a, b), (b, a))],
    "start": "Arad",
    "goal": "Bucharest",
}
STRAIGHT_LINE = dict(records(TO_BUCHAREST))


def digraph(v):
    graph = nx.DiGraph()
    for tail, head, *cost in sorted(v.parameters["edges"]):
        graph.add_edge(tail, head, weight=cost[0] if cost else 1)
    return graph


def cost_of(graph, path):
    return nx.path_weight(graph, list(path), "weight")


def to_goal(graph):
    return nx.shortest_path_length(graph, target="G", weight="weight")


def best_first(graph, h, start="S", goal="G"):
    """With a heap, from which stale entries are dropped as they come out."""
    age = itertools.count()
    heap, order = [(h[start], start, next(age), 0, [start])], []
    while True:
        _, node, _, g, path = heapq.heappop(heap)
        if node in order:
            continue
        order.append(node)
        if node == goal:
            return order, path, g
        for head, arc in graph[node].items():
            total = g + arc["weight"]
            heapq.heappush(heap, (total + h[head], head, next(age), total, [*path, head]))


def descend(graph, allowed, path=("S",)):
    """Every allowed cycle-free path, in depth-first order."""
    yield path
    for head in sorted(graph[path[-1]]):
        if head not in path and allowed((*path, head)):
            yield from descend(graph, allowed, (*path, head))


def until_goal(paths):
    taken = []
    for path in paths:
        taken.append(path)
        if path[-1] == "G":
            break
    return taken


def ends(paths):
    return [path[-1] for path in paths]


def test_a_star(drawn):
    for v in drawn("search.a-star", 200):
        expected = best_first(digraph(v), v.parameters["heuristic"])
        assert (v["order"], v["path"], v["cost"]) == expected


def test_a_star_on_the_road_map(pinned):
    v = pinned("search.a-star", **ROMANIA, heuristic=STRAIGHT_LINE)
    assert v["order"] == ["Arad", "Sibiu", "Rimnicu Vilcea", "Fagaras", "Pitesti", "Bucharest"]
    assert v.status("path", "Arad -> Sibiu -> rimnicu vilcea -> Pitesti -> Bucharest") == "correct"
    assert (v["cost"], v.status("cost", 450)) == (418, "incorrect")


def test_a_star_with_cycles_ties_zeros_and_wild_heuristics(pinned):
    rng = random.Random(1)
    for _ in range(100):
        names = [f"Town {letter}{n}" for letter in "ABC" for n in range(10)][: rng.randint(2, 30)]
        rng.shuffle(names)
        arcs = {*itertools.pairwise(names), *(tuple(rng.choices(names, k=2)) for _ in names * 3)}
        h = {name: rng.randint(0, 4) for name in names}
        edges = [[*arc, rng.choice([0, 1, 1, 2, 2.5])] for arc in sorted(arcs)]
        v = pinned("search.a-star", edges=edges, heuristic=h, start=names[0], goal=names[-1])
        assert (v["order"], v["path"], v["cost"]) == best_first(digraph(v), h, names[0], names[-1])


def test_a_star_does_not_reopen(pinned):
    edges = [["S", "A", 1], ["S", "B", 3], ["A", "B", 1], ["B", "G", 5]]
    v = pinned("search.a-star", edges=edges, heuristic={"S": 0, "A": 5, "B": 0, "G": 0})
    assert (v["order"], v["path"], v["cost"]) == (list("SBAG"), list("SBG"), 8)
    assert "costs only 7" in v.variant.solution


def test_a_star_ties_ignore_capitals_and_accept_either_path(pinned):
    edges = [["S", "a", 1], ["S", "B", 1], ["a", "G", 1], ["B", "G", 1], ["S", "G", 3]]
    v = pinned("search.a-star", edges=edges, heuristic=dict.fromkeys("SaBG", 0))
    assert v["order"] == list("SaBG")
    assert [v.status("path", p) for p in ("SaG", "SBG", "SG")] == ["correct"] * 2 + ["incorrect"]


@pytest.mark.parametrize(
    ("pins", "reason"),
    [
        ({"edges": [["S", "A", 1], ["G", "A", 1]], "goal": "G"}, "path from start to goal"),
        ({"edges": [["S", "G", -1]]}, "edges"),
        ({"edges": [["S", "G", 1]], "heuristic": {"G": 0}}, "heuristic has a value"),
        ({"edges": [[n, n + 1, 1] for n in range(30)]}, "at most 30 nodes"),
        ({"start": "Arad"}, "start is one of"),
    ],
)
def test_a_star_refuses_undefined_questions(pins, reason):
    with pytest.raises(quizgen.BadPin, match=reason):
        quizgen.generate("search.a-star", 0, pins)


def test_least_cost_first(drawn, pinned):
    for v in drawn("search.least-cost-first", 150):
        graph = digraph(v)
        assert (v["order"], v["path"], v["cost"]) == best_first(graph, dict.fromkeys(graph, 0))
        assert v["cost"] == to_goal(graph)["S"]
        for path in nx.all_shortest_paths(graph, "S", "G", "weight"):
            assert v.status("path", ",".join(path)) == "correct"
    assert pinned("search.least-cost-first", **ROMANIA)["cost"] == 418


def test_depth_first(drawn):
    for v in drawn("search.depth-first", 200):
        graph = digraph(v)
        if v.parameters["pruning"] == "cycle":
            paths = until_goal(descend(graph, lambda path: True))
            assert (v["order"], v["path"]) == (ends(paths), list(paths[-1]))
        else:
            order = list(nx.dfs_preorder_nodes(graph, "S"))
            assert v["order"] == order[: order.index("G") + 1]
            assert v["path"] == nx.shortest_path(nx.dfs_tree(graph, "S"), "S", "G")


def test_breadth_first(drawn, pinned):
    for v in drawn("search.breadth-first", 150):
        graph = digraph(v)
        order = ["S", *(head for _, head in nx.bfs_edges(graph, "S"))]
        assert v["order"] == order[: order.index("G") + 1]
        assert v["path"] == nx.shortest_path(nx.bfs_tree(graph, "S"), "S", "G")
        assert v["cost"] == cost_of(graph, v["path"])
    assert pinned("search.breadth-first", **ROMANIA)["cost"] == 450


def test_iterative_deepening(drawn):
    for v in drawn("search.iterative-deepening", 150):
        graph = digraph(v)
        passes = [
            ends(until_goal(descend(graph, lambda path, limit=limit: len(path) <= limit + 1)))
            for limit in range(to_goal(graph)["S"] + 1)
        ]
        assert [v["failed_pass"], v["final_pass"]] == passes[-2:]
        assert v["visits"] == sum(map(len, passes))


def test_ida_star(drawn):
    for v in drawn("search.ida-star", 150):
        graph, h = digraph(v), v.parameters["heuristic"]
        f = {p: cost_of(graph, p) + h[p[-1]] for p in descend(graph, lambda path: True)}
        assert v["bounds"] == sorted(set(f.values()))[:3]
        assert v.status("bounds", f"{h['S']}, {h['S'] + 1}, {h['S'] + 2}") != "correct"
        cheap = {path for path in f if f[path] <= to_goal(graph)["S"]}
        paths = until_goal(descend(graph, cheap.__contains__))
        assert (v["final_pass"], v["path"]) == (ends(paths), list(paths[-1]))


def test_graph_basics(drawn):
    for v in drawn("search.graph-basics", 150):
        graph, start, goal = digraph(v), v.parameters["start"], v.parameters["goal"]
        assert set(v["neighbours"]) == set(graph[start])
        assert set(v["on_cycles"]) == {node for cycle in nx.simple_cycles(graph) for node in cycle}
        shortest = list(nx.all_shortest_paths(graph, start, goal))
        for path in nx.all_simple_paths(graph.to_undirected(), start, goal, len(shortest[0])):
            assert (v.status("path", ",".join(path)) == "correct") == (path in shortest)


def test_generic_frontier(drawn):
    for v in drawn("search.generic-frontier", 150):
        graph = digraph(v)
        history = v.variant.text.rpartition(": ")[2].rstrip(".").split(", ")
        added = [path + head for path in history for head in graph[path[-1]]]
        frontier = [path for path in added if path not in history]
        assert v["size"] == len(frontier)
        assert (v["queue"], v["stack"]) == (list(frontier[0]), list(frontier[-1]))
        costs = {path: cost_of(graph, path) for path in frontier}
        for path, cost in costs.items():
            assert (v.status("priority", path) == "correct") == (cost == min(costs.values()))


def test_state_space(drawn):
    for v in drawn("search.state-space", 100):
        left, right, start, target = (v.parameters[n] for n in ("left", "right", "start", "target"))
        states = list(itertools.product(range(left + 1), range(right + 1)))
        graph = nx.DiGraph()
        for x, y in states:
            same_total = [state for state in states if sum(state) == x + y]
            after = {(0, y), (left, y), (x, 0), (x, right), min(same_total), max(same_total)}
            graph.add_edges_from(((x, y), state) for state in after - {(x, y)})
        goals = [state for state in states if target in state]
        assert (v["states"], v["goals"]) == (len(states), len(goals))
        assert set(v["successors"]) == {f"({x},{y})" for x, y in graph[tuple(start)]}
        assert v["length"] == nx.multi_source_dijkstra(graph.reverse(), goals, tuple(start))[0]


def explore(b, d, m, as_stack):
    """The paths removed, and the frontier's greatest size."""
    frontier, removed, largest = deque([()]), [], 1
    while (path := frontier.popleft()) != (b - 1,) * d:
        removed.append(path)
        children = [(*path, child) for child in range(b) if len(path) < m]
        if as_stack:
            frontier.extendleft(reversed(children))
        else:
            frontier.extend(children)
        largest = max(largest, len(frontier))
    return [*removed, path], largest


@pytest.mark.parametrize(("b", "d", "m"), [(2, 1, 2), (2, 3, 7), (3, 2, 5), (4, 3, 4), (5, 1, 4)])
def test_complexity_against_real_searches(pinned, b, d, m):
    nodes = [path for k in range(m + 1) for path in itertools.product(range(b), repeat=k)]
    deep, stack = explore(b, d, m, as_stack=True)
    wide, queue = explore(b, d, m, as_stack=False)
    counts = {
        "tree": len(nodes),
        "shallower": sum(len(path) < d for path in nodes),
        "below": sum(len(path) == m and path[:d] != wide[-1] for path in nodes),
        "fruitless": sum(path[:1] == (0,) for path in deep),
    }
    for count, expected in counts.items():
        v = pinned("search.complexity", branching=b, goal_depth=d, max_depth=m, count=count)
        assert sympy.sympify(v["formula"]).subs({"b": b, "d": d, "m": m}) == expected
        assert (v["stack"], v["queue"]) == (stack, queue)
        assert v["seconds"] == approx(len(wide) / v.parameters["rate"])


@pytest.mark.parametrize("resource", ["time", "memory"])
@pytest.mark.parametrize("search", ["depth-first", "breadth-first"])
def test_growth_against_real_searches(pinned, resource, search):
    def used(d, m):
        removed, largest = explore(2, d, m, search == "depth-first")
        return len(removed) if resource == "time" else largest

    ratio, depth = max((used(6, 7) / used(3, 7), "d"), (used(3, 10) / used(3, 7), "m"))
    v = pinned("search.complexity", resource=f"{resource} of {search} search")
    assert v["growth"] == f"{'exponential' if ratio > 4 else 'linear'}-{depth}"


def test_heuristic_check(drawn):
    kinds = set()
    for v in drawn("search.heuristic-check", 200):
        graph, h = digraph(v), v.parameters["heuristic"]
        true = to_goal(graph)
        assert v["true_costs"] == [true[node] for node in sorted(graph) if node != "G"]
        assert set(v["inadmissible"]) == {node for node in graph if h[node] > true[node]}
        broken = {n + m for n, m, cost in graph.edges(data="weight") if h[n] - h[m] > cost}
        assert set(v["inconsistent"]) == broken
        kinds.add((bool(v["inadmissible"]), bool(broken)))
    assert kinds == {(False, False), (False, True), (True, True)}


def expanded_with_worst_ties(graph, h):
    heap, expanded = [(0, False, ("S",))], set()
    while (path := heapq.heappop(heap)[2])[-1] != "G":
        expanded.add(path[-1])
        for longer in ((*path, head) for head in graph[path[-1]]):
            heapq.heappush(heap, (cost_of(graph, longer) + h[longer[-1]], "G" in longer, longer))
    return expanded


def test_heuristic_design_accepts_exactly_the_heuristics_that_work(drawn):
    rng, verdicts = random.Random(0), []
    for v in drawn("search.heuristic-design", 100, tallied=True):
        graph, shaded = digraph(v), set(v.variant.figures[0].data["shaded"])
        true, inner = to_goal(graph), sorted(set(graph) - {"S", "G"})
        assert v["cost"] == true["S"]
        assert shaded <= expanded_with_worst_ties(graph, dict.fromkeys(graph, 0))
        tries = [
            [true[n] - rng.choice([-1, 0, 0, 0, 1, 1, 2, 3, 5]) for n in inner] for _ in "x" * 8
        ]
        for values in [v["heuristic"], *tries]:
            h = dict(zip(inner, values, strict=True), S=0, G=0)
            admissible = all(0 <= h[n] <= true[n] for n in inner)
            works = admissible and not shaded & expanded_with_worst_ties(graph, h)
            assert (v.status("heuristic", values) == "correct") == works
            verdicts.append((admissible, works))
    assert min(map(verdicts.count, [(False, False), (True, False), (True, True)])) > 50


def test_relaxed_heuristic(drawn):
    for v in drawn("search.relaxed-heuristic", 100):
        p = v.parameters
        costs = {(1, 0): p["across"], (0, 1): p["upright"], (1, 1): p["diagonal"]}
        cells = list(itertools.product(range(p["columns"] + 1), range(p["rows"] + 1)))
        grid = nx.Graph()
        for (x, y), (u, w) in itertools.combinations(cells, 2):
            if cost := costs.get((abs(x - u), abs(y - w))):
                grid.add_edge((x, y), (u, w), weight=cost)
        true = nx.shortest_path_length(grid, (0, 0), weight="weight")
        assert v["relaxed"] == true[cells[-1]]
        at_robot = {
            (a, b): a * p["columns"] + b * p["rows"]
            for a, b in itertools.product(range(10), repeat=2)
            if all(a * x + b * y <= true[x, y] for x, y in cells)
        }
        for shift in itertools.product((-1, 0, 1), repeat=2):
            weights = tuple(map(sum, zip(v["weights"], shift, strict=True)))
            best = at_robot.get(weights) == max(at_robot.values())
            assert (v.status("weights", weights) == "correct") == best


def test_a_star_cost(drawn):
    def expanded_when_the_goal_wins_ties(graph, h):
        return set(best_first(graph, h | {"G": Fraction(-1, 2)})[0]) - {"G"}

    for v in drawn("search.a-star-cost", 150):
        graph, p = digraph(v), v.parameters
        informed = expanded_when_the_goal_wins_ties(graph, p["heuristic"])
        blind = expanded_when_the_goal_wins_ties(graph, dict.fromkeys(graph, 0))
        assert (set(v["certain"]), set(v["extra"])) == (informed, blind - informed)
        fits = [
            d for d in range(99) if p["branching"] ** d * p["node_bytes"] <= p["gigabytes"] * 1e9
        ]
        assert v["depth"] == max(fits)
