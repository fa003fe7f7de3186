import quizgen as qg
from quizgen.subjects.feature_maps import Grid, correlate, grids, padded, patches, shape_of


def images(kernel: Grid, padding: int, stride: int) -> Grid:
    """Of a size that gives four outputs, or six if the kernel is small."""
    height, width = shape_of(kernel, "kernel")
    steps_across = 2 if height * width <= 4 else 1
    rows = max(height + stride - 2 * padding, 3)
    columns = max(width + steps_across * stride - 2 * padding, 3)
    qg.require(max(rows, columns) < 16, "kernel and stride suit an image of up to 16 by 16")
    # At a longer stride, a row and a column may be left over.
    return grids([(rows + spare, columns + spare) for spare in range(min(stride, 2))], range(6))


@qg.template("cnn.convolve", "Slide a kernel over an image", outcomes=["convolution"])
def convolve(
    kernel: Grid = grids([(2, 2), (3, 3), (3, 3)], [-2, -1, -1, 0, 0, 1, 1, 2]),
    stride: int = qg.one_of(1, 2, 2, allow=(1, 16)),
    padding: int = qg.given(
        lambda kernel, stride: qg.between(0, int(len(kernel) > 2 and stride > 1), allow=(0, 8))
    ),
    image: Grid = qg.given(images),
    bias: int = qg.between(-3, 3, allow=(-10_000, 10_000)),
) -> qg.Question:
    height, width = shape_of(kernel, "kernel")
    rows, columns = shape_of(image, "image")
    qg.require(
        height <= rows + 2 * padding and width <= columns + 2 * padding,
        "kernel is no larger than image with its padding",
    )
    weights = [weight for row in kernel for weight in row]
    qg.prefer(2 * weights.count(0) < len(weights), "most of the kernel's weights matter")
    bordered = padded(image, padding)
    under = patches(bordered, height, width, stride)
    result, turned = correlate(under, weights, bias), correlate(under, weights[::-1], bias)
    qg.prefer(turned[0][0] != result[0][0], "flipping the kernel changes the first output")
    adjacent = [row[: len(under[0])] for row in patches(bordered, height, width, 1)[: len(under)]]
    output = qg.matrix(
        "output",
        "Find the output.",
        result,
        qg.Mistake(
            "kernel-flipped", turned, "This layer lays the kernel down just as it is shown."
        ),
        qg.Mistake(
            "no-bias",
            correlate(under, weights, 0),
            "The bias is added to every output.",
            when=bias != 0,
        ),
        qg.Mistake(
            "stride-ignored",
            correlate(adjacent, weights, bias),
            "You moved the kernel one cell at a time. The stride applies both across and down.",
            when=stride > 1,
        ),
        exact=True,
    )
    flipped = qg.number(
        "flipped",
        """Convolution as mathematicians define it first flips the kernel, both left to right and
            top to bottom. With that one change, what would the top left output be?""",
        turned[0][0],
        qg.Mistake("not-flipped", result[0][0], "That is the output with the kernel as it was."),
        qg.Mistake(
            "no-bias", turned[0][0] - bias, "The bias is added to every output.", when=bias != 0
        ),
        exact=True,
    )
    working = [
        (f"{r + 1}, {c + 1}", f"${qg.latex(patch)}$", result[r][c] - bias, result[r][c])
        for r, row in enumerate(under)
        for c, patch in enumerate(row)
    ]
    border = f"is first given a border of zeros, {padding} wide on every side"
    return qg.Question(
        text="""A convolutional layer has the one kernel shown, stride @stride and bias $@bias$,
            and no activation function. The image @border. The kernel starts in the top left
            corner of the @area and is placed only where it fits wholly. As in deep learning
            libraries, it is not flipped.""",
        figure=qg.figures.side_by_side(
            {"Image": qg.figures.grid(image), "Kernel": qg.figures.grid(kernel)}
        ),
        parts=[output, flipped],
        hints=qg.Hints(
            question="Which cells lie under the kernel at first, and where does it move next?",
            narrowing="""At each position, multiply every weight by the cell under it, add up the
                products, and add the bias once. Then move by the stride.""",
            fragment="""Read row by row, the first window holds $@first$ and the kernel holds
                $@weights$.""",
        ),
        solution="""Read row by row, the kernel is $@weights$. Each output is the dot product of
            this with a window, plus the bias. The same weights serve at every position.

            @table

            So the output is $@output$.

            Flipped both ways, the kernel reads $@backwards$. Its dot product with the first
            window, plus the bias, is $@flipped$. A network learns its weights, so it can do just
            as well under either convention.""",
    ).where(
        border=border if padding else "is not padded",
        area="padded image" if padding else "image",
        first=under[0][0],
        weights=weights,
        backwards=weights[::-1],
        table=qg.table(["Row, column", "Window", "Dot product", "Output"], working),
    )
