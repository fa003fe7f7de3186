from fractions import Fraction

import quizgen as qg

CLAIMS = qg.Statements(
    {
        "learned": qg.Statement(
            True,
            "A gate's value can differ from one step to the next, although its weights do not.",
            "It is computed afresh from the input and the previous hidden state.",
            "What is a gate computed from?",
        ),
        "growth": qg.Statement(
            True,
            "The cell state can grow beyond 1 in size.",
            "Each step may add to it, and nothing squashes it before it is carried on.",
            "Imagine adding a large candidate at many steps in a row.",
        ),
        "bounded": qg.Statement(
            True,
            "Every entry of the hidden state always lies between −1 and 1.",
            r"It is a $\tanh$ multiplied by a gate.",
            "Look at the last operations that produce $h_t$.",
        ),
        "units": qg.Statement(
            True,
            "In one step, a layer may keep some entries of its cell state and erase others.",
            "Gates are vectors, and act entry by entry.",
            "How many numbers does a gate hold in a layer of many units?",
        ),
        "gradients": qg.Statement(
            True,
            "Gradients can still explode in an LSTM.",
            "They also flow through the gates and the candidate, so clipping is still used.",
            "Is the cell state the only path from one step to the next?",
        ),
        "cost": qg.Statement(
            True,
            "An LSTM layer has more parameters than a plain recurrent layer of the same sizes.",
            "Three gates and a candidate each need as many as the whole plain layer.",
            "Count the weight matrices of each.",
        ),
        "binary": qg.Statement(
            False,
            "During training, each gate is rounded to exactly 0 or exactly 1.",
            "Gates are sigmoids. Being smooth is what lets gradients train them.",
            "Which function produces a gate, and what would its gradient be if it were rounded?",
        ),
        "supervision": qg.Statement(
            False,
            "The training data has to say when each gate should open and close.",
            "The gates' weights are learned from the ordinary loss, by backpropagation.",
            "How are the other hidden quantities of a network trained?",
        ),
        "candidate": qg.Statement(
            False,
            r"Adding a $\tanh$ candidate can raise the cell state, but never lower it.",
            r"A $\tanh$ lies between −1 and 1, so what is added may be negative.",
            r"Which values can $\tanh$ take?",
        ),
        "storage": qg.Statement(
            False,
            "The cell state can take on a new entry for each input, so it lengthens over time.",
            "Its size is fixed. New content is added into the entries that it has.",
            "Compare the shapes of $c_{t-1}$ and $c_t$.",
        ),
        "sharing": qg.Statement(
            False,
            "A unit's three gates all use the same values for their weights and bias.",
            "Each has its own, or the three gates would always be equal.",
            "Could the gates then do different jobs?",
        ),
        "gate-inputs": qg.Statement(
            False,
            "The gates depend on the current input alone.",
            "They also read the previous hidden state, so they can respond to context.",
            "List the terms inside a gate's sigmoid.",
        ),
    }
)
WISHES = (
    ("discard its old cell state", "keep its old cell state"),
    ("ignore the new candidate", "take in the new candidate"),
    ("hide its new state from the next layer", "show its new state to the next layer"),
)


@qg.template("rnn.cell-memory", "Why an LSTM remembers", outcomes=["lstm", "vanishing-gradients"])
def cell_memory(
    weight: Fraction = qg.decimals(0.6, 1.1, allow=(0.01, 10)),
    state: Fraction = qg.decimals(0.4, 0.7, allow=(-0.99, 0.99)),
    forget: Fraction = qg.decimals(0.9, 0.98, step=0.01, allow=(0.01, 1)),
    steps: int = qg.between(10, 30, allow=(1, 200)),
    settings: tuple[int, ...] = qg.list_of(qg.between(0, 1, allow=(0, 1)), 3),
    claims: tuple[str, ...] = CLAIMS.pick(3),
) -> qg.Question:
    w, f, slope = qg.as_formula(weight), qg.as_formula(forget), 1 - qg.as_formula(state) ** 2
    factor = w * slope
    qg.prefer(factor.real < f.real, "the LSTM keeps more of the gradient")
    # An empty cell outputs 0 whatever its output gate is.
    qg.prefer(any(settings[:2]), "the new cell state holds something to show or hide")
    plain = qg.number(
        "plain",
        r"""Find $\partial h_{@steps} / \partial h_0$ for the plain unit, to at least three
            significant digits.""",
        factor**steps,
        qg.Mistake("no-slope", w**steps, r"At each step the gradient passes through $\tanh$ too."),
        qg.Mistake(
            "slope-at-state",
            (w * (1 - qg.tanh(state) ** 2)) ** steps,
            r"The state is already the output of $\tanh$, so do not apply $\tanh$ to it again.",
        ),
        qg.Mistake("one-step-short", factor ** (steps - 1), "There is a factor for every step."),
        rel=0.005,
    )
    cell = qg.number(
        "cell",
        r"""Find $\partial c_{@steps} / \partial c_0$ for the LSTM, to at least three significant
            digits. Follow the cell state only: treat the gates and candidates as constants.""",
        f**steps,
        qg.Mistake("forget-inverted", (1 - f) ** steps, "Check how $f_t$ enters the update."),
        qg.Mistake("no-decay", 1, "The old state is gated before anything is added to it."),
        qg.Mistake("one-step-short", f ** (steps - 1), "There is a factor for every step."),
        rel=0.005,
    )
    keep, write, show = settings
    wishes = [pair[setting] for pair, setting in zip(WISHES, settings, strict=True)]
    gates = qg.vector(
        "gates",
        """In one later step, the LSTM unit should @write, @keep, and @show. Give the ideal
            forget, input and output gates, in that order, each as 0 or 1.""",
        settings,
        qg.Mistake(
            "forget-inverted",
            [1 - keep, write, show],
            "Do not go by the forget gate's name. Look at what it multiplies.",
        ),
        qg.Mistake(
            "input-output-swapped",
            [keep, show, write],
            "One of the last two gates controls writing to the cell, and the other reading it.",
            when=write != show,
        ),
        exact=True,
        partial=False,
    )
    return qg.Question(
        text=r"""Two units each run from step 0 to step @steps.

            - A plain recurrent unit computes $h_t = \tanh(w h_{t-1} + x_t)$ with $w = @weight$.
              Its inputs happen to be such that $h_t = @state$ at every step.
            - A standard LSTM unit, with cell state $c_t$, happens to have the forget gate
              $f_t = @forget$ at every step.""",
        parts=[
            plain,
            cell,
            gates,
            CLAIMS.part("claims", claims, "Which are true of a standard LSTM?"),
        ],
        hints=qg.Hints(
            question="In each unit, by what is the gradient multiplied when it goes back one step?",
            narrowing=r"""The slope of $\tanh$ is 1 minus the square of its output. The LSTM has
                $c_t = f_t c_{t-1} + i_t \tilde{c}_t$ and $h_t = o_t \tanh c_t$.""",
            fragment=r"In the plain unit, the slope of $\tanh$ is $1 - @state^2 = @slope$.",
        ),
        solution=r"""In the plain unit, each step multiplies the gradient by
            $w(1 - h_t^2) = @weight \times @slope = @factor$, which gives
            $@factor^{@steps} = @plain$.

            The LSTM has $c_t = f_t c_{t-1} + i_t \tilde{c}_t$. New content is *added*, so no weight
            and no $\tanh$ lies on the path, and each step contributes just $f_t$:
            $@forget^{@steps} = @cell$. By learning to hold $f_t$ near 1, the unit can carry a
            gradient a long way back.

            The forget gate is the share of the old state that is kept, the input gate the share of
            the candidate that is written, and the output gate the share of $\tanh c_t$ that is
            shown. So the ideal gates are $@gates$.

            @why""",
    ).where(
        keep=wishes[0],
        write=wishes[1],
        show=wishes[2],
        slope=slope,
        factor=factor,
        why=CLAIMS.explained(claims),
    )
