import quizgen as qg
from quizgen.subjects import hebbian
from quizgen.subjects.linear import Matrix, dot, subtract, transpose

POINT = qg.list_of(qg.decimals(-9, 9, allow=(-1000, 1000)), 2)


def _points(stream: qg.Stream) -> Matrix:
    """Whole numbers about a whole mean, in a cloud that is clearly slanted."""
    count = stream.between(4, 5)
    while True:
        free = [[stream.between(-3, 3) for _ in range(count - 1)] for _ in range(2)]
        xs, ys = ([*column, -sum(column)] for column in free)
        slanted = 3 * dot(xs, ys) ** 2 > dot(xs, xs) * dot(ys, ys) > dot(xs, ys) ** 2
        if slanted and max(map(abs, xs + ys)) <= 4 and len(set(transpose([xs, ys]))) == count:
            break
    x, y = stream.between(1, 5), stream.between(-4, 5)
    return tuple(sorted((x + dx, y + dy) for dx, dy in zip(xs, ys, strict=True)))


@qg.template(
    "hebb.principal-direction", "What Oja's rule converges to", outcomes=["principal-direction"]
)
def principal_direction(
    points: Matrix = qg.drawn(
        _points, "4 or 5 points with a whole mean", like=qg.list_of(POINT, 4, allow=(2, 30))
    ),
) -> qg.Question:
    found = hebbian.moments(points)
    mean, correlation, direction, top = hebbian.analysis(
        found,
        len(points),
        r"Along which direction does $\mathbf{w}$ settle?",
        {"abs": 0.002, "rel": 0.002, "evaluated": True},
        {},
    )
    (a, b), (_, d) = found.centred
    variance = qg.number(
        "variance",
        r"Once $\mathbf{w}$ has settled, what is the mean of $v^2$ over the centred points?",
        top.value,
        qg.Mistake(
            "total-variance", a + d, "That is the spread in both directions. The neuron sees one."
        ),
        qg.Mistake("smaller-eigenvalue", a + d - top.value, "That belongs to the other direction."),
        rel=0.005,
    )
    centre = [entry.value for entry in found.mean]
    centred = [subtract(point, centre) for point in points]
    rows = [
        [point, (x, y), x * x, x * y, y * y] for point, (x, y) in zip(points, centred, strict=True)
    ]
    return qg.Question(
        text=r"""A linear neuron outputs $v = \mathbf{w} \cdot \mathbf{u}$. Its inputs are the
            points @listed, each with the mean of the points subtracted.

            From a random start, it cycles through them many times and learns by Oja's rule,
            $\Delta\mathbf{w} = \epsilon\,(v\,\mathbf{u} - v^2\,\mathbf{w})$, with a very small
            $\epsilon$.""",
        figure=qg.figures.plot(
            qg.figures.scatter(points),
            x_label="first input",
            y_label="second input",
            equal_scales=True,
            description="The points before centring",
        ),
        parts=[mean, correlation, direction, variance],
        hints=qg.Hints(
            question=r"Average the rule over the points. When does $\mathbf{w}$ stop changing?",
            narrowing=r"""On average the change is proportional to
                $Q\mathbf{w} - (\mathbf{w}^\top Q \mathbf{w})\,\mathbf{w}$. That is 0 at a unit
                eigenvector, and only the one with the largest eigenvalue is stable.""",
            fragment=r"""The first point becomes $@first$ when centred. The eigenvalues solve
                $(Q_{11} - \lambda)(Q_{22} - \lambda) = Q_{12}^2$.""",
        ),
        solution=r"""The mean is $@mean$. Subtract it, and average the products:

            @trace

            $$Q = @correlation.$$

            On average the rule changes $\mathbf{w}$ in proportion to
            $Q\mathbf{w} - (\mathbf{w}^\top Q \mathbf{w})\,\mathbf{w}$, which leads it to a unit
            eigenvector with the largest eigenvalue. The larger root of
            $(@a - \lambda)(@d - \lambda) = @b^2$ is $\lambda = @variance$, and
            $Q\mathbf{w} = \lambda\mathbf{w}$ holds along $@direction$. Which way $\mathbf{w}$
            points along that line depends on the start.

            Its length settles at 1, so $\langle v^2 \rangle = \mathbf{w}^\top Q \mathbf{w}
            = \lambda = @variance$: the variance of the points along that line.""",
    ).where(
        a=a,
        b=b,
        d=d,
        first=centred[0],
        listed=", ".join(f"${qg.latex(point)}$" for point in points),
        trace=qg.table(["Point", r"$\mathbf{u}$", "$u_1^2$", "$u_1 u_2$", "$u_2^2$"], rows),
    )
