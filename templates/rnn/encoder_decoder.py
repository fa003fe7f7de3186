from itertools import accumulate

import quizgen as qg

MOST_TOKENS = 100
DESIGN = qg.Statements(
    {
        "context-size": qg.Statement(
            False,
            "The context vector gains more entries as the input gets longer.",
            "It is the encoder's last hidden state, whose size is fixed.",
            "Which of the encoder's quantities becomes the context?",
        ),
        "weights": qg.Statement(
            False,
            "The encoder and the decoder must use the same recurrent weights.",
            "They are two networks, and usually each has weights of its own.",
            "Do the two halves do the same job?",
        ),
        "timing": qg.Statement(
            False,
            "The decoder can emit its first token before the encoder has read the whole input.",
            "It starts from the context, which is ready only when the input ends.",
            "What does the decoder need before it can start?",
        ),
        "targets": qg.Statement(
            False,
            "Training needs the correct context vector to be supplied for each example.",
            "It needs only pairs of input and output sequences. The context is learned.",
            "What does a training example for translation consist of?",
        ),
        "collision": qg.Statement(
            True,
            "Two inputs with the same context always give the same distribution over outputs.",
            "The context is all that the decoder learns about the input.",
            "By what routes can the input reach the decoder?",
        ),
        "gradient": qg.Statement(
            True,
            "The loss on the decoder's outputs is used to train the encoder's weights as well.",
            "Its gradient flows back through the context into the encoder.",
            "Trace the path from an encoder weight to the loss.",
        ),
        "vocabulary": qg.Statement(
            True,
            "The input and the output can use different vocabularies.",
            "Only the context joins them, as when one language is translated into another.",
            "Think of the tasks that these models are used for.",
        ),
        "attention": qg.Statement(
            True,
            "Adding attention would let the decoder consult the encoder's earlier states too.",
            "That is its purpose: one summary is a bottleneck for a long input.",
            "What limits this design on long inputs, and what would relieve it?",
        ),
    }
)
ASSUMPTIONS = qg.Statements(
    {
        "same-rule": qg.Statement(
            True,
            "The same rule for updating the state is taken to suit every position in a sequence.",
            "This is why one set of weights can be shared across time.",
            "Which weights are used at step 2, and which at step 20?",
        ),
        "summary": qg.Statement(
            True,
            "Earlier inputs are taken to matter only through what the hidden state keeps of them.",
            "Earlier inputs are never read again, so the state must carry what matters.",
            "List what one step is given to work with.",
        ),
        "causal": qg.Statement(
            True,
            "The state at a step never depends on inputs that come later.",
            "Information flows forwards only. A bidirectional network is needed to look ahead.",
            "Follow the arrows in the unrolled network.",
        ),
        "lengths": qg.Statement(
            True,
            "It can be run on a sequence longer than any that it was trained on.",
            "The step is simply repeated more often, though the results may be worse.",
            "What would have to be added to run one more step?",
        ),
        "order": qg.Statement(
            False,
            "The order of the inputs is taken to make no difference to the final state.",
            "Each input is combined with the state so far, so order generally matters.",
            "Try swapping two inputs of the encoder above.",
        ),
        "horizon": qg.Statement(
            False,
            "An input can affect only as many later steps as there are hidden units.",
            "Even one unit can carry an input's influence forward for any number of steps.",
            "See how far the first input reaches in the encoder above.",
        ),
        "independence": qg.Statement(
            False,
            "The items within a sequence are taken to be independent of one another.",
            "Modelling how they depend on one another is what the recurrence is for.",
            "Why carry a state from step to step at all?",
        ),
        "lossless": qg.Statement(
            False,
            "The hidden state must keep enough to rebuild all the earlier inputs.",
            "It need keep only what the task requires, and usually loses the rest.",
            "What would a network need to remember to report the sum of its inputs?",
        ),
    }
)


def encode(inputs: tuple[int, ...], weight: int) -> list[int]:
    return list(accumulate(inputs, lambda h, x: weight * h + x))


@qg.template(
    "rnn.encoder-decoder",
    "Through an encoder and a decoder",
    outcomes=["encoder-decoder", "rnn-assumptions"],
)
def encoder_decoder(
    weight: int = qg.one_of(2, 3, allow=(0, 10)),
    inputs: tuple[int, ...] = qg.given(
        lambda weight: qg.list_of(
            qg.between(0, 3, allow=(0, 100)), 4 if weight < 3 else 3, allow=(1, 10)
        )
    ),
    worth: int = qg.between(4, 9, allow=(2, 1000)),
    design: tuple[str, ...] = DESIGN.pick(3),
    assumptions: tuple[str, ...] = ASSUMPTIONS.pick(3),
) -> qg.Question:
    states, reversed_context = encode(inputs, weight), encode(inputs[::-1], weight)[-1]
    large, small = divmod(states[-1], worth)
    qg.require(
        large + small <= MOST_TOKENS,
        f"weight, inputs and worth give an output of at most {MOST_TOKENS} tokens",
    )
    qg.prefer(large and 3 <= large + small <= 8, "the output is short but not trivial")
    qg.prefer(large + small != len(inputs), "the output and the input differ in length")
    context = qg.integer(
        "context",
        "What is the context $C$?",
        states[-1],
        qg.Mistake("backwards", reversed_context, "The encoder reads from left to right."),
        qg.Mistake("no-weight", sum(inputs), "The old state is scaled at every step."),
        qg.Mistake("all-states", sum(states), "The context is the last state, not a total."),
        evaluated=True,
        possible=(1, None),
    )
    length = qg.integer(
        "length",
        "How many tokens does the decoder emit before END?",
        # Each A does the work of `worth` Bs.
        context - (worth - 1) * (context // worth),
        qg.Mistake("end-counted", large + small + 1, "END itself is not to be counted."),
        qg.Mistake("input-length", len(inputs), "The decoder decides for itself when to stop."),
        evaluated=True,
    )
    emitted = ["A"] * large + ["B"] * small
    left = accumulate(emitted, lambda s, y: s - (worth if y == "A" else 1), initial=states[-1])
    decoding = zip(range(1, len(emitted) + 2), left, [*emitted, "END"], strict=True)
    return qg.Question(
        text=r"""A toy encoder–decoder has one number for each state. The encoder starts from
            $h_0 = 0$ and reads $x = @inputs$ from left to right, with $h_t = @scaled + x_t$. Its
            last state is the context $C$.

            The decoder starts from $s_1 = C$. At each step it emits a token, which is fed back to
            give the next state:

            | State | Token | Next state |
            | --- | --- | --- |
            | $s_t \ge @worth$ | A | $s_t - @worth$ |
            | $0 < s_t < @worth$ | B | $s_t - 1$ |
            | $s_t = 0$ | END | none: it stops |""",
        figure=qg.figures.chain(
            [*["h"] * len(inputs), "s", "s", "…"],
            links=[*[None] * (len(inputs) - 1), "C", None, None],
            inputs=[*inputs, None, "y₁", None],
            outputs=[*[None] * len(inputs), "y₁", "y₂", None],
            groups=["encoder"] * len(inputs) + ["decoder"] * 3,
            description="The encoder and the decoder, unrolled in time",
        ),
        parts=[
            context,
            length,
            DESIGN.part(
                "design",
                design,
                "Which are true of a learned encoder–decoder of this design, without attention?",
            ),
            ASSUMPTIONS.part(
                "assumptions",
                assumptions,
                "Which are true of an ordinary recurrent network that runs in one direction?",
            ),
        ],
        hints=qg.Hints(
            question="What passes from the encoder to the decoder, and what ends the output?",
            narrowing="""Run the encoder to the end of the input. Then forget the input, and run
                the decoder from that one number until it emits END.""",
            fragment="The encoder's first state is $h_1 = @first$.",
        ),
        solution="""The encoder's states are $@states$, so $C = @context$. The decoder sees nothing
            else of the input.

            @table

            The output has length @length, without END. The decoder's own state settled that, and
            not the length of the input.

            @why""",
    ).where(
        scaled=f"{weight if weight != 1 else ''}h_{{t-1}}",
        first=states[0],
        states=states,
        table=qg.table(["$t$", "$s_t$", "Token"], decoding),
        why=f"{DESIGN.explained(design)}\n{ASSUMPTIONS.explained(assumptions)}",
    )
