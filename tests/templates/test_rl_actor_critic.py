"""The maze of three junctions, and the actor-critic that learns it."""

import csv
import hashlib
import itertools

import autograd
import autograd.numpy as anp
import numpy as np
from pytest import approx
from scipy.special import softmax

import quizgen

TURNS = ["left", "right"]
TEXTBOOK = [0, 5, 2, 0]


def solved(rewards, p_left):
    """The Bellman equations, as a linear system."""
    policy = np.array([[p, 1 - p] for p in p_left])
    moves = np.zeros((3, 3))
    moves[0, 1:] = policy[0]
    earned = (policy * np.reshape([0, 0, *rewards], (3, 2))).sum(axis=1)
    return list(np.linalg.solve(np.eye(3) - moves, earned))


def test_maze_values(drawn):
    for v in drawn("rl.maze-values", 200):
        assert v["values"] == approx(solved(**v.floats))


def test_maze_values_of_the_textbook(pinned):
    assert pinned("rl.maze-values", rewards=TEXTBOOK, p_left=[0.5] * 3)["values"] == [1.75, 2.5, 1]
    assert pinned("rl.maze-values", rewards=TEXTBOOK, p_left=[1, 0, 1])["values"] == [5, 5, 2]


def test_one_step_follows_the_gradient_of_the_log_probability(drawn):
    def log_chance(scores, turn):
        return scores[turn] - anp.log(anp.sum(anp.exp(scores)))

    variants = drawn("rl.actor-critic", 150)
    for v in variants:
        p = v.floats
        turn, scores = TURNS.index(p["turn"]), p["beta"] * np.array(p["m"], dtype=float)
        value = dict(zip("ABC", p["values"], strict=True))
        targets = {"A": [value["B"], value["C"]], "B": p["rewards"][:2], "C": p["rewards"][2:]}
        target, old = targets[p["junction"]][turn], value[p["junction"]]
        assert v["probability"] == approx(softmax(scores)[turn])
        assert v["delta"] == approx(target - old)
        assert v["critic"] == approx((1 - p["epsilon"]) * old + p["epsilon"] * target)
        change = p["epsilon"] * (target - old) * autograd.grad(log_chance)(scores, turn)
        assert v["actor"] == approx(list(p["m"] + change))
    assert {v.floats["junction"] for v in variants} == set("ABC")


def test_one_step_of_the_textbook_and_its_follow_through(pinned):
    pins = {"rewards": TEXTBOOK, "values": [1.75, 2.5, 1], "m": [0, 0], "epsilon": 0.5, "beta": 1}
    left, right = (pinned("rl.actor-critic", **pins, junction="A", turn=turn) for turn in TURNS)
    assert (left["delta"], right["delta"]) == (0.75, -0.75)
    result = quizgen.grade(left.variant, {"delta": "2", "critic": "2.75", "actor": "0.5, -0.5"})
    assert {result.parts[name].status for name in ("critic", "actor")} == {"follow-through"}


def test_biased_start(drawn):
    variants = drawn("rl.actor-critic-bias", 200)
    for v in variants:
        p = v.floats
        p_left = [0.5, *(p["bias"] if turn == "left" else 1 - p["bias"] for turn in p["favoured"])]
        values = solved(p["rewards"], p_left)
        assert softmax([p["beta"] * v["gap"], 0])[0] == approx(p["bias"])
        assert v["values"] == approx(values)
        assert v["delta"] == approx(values[1] - values[0])
        side = int(solved(p["rewards"], [0.51, *p_left[1:]])[0] < values[0])
        way = "towards" if np.argmax(p["rewards"]) // 2 == side else "away"
        assert v["effect"] == f"{TURNS[side]}-{way}"
        marked = [turn != p["favoured"][0] for turn in TURNS]
        assert 1 / v["wait"] == approx(solved([*marked, 0, 0], p_left)[0])
    assert len({v["effect"] for v in variants}) == 4


def test_biased_start_of_the_homework(pinned):
    v = pinned("rl.actor-critic-bias", rewards=TEXTBOOK, favoured=["left"] * 2, bias=0.99, beta=1)
    assert (round(v["gap"], 3), v["values"], v["effect"]) == (
        4.595,
        [1.015, 0.05, 1.98],
        "right-away",
    )


def test_a_run_follows_from_its_file(drawn, pinned):
    homework = pinned("rl.actor-critic-run", rewards=TEXTBOOK, epsilon=0.5, beta=1, trials=100)
    for v in [*drawn("rl.actor-critic-run", 100), homework]:
        p = v.floats
        value = dict.fromkeys("ABC", 0.0)
        m = {u: np.array([p["head_start"] * (u != "A"), 0.0]) for u in "ABC"}
        ends = dict(zip(itertools.product("BC", TURNS), p["rewards"], strict=True))
        rows = list(csv.DictReader(v.variant.attachments[0].text.splitlines()))
        assert len(rows) == p["trials"]
        for row in rows:
            there, reward = row["junction"], float(row["reward"])
            assert there == {"left": "B", "right": "C"}[row["turn_at_A"]]
            assert reward == ends[there, row["turn_there"]]
            for u, turn, target in [
                ("A", row["turn_at_A"], value[there]),
                (there, row["turn_there"], reward),
            ]:
                step = p["epsilon"] * (target - value[u])
                m[u] += step * (np.eye(2)[TURNS.index(turn)] - softmax(p["beta"] * m[u]))
                value[u] += step
            if row["trial"] == "5":
                assert v["early"] == approx(softmax(p["beta"] * m["A"])[0])
        assert v["values"] == approx(list(value.values()))
        assert v["leads"] == approx([left - right for left, right in m.values()], abs=1e-9)


def test_a_run_is_fixed_by_its_parameters_on_every_platform():
    pins = {"rewards": TEXTBOOK, "epsilon": 0.5, "beta": 1, "head_start": 0, "trials": 30, "rat": 7}
    for seed in (1, 2):
        variant = quizgen.generate("rl.actor-critic-run", seed, pins)
        assert (
            hashlib.sha256(variant.attachments[0].text.encode()).hexdigest()[:12] == "373a2a0f48f1"
        )
        assert variant.to_dict()["parts"][2]["key"]["value"] == [
            "6.34107183297",
            "-7.55760235416",
            "0",
        ]
