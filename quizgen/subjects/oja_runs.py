"""Hebbian learning on a cloud of points, as a lesson's player shows it.

Points and weights are complex numbers here, x + iy, so that angles are easy to take.
"""

import cmath
import math

import quizgen as qg
from quizgen.lessons import Axis, Plot, Run, marks
from quizgen.subjects.hebbian import HUNDREDTHS, cloud, oja

STEPS = range(0, 601, 10)
RATE = 0.01
LONGEST_SHOWN = 5
ALIGNED_DEGREES = 14
LENGTHS = {"quarter": 0.25, "half": 0.5, "one": 1, "two": 2, "four": 4}


def angle(a: complex, b: complex) -> float:
    """Between two lines through the origin, in degrees."""
    return math.degrees(abs(cmath.phase((a / b) ** 2)) / 2)


def long_axis(points: list[complex]) -> complex:
    """The principal eigenvector of ⟨uuᵀ⟩, at length 1, has half the angle of ⟨u²⟩."""
    return cmath.rect(1, cmath.phase(sum(u * u for u in points)) / 2)


def own_cloud(seed: int) -> tuple[list[complex], complex]:
    """Centred points and their mean, which lies well off both of their axes."""
    points, stream = [complex(*point) for point in cloud(seed)], qg.Stream(f"mean {seed}")
    centre = sum(points) / len(points)
    centred = [(u - centre) / HUNDREDTHS for u in points]
    turn = stream.choice((-1, 1)) * stream.between(50, 58) + stream.choice((0, 180))
    wanted = cmath.rect(stream.between(300, 350), math.radians(turn)) * long_axis(centred)
    # Moved by whole hundredths, the points keep their two decimals.
    move = complex(*map(round, xy(wanted - centre)))
    return centred, (centre + move) / HUNDREDTHS


def xy(point: complex) -> tuple[float, float]:
    return point.real, point.imag


def written(point: marks.Point) -> str:
    return f"({point[0]:z.2f}, {point[1]:z.2f})".replace("-", "−")


def size(length: float) -> str:
    return "over a billion" if length > 1e9 else f"{length:,.{2 if length < 100 else 0}f}"


def experiment(
    seed: int,
    rule: str = "oja",
    data: str = "centred",
    alpha: float = 1,
    start: float = 0.3,
    start_angle: float = 65,
    stretch: tuple[float, float] = (1, 1),
    shift: tuple[float, float] = (0, 0),
) -> Run:
    """`stretch` and `shift` are along the cloud's long and short axes."""
    centred, mean = own_cloud(seed)
    axis = long_axis(centred)
    offset = complex(*shift) * axis + (mean if data == "raw" else 0)
    turned = [u / axis for u in centred]
    shaped = [complex(stretch[0] * u.real, stretch[1] * u.imag) * axis for u in turned]
    points = [u + offset for u in shaped]
    path, decay = [cmath.rect(start, math.radians(start_angle)) * axis], alpha * (rule == "oja")
    for step in range(STEPS[-1]):
        (w1, w2), (u1, u2) = xy(path[-1]), xy(points[step % len(points)])
        v = w1 * u1 + w2 * u2
        path.append(complex(oja(w1, u1, v, RATE, decay), oja(w2, u2, v, RATE, decay)))
    w, lines = path[-1], {"long": axis, "short": axis * 1j, "mean": mean}
    near = (name for name, each in LENGTHS.items() if abs(abs(w) / each - 1) < 0.1)
    findings = {
        "direction": next(
            (name for name, to in lines.items() if angle(w, to) < ALIGNED_DEGREES), None
        ),
        "settles": "never" if abs(w) > 6 else next(near, None),
        "angle": angle(w, axis),
        "from_mean": angle(w, mean),
        "length": abs(w),
        "w": xy(w),
        "eigenvector": xy(axis if (w / axis).real > 0 else -axis),
    }
    shown = _plots(points, long_axis(shaped), [path[step] for step in STEPS])
    return Run("Step", STEPS, [0, 50, 100, 200, 300, 400, 500, 600], shown, findings)


def _plots(points: list[complex], axis: complex, path: list[complex]) -> list[Plot]:
    reach = math.ceil(max(abs(x) for u in points for x in xy(u)))
    tips = [w * min(1, reach / abs(w)) for w in path]
    angles, lengths = [angle(w, axis) for w in path], list(map(abs, path))
    steps = Axis("step", 0, STEPS[-1])
    mean = sum(points) / len(points)
    to_mean = marks.lines(
        [[xy(-reach * mean), xy(reach * mean)]],
        label="line through the mean",
        colour="green",
        style="dotted",
    )
    scatter = Plot(
        "The weight vector over the inputs",
        Axis("u₁", -reach, reach),
        Axis("u₂", -reach, reach),
        [
            marks.points(map(xy, points), label="inputs", colour="blue", style="hollow"),
            marks.lines(
                [[xy(-2 * reach * axis), xy(2 * reach * axis)]],
                label="principal eigenvector, after centring",
                style="dashed",
            ),
            *([to_mean] if abs(mean) > 1 else []),
            marks.arrows([[((0, 0), xy(tip))] for tip in tips], label="w", colour="orange"),
        ],
        ["w reaches off the plot." if abs(w) > reach else f"w = {written(xy(w))}." for w in path],
        to_scale=True,
    )
    turning = Plot(
        "Angle to the eigenvector",
        steps,
        Axis("degrees", 0, 90),
        [marks.trail(STEPS, angles, colour="orange")],
        [f"w is {each:.0f}° from the dashed line." for each in angles],
    )
    growing = Plot(
        "Length of w",
        steps,
        Axis("length", 0, min(LONGEST_SHOWN, math.ceil(max(lengths) + 0.2))),
        [marks.trail(STEPS, [min(each, 2 * LONGEST_SHOWN) for each in lengths], colour="orange")],
        [f"Its length is {size(each)}." for each in lengths],
    )
    return [scatter, turning, growing]
