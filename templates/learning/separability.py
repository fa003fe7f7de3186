from collections.abc import Sequence
from functools import lru_cache
from itertools import product

import quizgen as qg
from quizgen.answers.conditions import Condition
from quizgen.subjects.plane import Point, line_across, obstruction, points, separating_line

Classes = tuple[tuple[Point, ...], ...]

GRID = list(product(range(6), repeat=2))
AXES = ((1, 0), (-1, 0), (0, 1), (0, -1))
SLANTS = [(a, b) for a, b in product((-2, -1, 1, 2), repeat=2) if abs(a * b) < 4]
W1, W2, B = qg.symbols("w1 w2 b")
CLAIMS = qg.Statements(
    {
        "and": qg.Statement(
            True,
            "A linear classifier can compute the AND of three inputs that are each 0 or 1.",
            "Test whether their sum is above 2.5.",
            "Try a threshold on the sum of the inputs.",
        ),
        "majority": qg.Statement(
            True,
            "One linear boundary is enough to tell whether most of five binary inputs are 1.",
            "Give every input the weight 1, and put the threshold at 2.5.",
            "Try giving every input the same weight.",
        ),
        "circle": qg.Statement(
            True,
            "With the extra feature $x_1^2 + x_2^2$, a linear classifier can pick out a disc.",
            "A threshold on that feature is a circle in the original plane.",
            "Where is that feature constant?",
        ),
        "scaled": qg.Statement(
            True,
            "Doubling all the weights and the bias never moves the decision boundary.",
            "Every score doubles, so none changes its sign.",
            "Which scores change their sign?",
        ),
        "triangle": qg.Statement(
            True,
            "A line can split off any one corner of a triangle from the other two.",
            "Draw it parallel to the opposite side.",
            "Sketch a triangle and try it.",
        ),
        "removal": qg.Statement(
            True,
            "Separable data will always remain separable if some examples are removed.",
            "The line that worked before still works.",
            "What happens to a line that already works?",
        ),
        "xor": qg.Statement(
            False,
            "A linear classifier can compute the XOR of two inputs, given large enough weights.",
            "The two classes sit on crossing diagonals of a square, whatever the weights.",
            "Plot the four cases.",
        ),
        "sigmoid": qg.Statement(
            False,
            "Passing a linear score through a sigmoid gives a curved decision boundary.",
            "The sigmoid is increasing, so a threshold on it is a threshold on the score.",
            "Where is the sigmoid's output exactly 0.5?",
        ),
        "unique": qg.Statement(
            False,
            "A finite set of separable points has exactly one separating line.",
            "There is a gap between the classes, so a line can be nudged and still work.",
            "Try nudging a line that works.",
        ),
        "no-bias": qg.Statement(
            False,
            "Whatever a line can separate, some line through the origin can separate too.",
            "No line through the origin has (1, 1) on one side and (2, 2) on the other.",
            "Try two points in the same direction from the origin.",
        ),
        "sum-feature": qg.Statement(
            False,
            "The extra feature $x_1 + x_2$ can make inseparable data linearly separable.",
            "Its weight could be added to the two weights that were there already.",
            "Write out the new score and collect its terms.",
        ),
        "new-data": qg.Statement(
            False,
            "A line that separates the training examples will classify new examples correctly.",
            "New examples may fall on the wrong side of it.",
            "What does a fit to one sample promise about the next?",
        ),
    }
)
# By the sizes of the smaller and larger sets of points that get in each other's way.
OBSTACLES = {
    (1, 1): "The point @few is in both classes.",
    (1, 2): "The point @few lies on the segment between @many, which are of the other class.",
    (1, 3): "The point @few lies inside the triangle with corners @many, which are of the other "
    "class.",
    (2, 2): "The segment between @few crosses the one between @many, of the other class.",
}


def two_classes(stream: qg.Stream) -> Classes:
    """Split by a slanting line; then, a little under a third of the time, tangled by a swap."""
    tangled = stream.below(100) < 28
    while True:
        a, b = stream.choice(SLANTS)
        ranked = sorted([(a * x1 + b * x2, (x1, x2)) for x1, x2 in stream.sample(GRID, 7)])
        cut, placed = stream.between(3, 4), [point for _, point in ranked]
        if tangled:
            placed[cut - 2], placed[cut] = placed[cut], placed[cut - 2]
        classes = tuple(sorted(placed[cut:])), tuple(sorted(placed[:cut]))
        if any(line_across(axis, *classes) for axis in AXES):
            continue
        if not separating_line(*classes) if tangled else line_across((a, b), *classes):
            return classes


@lru_cache(maxsize=256)
def on_its_side(point: Point, positive: bool) -> Condition:
    score = W1 * point[0] + W2 * point[1] + B
    if positive:
        return qg.holds(score, ">", 0, f"Your score at the positive point {point} is not above 0.")
    return qg.holds(score, "<", 0, f"Your score at the negative point {point} is not below 0.")


def written(some: Sequence[Point]) -> str:
    *others, last = map(str, some)
    return f"{', '.join(others)} and {last}" if others else last


@qg.template("learning.separability", "Separate two classes with a line", outcomes=["separability"])
def separability(
    classes: Classes = qg.drawn(
        two_classes, "the positive points and the negative", like=qg.list_of(points(1, 15), 2)
    ),
    claims: tuple[str, ...] = CLAIMS.pick(3),
) -> qg.Question:
    positives, negatives = classes
    found = separating_line(positives, negatives)
    if found:
        w1, w2, b = found
        mistakes = [
            qg.Mistake(
                "sides-swapped",
                [-w1, -w2, -b],
                "Your line is well placed, but the positive points are on its negative side.",
            ),
            qg.Mistake(
                "gave-up", None, "There is such a line. It need not be parallel to an axis."
            ),
        ]
        sums = [[w1 * x1 + w2 * x2 for x1, x2 in group] for group in classes]
        working = qg.fill(
            """Take $w_1 = @w1$ and $w_2 = @w2$. Then $w_1 x_1 + w_2 x_2$ is at least $@lowest$ at
            the positive points and at most $@highest$ at the negative ones. The bias $b = @b$ puts
            the boundary midway between. Many other lines work too.""",
            **found._asdict(),
            lowest=min(sums[0]),
            highest=max(sums[1]),
        )
    else:
        mistakes = []
        few, many = sorted(obstruction(positives, negatives), key=len)
        working = (
            qg.fill(OBSTACLES[len(few), len(many)], few=written(few), many=written(many))
            + " If some points are on one side of a line, so is everything between them. So no "
            "line works, and the answer is “none”."
        )
    line = qg.conditions(
        "line",
        "Give $w_1$, $w_2$ and $b$ that classify every point correctly, or say that none exist.",
        found,
        *mistakes,
        entries=[W1, W2, B],
        must=[on_its_side(p, True) for p in positives] + [on_its_side(p, False) for p in negatives],
        or_none=True,
        weight=2,
    )
    return qg.Question(
        text="""A linear classifier gives the point $(x_1, x_2)$ the score $w_1 x_1 + w_2 x_2 + b$.
            The score must be above 0 at every positive point, and below 0 at every negative one.

            - Positive: @positives.
            - Negative: @negatives.""",
        figure=qg.figures.plot(
            qg.figures.scatter(positives, "positive"),
            qg.figures.scatter(negatives, "negative"),
            x_label="x₁",
            y_label="x₂",
            equal_scales=True,
        ),
        parts=[line, CLAIMS.part("claims", claims)],
        hints=qg.Hints(
            question="Stretch a rubber band round each class. Do the two shapes touch?",
            narrowing="""If they touch, no line works. If not, draw a line through the gap and write
                its equation with 0 on one side.""",
            fragment="""The vector $(w_1, w_2)$ is at right angles to the line and points to the
                positive side. Choose it first; then $b$ slides the line into place.""",
        ),
        solution="""@working

            @why""",
    ).where(
        positives=written(positives),
        negatives=written(negatives),
        working=working,
        why=CLAIMS.explained(claims),
    )
