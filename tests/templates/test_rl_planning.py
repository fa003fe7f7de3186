"""Returns, models, Bellman equations and dynamic programming."""

import itertools
from fractions import Fraction

import networkx as nx
import numpy as np
import pytest
from pytest import approx
from scipy.optimize import brentq

import quizgen

SHIFTS = {"up": (-1, 0), "right": (0, 1), "down": (1, 0), "left": (0, -1)}


def summed(rewards, gamma):
    return float(np.dot(rewards, gamma ** np.arange(len(rewards))))


def evaluated(expression, **values):
    return eval(expression.replace("^", "**"), {}, values)


def test_returns(drawn):
    for v in drawn("rl.returns", 150):
        p = v.floats
        episode, stream = p["episode"], [p["opening"], *p["cycle"] * 400]
        assert v["episodic"] == approx(
            [summed(episode[t:], p["gamma"]) for t in range(len(episode))]
        )
        assert v["continuing"] == approx(summed(stream, p["gamma"]), abs=1e-9)
        assert evaluated(v["formula"], gamma=0.37) == approx(summed(stream, 0.37))


def test_a_return_may_be_written_in_any_closed_form(pinned):
    v = pinned("rl.returns", gamma=0.9, opening=2, cycle=[7])
    assert v["continuing"] == approx(65)
    assert v.status("formula", "(2 + 5γ)/(1 - γ)") == "correct"
    assert v.status("formula", "2 + 7/(1 - γ)") == "incorrect"


def test_mdp_model(drawn):
    for v in drawn("rl.mdp-model", 150):
        p = v.floats
        states = range(p["capacity"] + 1)
        orders = [[a for a in range(p["largest_order"] + 1) if s + a in states] for s in states]
        assert v["policies"] == sum(1 for _ in itertools.product(*orders))
        chances, reward = np.zeros(len(states)), 0
        for customers, chance in enumerate(p["demand"]):
            lamps, till = p["stock"] + p["order"], -p["cost"] * p["order"]
            for _ in range(customers):
                if lamps:
                    lamps, till = lamps - 1, till + p["price"]
            chances[lamps] += chance
            reward += chance * till
        assert v["next_stock"] == approx(list(chances))
        assert v["reward"] == approx(reward)


def test_reward_design(drawn):
    def plans(p, prize):
        journey = np.full(p["distance"], float(p["step_reward"]))
        journey[-1] += prize
        laps = np.full(600, float(p["step_reward"]))
        laps[p["lap"] - 1 :: p["lap"]] += p["bonus"]
        runs = {"deliver": journey, "patrol": laps, "quit": [p["step_reward"]]}
        return {plan: summed(rewards, p["gamma"]) for plan, rewards in runs.items()}

    def advantage(prize, p):
        worth = plans(p, prize)
        return worth.pop("deliver") - max(worth.values())

    for v in drawn("rl.reward-design", 120):
        worth = plans(v.floats, v.floats["prize"])
        assert [v["deliver"], v["patrol"]] == approx([worth["deliver"], worth["patrol"]], abs=1e-9)
        assert v["best"] == max(worth, key=worth.get)
        assert v["threshold"] == approx(brentq(advantage, -1e4, 1e4, args=(v.floats,)))


def test_bellman_backups(drawn):
    for v in drawn("rl.bellman", 150):
        p = v.floats
        odds = np.array([[chance, 1 - chance] for chance in p["chances"]])

        def q(gamma, x, y, z, p=p, odds=odds):
            ahead = np.array([[x, y], [z, y if p["detour"] == "Y" else 0]])
            return (odds * (np.reshape(p["rewards"], (2, 2)) + gamma * ahead)).sum(axis=1)

        point = {"gamma": 0.37, "x": 1.3, "y": -2.9, "z": 4.7}
        assert evaluated(v["formula"], w=0.23, **point) == approx(q(**point) @ [0.23, 0.77])
        on_policy = q(p["gamma"], *p["values"])
        assert v["q"] == approx(list(on_policy))
        assert v["v"] == approx(np.average(on_policy, weights=[p["p_left"], 1 - p["p_left"]]))
        assert v["v_star"] == approx(q(p["gamma"], *np.add(p["values"], p["gains"])).max())


@pytest.mark.parametrize(
    ("function", "equation"),
    [
        ("v-pi", r"\sum_a \pi(a \mid s) SUM [r + \gamma v_\pi(s')]"),
        ("v-star", r"\max_a SUM [r + \gamma v_*(s')]"),
        ("q-pi", r"SUM [r + \gamma \sum_{a'} \pi(a' \mid s') q_\pi(s', a')]"),
        ("q-star", r"SUM [r + \gamma \max_{a'} q_*(s', a')]"),
    ],
)
def test_bellman_equations_are_the_textbook_ones(function, equation):
    expected = equation.replace("SUM", r"\sum_{s', r} p(s', r \mid s, a)").replace(" ", "")
    for seed in range(8):
        part = quizgen.generate("rl.bellman", seed, {"function": function}).part("equation")
        text = dict(part.options)[part.key.value]
        assert text.replace(r"\,", "").replace(" ", "") == f"${expected}$"


def swept(rows, columns, terminals, step_reward, gamma, sweeps):
    values = np.zeros((rows, columns))
    for _ in range(sweeps):
        edged = np.pad(values, 1, mode="edge")
        around = edged[:-2, 1:-1] + edged[2:, 1:-1] + edged[1:-1, :-2] + edged[1:-1, 2:]
        values = step_reward + gamma * around / 4
        for row, column in terminals:
            values[row, column] = 0
    return values


def test_policy_evaluation(drawn):
    for v in drawn("rl.policy-evaluation", 200):
        assert np.array(v["values"]) == approx(swept(**v.floats))


@pytest.mark.parametrize(
    ("sweeps", "top_rows"),
    [
        (3, [[0, -2.4, -2.9, -3], [-2.4, -2.9, -3, -2.9]]),
        (10, [[0, -6.1, -8.4, -9], [-6.1, -7.7, -8.4, -8.4]]),
        (1000, [[0, -14, -20, -22], [-14, -18, -20, -20]]),
    ],
)
def test_sutton_and_bartos_gridworld(pinned, sweeps, top_rows):
    grid = {"rows": 4, "columns": 4, "terminals": [[0, 0], [3, 3]], "step_reward": -1, "gamma": 1}
    v = pinned("rl.policy-evaluation", **grid, sweeps=sweeps)
    assert np.round(v["values"][:2], 1).tolist() == top_rows


@pytest.mark.parametrize(
    ("rows", "columns", "terminals", "step_reward", "gamma", "sweeps"),
    [
        (12, 12, [[0, 0], [7, 3]], -0.04, 0.99, 200),
        (1, 7, [[0, 6], [0, 6]], 2.5, 0.9, 25),
        (3, 3, [], -1, 0, 4),
        (2, 2, [[0, 1]], 0, 1, 3),
        (2, 3, [[1, 1]], -1, 1, 0),
        (1, 1, [[0, 0]], -1, 1, 1),
    ],
)
def test_unusual_gridworlds(pinned, rows, columns, terminals, step_reward, gamma, sweeps):
    pins = {"rows": rows, "columns": columns, "terminals": terminals}
    pins |= {"step_reward": step_reward, "gamma": gamma, "sweeps": sweeps}
    v = pinned("rl.policy-evaluation", **pins)
    assert np.array(v["values"]) == approx(swept(**pins), rel=1e-11)
    assert v.status("values", v.variant.part("values").key.answer) == "correct"


def test_ten_sweeps_are_exact():
    pins = {"rows": 1, "columns": 2, "terminals": [[0, 0]], "step_reward": 1, "gamma": 0.9}
    variant = quizgen.generate("rl.policy-evaluation", 0, pins | {"sweeps": 10})
    key = variant.to_dict()["parts"][0]["key"]["value"][0][1]
    assert Fraction(key) == sum(Fraction(27, 40) ** k for k in range(10))


def test_policy_improvement(drawn):
    def values(policy, rewards):
        paths = nx.DiGraph()
        for cell, move in policy.items():
            to = tuple(np.add(cell, SHIFTS[move]))
            paths.add_edge(to, cell, weight=-rewards[to])
        (goal,) = set(paths) - set(policy)
        return {
            cell: -cost
            for cell, cost in nx.shortest_path_length(paths, goal, weight="weight").items()
        }

    for v in drawn("rl.policy-improvement", 150):
        rewards = dict(np.ndenumerate(v.floats["rewards"]))
        names = dict(zip(rewards, "ABCDEFGHI", strict=False))
        old = {cell: move for cell, move in np.ndenumerate(v.floats["policy"]) if move != "goal"}
        before = values(old, rewards)
        q = {
            cell: {
                move: rewards[to] + before[to]
                for move, shift in SHIFTS.items()
                if (to := tuple(np.add(cell, shift))) in rewards
            }
            for cell in old
        }
        new = {cell: max([old[cell], *q[cell]], key=q[cell].get) for cell in old}
        after = values(new, rewards)
        (asked,) = (cell for cell in old if f"from {names[cell]}," in v.variant.part("q").prompt)
        assert v["q"] == list(q[asked].values())
        assert sorted(v["switches"]) == [names[cell] for cell in old if new[cell] != old[cell]]
        assert v["new_value"] == after[asked]


def test_the_improved_value_is_often_not_just_the_best_action_value(drawn):
    variants = drawn("rl.policy-improvement", 150)
    assert sum(v["new_value"] > max(v["q"]) for v in variants) > 0.4 * len(variants)


def test_value_iteration(drawn):
    states, actions = ["A", "B", "C", "End"], ["walk", "jump"]
    for v in drawn("rl.value-iteration", 150):
        moves, rewards = np.zeros((2, 4, 4)), np.zeros((2, 4))
        for state, action, chance, to, reward in v.floats["transitions"]:
            at = actions.index(action), states.index(state)
            moves[at][states.index(to)] += chance
            rewards[at] += chance * reward
        values = np.zeros(4)
        for part in ("first", "second"):
            values = (rewards + v.floats["gamma"] * moves @ values).max(axis=0)
            assert v[part] == approx(list(values[:3]))
        assert v["action"] == actions[(rewards + v.floats["gamma"] * moves @ values)[:, 0].argmax()]


def test_value_iteration_accepts_tied_actions_and_follows_through(pinned):
    rows = [["S", "stay", 1, "S", 1], ["S", "wait", 1, "S", 1], ["S", "go", 1, "T", 0]]
    v = pinned("rl.value-iteration", transitions=rows, gamma=0.5)
    verdicts = [v.status("action", action) for action in ("stay", "wait", "go")]
    assert verdicts == ["correct", "correct", "incorrect"]
    result = quizgen.grade(v.variant, {"first": "4", "second": "3"})
    assert result.parts["second"].status == "follow-through"


@pytest.mark.parametrize(
    ("template", "pins", "reason"),
    [
        ("policy-evaluation", {"rows": 2, "columns": 2, "terminals": [[2, 0]]}, "terminals"),
        ("policy-evaluation", {"rows": 30, "columns": 30}, "rows × columns"),
        ("value-iteration", {"transitions": [["S", "a", 0.5, "T", 1]] * 3}, "add up to 1"),
        ("mdp-model", {"demand": [0.5, 0.6]}, "add up to 1"),
        (
            "policy-improvement",
            {"rewards": [[-1, -1]] * 2, "policy": [["right", "left"], ["up", "goal"]]},
            "reaches a goal",
        ),
    ],
)
def test_undefined_questions_are_refused(template, pins, reason):
    with pytest.raises(quizgen.BadPin, match=reason):
        quizgen.generate(f"rl.{template}", 0, pins)
