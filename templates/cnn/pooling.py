from fractions import Fraction

import quizgen as qg
from quizgen.subjects.feature_maps import Grid, grids, patches, shape_of, spans

SHAPES = {
    (2, 1): [(3, 4)],
    (2, 2): [(4, 4), (4, 6), (5, 5), (4, 5)],
    (3, 1): [(4, 4)],
    (3, 2): [(5, 5)],
}


def maps(window: int, stride: int) -> Grid:
    side = min(window + stride, 16)
    return grids(SHAPES.get((window, stride), [(side, side)]), range(13))


def cells(feature_map: Grid) -> tuple[int, ...]:
    return qg.row(qg.between(1, len(feature_map)), qg.between(1, len(feature_map[0])))


@qg.template("cnn.pooling", "Max and average pooling", outcomes=["pooling"])
def pooling(
    window: int = qg.one_of(2, 2, 2, 3, allow=(1, 16)),
    stride: int = qg.one_of(1, 2, 2, allow=(1, 16)),
    feature_map: Grid = qg.given(maps),
    cell: tuple[int, ...] = qg.given(cells),
) -> qg.Question:
    rows, columns = shape_of(feature_map, "feature_map")
    qg.require(window <= min(rows, columns), "window is no larger than feature_map")
    row, column = cell[0] - 1, cell[1] - 1
    covering = [
        (r, c)
        for r, down in enumerate(spans(rows, window, stride))
        for c, across in enumerate(spans(columns, window, stride))
        if row in down and column in across
    ]
    qg.require(covering, "cell, as [row, column] from 1, lies in some window")
    under = patches(feature_map, window, window, stride)
    maxima = [[max(patch) for patch in line] for line in under]
    sums = [[sum(patch) for patch in line] for line in under]
    limits, value = [maxima[r][c] for r, c in covering], feature_map[row][column]
    qg.prefer(value < min(limits), "the shaded cell has room to grow")
    means = [[Fraction(total, window**2) for total in line] for line in sums]
    corner = [line[: len(under[0]) + window - 1] for line in feature_map[: len(under) + window - 1]]
    largest = qg.matrix(
        "max",
        "Find the output of max pooling.",
        maxima,
        qg.Mistake(
            "stride-ignored",
            [[max(patch) for patch in line] for line in patches(corner, window, window, 1)],
            "You moved the window one cell at a time. The stride applies both across and down.",
            when=stride > 1,
        ),
        exact=True,
    )
    average = qg.matrix(
        "average",
        "Find the output of average pooling.",
        means,
        qg.Mistake("sums", sums, "These are the windows' totals. One step is left."),
        qg.Mistake(
            "divided-by-width",
            [[Fraction(total, window) for total in line] for line in sums],
            "Divide by the number of cells in a window, not by its width.",
        ),
        abs=0.01,
        rel=0.002,
    )
    ceiling = qg.number(
        "ceiling",
        """The shaded cell, in row @row and column @column, is now raised. What is the largest
            value it can take without changing any output of max pooling?""",
        qg.minimum(*[largest[r][c] for r, c in covering]),
        qg.Mistake(
            "one-window",
            max(limits),
            "The cell lies in more than one window, and none of their outputs may change.",
            when=max(limits) > min(limits),
        ),
        qg.Mistake(
            "rise-for-value",
            min(limits) - value,
            "That is how far the cell can rise. Give the value that it reaches.",
            when=value != 0,
        ),
        exact=True,
    )
    working = [
        (f"{r + 1}, {c + 1}", f"${qg.latex(patch)}$", maxima[r][c], sums[r][c], means[r][c])
        for r, line in enumerate(under)
        for c, patch in enumerate(line)
    ]
    return qg.Question(
        text=r"""This feature map is pooled with a $@window \times @window$ window and stride
            @stride, without padding. The window starts in the top left corner and is placed only
            where it fits wholly. Rows and columns count from 1.""",
        figure=qg.figures.grid(
            feature_map,
            shaded=[(row, column)],
            row_headers=range(1, rows + 1),
            column_headers=range(1, columns + 1),
            description="A feature map",
        ),
        parts=[largest, average, ceiling],
        hints=qg.Hints(
            question="Which cells does each position of the window cover? Do the windows overlap?",
            narrowing="""Each window gives one number: its largest entry, or the mean of its
                entries. A maximum changes only when some cell overtakes it.""",
            fragment="Read row by row, the first window holds $@first$.",
        ),
        solution="""@table

            Max pooling gives $@max$ and average pooling gives $@average$. Neither has any weights
            to learn.

            The shaded cell can rise until it passes the maximum of a window that holds it, and
            the lowest such maximum is $@ceiling$. Max pooling reports how strongly a feature is
            present in a window and not where, which is why small changes and shifts in its input
            often leave its output as it was.""",
    ).where(
        row=cell[0],
        column=cell[1],
        first=under[0][0],
        table=qg.table(["Row, column", "Window", "Maximum", "Sum", "Mean"], working),
    )
