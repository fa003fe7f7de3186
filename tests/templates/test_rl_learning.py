"""Learning from experience: Monte Carlo, temporal differences and exploration."""

from collections import Counter
from fractions import Fraction
from itertools import product

import networkx as nx
import numpy as np
import pytest
from pytest import approx
from scipy.optimize import linprog

import quizgen


def chances(q, epsilon, first_index=False):
    """By listing every random pick, and every action that the tie-break may give."""
    tied = np.flatnonzero(np.array(q) == max(q))[: 1 if first_index else None]
    result = np.zeros(len(q))
    for pick, greedy in product(range(len(q)), tied):
        result[pick] += epsilon
        result[greedy] += 1 - epsilon
    return result / result.sum()


def blend(old, target, alpha):
    return np.average([old, target], weights=[1 - alpha, alpha])


def typed(numbers):
    return ", ".join(map(str, numbers))


def test_epsilon_greedy(drawn):
    variants = drawn("rl.epsilon-greedy")
    for v in variants:
        assert v["probabilities"] == approx(chances(v.floats["q_values"], v.floats["epsilon"]))
    tied = [(q := v.floats["q_values"]).count(max(q)) > 1 for v in variants]
    assert 0.3 < np.mean(tied) < 0.7


@pytest.mark.parametrize(
    ("q_values", "epsilon"),
    [([5], 0.3), ([0, 0, 0], 0.1), ([1, 2], 0), ([1, 2, 2], 1), (list(range(10)), 0.001)],
)
def test_epsilon_greedy_at_the_edges(pinned, q_values, epsilon):
    v = pinned("rl.epsilon-greedy", q_values=q_values, epsilon=epsilon)
    assert v["probabilities"] == approx(chances(q_values, epsilon))


def test_a_tiny_probability_is_not_zero(pinned):
    v = pinned("rl.epsilon-greedy", q_values=[1, 2], epsilon=0.001)
    assert v.status("probabilities", "0.0005, 0.9995") == "correct"
    assert v.status("probabilities", "0, 1") != "correct"


def test_monte_carlo(drawn):
    for v in drawn("rl.monte-carlo"):
        p, returns = v.floats, []
        for episode in p["episodes"]:
            states, rewards = zip(*episode, strict=True)
            times = [t for t, state in enumerate(states) if state == p["state"]]
            returns.append([np.polyval(rewards[t:][::-1], p["gamma"]) for t in times])
        assert v["returns"] == approx(np.concatenate(returns))
        assert v["first_visit"] == approx(np.mean([each[0] for each in returns if each]))
        assert v["every_visit"] == approx(np.concatenate(returns).mean())


def test_monte_carlo_follows_a_wrong_return():
    episodes = [[["A", 1], ["A", 2]], [["B", 0], ["A", 7]]]
    variant = quizgen.generate(
        "rl.monte-carlo", 0, {"state": "A", "gamma": 1, "episodes": episodes}
    )
    answers = {"returns": "6, 2, 7", "first_visit": "6.5", "every_visit": "5"}
    statuses = [part.status for part in quizgen.grade(variant, answers).parts.values()]
    assert statuses == ["partial", "follow-through", "follow-through"]


def test_method_kinds(pinned):
    v = pinned("rl.method-kinds", learners=["sarsa", "q-learning", "wanderer", "reweighted"])
    assert (set(v["control"]), set(v["off_policy"])) == ({"A", "B"}, {"B", "D"})


def test_exploring_starts(drawn):
    headings = {(-1, 0): "up", (1, 0): "down", (0, -1): "left", (0, 1): "right"}
    for v in drawn("rl.exploring-starts", 200):
        p = v.parameters
        grid = nx.grid_2d_graph(p["rows"], p["columns"]).to_directed()
        letter = {(r, c): chr(65 + r * p["columns"] + c) for r, c in grid}
        leads = {
            (letter[a], headings[b[0] - a[0], b[1] - a[1]]): letter[b]
            for a, b in grid.edges
            if letter[a] in p["policy"]
        }
        then = nx.DiGraph()
        then.add_nodes_from(leads)
        then.add_edges_from(
            (pair, (cell, p["policy"][cell])) for pair, cell in leads.items() if cell in p["policy"]
        )
        episode = {pair: {pair} | nx.descendants(then, pair) for pair in leads}
        start, watched = ((p[name], p["policy"][p[name]]) for name in ("start", "watched"))
        anywhere = set().union(*(episode[pair] for pair in p["policy"].items()))
        assert v["pairs"] == len(leads)
        assert v["fixed_start"] == len(leads.keys() - episode[start])
        assert v["random_cell"] == len(leads.keys() - anywhere)
        assert v["chance"] == approx(np.mean([watched in each for each in episode.values()]))


def test_epsilon_soft(drawn):
    for v in drawn("rl.epsilon-soft", 100):
        p = v.floats
        n = len(p["q_values"])
        entries = np.ravel(p["policy"])
        softest = linprog([-1], A_ub=np.full((len(entries), 1), 1 / n), b_ub=entries)
        assert v["largest"] == approx(softest.x[0])
        richest = linprog(
            -np.array(p["q_values"]), A_eq=[[1] * n], b_eq=[1], bounds=(p["epsilon"] / n, 1)
        )
        assert v["best"] == approx(-richest.fun)


def test_every_soft_policy_that_is_not_greedy_passes(drawn):
    verdicts = Counter()
    for v in drawn("rl.epsilon-soft", 15, tallied=True):
        q, epsilon = v.parameters["q_values"], v.parameters["epsilon"]
        floor, top = epsilon / len(q), np.argmax(q)
        for others in product([floor / 2, floor, floor * 3 / 2, floor * 2], repeat=len(q) - 1):
            policy = [*others[:top], 1 - sum(others), *others[top:]]
            greedy = np.allclose(np.array(policy, float), chances(q, float(epsilon)))
            valid = min(policy) >= floor and policy[top] >= 1 - epsilon and not greedy
            assert (v.status("construction", typed(policy)) == "correct") == valid
            verdicts[valid] += 1
            policy[top] += Fraction(1, 100)
            assert v.status("construction", typed(policy)) == "incorrect"
    assert min(verdicts[True], verdicts[False]) > 50


def td_by_hand(p, keep=lambda x: x):
    values, errors = {**p["values"], "end": 0}, []
    for t, reward in enumerate(p["rewards"]):
        here, there = p["path"][t : t + 2]
        target = keep(reward + keep(p["gamma"] * values[there]))
        errors.append(keep(target - values[here]))
        values[here] = keep(blend(values[here], target, p["alpha"]))
    return errors, [values[state] for state in p["values"]]


def test_td_zero(drawn):
    variants = drawn("rl.td-zero")
    for v in variants:
        errors, values = td_by_hand(v.floats)
        assert (v["errors"], v["new_values"]) == (approx(errors), approx(values))
        errors, values = td_by_hand(v.floats, lambda x: float(f"{x:.4g}"))
        assert v.status("errors", typed(errors)) == "correct"
        assert v.status("new_values", typed(values)) == "correct"
    assert 0.3 < np.mean([v.floats["path"][-1] == "end" for v in variants]) < 0.6


def test_td_zero_on_a_long_loop(pinned):
    v = pinned("rl.td-zero", path=["A"] * 16)
    assert v["new_values"] == approx(td_by_hand(v.floats)[1])


def test_sarsa(drawn):
    variants = drawn("rl.sarsa")
    for v in variants:
        p = v.floats
        q = np.array([*p["q_values"], [0, 0]], float)
        at = [("ABC".index(state), int(action == "right")) for state, action in p["pairs"]]
        at.append((3, 0))
        greedy_target = p["rewards"][0] + p["gamma"] * q[at[1][0]].max()
        assert v["q_learning"] == approx(blend(q[at[0]], greedy_target, p["alpha"]))
        for t, part in enumerate(["first", "second", "third"]):
            q[at[t]] = blend(q[at[t]], p["rewards"][t] + p["gamma"] * q[at[t + 1]], p["alpha"])
            assert v[part] == approx(q[at[t]])
    assert 0.1 < np.mean([len(v.floats["pairs"]) == 3 for v in variants]) < 0.4


def walk_corridor(q, p, fall=False):
    """Column 0 is right and column 1 is down. The last row is for the end of the episode."""
    for cell in range(p["length"]):
        last = cell == p["length"] - 1
        action = int(last and fall)
        reward = last * p["pit_reward" if fall else "reward"]
        q[cell, action] = blend(
            q[cell, action], reward + p["gamma"] * q[cell + 1].max(), p["alpha"]
        )


def test_q_propagation(drawn):
    for v in drawn("rl.q-propagation", 150):
        p = v.floats
        q = np.zeros((p["length"] + 1, 2))
        walk_corridor(q, p)
        assert v["first"] == approx(q[-2, 0])
        walk_corridor(q, p)
        assert v["second"] == approx(q[-3:-1, 0])
        walk_corridor(q, p, fall=True)
        assert v["third"] == approx([q[-3, 0], q[-2, 1]])
        q[:] = 0
        for _ in range(v["episodes"]):
            assert q[0, 0] == 0
            walk_corridor(q, p)
        assert q[0, 0] > 0


def test_q_propagation_of_the_course(pinned):
    v = pinned("rl.q-propagation", reward=1, pit_reward=-1, alpha=0.3, gamma=0.9)
    assert (v["first"], v["second"][0], v["third"][1]) == (0.3, 0.081, -0.3)


def test_tie_breaking(drawn):
    for v in drawn("rl.tie-breaking", 200):
        p = v.floats
        for part, epsilon, first_index in [
            ("first_index", p["epsilon"], True),
            ("more_random", p["raised"], True),
            ("random_ties", p["epsilon"], False),
        ]:
            policy = chances([0] * p["actions"], epsilon, first_index)
            assert v[part] == approx(policy[p["route"]].prod(), abs=0, rel=1e-9)
        assert v["wait"] * v["first_index"] == approx(1)
        assert v["first_index"] < min(v["more_random"], v["random_ties"])


def play_bandit(p, initial, steps):
    q, taken = np.full(len(p["rewards"]), Fraction(initial)), []
    for _ in range(steps):
        taken.append(action := q.argmax())
        q[action] = (1 - p["alpha"]) * q[action] + p["alpha"] * p["rewards"][action]
    return taken, q.astype(float)


def test_optimistic_start(drawn, pinned):
    odd = [
        pinned("rl.optimistic-start", rewards=rewards, initial=10, alpha=alpha)
        for rewards, alpha in [([-3, -1, -2], 0.5), ([0, 5, 5], 0.5), ([2, 6], 0.5), ([1, 2], 1)]
    ]
    for v in drawn("rl.optimistic-start", 100) + odd:
        p = v.parameters
        taken, q = play_bandit(p, p["initial"], len(p["rewards"]) + 3)
        assert v["order"] == ["ABCD"[action] for action in taken]
        assert v["estimates"] == approx(q)
        assert v["tries"] == play_bandit(p, p["initial"], 120)[0].count(np.argmin(p["rewards"]))
        assert v["from_zero"] == p["rewards"][play_bandit(p, 0, 30)[0][-1]]
