import quizgen as qg
from quizgen.subjects.layers import RECURRENT_BLOCKS, recurrent_block_parameters

PINNABLE = (1, 1_000_000)
LAYERS = {
    "rnn": "A plain (Elman) recurrent layer",
    "gru": "A standard GRU layer",
    "lstm": "A standard LSTM layer, with no peepholes or projection,",
}
BLOCKS = {
    "rnn": "A plain recurrent layer has one block of weights, which gives the new state",
    "gru": "A GRU has three blocks of weights: the update and reset gates, and the candidate",
    "lstm": "An LSTM has four blocks of weights: the forget, input and output gates, and the "
    "candidate",
}


@qg.template("rnn.parameter-count", "Parameters of a recurrent layer", outcomes=["rnn-forward"])
def parameter_count(
    cell: str = qg.one_of("rnn", "gru", "lstm"),
    input_size: int = qg.one_of(
        3, 4, 5, 6, 7, 8, 10, 12, 15, 16, 20, 26, 28, 30, 32, 40, 50, 64, 100, allow=PINNABLE
    ),
    hidden_size: int = qg.one_of(
        4, 5, 6, 8, 10, 12, 16, 20, 24, 25, 32, 40, 50, 64, 100, 128, allow=PINNABLE
    ),
    biases: int = qg.one_of(1, 2, allow=(1, 2)),
) -> qg.Question:
    blocks, gated = RECURRENT_BLOCKS[cell], cell != "rnn"
    block = recurrent_block_parameters(input_size, hidden_size, biases)
    qg.prefer(input_size != hidden_size, "the two sizes can be told apart")
    parameters = qg.integer(
        "parameters",
        "How many trainable parameters does the layer have?",
        blocks * block,
        qg.Mistake(
            "no-bias",
            blocks * recurrent_block_parameters(input_size, hidden_size, 0),
            "That counts the weights. The biases are trained too.",
        ),
        qg.Mistake(
            "other-bias-convention",
            blocks * recurrent_block_parameters(input_size, hidden_size, 3 - biases),
            "Libraries differ over the number of bias vectors. Check how many this layer has.",
        ),
        qg.Mistake(
            "no-recurrent-weights",
            blocks * (block - hidden_size**2),
            "Each unit also has a weight from every unit of the previous hidden state.",
        ),
        qg.Mistake(
            "one-block", block, "Each gate, and the candidate, has its own weights.", when=gated
        ),
        qg.Mistake(
            "candidate-forgotten",
            (blocks - 1) * block,
            "You are one block of weights short. Count every gate, and the candidate too.",
            when=gated,
        ),
    )
    return qg.Question(
        text="""@layer reads a vector of size @input_size at each step and has a hidden state of
            size @hidden_size. @owner has @vectors. Count this one layer, running in one
            direction, with no output layer. The initial state is not trained.""",
        parts=[parameters],
        hints=qg.Hints(
            question="""Which quantities does the cell compute from $x_t$ and $h_{t-1}$ with
                weights of their own? Does a new time step need new weights?""",
            narrowing="""Each such quantity has a matrix for the input, a matrix for the previous
                hidden state, and its biases. Count one such block, then multiply.""",
            fragment=r"""One block's matrices are $@hidden_size \times @input_size$ and
                $@hidden_size \times @hidden_size$.""",
        ),
        solution=r"""@structure. A block has a $@hidden_size \times @input_size$ matrix for the
            input, a $@hidden_size \times @hidden_size$ matrix for the previous hidden state, and
            biases, so the layer has

            $$@times @hidden_size \times (@input_size + @hidden_size + @biases) = @parameters$$

            parameters. Every step uses the same weights, so the length of the sequence does not
            come into this.""",
    ).where(
        layer=LAYERS[cell],
        owner="Each gate, and the candidate," if gated else "It",
        vectors="one bias vector"
        if biases == 1
        else "two bias vectors, one beside the input weights and one beside the recurrent weights",
        structure=BLOCKS[cell],
        times=rf"{blocks} \times" * gated,
    )
