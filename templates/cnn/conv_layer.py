import quizgen as qg
from quizgen.subjects.layers import conv_parameters, output_width


@qg.template(
    "cnn.conv-layer",
    "Size and parameters of a convolutional layer",
    outcomes=["cnn-architecture", "convolution"],
)
def conv_layer(
    size: int = qg.one_of(24, 28, 32, 36, 48, 56, 64, 84, 96, 100, 128, allow=(1, 100_000)),
    kernel: int = qg.one_of(3, 5, 7, allow=(1, 1000)),
    padding: int = qg.given(lambda kernel: qg.between(0, kernel // 2, allow=(0, 1000))),
    stride: int = qg.given(lambda kernel: qg.between(1, min(kernel - 1, 3) or 1, allow=(1, 1000))),
    channels: int = qg.one_of(1, 3, 4, 8, 16, allow=(1, 100_000)),
    filters: int = qg.one_of(6, 8, 10, 12, 16, 20, 32, 64, allow=(1, 100_000)),
) -> qg.Question:
    span = size - kernel + 2 * padding
    qg.require(span >= 0, "the kernel is no larger than size + 2 × padding")
    width = output_width(size, kernel, padding, stride)
    padded_once = output_width(size + padding, kernel, 0, stride)
    qg.prefer(padding == 0 or padded_once != width, "padding one side only would change the size")
    weights = channels * kernel**2
    count = conv_parameters(kernel, channels, filters)
    output_size = qg.integer(
        "output_size",
        "Each output channel is a square. How many units wide is it?",
        width,
        qg.Mistake(
            "padded-once",
            padded_once,
            "The padding goes on both sides, so it adds to the width twice.",
            when=padding > 0,
        ),
        qg.Mistake(
            "no-first-position",
            width - 1,
            "You may have counted the filter's moves. It also has the position that it starts in.",
        ),
        qg.Mistake(
            "rounded-up",
            width + 1,
            "A last position that hangs over the edge does not count, so round down.",
            when=span % stride,
        ),
        qg.Mistake(
            "stride-ignored",
            span + 1,
            "That is the width at stride 1. This filter skips positions.",
            when=stride > 1,
        ),
        evaluated=True,
    )
    parameters = qg.integer(
        "parameters",
        "How many trainable parameters does the layer have?",
        count,
        qg.Mistake("no-bias", filters * weights, "Each filter also has a bias."),
        qg.Mistake("bias-twice", count + filters, "Each filter has one bias, and only one."),
        qg.Mistake(
            "channels-forgotten",
            conv_parameters(kernel, 1, filters),
            "A filter has a weight for each of its positions in every input channel.",
            when=channels > 1,
        ),
    )
    return qg.Question(
        text=r"""A convolutional layer takes an input of size $@size \times @size \times @channels$
            (height, width, channels) and applies @filters filters of size $@kernel \times @kernel$,
            with stride @stride and zero padding of @padding on each side. Each filter covers all
            the input channels and has one bias. A filter is placed only where it fits wholly inside
            the padded input.""",
        parts=[output_size, parameters],
        hints=qg.Hints(
            question="""In how many positions does one filter fit along a padded row? And does a
                filter need new weights when it moves?""",
            narrowing=r"""The width is $\lfloor (H - K + 2P)/S \rfloor + 1$. For the parameters,
                count one filter's weights and bias, then multiply.""",
            fragment=r"""Here $H - K + 2P = @size - @kernel + 2 \times @padding = @span$, and one
                filter has $@channels \times @kernel \times @kernel = @weights$ weights.""",
        ),
        solution=r"""With input width $H$, filter width $K$, padding $P$ and stride $S$, the output
            width is

            $$\left\lfloor \frac{H - K + 2P}{S} \right\rfloor + 1
            = \left\lfloor \frac{@size - @kernel + 2 \times @padding}{@stride} \right\rfloor + 1
            = @output_size.$$

            The output has one channel for each filter, so it is
            $@output_size \times @output_size \times @filters$.

            One filter has $@channels \times @kernel \times @kernel = @weights$ weights and one
            bias, so the layer has $@filters \times (@weights + 1) = @parameters$ parameters. A
            filter uses the same weights wherever it is, so the input's height and width do not
            come into this.""",
    ).where(span=span, weights=weights)
