from itertools import pairwise

import quizgen as qg
from quizgen.subjects.layers import dense_parameters

WIDTHS = (4, 5, 6, 8, 10, 12, 16, 20, 32, 64)


def draw_layers(stream: qg.Stream) -> tuple[int, ...]:
    hidden = [stream.choice(WIDTHS) for _ in range(stream.between(2, 4))]
    return stream.between(2, 12), *hidden, stream.choice((1, 1, 2, 3, 5, 10))


@qg.template(
    "nets.parameter-count", "Parameters of a feedforward network", outcomes=["feedforward"]
)
def parameter_count(
    layers: tuple[int, ...] = qg.drawn(
        draw_layers,
        "2 to 12 inputs, two to four hidden layers of 4 to 64 units, and 1 to 10 outputs",
        like=qg.list_of(qg.between(1, 64, allow=(1, 10**6)), 4, allow=(2, 12)),
    ),
) -> qg.Question:
    counts = [dense_parameters(*sizes) for sizes in pairwise(layers)]
    total, biases = sum(counts), sum(layers[1:])
    rows = (
        (f"{a} to {b}", rf"${a} \times {b} = {a * b}$", b, count)
        for (a, b), count in zip(pairwise(layers), counts, strict=True)
    )
    return qg.Question(
        text="""A fully connected feedforward network has layers of these sizes, from the inputs to
            the outputs: @sizes. Every hidden unit and every output unit has a bias.""",
        figure=qg.figures.network(
            layers, captions=["input", *["hidden"] * (len(layers) - 2), "output"]
        ),
        parts=[
            qg.integer(
                "parameters",
                "How many trainable parameters does the network have?",
                total,
                qg.Mistake("no-bias", total - biases, "That counts the weights. Add the biases."),
                qg.Mistake(
                    "input-biases",
                    total + layers[0],
                    "The inputs compute nothing, so they have no biases.",
                ),
                qg.Mistake(
                    "bias-per-layer",
                    total - biases + len(counts),
                    "There is a bias for each unit, not for each layer.",
                ),
                qg.Mistake(
                    "no-output-bias", total - layers[-1], "The output layer has biases too."
                ),
            )
        ],
        hints=qg.Hints(
            question="How many numbers does one unit need in order to compute its output?",
            narrowing="A layer of $m$ units that is fed by $n$ has $nm$ weights and $m$ biases.",
            fragment=r"The first layer after the inputs has $@n \times @m$ weights and @m biases.",
        ),
        solution=r"""Each unit has a weight for every unit of the layer before it, and one bias.

            @table

            In all there are $@terms = @parameters$ parameters.""",
    ).where(
        sizes=", ".join(map(str, layers)),
        table=qg.table(["Layer", "Weights", "Biases", "Parameters"], rows),
        terms=qg.joined(counts),
        n=layers[0],
        m=layers[1],
    )
