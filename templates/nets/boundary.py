from itertools import combinations

import quizgen as qg
from quizgen.subjects import feedforward as ff
from quizgen.subjects.linear import Matrix, Scalar, Vector

NAMES = {"identity": "identity", "relu": "ReLU", "tanh": "tanh"}
DIRECTIONS = [(1, 1), (1, -1), (1, 2), (2, 1), (1, -2), (2, -1), (1, 3), (3, -1), (2, 3), (3, -2)]
SHAPES = {
    "none": "There is no boundary: the output is the same all over the square.",
    "straight": "It can be one straight line, but nothing more.",
    "bent": "It can bend, curve or come in several pieces.",
}
NUDGES = {
    "none": "The output is constant only if no first-layer unit responds anywhere in the square.",
    "straight": "Does the input get past the first layer? If so, is every later step linear?",
    "bent": "Depth and width do not bend a boundary. Which units act non-linearly on this square?",
}


def _rows(stream: qg.Stream) -> Matrix:
    signed = ((stream.choice((-1, 1)), row) for row in stream.sample(DIRECTIONS, 3))
    return tuple([(sign * a, sign * b) for sign, (a, b) in signed])


def _swings(weights: Matrix, reach: Scalar) -> Vector:
    """How far each unit's sum can get from its bias."""
    qg.require(reach > 0, "reach is positive")
    return tuple([reach * (abs(a) + abs(b)) for a, b in weights])


def _bias(first: str, weights: Matrix, reach: Scalar) -> Scalar:
    def draw(stream: qg.Stream) -> Scalar:
        if first == "tanh":
            return stream.between(-2, 2)
        swing = int(max(_swings(weights, reach)))
        beyond = swing + stream.between(1, 4)
        return stream.choice([-beyond] * 5 + [beyond] * 2 + [-stream.below(swing or 1)] * 3)

    return qg.drawn(
        draw, "within the swing, or past it", like=qg.decimals(0, 1, allow=(-5000, 5000))
    )


def _verdict(first: str, later: tuple[str, ...], swings: Vector, bias: Scalar) -> tuple[str, str]:
    live = [swing for swing in swings if first != "relu" or bias + swing > 0]
    if not live:
        return (
            "none",
            """No sum is ever positive, so every first-layer ReLU outputs 0 all over the
            square. The later layers never see the input, and the output is constant.""",
        )
    if set(later) != {"identity"}:
        return (
            "bent",
            """The input gets past the first layer and reaches a later layer of several
            non-linear units. A weighted sum of those can bend the boundary or split it.""",
        )
    if first == "identity":
        return (
            "straight",
            """Every hidden layer is linear, whatever its bias, so together they equal
            one weighted sum plus a constant. The output is 0.5 where that is 0: on a line.""",
        )
    if len(live) == 1:
        return (
            "straight",
            """Only one first-layer unit is ever on, and the layers after it are
            linear. The output crosses 0.5 at one value of that unit's sum: on a line.""",
        )
    if first == "relu" and bias >= max(live):
        return (
            "straight",
            """No sum is ever negative, so on this square each ReLU acts as the
            identity. The hidden layers collapse to one weighted sum, which is 0 on a line.""",
        )
    return (
        "bent",
        """Several first-layer units respond to the input, in different directions, and
        not all linearly. The identity layers collapse into the output unit, which leaves a network
        with one non-linear hidden layer. That is enough to do more than draw one line.""",
    )


@qg.template(
    "nets.boundary", "Straight, bent or dead", outcomes=["non-linearity", "linear-networks", "relu"]
)
def boundary(
    first: str = qg.one_of(*["relu"] * 6, *["identity"] * 3, "tanh"),
    later: tuple[str, ...] = qg.list_of(
        qg.one_of(*["identity"] * 14, "relu", "tanh"), qg.between(2, 3), allow=(1, 10)
    ),
    width: int = qg.one_of(8, 16, 32, 64, allow=(4, 100_000)),
    reach: Scalar = ff.whole(1, 2, 2, 3),
    weights: Matrix = qg.drawn(
        _rows, "three rows of two", like=qg.list_of(qg.list_of(ff.NUMBER, 2), 3, allow=(2, 8))
    ),
    bias: Scalar = qg.given(_bias),
) -> qg.Question:
    qg.require(
        all(a * d != b * c for (a, b), (c, d) in combinations(weights, 2)),
        "no row of weights is a multiple of another",
    )
    swings = _swings(weights, reach)
    answer, reason = _verdict(first, later, swings, bias)
    peaks = qg.vector(
        "peaks",
        "For each first-layer unit, what is the largest value of its sum $z$ on the square?",
        [bias + swing for swing in swings],
        qg.Mistake(
            "one-corner",
            [bias + reach * (a + b) for a, b in weights],
            "You tried only the top right corner. A negative weight gains from a negative input.",
            when=min(map(min, weights)) < 0,
        ),
        qg.Mistake("no-bias", swings, "The sum includes the bias.", when=bias),
        evaluated=True,
    )
    shape = qg.choice(
        "shape",
        "The weights and biases after the first layer may be anything. What can the boundary do?",
        answer,
        *[qg.Mistake(f"said-{name}", name, NUDGES[name], when=name != answer) for name in SHAPES],
        options=SHAPES,
        shuffle=False,
        weight=2,
    )
    boxes = [
        f"{len(weights)} units\n{NAMES[first]}",
        *(f"{width} units\n{NAMES[g]}" for g in later),
    ]
    return qg.Question(
        text=r"""A fully connected classifier takes inputs from a square: $x_1$ and $x_2$ are each
            between $-@reach$ and $@reach$. Its first hidden layer applies the @name activation to
            the sums

            $$\mathbf{z} = @weights \mathbf{x} + b,$$

            where every unit's bias is held at $b = @bias$. Each later hidden layer has @width
            units, and their activations are, in order: @names. The output is one sigmoid unit. The
            decision boundary divides the part of the input square where the output is above 0.5
            from the rest.""",
        figure=qg.figures.chain(["2 inputs", *boxes, "1 unit\nsigmoid"], description="The layers"),
        parts=[peaks, shape],
        hints=qg.Hints(
            question="Does the input get past the first layer? If so, does anything bend it?",
            narrowing="""A sum is largest at a corner of the square. A ReLU that is never on hands
                on nothing, and one that is never off acts as the identity.""",
            fragment="Without the bias, the first unit's sum runs from $-@swing$ to $@swing$.",
        ),
        solution=r"""A sum is largest at the corner whose signs match the weights, where it is
            $b + @reach \times (\lvert w_1 \rvert + \lvert w_2 \rvert)$, and smallest at the
            opposite corner. So the largest sums are $@peaks$, and the smallest are $@lows$.

            @reason

            The sigmoid on the output changes nothing here: it is above 0.5 just where its own sum
            is positive.""",
    ).where(
        name=NAMES[first],
        names=[NAMES[g] for g in later],
        swing=swings[0],
        lows=[bias - swing for swing in swings],
        reason=qg.fill(reason),
    )
