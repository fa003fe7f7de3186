"""Each simulation, checked by a route that shares no code with it."""

import math
from fractions import Fraction

import autograd
import autograd.numpy as anp
import networkx as nx
import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

import quizgen as qg
from quizgen.lessons.contours import outline
from quizgen.subjects import crescents, maze_runs, oja_runs, room_runs
from quizgen.subjects.q_learning import Agent
from quizgen.subjects.training import ACTIVATIONS, Network, fitted_line

ROWS = np.array(crescents.crescents(3)[:300])
X, Y = ROWS[:, :2], ROWS[:, 2]
BY_THE_BOOK = {
    "identity": lambda z: z,
    "affine": lambda z: 0.5 * z + 1,
    "tanh": anp.tanh,
    "relu": lambda z: z * (z > 0),
    "sigmoid": lambda z: 1 / (1 + anp.exp(-z)),
}


def loss(parameters, hidden):
    h, at = X, 0
    for width, name in [*hidden, (1, "identity")]:
        end = at + h.shape[1] * width
        z = anp.dot(h, parameters[at:end].reshape(-1, width)) + parameters[end : end + width]
        h, at = BY_THE_BOOK[name](z), end + width
    return anp.mean(anp.logaddexp(0, h[:, 0]) - Y * h[:, 0])


@pytest.mark.parametrize("name", ACTIVATIONS)
def test_gradients_agree_with_autograd(name):
    hidden = [(8, name), (5, "tanh"), (8, name), (3, name)]
    network = Network(hidden, qg.Stream(name))
    network.parameters += 0.05
    expected = autograd.grad(loss)(network.parameters.astype(float), hidden)
    assert np.abs(expected).max() > 0.01
    assert network.gradient(X, Y) == pytest.approx(expected, abs=1e-7)


def test_training_agrees_with_autograds_adam():
    from autograd.misc.optimizers import adam

    hidden = [(8, "tanh")] * 4
    network, slope = Network(hidden, qg.Stream("adam")), autograd.grad(loss)
    start = network.parameters.astype(float)
    expected = adam(lambda at, _: slope(at, hidden), start, num_iters=20, step_size=0.01)
    next(taken for taken in network.train(X, Y, 0.01) if taken == 20)
    assert network.parameters == pytest.approx(expected, abs=1e-4)


# No one way of turning the penalty off suits every supported version of scikit-learn.
@pytest.mark.filterwarnings("ignore::FutureWarning")
def test_the_fitted_line_agrees_with_scikit_learn():
    model = LogisticRegression(C=1e12, tol=1e-9).fit(X, Y)
    expected = [*model.coef_[0], *model.intercept_]
    assert fitted_line(X, Y).parameters == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize(
    ("function", "areas"),
    [
        (lambda x, y: 1 - x * x - y * y, [math.pi]),
        (lambda x, y: x * x + y * y - 1, [-math.pi, 4.2**2]),
        (lambda x, y: x + y / 3, [4.2**2 / 2]),
        (lambda x, y: abs(x) - 1.05, [4.2 * 1.05] * 2),
        (lambda x, y: -1, []),
        (lambda x, y: 1e-30 if x == y == 1 else -1, []),
    ],
)
def test_outlines_enclose_the_right_area(function, areas):
    grid = crescents.GRID
    loops = map(np.array, outline([[function(x, y) for y in grid] for x in grid], grid))
    found = [(p[:, 0] @ np.roll(p[:, 1], -1) - p[:, 1] @ np.roll(p[:, 0], -1)) / 2 for p in loops]
    assert sorted(found) == pytest.approx(areas, abs=0.02)


@pytest.mark.parametrize("data", ["centred", "raw"])
def test_ojas_limit_agrees_with_eigh_of_the_downloaded_cloud(lessons, data):
    for seed in range(2**63, 2**63 + 40):
        rows = lessons["oja"].brief(seed).attachment.text.splitlines()[1:]
        u = np.array([row.split(",") for row in rows], float)
        u -= u.mean(axis=0) * (data == "centred")
        top = np.linalg.eigh(u.T @ u / len(u)).eigenvectors[:, -1]
        found = oja_runs.experiment(seed, data=data).findings
        assert len(u) == 100
        assert abs(top @ found["w"]) == pytest.approx(1, abs=0.02)
        if data == "centred":
            assert abs(top @ found["eigenvector"]) == pytest.approx(1)


def test_the_critic_averages_to_the_exact_values_of_a_fixed_policy():
    rewards, stream = [Fraction(r) for r in (1, 5, 2, 0)], qg.Stream("critic")
    # v = r + Pv, for the chances 0.3, 0.6 and 0.8 of left.
    moves = np.array([[0, 0.3, 0.7], [0, 0, 0], [0, 0, 0]])
    exact = np.linalg.solve(np.eye(3) - moves, [0, 0.6 * 1 + 0.4 * 5, 0.8 * 2])
    late = [maze_runs.learn(stream, rewards, (0.3, 0.6, 0.8), "actor")[0][-25:] for _ in range(150)]
    assert np.mean(late, axis=(0, 1)) == pytest.approx(exact, abs=0.08)


def test_the_rats_agree_with_a_simulation_in_arrays():
    n, luck = 4000, np.random.default_rng(0)
    rat, v, m = np.arange(n), np.zeros((n, 3)), np.zeros((n, 3, 2))
    for _ in range(10):
        u = np.zeros(n, int)
        for is_last in (False, True):
            p = np.exp(m[rat, u]) / np.exp(m[rat, u]).sum(axis=1, keepdims=True)
            a = (luck.random(n) > p[:, 0]).astype(int)
            target = np.array([0, 5, 2, 0])[2 * u - 2 + a] if is_last else v[rat, 1 + a]
            delta = target - v[rat, u]
            v[rat, u] += delta / 2
            m[rat, u] += (np.eye(2)[a] - p) * delta[:, None] / 2
            u = 1 + a
    rewards, stream = [Fraction(r) for r in (0, 5, 2, 0)], qg.Stream("actor")
    ours = [maze_runs.learn(stream, rewards, [0.5] * 3, None) for _ in range(400)]
    values, chances = np.mean(ours, axis=0)[:, maze_runs.TRIALS.index(10)]
    assert values == pytest.approx(v.mean(axis=0), abs=0.25)
    assert chances == pytest.approx((1 / (1 + np.exp(m[..., 1] - m[..., 0]))).mean(0), abs=0.05)


def test_q_learning_reaches_the_values_that_shortest_paths_give():
    doors, stream = room_runs.own_doors(5), qg.Stream("q")
    agent = Agent(doors, {room: [0.0] * 3 for room in doors}, epsilon=1, random_ties=False)
    for _ in range(1500):
        agent.episode(stream)
    to_go = nx.shortest_path_length(nx.DiGraph(doors), target="G")
    assert to_go["S"] == len(agent.route()) - 1 == 4
    for room, beyond in doors.items():
        assert agent.q[room] == pytest.approx([0.9 ** to_go[each] for each in beyond])
