import quizgen as qg
from quizgen.subjects.layers import conv_parameters, dense_parameters


@qg.template(
    "cnn.weight-sharing",
    "What local connections and shared weights save",
    outcomes=["sparse-and-shared", "cnn-efficiency"],
)
def weight_sharing(
    size: int = qg.between(10, 100, step=5, allow=(1, 10_000)),
    kernel: int = qg.one_of(3, 5, 7, allow=(1, 1000)),
    channels: int = qg.one_of(1, 2, 3, 4, allow=(1, 10_000)),
    filters: int = qg.one_of(4, 6, 8, 10, 12, 16, 20, allow=(1, 10_000)),
) -> qg.Question:
    positions, weights = size**2, channels * kernel**2
    inputs, outputs = positions * channels, positions * filters
    convolutional = qg.integer(
        "convolutional",
        r"""**Convolutional**: each output channel comes from one $@kernel \times @kernel$ filter
            that covers all the input channels and has one bias.""",
        conv_parameters(kernel, channels, filters),
        qg.Mistake("no-bias", filters * weights, "Each filter also has a bias."),
        qg.Mistake(
            "channels-forgotten",
            conv_parameters(kernel, 1, filters),
            "A filter has a weight for each of its positions in every input channel.",
            when=channels > 1,
        ),
        possible=(1, None),
    )
    local = qg.integer(
        "local",
        """**Locally connected**: each output unit sees the same window as in the convolutional
            layer, but has its own weights and its own bias. Count a whole window for every unit,
            at the border too.""",
        convolutional * positions,
        qg.Mistake("no-bias", outputs * weights, "Every output unit has a bias of its own."),
        qg.Mistake(
            "shared-bias",
            outputs * weights + filters,
            "Nothing is shared here, so there is a bias for each unit and not for each channel.",
        ),
        qg.Mistake(
            "one-output-channel",
            positions * (weights + 1),
            "That counts one output channel. There is a unit at each position of every channel.",
            when=filters > 1,
        ),
    )
    dense = qg.integer(
        "dense",
        "**Fully connected**: each output unit has a weight for every input value, and a bias.",
        dense_parameters(inputs, outputs),
        qg.Mistake("no-bias", inputs * outputs, "Every output unit also has a bias."),
        qg.Mistake(
            "channels-forgotten",
            dense_parameters(positions, outputs),
            "The input has a value at each position of every channel.",
            when=channels > 1,
        ),
        qg.Mistake(
            "one-unit-per-channel",
            dense_parameters(inputs, filters),
            "The output has a unit at each position of every channel, not one for each channel.",
        ),
    )
    return qg.Question(
        text=r"""A layer maps an input of size $@size \times @size \times @channels$ to an output of
            size $@size \times @size \times @filters$ (height, width, channels); padding keeps
            the height and width. Count its trainable parameters, biases included, under each of
            three designs.""",
        parts=[convolutional, local, dense],
        hints=qg.Hints(
            question="In each design, what does an output unit see, and with whose weights?",
            narrowing="""Count the weights and bias of one output unit. Then multiply by the number
                of different such sets: one for each channel if they are shared, and one for each
                unit if they are not.""",
            fragment=r"""A window holds $@channels \times @kernel \times @kernel = @weights$
                values. The output has $@size \times @size \times @filters = @outputs$ units.""",
        ),
        solution=r"""A window holds $@channels \times @kernel \times @kernel = @weights$ values.
            The input holds $@inputs$ values and the output has $@outputs$ units.

            - Convolutional: $@filters \times (@weights + 1) = @convolutional$.
            - Locally connected: $@outputs \times (@weights + 1) = @local$.
            - Fully connected: $@outputs \times (@inputs + 1) = @dense$.

            Sparse connections take the count from $@dense$ to $@local$. Sharing one filter among
            all $@positions$ positions then divides it by $@positions$.""",
    ).where(weights=weights, inputs=inputs, outputs=outputs, positions=positions)
