from functools import lru_cache

import quizgen as qg
from quizgen.answers.conditions import Condition
from quizgen.subjects import feedforward as ff
from quizgen.subjects.linear import Matrix, combination, dot, scale

ENTRIES = tuple(map(qg.symbols, ["w_11 w_12 b_1", "w_21 w_22 b_2", "v_1 v_2 c"]))
PINNABLE = (-100, 100)


@lru_cache(maxsize=512)
def _classified(point: tuple[int, int], sign: int) -> Condition:
    *units, (v_1, v_2, c) = ENTRIES
    h_1, h_2 = (qg.relu(combination((*point, 1), unit)) for unit in units)
    wanted = "positive" if sign > 0 else "negative"
    feedback = f"At ${point}$ your network's output is not {wanted}."
    return qg.holds(v_1 * h_1 + v_2 * h_2 + c, ">" if sign > 0 else "<", 0, feedback)


def _network(left: int, bottom: int, width: int, height: int, sign: int) -> Matrix:
    """Both units measure progress along the rising diagonal, whose ends get this sign."""
    area, bias = width * height, -(height * left + width * bottom)
    return (height, width, bias), (height, width, bias - area), scale(sign, (-2, 4, area))


@qg.template("nets.xor", "Weights that solve XOR", outcomes=["non-linearity"])
def xor(
    left: int = qg.between(-2, 2, allow=PINNABLE),
    bottom: int = qg.between(-2, 2, allow=PINNABLE),
    width: int = qg.one_of(1, 1, 2, 2, 3, allow=(1, 100)),
    height: int = qg.one_of(1, 1, 2, 2, 3, allow=(1, 100)),
    rising: str = qg.one_of("positive", "negative"),
    margins: tuple[int, ...] = qg.list_of(qg.between(1, 6, allow=(1, 100)), 3),
) -> qg.Question:
    sign, right, top = 1 if rising == "positive" else -1, left + width, bottom + height
    points = {"A": (left, bottom), "B": (right, bottom), "C": (left, top), "D": (right, top)}
    signs = {"A": sign, "B": -sign, "C": -sign, "D": sign}
    a, b, c = (signs[name] * margin for name, margin in zip("ABC", margins, strict=True))
    linear = qg.integer(
        "linear",
        """First try a single linear unit, $u_1 x_1 + u_2 x_2 + d$. Suppose that it outputs $@a$ at
            A, $@b$ at B and $@c$ at C, which gets those three right. What does it output at D?""",
        b + c - a,
        qg.Mistake("outputs-added", b + c, "Adding the outputs at B and C counts A's share twice."),
        qg.Mistake("class-assumed", a, "D is in A's class, but a linear unit cannot know that."),
    )
    example = _network(left, bottom, width, height, sign)
    network = qg.conditions(
        "network",
        r"""Now use two hidden units, $h_i = \max(0, w_{i1} x_1 + w_{i2} x_2 + b_i)$, and the output
            $\hat{y} = v_1 h_1 + v_2 h_2 + c$. Give weights that get all four points right, as the
            rows $(w_{11}, w_{12}, b_1)$, $(w_{21}, w_{22}, b_2)$ and $(v_1, v_2, c)$.""",
        example,
        qg.Mistake(
            "classes-swapped",
            _network(left, bottom, width, height, -sign),
            "That separates the classes, but gives each the other's sign.",
        ),
        qg.Mistake(
            "no-output-bias",
            [*example[:2], (*example[2][:2], 0)],
            "An output of exactly 0 is in neither class. The output's bias can shift it.",
        ),
        entries=ENTRIES,
        must=[_classified(points[name], signs[name]) for name in points],
        weight=3,
    )
    layer = {"weights": [row[:2] for row in example[:2]], "biases": [row[2] for row in example[:2]]}
    rows = []
    for name, point in points.items():
        h = ff.rectified(ff.pre_activations(layer, point))
        rows.append([name, *h, dot((*h, 1), example[2])])
    classes = {
        label: {name: point for name, point in points.items() if signs[name] == wanted}
        for label, wanted in (("positive", 1), ("negative", -1))
    }
    return qg.Question(
        text="""Four inputs $(x_1, x_2)$ form the pattern of XOR: A is $@A$, B is $@B$, C is $@C$
            and D is $@D$. A classifier must give a @rising output at A and D, and a @falling one at
            B and C. An output of 0 is wrong for either class.""",
        figure=qg.figures.plot(
            *[qg.figures.scatter(members, label) for label, members in classes.items()],
            x_label="x₁",
            y_label="x₂",
            x_range=(left - 1, right + 1),
            y_range=(bottom - 1, top + 1),
            equal_scales=True,
        ),
        parts=[linear, network],
        hints=qg.Hints(
            question="""How does the step from C to D compare with the step from A to B? And is
                there a weighted sum of the inputs that is the same at B as at C?""",
            narrowing="""Find a sum that is 0 at A, equal at B and C, and twice that at D. Let one
                unit pass it on, and the other switch on only beyond B and C to turn it back.""",
            fragment="The sum $@progress$ is 0 at A, and @area at both B and C.",
        ),
        solution=r"""The step from C to D equals the step from A to B, so a linear unit changes by
            the same amount along both. At D it gives $@c + (@b - @a) = @linear$, the wrong sign.
            That happens whenever A, B and C are right, so no line separates the classes.

            The sum $@progress$ is 0 at A, @area at B and C, and twice that at D. Let $h_1$ pass it
            on, and $h_2$ pass on only its excess over @area. Then $h_1 - 2h_2$ is 0 at A and D but
            @area at B and C, and the output unit has only to scale and shift that. One answer is

            $$@network.$$

            @trace

            The ReLUs have moved the points to places $(h_1, h_2)$ that a line can separate.""",
    ).where(
        **points,
        a=a,
        b=b,
        c=c,
        area=width * height,
        falling="negative" if sign > 0 else "positive",
        progress=combination(example[0][:2], ff.numbered("x", 2), example[0][2]),
        trace=qg.table(["Point", "$h_1$", "$h_2$", r"$\hat{y}$"], rows),
    )
