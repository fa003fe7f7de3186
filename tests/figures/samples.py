"""Random figures of every kind, at the sizes that questions use."""

import math
import random
from fractions import Fraction
from itertools import combinations, pairwise

from quizgen import figures

WORDS = ["Tampering", "Fire", "Alarm", "Smoke", "Leaving", "Report", "Flu", "Wet grass"]

# The road map of Russell and Norvig: x, y, and the straight-line distance to Bucharest.
CITIES = {
    "Arad": (91, 492, 366),
    "Bucharest": (400, 327, 0),
    "Craiova": (253, 288, 160),
    "Drobeta": (165, 299, 242),
    "Eforie": (562, 293, 161),
    "Fagaras": (305, 449, 176),
    "Giurgiu": (375, 270, 77),
    "Hirsova": (534, 350, 151),
    "Iasi": (473, 506, 226),
    "Lugoj": (165, 379, 244),
    "Mehadia": (168, 339, 241),
    "Neamt": (406, 537, 234),
    "Oradea": (131, 571, 380),
    "Pitesti": (320, 368, 100),
    "Rimnicu Vilcea": (233, 410, 193),
    "Sibiu": (207, 457, 253),
    "Timisoara": (94, 410, 329),
    "Urziceni": (456, 350, 80),
    "Vaslui": (509, 444, 199),
    "Zerind": (108, 531, 374),
}
ROUTES = [
    "Arad,75,Zerind,71,Oradea,151,Sibiu,140,Arad,118,Timisoara,111,Lugoj,70,Mehadia,75,Drobeta",
    "Drobeta,120,Craiova,146,Rimnicu Vilcea,80,Sibiu,99,Fagaras,211,Bucharest,90,Giurgiu",
    "Rimnicu Vilcea,97,Pitesti,101,Bucharest,85,Urziceni,142,Vaslui,92,Iasi,87,Neamt",
    "Craiova,138,Pitesti",
    "Urziceni,98,Hirsova,86,Eforie",
]


def tenths(rng, low=-30, high=30):
    return Fraction(rng.randint(low, high), 10)


def dag(rng, names, extra, reach):
    """Every node but the first has a parent, at most `reach` places before it."""
    edges = {(rng.randrange(max(0, i - reach), i), i) for i in range(1, len(names))}
    near = [(a, b) for a, b in combinations(range(len(names)), 2) if b - a <= reach]
    edges.update(rng.sample(near, min(extra, len(near))))
    return [(names[a], names[b]) for a, b in sorted(edges)]


def search_graph(rng):
    names = ["S", *"ABCDEFH"[: rng.randint(4, 7)], "G"]
    edges = [(a, b, rng.randint(1, 12)) for a, b in dag(rng, names, rng.randint(4, 9), 4)]
    notes = {name: f"h={rng.randint(0, 14)}" for name in names} if rng.random() < 0.7 else None
    return figures.graph(edges, notes=notes, start="S", goals=["G"])


def large_graph(rng):
    names = [f"n{index}" for index in range(30)]
    edges = [(a, b, rng.randint(1, 99)) for a, b in dag(rng, names, 14, 6)]
    return figures.graph(edges, directed=rng.random() < 0.5, start="n0", goals=["n29"])


def road_map(rng):
    stops = [route.split(",") for route in ROUTES]
    roads = [(s[i], s[i + 2], int(s[i + 1])) for s in stops for i in range(0, len(s) - 1, 2)]
    directed = rng.random() < 0.5
    return figures.graph(
        roads + [(b, a, cost) for a, b, cost in roads if directed],
        directed=directed,
        notes={name: f"h={city[2]}" for name, city in CITIES.items()},
        start=rng.choice(list(CITIES)),
        goals=["Bucharest"],
        positions={name: c[:2] for name, c in CITIES.items()} if rng.random() < 0.5 else None,
    )


def decision_process(rng):
    states = rng.choice([["high", "low"], ["s₁", "s₂", "s₃"], ["cool", "warm", "hot", "broken"]])
    edges = [
        (state, rng.choice(states), f"{action}: 0.{rng.randint(1, 9)}, +{rng.randint(0, 9)}")
        for state in states
        for action in ("go", "wait")
    ]
    return figures.graph(edges)


def corridor(rng):
    names = "ABCDEF"[: rng.randint(3, 6)]
    edges = [*pairwise(names), *pairwise(names[::-1]), (names[0], names[-1], 9)]
    positions = {name: (index, 0) for index, name in enumerate(names)}
    return figures.graph(edges, positions=positions, start="B", shaded=["A"])


def belief_network(rng):
    names = rng.sample(rng.choice([WORDS, "ABCDEFGH"]), rng.randint(3, 7))
    parents = {
        name: rng.sample(names[:i], min(i, rng.choice([0, 1, 1, 1, 2, 2, 3])))
        for i, name in enumerate(names)
    }
    return figures.belief_network(parents, evidence=rng.sample(names, 1))


def tree(rng):
    answers = rng.choice([None, ["true", "false"], ["sunny", "overcast", "rain"]])

    def grow(depth):
        if depth == 0 or (depth < 3 and rng.random() < 0.4):
            return rng.choice(["yes", "no"]) if answers else figures.node(rng.choice("ABC"))
        if answers:
            return figures.node(rng.choice(WORDS), {a: grow(depth - 1) for a in answers})
        children = [grow(depth - 1) for _ in range(rng.randint(1, 3))]
        return figures.node("S", children, note=f"f={rng.randint(0, 20)}", shaded=depth == 3)

    return figures.tree(grow(3))


def maze(rng):
    rows, columns = rng.randint(2, 5), rng.randint(3, 6)
    cells = rng.sample([(r, c) for r in range(rows) for c in range(columns)], 6)
    ways = ["up", "right", "down", "left"]
    return figures.grid(
        {cells[0]: "S", cells[1]: tenths(rng, -200), cells[2]: "+1"},
        size=(rows, columns),
        walls=cells[5:],
        barriers=[((0, 0), (0, 1)), ((0, 2), (1, 2))],
        terminals=cells[2:3],
        arrows={cell: rng.sample(ways, rng.randint(1, 4)) for cell in cells[:5] if cell[0]},
        row_headers=range(rows),
        column_headers="abcdef"[:columns],
    )


def convolution(rng):
    def matrix(side):
        return [[rng.randint(-9, 9) for _ in range(side)] for _ in range(side)]

    image = figures.grid(matrix(rng.randint(3, 7)), shaded=[(0, 0), (0, 1), (1, 0), (1, 1)])
    panels = {
        "Image": image,
        "Kernel": figures.grid(matrix(2)),
        "Output": figures.grid(size=(3, 3)),
    }
    return figures.side_by_side(panels)


def wide_network(rng):
    layers = [rng.choice([1, 2, 4, 8, 64, 784]) for _ in range(rng.randint(2, 6))]
    return figures.network(layers, captions=["input", *["ReLU"] * (len(layers) - 2), "output"])


def weighted_network(rng):
    sizes = rng.choice([[1] * 6, [2, 2, 1], [2, 3, 2], [3, 3, 1], [3, 4, 2], [1, 3, 1]])
    return figures.network(
        [
            [f"{name}{'₁₂₃₄'[i]}" for i in range(n)]
            for name, n in zip("xhyzuv", sizes, strict=False)
        ],
        weights=[[[tenths(rng) for _ in range(a)] for _ in range(b)] for a, b in pairwise(sizes)],
        notes={(1, i): f"b = {rng.randint(0, 3)}" for i in range(sizes[1]) if sizes[0] < 3},
    )


def receptive_field(rng):
    size, kernel = rng.randint(7, 11), rng.randint(2, 3)
    sizes = [size - depth * (kernel - 1) for depth in range(3)]
    windows = [[(j + k, j) for j in range(n) for k in range(kernel)] for n in sizes[1:]]
    return figures.network(sizes, connections=windows, shaded=[(2, 1)])


def chain(rng):
    count = rng.randint(3, 9)
    if rng.random() < 0.5:
        boxes = [
            rng.choice(["conv 5×5\n16 filters", "max pool 2×2", "dense"]) for _ in range(count)
        ]
        return figures.chain(boxes, links=[f"{rng.randint(4, 99)}×32×8" for _ in boxes[1:]])
    return figures.chain(
        ["h", "…", *["h"] * (count - 2)],
        inputs=[rng.choice(["x₁", "<start>", None]) for _ in range(count)],
        outputs=[rng.choice(["ŷ", None]) for _ in range(count)],
        groups=["encoder"] * 2 + ["decoder"] * (count - 2),
    )


def bins(rng):
    edges = [
        Fraction(n, 100) for n in (0, *sorted(rng.sample(range(1, 100), rng.randint(1, 5))), 100)
    ]
    labels = [f"w = {rng.randint(0, 9)}" for _ in edges[1:]] if rng.random() < 0.7 else None
    closed = rng.choice(["left", "right"])
    return figures.bins(edges, closed=closed, labels=labels, state=tenths(rng, 0, 10))


def tilings(rng):
    count, tiles, width = rng.randint(2, 4), rng.randint(3, 7), Fraction(rng.randint(1, 5), 2)
    weights = [[tenths(rng) for _ in range(tiles)] for _ in range(count)]
    return figures.tilings(
        [-k * width / count for k in range(count)],
        width,
        tiles,
        weights=rng.choice([weights, weights, None]),
        state=width * tenths(rng, 0, 20),
    )


def value_plot(rng):
    centre, scale = tenths(rng, 1, 9), rng.choice([Fraction(1, 5000), 4, 4, 90000])
    return figures.plot(
        figures.line([(0, scale * centre), (centre, 0), (1, scale * (1 - centre))], "true value"),
        figures.steps([0, centre, 1], [scale / 4, scale / 3], "estimate"),
        figures.curve(lambda x: scale * math.sin(6 * x) / 2, 0, 1, "a smooth fit"),
        figures.guide(centre, "bin edge"),
        figures.guide(tenths(rng, 0, 10), "the state"),
        figures.span(0, 0.25, "visited states"),
        x_label="state s",
        y_label="value",
    )


def scatter_plot(rng):
    spots = rng.sample([(x, y) for x in range(-3, 6) for y in range(-2, 5)], 12)
    cloud = [(rng.gauss(0, 2), rng.gauss(1, 1)) for _ in range(100)]
    return figures.plot(
        figures.scatter(cloud if rng.random() < 0.3 else spots[:4], "positive"),
        figures.scatter(spots[4:9], "negative"),
        figures.arrow((0, 0), (tenths(rng), 2), "w"),
        x_label="x₁",
        y_label="x₂",
        equal_scales=True,
    )


def named_points(rng):
    spots = rng.sample([(x * 1000, y) for x in range(100, 112) for y in range(8)], 10)
    return figures.plot(figures.scatter(dict(zip("ABCDEFGHIJ", spots, strict=True))))


def bar_plot(rng):
    if rng.random() < 0.4:
        return figures.plot(figures.histogram(range(-4, 5), rng.sample(range(40), 8)), y_label="n")
    names = WORDS[: rng.randint(2, 5)]
    series = ["before", "after"][: rng.randint(1, 2)]
    return figures.plot(*(figures.bars({name: tenths(rng) for name in names}, s) for s in series))


MAKERS = {
    make.__name__: make
    for make in (
        *(search_graph, large_graph, road_map, decision_process, corridor, belief_network, tree),
        *(maze, convolution, wide_network, weighted_network, receptive_field, chain, bins, tilings),
        *(value_plot, scatter_plot, named_points, bar_plot),
    )
}


def sample(name, seed):
    return MAKERS[name](random.Random(seed))
