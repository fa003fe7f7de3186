from fractions import Fraction

import quizgen as qg
from quizgen.subjects.softmax import softmax

PINNABLE = (-20, 20)
Numbers = tuple[Fraction, ...]
INPUT = qg.one_of(-1, -0.5, 0.5, 1, 1.5, 2, allow=PINNABLE)
READ_OUT = qg.decimals(-2, 2, step=0.5, allow=PINNABLE)
OFFSET = qg.one_of(-0.5, 0, 0, 0.5, 1, allow=PINNABLE)


def pre_activations(
    inputs: Numbers, u: Fraction, w: Fraction, b: Fraction, squash: bool = True
) -> list[qg.Formula]:
    """a_t for each step. Without `squash`, a_t is carried forward in place of h_t."""
    trace = [qg.as_formula(u) * inputs[0] + b]
    for x in inputs[1:]:
        carried = qg.tanh(trace[-1]) if squash else trace[-1]
        trace.append(carried * w + (u * x + b))
    return trace


@qg.template("rnn.forward", "Run a recurrent network forward", outcomes=["rnn-forward", "softmax"])
def forward(
    u: Fraction = qg.decimals(-1, 1, nonzero=True, allow=PINNABLE),
    w: Fraction = qg.one_of(-1, -0.8, -0.6, -0.5, 0.5, 0.6, 0.8, 1, 1.2, allow=PINNABLE),
    b: Fraction = qg.decimals(-0.4, 0.4, allow=PINNABLE),
    inputs: Numbers = qg.list_of(INPUT, qg.between(2, 3), allow=(1, 10)),
    # Two steps of three classes are as much work as three steps of two.
    v: Numbers = qg.given(
        lambda inputs: qg.list_of(READ_OUT, 3 if len(inputs) < 3 else 2, allow=(2, 10))
    ),
    c: Numbers = qg.given(lambda v: qg.list_of(OFFSET, len(v))),
    labels: tuple[int, ...] = qg.given(
        lambda inputs, v: qg.list_of(qg.between(0, len(v) - 1, allow=(0, len(v) - 1)), len(inputs))
    ),
) -> qg.Question:
    qg.prefer(len(set(v)) == len(v), "the classes respond differently to the state")
    qg.prefer(u * inputs[0] != -b, "the first state is not zero")
    a = pre_activations(inputs, u, w, b)
    hidden = qg.vector(
        "hidden",
        "Find the hidden state $h_t$ at each step, from $t = 1$.",
        list(map(qg.tanh, a)),
        qg.Mistake(
            "no-recurrence",
            [qg.tanh(u * x + b) for x in inputs],
            "After the first step, the previous state also comes into $a_t$.",
        ),
        qg.Mistake(
            "unsquashed-state",
            list(map(qg.tanh, pre_activations(inputs, u, w, b, squash=False))),
            r"The next step receives $h_t$, after the $\tanh$, and not $a_t$.",
        ),
        places=3,
        evaluated=True,
        possible=(-1, 1),
    )
    scores = [[h * slope + offset for slope, offset in zip(v, c, strict=True)] for h in hidden]
    predicted = list(map(softmax, scores))
    right = [row[label] for row, label in zip(predicted, labels, strict=True)]
    favourites = [max(row, key=lambda entry: entry.rough) for row in predicted]
    probabilities = qg.vector(
        "probabilities",
        "Find the probability that the network gives to the true class at each step.",
        right,
        qg.Mistake(
            "most-probable-class",
            favourites,
            "These are the largest probabilities. The true class is not always the favourite.",
            when=any(one is not other for one, other in zip(right, favourites, strict=True)),
        ),
        places=3,
        evaluated=True,
        possible=(0, 1),
    )
    terms = [-qg.log(p) for p in probabilities]
    total = qg.total(terms)
    loss = qg.number(
        "loss",
        "Find the loss: the negative log-likelihood, summed over the steps, with natural logs.",
        total,
        qg.Mistake("mean", total / len(terms), "This loss is a sum over the steps, not a mean."),
        qg.Mistake("last-step", terms[-1], "Every step has a true class, and adds to the loss."),
        qg.Mistake("base-ten", total / qg.log(10), r"Use $\ln$, not $\log_{10}$."),
        abs=0.002,
        rel=0.002,
    )
    steps = range(1, len(inputs) + 1)
    vectors = [f"${qg.latex(row)}$" for row in scores]
    header = ["$t$", "$a_t$", "$h_t$", "$o_t$", r"$\hat{y}_t[y_t]$", r"$-\ln \hat{y}_t[y_t]$"]
    return qg.Question(
        text=r"""A recurrent network with one hidden unit starts from $h_0 = 0$ and computes

            $$a_t = b + w h_{t-1} + u x_t, \qquad h_t = \tanh a_t,$$

            $$o_t = c + v h_t, \qquad \hat{y}_t = \operatorname{softmax}(o_t),$$

            with $b = @b$, $w = @w$, $u = @u$, $c = @c$ and $v = @v$. The vectors have an entry for
            each class, and classes count from 0. The inputs are $x = @inputs$ and the true
            classes are $y = @labels$.""",
        figure=qg.figures.chain(
            [f"step {t}" for t in steps],
            links=["h"] * (len(inputs) - 1),
            inputs=[qg.fill("x = @x", x=x) for x in inputs],
            outputs=["ŷ"] * len(inputs),
            description="The network, unrolled in time",
        ),
        parts=[hidden, probabilities, loss],
        hints=qg.Hints(
            question="What does each step need from the step before it?",
            narrowing=r"""Find all the states first. At each step, softmax gives class $k$ the
                probability $e^{o_k} / \sum_j e^{o_j}$, and the true class's probability $p$ adds
                $-\ln p$ to the loss.""",
            fragment=r"The first step has $a_1 = @b + @u \times @x = @first$.",
        ),
        solution=r"""Every step uses the same weights. The first has
            $a_1 = @b + @u \times @x = @first$, and each later one also adds $@w$ times the state
            before it. Softmax gives the true class $e^{o_t[y_t]} / \sum_j e^{o_t[j]}$.

            @table

            The loss is the sum of the last column: $L = @loss$.""",
    ).where(
        x=inputs[0],
        first=a[0],
        table=qg.table(header, zip(steps, a, hidden, vectors, right, terms, strict=True)),
    )
