from collections.abc import Sequence

import quizgen as qg
from quizgen import lessons
from quizgen.lessons.runs import Findings
from quizgen.subjects import crescent_plots, crescents

IDENTITY = {"activation": "identity", "width": "8"}
TANH = {"activation": "tanh", "width": "8"}
WIDE = {"activation": "identity", "width": "64"}
BOUNDARY = lessons.Observation(
    "boundary",
    "What is the boundary like after training?",
    {"straight": "Straight", "bent": "Bent", "none": "There is none"},
)


def brief(seed: int) -> lessons.Brief:
    rows = crescents.crescents(seed)[:100]
    classes = [
        qg.figures.scatter([(x, y) for x, y, c in rows if c == n], f"class {n}") for n in (1, 0)
    ]
    return lessons.Brief(
        """Your data are two hooked crescents, of which the plot shows a sample. A straight line,
        fitted to 300 of the points by logistic regression, has just **3** numbers to adjust.

        Against it we set a network with four hidden layers of 8 units, and **249** numbers. But
        its activation is the *identity*, $g(z) = z$: each unit passes on its weighted sum
        untouched. It trains for 600 steps on the same points, and then both are scored on 200
        points that neither has seen.""",
        qg.figures.plot(*classes, x_label="x₁", y_label="x₂", equal_scales=True),
    )


def experiment(
    seed: int,
    activation: str | Sequence[str],
    width: str = "8",
    first_bias: float = 0,
    weight_scale: float = 1,
) -> lessons.Run:
    names = [activation] * 4 if isinstance(activation, str) else activation
    hidden = [(int(width), name) for name in names]
    training = crescents.train(seed, hidden, crescent_plots.STEPS, first_bias, weight_scale)
    return crescent_plots.show(seed, training)


def compare(identity: Findings, tanh: Findings) -> str:
    return f"""With the identity, your network scored **{identity["accuracy"]:.1%}** and the line
        **{identity["line_accuracy"]:.1%}**. Its {identity["parameters"]} parameters could only
        draw a straight boundary, and as both minimise the same loss, it found the line's.

        With tanh, the same layers bent round the crescents and scored **{tanh["accuracy"]:.1%}**.
        Not one parameter was added."""


def variation(text: str, expected: str, why: str, **settings: object) -> lessons.Variation:
    return lessons.Variation(text, settings, BOUNDARY, expected, why)


LESSON = lessons.Lesson(
    title="What an activation is for",
    summary="Pit a deep network against a straight line.",
    seeds=16,
    brief=brief,
    experiment=experiment,
    selects={
        "activation": lessons.Select(
            "Activation",
            {"identity": "Identity", "tanh": "tanh", "relu": "ReLU", "sigmoid": "Sigmoid"},
        ),
        "width": lessons.Select("Layer width", {"8": "8 units", "64": "64 units"}),
    },
    prediction=lessons.Prediction(
        lessons.Observation(
            "against_line",
            "How will the network's accuracy compare with the line's?",
            {"higher": "Clearly higher", "same": "About the same", "lower": "Clearly lower"},
        ),
        [IDENTITY, TANH],
        compare,
    ),
    steps=[
        lessons.Step("Train with the identity. Watch where the shaded edge settles.", IDENTITY),
        lessons.Exercise("nets.linear-chain", lambda drawn: len(drawn["weights"]) == 5, 0.01),
        lessons.Step("Change nothing but the activation, to tanh.", TANH),
        lessons.Step("Back to the identity, with 12,737 parameters. Does size help?", WIDE),
        lessons.Step(
            "Try ReLU, which outputs 0 for all of the histogram that lies below 0. Step through "
            "the checkpoints, and look for the corners that this puts in the boundary.",
            {"activation": "relu", "width": "8"},
        ),
    ],
    hints=qg.Hints(
        "If you double a number and then triple it, how many multiplications did you need?",
        "Write out two layers, $W_2 (W_1 x + b_1) + b_2$, and gather what multiplies $x$.",
        r"""With $W_1 = \begin{pmatrix} 1 & 2 \\ 0 & 1 \end{pmatrix}$ and
        $W_2 = \begin{pmatrix} 3 & -1 \end{pmatrix}$, the two layers compute $3x_1 + 5x_2$, as one
        layer could.""",
    ),
    answer=r"""Layers that only multiply and add collapse into one, $w \cdot x + b$, which is 0
        along a straight line. To bend it takes a non-linear activation that acts on more than one
        mixture of the inputs. If no signal gets through, there is no boundary at all.""",
    gate=[
        variation(
            "Eight hidden layers in place of four, all with the identity.",
            "straight",
            "A product of nine matrices is still one matrix.",
            activation=["identity"] * 8,
        ),
        variation(
            "Every hidden layer uses $g(z) = z/2 + 1$.",
            "straight",
            "Halving and adding 1 is one more multiply-and-add, so the layers still collapse.",
            activation="affine",
        ),
        variation(
            "tanh everywhere, but each hidden layer has a single unit.",
            "straight",
            "All that follows sees only one weighted sum, which is constant along straight lines.",
            activation="tanh",
            width="1",
        ),
        variation(
            "The first hidden layer uses tanh, and the other three the identity.",
            "bent",
            "The later layers collapse, but that leaves a network with one real hidden layer.",
            activation=["tanh", *["identity"] * 3],
        ),
        variation(
            "The last hidden layer uses ReLU, and the first three the identity.",
            "bent",
            "Eight ReLUs fold the plane along eight lines, however late they come.",
            activation=[*["identity"] * 3, "relu"],
        ),
        variation(
            "Just one hidden layer, of 16 ReLUs.",
            "bent",
            "It is the activation that bends a boundary, and not the depth.",
            activation=["relu"],
            width="16",
        ),
        variation(
            "ReLU everywhere. The first layer starts with biases of −12, and weights within ±2. "
            "The inputs are within ±2.",
            "none",
            "Every first-layer sum is below 0, so each unit outputs 0 and gets no gradient.",
            activation="relu",
            first_bias=-12,
        ),
        variation(
            "tanh everywhere, with every weight and bias starting at 0.",
            "none",
            "Each weight's gradient has a factor of 0, so the output never depends on the input.",
            activation="tanh",
            weight_scale=0,
        ),
        variation(
            "The identity everywhere. The first layer starts with biases of −3.",
            "straight",
            "The identity passes negative sums on, so nothing dies and nothing bends.",
            activation="identity",
            first_bias=-3,
        ),
    ],
    takeaway="Without a non-linear activation, any stack of layers is one layer, and draws a line.",
)
