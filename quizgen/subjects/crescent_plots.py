"""A training run on the crescents, as a lesson's player shows it."""

from collections.abc import Sequence

from quizgen.lessons import Axis, Plot, Run, marks
from quizgen.lessons.contours import Point, outline
from quizgen.subjects.crescents import BIN_EDGES, GRID, REACH, TRAINING_ROWS, Training, crescents

STEPS = [*range(0, 100, 5), *range(100, 601, 20)]
CHECKPOINTS = [0, 10, 25, 50, 100, 200, 400, 600]
STRAIGHT, BENT = 0.05, 0.25
"""How far a boundary may stray from a line and be straight; how far it must, to be bent."""

_SHAPES = {
    "straight": "The boundary is straight.",
    "bent": "The boundary is bent.",
    "none": "There is no boundary: every point gets one class.",
    None: "The boundary is almost straight.",
}


def shape(loops: Sequence[Sequence[Point]]) -> str | None:
    """None if it is too close to call."""
    from quizgen.subjects.training import crookedness

    boundary = [point for loop in loops for point in loop if max(map(abs, point)) <= REACH]
    if not boundary:
        return "none"
    strays = crookedness(boundary)
    return "straight" if strays < STRAIGHT else "bent" if strays > BENT else None


def show(seed: int, training: Training) -> Run:
    loops = [outline(snapshot.log_odds, GRID) for snapshot in training.snapshots]
    shapes, accuracy = list(map(shape, loops)), training.snapshots[-1].accuracy
    lead = accuracy - training.line_accuracy
    level = "same" if abs(lead) < 0.012 else None
    findings = {
        "boundary": shapes[-1],
        "against_line": "higher" if lead > 0.04 else "lower" if lead < -0.04 else level,
        "accuracy": accuracy,
        "line_accuracy": training.line_accuracy,
        "parameters": training.parameters,
    }
    plots = [_boundary(seed, training, loops, shapes), _accuracy(training), _histogram(training)]
    return Run("Step", STEPS, CHECKPOINTS, plots, findings)


def _boundary(
    seed: int, training: Training, loops: list[list[list[Point]]], shapes: list[str | None]
) -> Plot:
    rows, (a, b, c) = crescents(seed)[:TRAINING_ROWS], training.line
    normal, far = complex(a, b), 2j * REACH
    ends = [(-c / abs(normal) + along) * normal / abs(normal) for along in (-far, far)]
    return Plot(
        "Where the network divides the classes",
        Axis("x₁", -REACH, REACH),
        Axis("x₂", -REACH, REACH),
        [
            marks.region(loops, label="network says 1", colour="blue"),
            marks.points([r[:2] for r in rows if r[2]], label="class 1", colour="blue"),
            marks.points(
                [r[:2] for r in rows if not r[2]], label="class 0", colour="orange", style="hollow"
            ),
            marks.lines([[(z.real, z.imag) for z in ends]], label="fitted line", style="dashed"),
        ],
        [f"{training.parameters:,} parameters. {_SHAPES[each]}" for each in shapes],
        to_scale=True,
    )


def _accuracy(training: Training) -> Plot:
    percents = [100 * snapshot.accuracy for snapshot in training.snapshots]
    line = 100 * training.line_accuracy
    return Plot(
        "Held-out accuracy",
        Axis("step", 0, STEPS[-1]),
        Axis("% right", min(40, *percents), 100),
        [
            marks.trail(STEPS, percents, label="network", colour="blue"),
            marks.lines([[(0, line), (STEPS[-1], line)]], label="fitted line", style="dashed"),
        ],
        [f"The network has {each:.1f}%, and the line {line:.1f}%." for each in percents],
    )


def _histogram(training: Training) -> Plot:
    heights = [[100 * share for share in each.histogram] for each in training.snapshots]
    spans = [each.span for each in training.snapshots]
    low, high = min(-1, *(span[0] for span in spans)), max(1, *(span[1] for span in spans))
    return Plot(
        "The first layer’s pre-activations",
        Axis("z, before the activation", low - 0.5, high + 0.5),
        Axis("% of values", 0, 1.05 * max(map(max, heights))),
        [marks.bars(BIN_EDGES, heights, colour="green")],
        [f"They run from {a:z.1f} to {b:z.1f}.".replace("-", "−") for a, b in spans],
    )
