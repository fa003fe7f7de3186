import struct
import subprocess
import sys
from itertools import combinations, pairwise, permutations
from pathlib import Path
from xml.etree import ElementTree

import pytest

from quizgen import figures
from quizgen.catalog import Catalog
from quizgen.render.figures import to_png, to_svg
from tests.figures.faults import (
    SVG,
    Rect,
    enters,
    estimated_labels,
    faults,
    outlines,
    segments,
    tags,
)
from tests.figures.samples import MAKERS, sample
from tests.scale import share

SEEDS = {"large_graph": 4, "road_map": 12, "search_graph": 60}

AWKWARD = {
    "one node": figures.graph([], nodes=["A"], start="A", goals=["A"]),
    "no edges": figures.graph([], nodes="ABCDEF"),
    "complete": figures.graph((a, b, 7) for a, b in combinations("ABCDEF", 2)),
    "all opposed": figures.graph((a, b, a + b) for a, b in permutations("ABC", 2)),
    "star": figures.graph([("S", leaf, 10) for leaf in "ABCDEFGHIJK"], start="S"),
    "path": figures.graph(pairwise(range(30))),
    "saturated beliefs": figures.belief_network({c: "ABCDE"[:i] for i, c in enumerate("ABCDE")}),
    "naive Bayes": figures.belief_network({f"word {i}": ["Spam"] for i in range(8)}),
    "crowded row": figures.belief_network({f"Var {i}": [f"Cause {i % 2}"] for i in range(28)}),
    "lone leaf": figures.tree("yes"),
    "tall cells": figures.grid([["a\nb\nc", "a long label"]], row_headers=["one\ntwo"]),
    "one layer": figures.network([3]),
    "most weights": figures.network([4, 5], weights=[[[-1.25] * 4] * 5]),
    "word units": figures.network([["temperature", "wind", "x"], 8], captions=["raw inputs", "h"]),
    "one box": figures.chain(["h"], inputs=["a long input"], groups=["a long name for a group"]),
    "upright chain": figures.chain(["h"] * 12, inputs=["word"] * 12, groups=["encoder"] * 12),
    "one point": figures.plot(figures.scatter([(0, 0)])),
    "flat line": figures.plot(figures.line([(0, 5), (1e-9, 5)]), equal_scales=True),
    "huge values": figures.plot(figures.line([(-1e12, 1e-12), (3e12, 2e-12)])),
    "only a guide": figures.plot(figures.guide(3, "here")),
    "tiny bars": figures.plot(figures.bars({"a": 0, "b": -1000, "c": 0.001})),
}


def parsed(figure):
    return ElementTree.fromstring(to_svg(figure))


def texts(root):
    return [element.text for element in root.iter(f"{SVG}text")]


def centre(rect):
    return (rect.left + rect.right) / 2, (rect.top + rect.bottom) / 2


def centres(figure):
    return {label.name: centre(label) for label in estimated_labels(parsed(figure))}


@pytest.mark.parametrize("name", MAKERS)
def test_nothing_collides(name):
    seeds = range(share(SEEDS.get(name, 15)))
    found = {seed: faults(to_svg(sample(name, seed))) for seed in seeds}
    assert {seed: some for seed, some in found.items() if some} == {}


def test_nothing_collides_in_built_in_templates():
    assert [
        (template.id, seed, fault)
        for template in Catalog(None).templates()
        for seed in range(share(3))
        for figure in template.draw(seed).figures
        for fault in faults(to_svg(figure))
    ] == []


@pytest.mark.parametrize("name", AWKWARD)
def test_nothing_collides_in_awkward_figures(name):
    assert faults(to_svg(AWKWARD[name])) == []


@pytest.mark.parametrize(
    ("planted", "fault"),
    [
        ('<text x="{x}" y="{y}" font-size="14">Z</text>', "A overlaps Z"),
        ('<text x="0" y="20" font-size="14">Z</text>', "Z leaves the frame"),
        ('<text x="{rim}" y="{y}" font-size="14">Z</text>', "Z crosses an outline"),
        ('<path d="M{x},0 {x},99" stroke="red"/>', "A is struck through"),
        ('<path d="M{x},0 {x},99" stroke="red"/>', "an edge passes through a node"),
    ],
)
def test_a_planted_fault_is_found(planted, fault):
    svg = to_svg(figures.graph([("A", "B")]))
    x, y = centres(figures.graph([("A", "B")]))["A"]
    assert faults(svg) == []
    assert fault in faults(
        svg.replace("</svg>", planted.format(x=x, y=y + 4, rim=x + 16) + "</svg>")
    )


def test_nothing_collides_in_a_browser(browser_page):
    drawn = [sample(name, seed) for name in MAKERS for seed in (100, 101)] + [*AWKWARD.values()]
    svgs = [to_svg(figure) for figure in drawn]
    browser_page.set_content("".join(svgs))
    measured = browser_page.evaluate(
        """[...document.querySelectorAll("svg")].map(svg =>
            [...svg.querySelectorAll("text")].map(text => {
                const {x, y, width, height} = text.getBBox();
                // Less a pixel, since Chromium rounds a line's height up.
                return [x, y + 1, x + width, y + height - 1, text.textContent];
            }))"""
    )
    pairs = zip(svgs, measured, strict=True)
    assert [f for svg, boxes in pairs for f in faults(svg, [Rect(*box) for box in boxes])] == []


@pytest.mark.parametrize("seed", range(20))
def test_a_reader_recovers_every_cost_from_the_nearest_edge(seed):
    figure = sample("search_graph", seed)
    root = parsed(figure)
    labels = estimated_labels(root)
    places = {label.name: centre(label) for label in labels}
    for name in figure.data["nodes"]:
        node = next(shape for shape in outlines(root) if shape.depth(*places[name]) > 0)
        places[name] = centre(node)
    lines = {(a, b): (places[a], places[b]) for a, b, _ in figure.data["edges"]}
    read = []
    for label in (label for label in labels if label.name.isdigit()):
        near = next(
            found
            for gap in range(12)
            if (
                found := [ends for ends, line in lines.items() if enters(line, label.grown(gap), 0)]
            )
        )
        read += [[*ends, label.name] for ends in near]
    assert sorted(read) == figure.data["edges"]


def test_labels_are_tags_where_edges_cross():
    square = {"A": (0, 0), "B": (1, 0), "C": (1, 1), "D": (0, 1)}
    apart = figures.graph([("A", "B", 1), ("C", "D", 2)], positions=square)
    crossed = figures.graph([("A", "C", 1), ("B", "D", 2)], positions=square)
    assert (len(tags(parsed(apart))), len(tags(parsed(crossed)))) == (0, 2)
    tag = tags(parsed(crossed))[0]
    passing = f'<path d="M{tag.right + 3},{tag.top} {tag.right + 3},{tag.bottom}" stroke="red"/>'
    assert "a tag is near a second edge" in faults(
        to_svg(crossed).replace("</svg>", f"{passing}</svg>")
    )


def test_an_arrow_points_at_its_head():
    root = parsed(figures.graph([("B", "A")], positions={"A": (0, 0), "B": (1, 0)}))
    (head,) = (path for path in root.iter(f"{SVG}path") if path.get("fill"))
    tip = map(float, head.get("d")[1:].split()[0].split(","))
    assert abs(outlines(root)[0].depth(*tip)) < 1


def test_opposite_edges_merge_only_if_they_read_the_same():
    assert texts(parsed(figures.graph([("A", "B", 1), ("B", "A", 1)]))) == ["A", "B", "1"]
    assert texts(parsed(figures.graph([("A", "B", 1), ("B", "A", 2)]))) == ["A", "B", "1", "2"]


def test_positions_have_y_upwards():
    at = centres(figures.graph([], nodes="ABC", positions={"A": (0, 0), "B": (1, 0), "C": (0, 1)}))
    assert at["B"][0] > at["A"][0]
    assert at["C"][1] < at["A"][1]


def test_parents_are_above_their_children():
    for seed in range(20):
        figure = sample("belief_network", seed)
        at = centres(figure)
        assert all(at[parent][1] < at[child][1] for parent, child, _ in figure.data["edges"])


def test_a_point_is_drawn_level_with_its_ticks():
    figure = figures.plot(figures.line([(2, 30), (6, 10)]), x_range=(1, 8), y_range=(10, 40))
    at = centres(figure)
    *_, (start, end) = segments(parsed(figure))
    assert (*start, *end) == pytest.approx(
        (at["2"][0], at["30"][1], at["6"][0], at["10"][1]), abs=1
    )


def test_whole_values_get_whole_ticks():
    ticks = texts(parsed(figures.plot(figures.scatter([(3, 0.5), (5, 3)]))))
    assert ticks == ["3", "4", "5", "0.5", "1.0", "1.5", "2.0", "2.5", "3.0"]
    assert "0.5" not in texts(parsed(figures.plot(figures.bars({"a": 1, "b": 2}))))


def test_a_line_divides_panels():
    figure = figures.side_by_side({"one": figures.tree("A"), "two": figures.tree("B")})
    (((x, _), _),) = segments(parsed(figure))
    assert centres(figure)["A"][0] < x < centres(figure)["B"][0]


def test_the_state_crosses_its_active_tiles():
    figure = figures.tilings([0, -0.5], 1, 3, weights=["abc", "def"], numbered=False, state=1.75)
    at = centres(figure)
    x = at["s = 1.75"][0]
    assert [min(row, key=lambda w: abs(at[w][0] - x)) for row in ("abc", "def")] == ["b", "f"]


def test_series_differ_without_colour():
    root = parsed(figures.plot(*(figures.line([(0, k), (1, k)]) for k in range(5))))
    lines = [path for path in root.iter(f"{SVG}path") if path.get("stroke-width") == "2.2"]
    assert len({line.get("stroke-dasharray") for line in lines}) == 5


def test_the_road_map_stays_compact():
    assert max(int(parsed(sample("road_map", seed)).get("width")) for seed in range(12)) < 1000


@pytest.mark.parametrize("name", MAKERS)
def test_the_svg_can_be_inlined_under_a_strict_policy(name):
    figure = sample(name, 0)
    svg = to_svg(figure)
    root = ElementTree.fromstring(svg)
    assert svg.startswith("<svg")
    assert (root.get("role"), root.get("aria-label")) == ("img", figure.alt)
    assert {e.tag.removeprefix(SVG) for e in root.iter()} <= {"svg", "defs", "path", "rect", "text"}
    assert not any({"id", "style"} & set(element.attrib) for element in root.iter())


def test_markup_in_a_label_stays_text():
    name = "\"><script>&amp;'"
    root = parsed(figures.chain([name]))
    assert texts(root) == [name]
    assert name in root.get("aria-label")


def test_another_process_draws_the_same_bytes():
    script = (
        "from quizgen.render.figures import to_svg; from tests.figures.samples import *\n"
        "print(ascii([to_svg(sample(name, 1)) for name in MAKERS]))"
    )
    root = Path(__file__).parents[2]
    output = subprocess.check_output([sys.executable, "-c", script], cwd=root, text=True)
    assert output.strip() == ascii([to_svg(sample(name, 1)) for name in MAKERS])


def test_a_png_is_twice_the_size_and_has_its_labels():
    figure = figures.grid([[1]])
    image, root = to_png(figure), parsed(figure)
    assert image.startswith(b"\x89PNG")
    assert struct.unpack(">II", image[16:24]) == (
        2 * int(root.get("width")),
        2 * int(root.get("height")),
    )
    assert image != to_png(figures.grid([[2]]))


def test_an_unknown_kind_is_refused():
    with pytest.raises(ValueError, match="no figure of kind 'pie'"):
        to_svg(figures.Figure("pie", "A pie chart.", {}))
