from fractions import Fraction

import quizgen as qg
from quizgen.subjects import hebbian
from quizgen.subjects.linear import dot, scale


@qg.template(
    "hebb.oja-dataset", "Oja's rule on your own data", outcomes=["oja", "principal-direction"]
)
def oja_dataset(
    dataset: int = qg.between(1, 10**9, allow=(0, 10**12)),
    start: tuple[Fraction, ...] = qg.list_of(
        qg.decimals(-0.6, 0.6, nonzero=True, allow=(-1, 1)), 2
    ),
    # Larger steps could make the run depend on how a program rounds.
    rate: Fraction = qg.one_of(0.005, 0.01, allow=(0.0001, 0.02)),
    passes: int = qg.between(1, 2, allow=(1, 100)),
) -> qg.Question:
    qg.require(any(start), "start is not all 0, from which the rule never moves")
    cloud = hebbian.cloud(dataset)
    found = hebbian.moments(cloud, hebbian.HUNDREDTHS)
    mean, correlation, direction, top = hebbian.analysis(
        found,
        len(cloud),
        r"Give the eigenvector of $Q$ that $\mathbf{w}$ ends up near after very many passes.",
        {"places": 3},
        {"abs": 0.003},
    )
    points = [(x / hebbian.HUNDREDTHS, y / hebbian.HUNDREDTHS) for x, y in cloud]
    mean_x, mean_y = map(float, found.mean)
    first, step = (float(start[0]), float(start[1])), float(rate)
    centred = [(x - mean_x, y - mean_y) for x, y in points]
    run = hebbian.train(first, centred, step, passes)
    uncentred = hebbian.train(first, points, step, passes)
    way = 1 if qg.as_formula(dot(top.vector, run)).rough > 0 else -1
    limit = scale(way / qg.sqrt(dot(top.vector, top.vector)), top.vector)
    weights = qg.vector(
        "weights",
        r"What is $\mathbf{w}$ after exactly @updates updates, which is @rounds through the file?",
        run,
        qg.Mistake(
            "not-centred",
            uncentred,
            "Your run used the points as they are in the file. Subtract the mean first.",
            when=all(abs(entry) < 100 for entry in uncentred),
        ),
        qg.Mistake(
            "limit-for-run", limit, r"That is where $\mathbf{w}$ is heading. It is not there yet."
        ),
        places=3,
    )
    table = "x,y\n" + "".join([f"{x:.2f},{y:.2f}\n" for x, y in points])
    return qg.Question(
        text=r"""The file `points.csv` holds 100 points $(x, y)$. Write a
            program that subtracts their mean from each, and trains a linear neuron on the results.

            Start from $\mathbf{w} = @start$. Take the centred points $\mathbf{u}$ one at a time in
            the order of the file, going back to the first after the last. For each, find
            $v = \mathbf{w} \cdot \mathbf{u}$, and then update both weights together by Oja's rule:

            $$\mathbf{w} \leftarrow \mathbf{w} + @rate\,(v\,\mathbf{u} - v^2\,\mathbf{w}).$$""",
        figure=qg.figures.plot(
            qg.figures.scatter(points),
            x_label="x",
            y_label="y",
            equal_scales=True,
            description="The points of the file, before centring",
        ),
        attachments=[qg.Attachment("points.csv", table)],
        parts=[mean, correlation, weights, direction],
        hints=qg.Hints(
            question=r"Plot the centred points with $\mathbf{w}$ on top. Where is it turning to?",
            narrowing=r"""Work out $v$ once for each point, before changing either weight. With the
                centred points as the rows of $U$, $Q = U^\top U / 100$. Compare a long run with
                each eigenvector of $Q$.""",
            fragment=r"To check your loop: after 10 updates, $\mathbf{w} = @after_ten$.",
        ),
        solution=r"""
            ```python
            import numpy as np

            points = np.loadtxt("points.csv", delimiter=",", skiprows=1)
            U = points - points.mean(axis=0)
            Q = U.T @@ U / len(U)
            w = np.array(@start)
            for _ in range(@passes):
                for u in U:
                    v = w @@ u
                    w = w + @rate * (v * u - v**2 * w)
            values, vectors = np.linalg.eigh(Q)
            print(Q, w, vectors[:, -1])
            ```

            The mean is $@mean$, and

            $$Q = @correlation.$$

            After @updates updates, $\mathbf{w} = @weights$. The larger eigenvalue of $Q$ is
            $\lambda = @value$, and its unit eigenvector is $\mathbf{e} = @limit$, or the opposite.
            Run on, and $\mathbf{w}$ comes to hover about one of these two. It never quite stops,
            since each point still gives it a small push.""",
    ).where(
        updates=passes * len(points),
        rounds="one pass" if passes == 1 else f"{passes} passes",
        after_ten=hebbian.train(first, centred[:10], step, 1),
        value=top.value,
        limit=limit,
    )
