import json
import math
import re
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

from quizgen import figures
from quizgen.render.figures import to_svg
from tests.figures.faults import faults
from tests.figures.samples import MAKERS, sample

GUIDE = Path(__file__).parents[2] / "docs" / "figures.md"


@pytest.mark.parametrize("name", MAKERS)
def test_data_survives_json(name):
    for seed in range(5):
        data = sample(name, seed).data
        assert json.loads(json.dumps(data, allow_nan=False)) == data


def test_numpy_values_become_plain_data():
    matrix, cells = np.array([[1, -2]]), np.argwhere([[0, 1]])
    assert figures.grid(matrix, shaded=cells) == figures.grid([[1, -2]], shaded=[(0, 1)])
    plain = figures.network([2, 1], weights=[[[1, -2]]])
    assert json.dumps(figures.network(np.array([2, 1]), weights=[matrix])) == json.dumps(plain)
    assert json.dumps(figures.scatter(matrix)) == json.dumps(figures.scatter([(1, -2)]))


@pytest.mark.parametrize(
    ("number", "text"),
    [
        (Fraction(1, 3), "1/3"),
        (Fraction(-12345, 1000), "−12.345"),
        (123456789, "123456789"),
        (0.1 + 0.2, "0.3"),
        (np.float32(0.3), "0.3"),
        (math.pi, "3.142"),
        (-0.0, "0"),
    ],
)
def test_numbers_as_labels(number, text):
    assert figures.grid([[number]]).data["cells"] == [[text]]


def test_the_last_bits_of_a_float_do_not_matter():
    assert figures.line([(0, 0.1 + 0.2)]) == figures.line([(-0.0, 0.3)])


def test_the_order_of_making_is_not_kept():
    edges, points = [("S", "B", 1), ("B", "G", 2), ("A", "S", 3)], [(3, 1), (1, 2), (2, 0)]
    assert figures.graph(edges) == figures.graph(edges[::-1])
    assert figures.graph(["AB"], directed=False) == figures.graph(["BA"], directed=False)
    assert figures.scatter(points) == figures.scatter(points[::-1])


def test_what_a_wall_hides_is_dropped():
    hidden = figures.grid([[7, 8]], walls=[(0, 0)], arrows={(0, 0): "up"})
    assert hidden == figures.grid([[None, 8]], walls=[(0, 0)])


@pytest.mark.parametrize(
    ("figure", "phrase"),
    [
        (
            figures.graph([("S", "G", 4)], notes={"S": "h=3"}, start="S", goals="G"),
            "A graph. Nodes: G, S (h=3). Start: S. Goal: G. Directed edges: S to G (4).",
        ),
        (figures.belief_network({"B": "A"}, evidence="B"), "A to B. Shaded as observed: B."),
        (
            figures.tree(figures.node("A", {"L": figures.node("A", [5]), "R": 0})),
            "L leads to A; R leads to 0. Below A (L) then A, from the left: 5.",
        ),
        (figures.grid([[1, 2], [3, None]]), "Row 0: 1, 2. Row 1: 3, blank."),
        (figures.grid([[1, 2, 3]], walls=[(0, 1)]), "from 0 at the left. Row 0: 1, wall, 3."),
        (figures.grid(size=(1, 2), walls=[(0, 1)]), "Walls: row 0 column 1."),
        (
            figures.grid([[5, 6]], row_headers=[1], column_headers="ab"),
            "Rows are numbered from 1 at the top. Columns are headed a, b, from the left.",
        ),
        (figures.grid({(1, 0): "S"}, size=(2, 2), column_headers="ab"), "S in row 1 column a."),
        (
            figures.network([["a", "b"], ["y", "z"]], weights=[[[1, 2], [None, 4]]]),
            "a to y, weight 1; b to y, weight 2; b to z, weight 4.",
        ),
        (figures.network([784, 1]), "Layer 0 has 784 units. Layer 1 has 1 unit."),
        (figures.chain("ab", links=["C"], inputs=["x", None]), "a; input x; the arrow to the next"),
        (figures.bins([0, 1, 2]), "0 included to 1 included; from 1 excluded to 2 included."),
        (figures.bins([0, 1, 2], closed="left"), "1 excluded; from 1 included to 2 included."),
        (figures.tilings([Fraction(-1, 3)], 1, 2), "Tiling 0 has tile edges at: −1/3, 2/3, 5/3."),
        (
            figures.plot(figures.line((s / 100, abs(s - 30) / 25) for s in range(101))),
            "straight segments through (0, 1.2), (0.3, 0), (1, 2.8).",
        ),
        (figures.plot(figures.curve(lambda x: (x - 3) ** 2, 0, 64)), "(0, 9), (3, 0), (8, 25)"),
        (figures.plot(figures.scatter((x, -x) for x in range(50))), "rightmost at (49, −49)"),
        (figures.plot(figures.steps([0, 1, 3], [5, 6])), "5 from 0 to 1; 6 from 1 to 3."),
        (figures.side_by_side({"K": figures.grid([[9]], alt="Nine.")}), "K: Nine."),
    ],
)
def test_alt_text_carries_the_data(figure, phrase):
    assert phrase in figure.alt


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: figures.graph([("A",)]), "An edge is"),
        (lambda: figures.graph(["AB"], start="Z"), "no node 'Z'"),
        (lambda: figures.graph([], nodes=range(31)), "1 to 30 nodes, not 31"),
        (lambda: figures.graph(["AB"], positions={"A": (0, 0)}), "Missing: B"),
        (lambda: figures.graph(["AB"], positions=dict.fromkeys("AB", (0, 0))), "same position"),
        (lambda: figures.graph(["AB"], alt=" "), "needs alt text"),
        (lambda: figures.belief_network({"A": "B", "B": "A"}), "cycle"),
        (lambda: figures.tree("a\x00"), "cannot be shown"),
        (lambda: figures.grid([[1, 2], [3]]), "equally long"),
        (lambda: figures.grid({(0, 0): 1}), "needs size"),
        (lambda: figures.grid([[1]], walls=[(0, -1)]), "of a 1 by 1 grid"),
        (lambda: figures.grid([[1]], arrows={(0, 0): "north"}), "An arrow points"),
        (lambda: figures.grid(size=(2, 2), barriers=[((0, 0), (1, 1))]), "neighbouring"),
        (lambda: figures.network([2, 0]), "at least 1"),
        (lambda: figures.network([2, 1], weights=[[[1], [2]]]), "Expected 2 weights in a row"),
        (lambda: figures.network([2, 1], connections=[[(2, 0)]]), "not there"),
        (lambda: figures.network([64, 1], shaded=[(0, 3)]), "separate units"),
        (lambda: figures.chain("abc", links="x"), "Expected 2 links"),
        (lambda: figures.bins([0, 1, 1]), "increasing"),
        (lambda: figures.bins([0, 1], state=2), "off the end"),
        (lambda: figures.tilings([0], 0, 3), "must be positive"),
        (lambda: figures.line([(0, math.inf)]), "finite number"),
        (lambda: figures.line([1, 2]), "A point is a pair"),
        (lambda: figures.plot([figures.guide(1)]), "takes marks"),
        (lambda: figures.plot(figures.bars({"a": 1}), figures.guide(0)), "only with other bars"),
    ],
)
def test_bad_arguments_are_explained(make, message):
    with pytest.raises(ValueError, match=message):
        make()


def test_constructors_import_nothing_heavy():
    script = "import sys, quizgen.figures; print({'drawsvg', 'numpy', 'typst'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"


def test_the_guide_runs_and_names_everything():
    guide = GUIDE.read_text(encoding="utf-8")
    scope = {}
    for block in re.findall(r"```python\n(.*?)```", guide, re.DOTALL):
        exec(block, scope)
        assert faults(to_svg(scope["figure"])) == [], block
    assert [name for name in figures.__all__ if name.islower() and f"`{name}" not in guide] == []
