from fractions import Fraction
from itertools import permutations

import quizgen as qg
from quizgen.figures.chains import MOST_BOXES
from quizgen.subjects.events import ANY_SEQUENCE, EVENTS, ranking, require_events

Table = tuple[tuple[Fraction, ...], ...]
START = "S"
ROWS = [
    row
    for tenths in [(7, 2, 1), (6, 3, 1), (5, 4, 1), (5, 3, 2)]
    for row in permutations(Fraction(n, 10) for n in tenths)
]
ANY_TABLE = qg.list_of(
    qg.list_of(qg.decimals(0, 1, allow=(0, 1)), 3, allow=(2, 8)), 4, allow=(3, 9)
)
CLAIMS = qg.Statements(
    {
        "mismatch": qg.Statement(
            True,
            "In use, a teacher-forced model may meet histories unlike any in its training.",
            "After a slip, it is working from a history that the training data did not supply.",
            "Compare the histories that the model sees in training with those it sees in use.",
        ),
        "parallel": qg.Statement(
            True,
            "If only the output is fed back, teacher forcing lets the steps train in parallel.",
            "With no hidden-to-hidden link, no step needs anything that another computes.",
            "What would one step have to wait for from the step before?",
        ),
        "likelihood": qg.Statement(
            True,
            "The teacher-forced log loss, summed over steps, is the target's negative "
            "log-likelihood.",
            "The chain rule splits the sequence's probability into just these factors.",
            "Write the probability of a whole sequence with the chain rule.",
        ),
        "mixing": qg.Statement(
            True,
            "Training can mix teacher-forced steps with free-running ones.",
            "Scheduled sampling does this, to make training more like use.",
            "Must the choice of what to feed be the same at every step?",
        ),
        "early-slip": qg.Statement(
            True,
            "In use, one wrong token can change all the tokens that follow it.",
            "Nothing corrects it, so each later step builds on it.",
            "Follow a wrong token forward through the later steps.",
        ),
        "parameters": qg.Statement(
            True,
            "A model has the same number of parameters with and without teacher forcing.",
            "It changes what the steps are fed, and leaves the architecture alone.",
            "Does teacher forcing change the network, or how it is run?",
        ),
        "teacher": qg.Statement(
            False,
            "Teacher forcing needs a second, already trained network to act as the teacher.",
            "The training data is the only teacher.",
            "Where do the tokens that are fed in come from?",
        ),
        "hidden-state": qg.Statement(
            False,
            "Teacher forcing can reset the hidden state to its true value, read from the data.",
            "The data holds tokens. It has no true values for hidden states.",
            "What does the training data actually contain?",
        ),
        "through-time": qg.Statement(
            False,
            "With hidden-to-hidden links, teacher forcing cuts off the gradient to earlier steps.",
            "The gradient still flows back along those links, by backpropagation through time.",
            "Which paths between steps does teacher forcing leave in place?",
        ),
        "zero-loss": qg.Statement(
            False,
            "Teacher forcing makes the training loss zero after the first step.",
            "A step is fed the previous target, and must still predict its own.",
            "Is a step shown the token that it is scored on?",
        ),
        "rewards": qg.Statement(
            False,
            "Teacher forcing can train a model from rewards alone, with no target sequences.",
            "It is supervised: the target both feeds the steps and scores them.",
            "List what one training step needs.",
        ),
        "sampling": qg.Statement(
            False,
            "Training with teacher forcing rules out sampling a model's tokens at random later.",
            "It gives a distribution at each step, from which a token can also be sampled.",
            "What does the softmax at each step provide?",
        ),
    }
)


def targets(model: Table) -> str:
    tokens = EVENTS[: len(model[0])]
    return qg.drawn(
        lambda stream: "".join([stream.choice(tokens) for _ in range(stream.between(4, 5))]),
        "four or five tokens",
        like=ANY_SEQUENCE,
    )


@qg.template("rnn.teacher-forcing", "Teacher forcing", outcomes=["teacher-forcing"])
def teacher_forcing(
    model: Table = qg.drawn(
        lambda stream: tuple(stream.sample(ROWS, 4)),
        "the next token's probabilities after the start, A, B and C",
        like=ANY_TABLE,
    ),
    target: str = qg.given(targets),
    claims: tuple[str, ...] = CLAIMS.pick(3),
) -> qg.Question:
    tokens = EVENTS[: len(model) - 1]
    qg.require(
        all(len(row) == len(tokens) and sum(row) == 1 for row in model),
        "model has a row for the start and for each token, each a distribution over the tokens",
    )
    require_events(target, tokens, "target")
    qg.require(len(target) > 1, "target has at least two tokens")
    after = dict(zip(START + tokens, model, strict=True))
    forced, free = START + target[:-1], START
    for _ in target:
        free += ranking(after[free[-1]])[0]
    free, produced = free[:-1], free[1:]
    qg.prefer(free != forced, "the two regimes feed different tokens")
    qg.prefer(len(set(free)) > 2, "the model does not just repeat one token")

    def chances(fed: str) -> list[Fraction]:
        return [after[x][tokens.index(y)] for x, y in zip(fed, target, strict=True)]

    right, adrift = chances(forced), chances(free)
    qg.require(all(right), "model gives target a probability above 0")
    total = -qg.total(map(qg.log, right))
    guesses = START + "".join([ranking(after[token])[0] for token in forced[:-1]])
    training = qg.order(
        "training",
        "In training with teacher forcing, which token is fed to each step? Begin with S.",
        forced,
        qg.Mistake("own-output", free, "That is the model running free, with no teacher."),
        qg.Mistake(
            "not-shifted",
            START + target[1:],
            "You fed each later step its own target, which leaves it nothing to predict.",
        ),
        labels=list(after),
        given=1,
    )
    use = qg.order(
        "use",
        "When the model is in use, which token is fed to each of steps 1 to @steps? Begin with S.",
        free,
        qg.Mistake("true-tokens", forced, "In use there is no target to read from."),
        qg.Mistake(
            "forced-predictions",
            guesses,
            "You predicted each token from the target. In use, slips are carried forward.",
            when=guesses != free,
        ),
        labels=list(after),
        given=1,
    )
    loss = qg.number(
        "loss",
        """What is the training loss under teacher forcing? It is the sum over the steps of
            $-\\ln p$, where $p$ is the probability that the step gives to its target token.""",
        total,
        qg.Mistake("mean", total / len(target), "This loss is a sum over the steps, not a mean."),
        qg.Mistake(
            "free-running",
            -qg.total(qg.log(p) for p in adrift if p),
            "You read the rows for the model's own outputs. Which tokens are fed in training?",
            when=all(adrift),
        ),
    )
    steps = range(1, len(target) + 1)
    header = ["Step", "Target", "Fed in training", "$p$", "Fed in use", "Output in use"]
    return qg.Question(
        text="""A recurrent model generates one token at each step. Its only link between steps is
            a token that is fed in, so the table describes it fully. Step 1 is fed the start token
            S. In use, the model outputs its most probable token (on a tie, the alphabetically
            first).

            @table

            One training example has the target sequence @spelt.""",
        figure=qg.figures.chain(
            ["start", *(f"step {t}" for t in steps)],
            links=START + "?" * (len(target) - 1),
            outputs=[None, *["ŷ"] * len(target)],
            description="The model unrolled, with the token that each step is fed",
        )
        if len(target) < MOST_BOXES
        else (),
        parts=[
            training,
            use,
            loss,
            CLAIMS.part("claims", claims, "Which are true of recurrent models in general?"),
        ],
        hints=qg.Hints(
            question="When is the true previous token known, and what can stand in when it is not?",
            narrowing="""Teacher forcing feeds each step the target token of the step before,
                whatever the model predicted there. In use, a step is fed the previous output.""",
            fragment="Fed S, step 1 outputs @first, and its target is @wanted.",
        ),
        solution=r"""In training, each step is fed the previous *target* token. In use, it is fed
            the model's own previous *output*.

            @trace

            The training loss is $-\ln(@product) = @loss$.

            @why""",
    ).where(
        table=qg.table(
            ["Token fed", *(f"P({token})" for token in tokens)],
            [(token, *row) for token, row in after.items()],
        ),
        trace=qg.table(header, zip(steps, target, forced, right, free, produced, strict=True)),
        spelt=list(target),
        steps=len(target),
        first=produced[0],
        wanted=target[0],
        product=qg.joined(right, "×"),
        why=CLAIMS.explained(claims),
    )
