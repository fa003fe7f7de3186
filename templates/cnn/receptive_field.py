import quizgen as qg
from quizgen.figures.networks import MOST_UNITS
from quizgen.subjects.layers import output_width, window

SMALL = (1, 100)
Pair = tuple[int, ...]


def layer_sizes(size: int, kernels: Pair, strides: Pair) -> tuple[int, int]:
    hidden = output_width(size, kernels[0], 0, strides[0])
    outputs = output_width(hidden, kernels[1], 0, strides[1])
    qg.require(min(hidden, outputs) >= 1, "size is large enough for both kernels")
    return hidden, outputs


def later_outputs(size: int, kernels: Pair, strides: Pair) -> int:
    """Not the first, whose connections the figure shows, unless it is the only one."""
    outputs = layer_sizes(size, kernels, strides)[1]
    return qg.between(min(2, outputs), outputs)


def named(kind: str, units: list[int]) -> str:
    return f"{kind}{'s' * (len(units) > 1)} {', '.join(map(str, units))}"


def field_of(output: int, kernels: Pair, strides: Pair) -> list[int]:
    """The inputs that an output depends on, in order, all counted from 1."""
    hidden = window(output - 1, kernels[1], strides[1])
    return sorted({x + 1 for unit in hidden for x in window(unit, kernels[0], strides[0])})


@qg.template(
    "cnn.receptive-field",
    "Sparse connections and receptive fields",
    outcomes=["sparse-and-shared", "cnn-architecture"],
)
def receptive_field(
    size: int = qg.between(11, 16, allow=(1, 256)),
    kernels: Pair = qg.row(qg.between(2, 5, allow=SMALL), qg.between(2, 4, allow=SMALL)),
    strides: Pair = qg.row(qg.between(1, 2, allow=SMALL), qg.one_of(1, 1, 2, allow=SMALL)),
    output: int = qg.given(later_outputs),
    changed: int = qg.given(lambda size: qg.between(min(3, size), max(size - 2, min(3, size)))),
) -> qg.Question:
    (k1, k2), (s1, s2) = kernels, strides
    hidden, outputs = layer_sizes(size, kernels, strides)
    qg.prefer(outputs >= 3, "there are at least three outputs")
    qg.require(1 <= output <= outputs, "output is the number, from 1, of an output unit")
    fields = {y: field_of(y, kernels, strides) for y in range(1, outputs + 1)}
    reached = [y for y, inputs in fields.items() if changed in inputs]
    qg.require(reached, "changed is the number, from 1, of an input that some output depends on")
    seen, middle = fields[output], [unit + 1 for unit in window(output - 1, k2, s2)]
    fed = [unit + 1 for unit in range(hidden) if changed - 1 in window(unit, k1, s1)]
    unstrided = field_of(output, kernels, (1, 1))
    field = qg.vector(
        "field",
        "Give the numbers of the first and the last input that can affect output @output.",
        [seen[0], seen[-1]],
        qg.Mistake(
            "one-layer", [middle[0], middle[-1]], "Those are hidden units. Go back one more layer."
        ),
        qg.Mistake(
            "stride-ignored",
            [unstrided[0], unstrided[-1]],
            "Where the stride is more than 1, neighbouring units' windows start further apart.",
            when=max(strides) > 1,
        ),
        exact=True,
    )
    reach = qg.vector(
        "reach",
        """Give the numbers of the first and the last output that input @changed can affect. If
            there is only one, give it twice.""",
        [reached[0], reached[-1]],
        qg.Mistake(
            "one-layer",
            [fed[0], fed[-1]],
            "Those are the hidden units that it feeds. Follow them on to the outputs.",
        ),
        exact=True,
    )
    links = hidden * k1 + outputs * k2
    connections = qg.integer(
        "connections",
        "How many connections are there in the whole network?",
        links,
        qg.Mistake("dense", (size + outputs) * hidden, "A unit is joined only to its own window."),
        qg.Mistake("shared", k1 + k2, "Connections that share a weight are still separate."),
    )
    weights = qg.integer(
        "weights",
        "How many weights must be learned?",
        k1 + k2,
        qg.Mistake("unshared", links, "All the units of a layer use the same kernel."),
        qg.Mistake("with-biases", k1 + k2 + 2, "This network has no biases."),
    )
    figures = []
    if size <= MOST_UNITS:
        figure = qg.figures.network(
            [range(1, count + 1) for count in (size, hidden, outputs)],
            captions=["input", "hidden", "output"],
            connections=[[(unit, 0) for unit in range(kernel)] for kernel in kernels],
            description="The network, with only the connections into each layer's first unit",
        )
        figures.append(figure)
    return qg.Question(
        text="""A row of inputs, numbered 1 to @size, passes through two one-dimensional
            convolutional layers. The hidden layer has one kernel of width @k1, with stride @s1.
            The output layer has one kernel of width @k2, with stride @s2. There are no biases
            and no padding.

            In each layer, units are numbered from 1, the first unit's window starts at unit 1 of
            the layer before, and a kernel is placed only where it fits wholly. @note""",
        figure=figures,
        parts=[field, reach, connections, weights],
        hints=qg.Hints(
            question="Which hidden units does one output read, and which inputs do those read?",
            narrowing="""With width $K$ and stride $S$, unit $j$ reads units $(j - 1)S + 1$ to
                $(j - 1)S + K$ of the layer before, always with the same $K$ weights.""",
            fragment="Output @output reads @middle.",
        ),
        solution=r"""With width $K$ and stride $S$, unit $j$ reads units $(j - 1)S + 1$ to
            $(j - 1)S + K$ of the layer before. So output @output reads @middle, and so
            depends on @seen: its receptive field.

            Going forwards, input @changed feeds @fed, and so reaches @reached.

            The layers have sizes @hidden and @outputs, and each unit has one connection for each
            place in its window: $@hidden \times @k1 + @outputs \times @k2 = @connections$, where
            dense layers would have @dense. That saving is *sparse interaction*. A layer's units
            all use one kernel, so there are only $@k1 + @k2 = @weights$ weights. That saving is
            *parameter sharing*.""",
    ).where(
        note="The figure shows the connections into those first units only." * len(figures),
        dense=(size + outputs) * hidden,
        **{"k1": k1, "k2": k2, "s1": s1, "s2": s2, "hidden": hidden, "outputs": outputs},
        middle=named("hidden unit", middle),
        seen=named("input", seen),
        fed=named("hidden unit", fed),
        reached=named("output", reached),
    )
