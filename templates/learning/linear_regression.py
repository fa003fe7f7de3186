from fractions import Fraction

import quizgen as qg
from quizgen.subjects.error_measures import sum_of_squares
from quizgen.subjects.linear import dot
from quizgen.subjects.plane import Point, points

# Distances from the mean, whose squares add up to a number that divides neatly.
SPREADS = ((-2, -1, 0, 1, 2), (-3, -1, 1, 3), (-2, -1, 1, 2), (-3, -1, 0, 1, 3), (-4, -2, 2, 4))


def noisy_line(stream: qg.Stream) -> tuple[Point, ...]:
    """Both means are whole numbers."""
    spread, slope = stream.choice(SPREADS), stream.choice((-2, -1, 1, 2))
    noise = [stream.between(-2, 2) for _ in spread[1:]]
    noise = stream.shuffled([*noise, -sum(noise) % len(spread)])
    x, y = stream.between(4, 7), stream.between(10, 14)
    return tuple((x + d, y + slope * d + e) for d, e in zip(spread, noise, strict=True))


@qg.template("learning.linear-regression", "Fit a straight line", outcomes=["linear-regression"])
def linear_regression(
    data: tuple[Point, ...] = qg.drawn(noisy_line, "four or five points", like=points(2, 30)),
    new_x: int = qg.between(12, 16, allow=(-1000, 1000)),
) -> qg.Question:
    xs, ys = zip(*data, strict=True)
    qg.require(len(set(xs)) > 1, "data has two different values of x")
    mean_x, mean_y = (qg.as_formula(Fraction(sum(each), len(data))) for each in (xs, ys))
    dx, dy = [x - mean_x for x in xs], [y - mean_y for y in ys]
    sxy, sxx = dot(dx, dy), dot(dx, dx)
    qg.prefer(sxy.value, "the line is not flat")
    (x0, y0), (x1, y1) = min(data), max(data)
    slope = qg.number(
        "slope",
        "What is the slope $w$?",
        sxy / sxx,
        qg.Mistake(
            "not-centred",
            Fraction(dot(xs, ys), dot(xs, xs)),
            "That is the best line through the origin. Measure $x$ and $y$ from their means.",
        ),
        qg.Mistake(
            "end-points",
            Fraction(y1 - y0, x1 - x0),
            "That line joins the two outermost points. Every point has a say in the fit.",
        ),
        abs=0.002,
        rel=0.002,
    )
    rise = slope * mean_x
    intercept = qg.number(
        "intercept",
        "What is the intercept $b$?",
        mean_y - rise,
        qg.Mistake(
            "mean-for-intercept", mean_y, "That is the line's height at the mean $x$, not at 0."
        ),
        qg.Mistake(
            "rise-added", mean_y + rise, r"Check the sign in solving $\bar y = w \bar x + b$."
        ),
        abs=0.01,
        rel=0.002,
    )
    prediction = qg.number(
        "prediction",
        "What does the line predict at $x = @new_x$?",
        slope * new_x + intercept,
        qg.Mistake("no-intercept", slope * new_x, "You left out the intercept."),
        abs=0.02,
        rel=0.002,
    )
    residuals = [y - (slope * x + intercept) for x, y in data]
    squares = sum_of_squares(residuals)
    error = qg.number(
        "error",
        "What is the line's sum of squared errors on the examples?",
        squares,
        qg.Mistake("mean-for-sum", squares / len(data), "That is the mean. The sum is asked for."),
        qg.Mistake(
            "about-the-mean",
            dot(dy, dy),
            "You measured each $y$ from the mean. Measure it from the line.",
        ),
        abs=0.01,
        rel=0.005,
    )
    header = ["$x$", "$y$", r"$x - \bar x$", r"$y - \bar y$", r"$y - \hat y$"]
    return qg.Question(
        text=r"""Fit the line $\hat y = wx + b$ to these examples by least squares.

            @examples""",
        figure=qg.figures.plot(qg.figures.scatter(data), x_label="x", y_label="y"),
        parts=[slope, intercept, prediction, error],
        hints=qg.Hints(
            question="Which point must the best line pass through, whatever its slope?",
            narrowing=r"""The line passes through $(\bar x, \bar y)$, and its slope is
                $\sum (x - \bar x)(y - \bar y) / \sum (x - \bar x)^2$.""",
            fragment=r"$\bar x = @mean_x$ and $\bar y = @mean_y$.",
        ),
        solution=r"""The means are $\bar x = @mean_x$ and $\bar y = @mean_y$.

            @steps

            $$w = \frac{\sum (x - \bar x)(y - \bar y)}{\sum (x - \bar x)^2} = \frac{@sxy}{@sxx}
            = @slope$$

            The line passes through the means, so
            $b = @mean_y - @slope \times @mean_x = @intercept$.
            At $x = @new_x$ it predicts $@slope \times @new_x + @intercept = @prediction$.

            The last column holds the line's errors, and their squares add up to @error.""",
    ).where(
        examples=qg.table(["$x$", "$y$"], data),
        mean_x=mean_x,
        mean_y=mean_y,
        sxy=sxy,
        sxx=sxx,
        steps=qg.table(header, zip(xs, ys, dx, dy, residuals, strict=True)),
    )
