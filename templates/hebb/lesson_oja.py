import quizgen as qg
from quizgen import lessons
from quizgen.lessons.runs import Findings
from quizgen.subjects.oja_runs import LENGTHS, experiment, own_cloud, size, written, xy

OJA = {"rule": "oja", "data": "centred"}
HEBB = {"rule": "hebb", "data": "centred"}
RAW = {"rule": "oja", "data": "raw"}
DIRECTION = lessons.Observation(
    "direction",
    r"Along which line does $\mathbf{w}$ end up?",
    {
        "long": "The long axis of the original cloud",
        "short": "The short axis of the original cloud",
        "mean": "The line from the origin to the original cloud's mean",
    },
)
ROOT = r"The length settles at $1/\sqrt{\alpha}$, and depends on nothing else."
LENGTH = lessons.Observation(
    "settles",
    r"What length does $\mathbf{w}$ settle at?",
    {**{name: f"{each}" for name, each in LENGTHS.items()}, "never": "It keeps growing"},
)


def brief(seed: int) -> lessons.Brief:
    centred, mean = own_cloud(seed)
    rows = [(round(x, 2), round(y, 2)) for x, y in (xy(u + mean) for u in centred)]
    return lessons.Brief(
        r"""This cloud of 100 points is yours alone. We subtract its mean, and feed the points
        $\mathbf{u}$ one by one to a linear neuron, $v = \mathbf{w} \cdot \mathbf{u}$. After each,
        Oja's rule nudges the weights:

        $$\mathbf{w} \leftarrow \mathbf{w} + \epsilon\,(v\mathbf{u} - \alpha v^2 \mathbf{w})$$

        with $\epsilon = 0.01$ and $\alpha = 1$. The weights start small, and nobody tells the
        neuron what to look for.""",
        qg.figures.plot(
            qg.figures.scatter(rows),
            x_label="u₁",
            y_label="u₂",
            x_range=(-1, 1),
            y_range=(-1, 1),
            equal_scales=True,
        ),
        qg.Attachment("cloud.csv", "u1,u2\n" + "".join(f"{x},{y}\n" for x, y in rows)),
    )


def compare(centred: Findings, hebb: Findings, raw: Findings) -> str:
    return f"""On your cloud, Oja's rule ended at **{written(centred["w"])}**, of length
        {size(centred["length"])}. The long axis is the principal eigenvector,
        **{written(centred["eigenvector"])}**, just {centred["angle"]:.1f}° away. The weights go on
        jittering about it, since each point pulls them a little.

        Plain Hebb turned the same way, but grew to a length of
        **{size(hebb["length"])}**. Without centring, Oja's rule missed the long axis by
        **{raw["angle"]:.0f}°**, and lay just {raw["from_mean"]:.0f}° off the line to the mean.
        It may point either way along such a line: both are eigenvectors."""


def variation(
    change: str, asked: lessons.Observation, expected: str, why: str, **settings: object
) -> lessons.Variation:
    text = f"Oja's rule with centring, but {change}."
    return lessons.Variation(text, settings, asked, expected, why)


LESSON = lessons.Lesson(
    title="What a Hebbian neuron finds",
    summary="Let one neuron loose on your own cloud of points.",
    brief=brief,
    experiment=experiment,
    selects={
        "rule": lessons.Select("Rule", {"oja": "Oja’s rule", "hebb": "Plain Hebb"}),
        "data": lessons.Select("Inputs", {"centred": "Centred", "raw": "Not centred"}),
    },
    prediction=lessons.Prediction(DIRECTION, [OJA, HEBB, RAW], compare),
    steps=[
        lessons.Step("Run Oja's rule. Follow the arrow's direction, and then its length.", OJA),
        lessons.Exercise("hebb.oja-step"),
        lessons.Step(r"Drop the term $-\alpha v^2 \mathbf{w}$, which leaves plain Hebb.", HEBB),
        lessons.Step("Put that term back, but leave the mean in the data.", RAW),
    ],
    hints=qg.Hints(
        r"Which points give the largest $\lvert v \rvert$, and so pull hardest on $\mathbf{w}$?",
        r"""On average $v\mathbf{u}$ is $Q\mathbf{w}$, where
        $Q = \langle \mathbf{u}\mathbf{u}^\top \rangle$. What does multiplying by $Q$ again and
        again do to a vector?""",
        r"""At rest, $Q\mathbf{w} = \alpha \langle v^2 \rangle \mathbf{w}$, so $\mathbf{w}$ is an
        eigenvector. For its eigenvalue $\lambda$,
        $\langle v^2 \rangle = \lambda \lVert \mathbf{w} \rVert^2$.""",
    ),
    answer=r"""The Hebbian term turns $\mathbf{w}$ towards the line along which the inputs reach
        furthest *from the origin*. That is the cloud's long axis if it is centred. The decay term
        holds the length at $1/\sqrt{\alpha}$, whatever the start or the size of the data.""",
    gate=[
        variation(r"$\alpha = 4$", LENGTH, "half", ROOT, alpha=4),
        variation(r"$\alpha = 0.25$", LENGTH, "two", ROOT, alpha=0.25),
        variation("every input is doubled", LENGTH, "one", ROOT, stretch=(2, 2)),
        variation(r"$\mathbf{w}$ starts at length 4", LENGTH, "one", ROOT, start=4),
        variation(r"$\alpha = 0$", LENGTH, "never", "That is plain Hebb, with no decay.", alpha=0),
        variation(
            "the cloud is then moved 3 units along its short axis",
            DIRECTION,
            "short",
            "The rule measures spread from the origin, and the move outweighs the cloud's length.",
            shift=(0, 3),
        ),
        variation(
            "the cloud is reshaped so that its short axis becomes much the longer",
            DIRECTION,
            "short",
            "The greatest variance now lies that way.",
            stretch=(0.5, 4),
        ),
        variation(
            r"$\mathbf{w}$ starts only 10° from the short axis",
            DIRECTION,
            "long",
            "The short axis is an eigenvector too, but the least lean away from it grows.",
            start_angle=80,
        ),
        variation(
            "the cloud is then moved 3 units along its long axis",
            DIRECTION,
            "long",
            "The move and the spread now favour the same line.",
            shift=(3, 0),
        ),
    ],
    takeaway="Hebb turns w to the greatest spread of centred inputs; Oja’s decay fixes its size.",
)
