from itertools import pairwise

import quizgen as qg
from quizgen.subjects.layers import conv_parameters, dense_parameters, output_width

Block = dict[str, int]
COUNT = qg.between(1, 64, allow=(1, 100_000))
WIDTH = qg.between(1, 5, allow=(1, 100))
ANY_BLOCK = qg.record(
    kernel=WIDTH, padding=qg.between(0, 2, allow=(0, 100)), stride=WIDTH, filters=COUNT, pool=WIDTH
)


def draw_blocks(stream: qg.Stream) -> tuple[Block, ...]:
    def block(filters: int, stride: int) -> Block:
        kernel = stream.choice((3, 5))
        padding = stream.choice((0, kernel // 2))
        return {
            "kernel": kernel,
            "padding": padding,
            "stride": stride,
            "filters": filters,
            "pool": 2,
        }

    first = block(stream.choice((4, 6, 8, 16)), stream.choice((1, 1, 2)))
    return first, block(stream.choice((10, 12, 20, 32)), 1)


def draw_dense(stream: qg.Stream) -> tuple[int, ...]:
    classes = stream.choice((2, 4, 5, 10))
    return (stream.choice((16, 20, 32, 50, 64)), classes) if stream.below(3) else (classes,)


def trace(size: int, blocks: tuple[Block, ...], sides: int = 2) -> list[tuple[int, int]]:
    """The width after each block's convolution, and after its pooling."""
    widths = []
    for block in blocks:
        inner = output_width(size + sides * block["padding"], block["kernel"], 0, block["stride"])
        size = output_width(inner, block["pool"], 0, block["pool"])
        widths.append((inner, size))
    return widths


def described(block: Block) -> str:
    conv = "conv {kernel}×{kernel}\nfilters: {filters}\nstride: {stride}\npadding: {padding}"
    return (conv + "\nmax pool {pool}×{pool}" * (block["pool"] > 1)).format(**block)


@qg.template(
    "cnn.stack",
    "Sizes and parameters through a whole network",
    outcomes=["cnn-architecture", "cnn-efficiency"],
)
def stack(
    size: int = qg.one_of(24, 28, 32, 36, 40, 48, allow=(1, 10_000)),
    channels: int = qg.one_of(1, 3, allow=(1, 10_000)),
    blocks: tuple[Block, ...] = qg.drawn(
        draw_blocks, "two blocks", like=qg.list_of(ANY_BLOCK, 2, allow=(1, 10))
    ),
    dense: tuple[int, ...] = qg.drawn(
        draw_dense, "the units of one or two layers", like=qg.list_of(COUNT, 2, allow=(1, 5))
    ),
) -> qg.Question:
    steps = trace(size, blocks)
    qg.require(
        min(map(min, steps)) >= 1, "size is large enough for every kernel and pool in blocks"
    )
    last, depths = steps[-1][1], [channels, *(block["filters"] for block in blocks)]
    qg.prefer(last > 1, "the last feature map has more than one position")
    sizes, unpadded = ([width for _, width in each] for each in (steps, trace(size, blocks, 0)))
    widths = qg.vector(
        "widths",
        "How wide is the feature map that leaves each block, in order?",
        sizes,
        qg.Mistake(
            "no-padding",
            unpadded,
            "Padding widens the input of a convolution, on both sides.",
            when=unpadded != sizes and min(unpadded) > 0,
        ),
        qg.Mistake("before-pooling", [w for w, _ in steps], "Each block ends after its pooling."),
        exact=True,
        possible=(1, None),
    )
    flat = qg.integer(
        "flat",
        "How many values enter the first dense layer?",
        widths[-1] ** 2 * depths[-1],
        qg.Mistake("one-channel", last**2, "There is a feature map for each filter."),
        qg.Mistake("one-row", last * depths[-1], "A feature map has height as well as width."),
        possible=(1, None),
    )
    shapes = [(b["kernel"], c, b["filters"]) for b, c in zip(blocks, depths, strict=False)]
    joins = list(pairwise([last**2 * depths[-1], *dense]))
    conv, full = [conv_parameters(*s) for s in shapes], [dense_parameters(*j) for j in joins]
    parameters = qg.vector(
        "parameters",
        "Count the trainable parameters of each block and then of each dense layer, in order.",
        [*conv, (flat + 1) * dense[0], *full[1:]],
        qg.Mistake(
            "no-bias",
            [n - units for n, units in zip(conv + full, [*depths[1:], *dense], strict=True)],
            "Every filter and every dense unit also has a bias.",
        ),
        qg.Mistake(
            "channels-forgotten",
            [conv_parameters(kernel, 1, filters) for kernel, _, filters in shapes] + full,
            "A filter covers all its input's channels: one for each filter of the block before.",
        ),
        exact=True,
        possible=(1, None),
    )
    counts = list(parameters)
    fraction = qg.total(counts[len(blocks) :]) / qg.total(counts)
    share = qg.number(
        "share",
        "What share of all the parameters, from 0 to 1, is in the dense part of the network?",
        fraction,
        qg.Mistake("convolutional-share", 1 - fraction, "That is the share in the blocks."),
        places=3,
    )
    names = [f"block {n + 1}" for n in range(len(blocks))]
    names += [f"dense {n + 1}" for n in range(len(dense))]
    outputs = [
        f"{inner}×{inner}×{depth}" + f", pooled to {width}×{width}×{depth}" * (width != inner)
        for (inner, width), depth in zip(steps, depths[1:], strict=True)
    ]
    sums = [rf"{f} \times ({c} \times {k}^2 + 1)" for k, c, f in shapes]
    sums += [rf"{units} \times ({inputs} + 1)" for inputs, units in joins]
    working = [f"${terms} = {qg.latex(n)}$" for terms, n in zip(sums, conv + full, strict=True)]
    rows = zip(names, [*outputs, *dense], working, strict=True)
    return qg.Question(
        text=r"""The network shown takes a $@size \times @size \times @channels$ image (height,
            width, channels). Each block is a convolution, followed by the pooling shown. The last
            block's output is flattened and passed to the dense (fully connected) part.

            Padding is on each side. A pooling window moves by its own width, with no padding.
            Filters and windows are placed only where they fit wholly. A filter covers all the
            channels of its input, and every filter and every dense unit has one bias.""",
        figure=qg.figures.chain(
            ["image", *map(described, blocks), *(f"units: {units}" for units in dense)],
            groups=[None, *names],
            description="A convolutional network",
        ),
        parts=[widths, flat, parameters, share],
        hints=qg.Hints(
            question="What are the width and the number of channels after each layer?",
            narrowing=r"""A convolution gives the width $\lfloor (H - K + 2P)/S \rfloor + 1$, and
                $F$ filters on $C$ channels have $F(CK^2 + 1)$ parameters. Pooling has none.""",
            fragment="The first convolution gives a width of @inner, before any pooling.",
        ),
        solution=r"""A convolution gives the width $\lfloor (H - K + 2P)/S \rfloor + 1$. Pooling
            divides that by its window's width, rounding down, and has no parameters.

            @table

            The last feature map flattens to $@last \times @last \times @depth = @flat$ values.
            The dense part holds $@held / @total = @share$ of the parameters.

            A filter is reused at every position, whereas a dense unit needs a weight for every
            value that it receives. That is why the dense part usually holds most of a small
            network's parameters, unless it is narrow or the feature map has become small.""",
    ).where(
        table=qg.table(["Layer", "Output", "Parameters"], rows),
        inner=steps[0][0],
        last=last,
        depth=depths[-1],
        held=sum(full),
        total=sum(conv + full),
    )
