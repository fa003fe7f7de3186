from fractions import Fraction

import quizgen as qg
from quizgen.subjects.softmax import softmax

WIDEST_GAP = 2000
LARGEST_POWER = 10


@qg.template("loss.softmax", "Softmax and cross-entropy", outcomes=["softmax"])
def softmax_loss(
    logits: tuple[Fraction, ...] = qg.list_of(
        qg.decimals(-1.5, 2.5, allow=(-100_000, 100_000)), qg.between(3, 4), allow=(1, 100)
    ),
    label: int = qg.given(lambda logits: qg.between(0, len(logits) - 1, allow=(0, 99))),
) -> qg.Question:
    qg.require(label < len(logits), "label, counted from 0, is the place of one of the logits")
    top = max(logits)
    qg.require(top - min(logits) <= WIDEST_GAP, f"the logits lie within {WIDEST_GAP} of each other")
    # Shifting every logit changes no probability, and keeps large ones within a calculator's reach.
    shift = top if abs(top) > LARGEST_POWER else 0
    scores = [qg.as_formula(z) - shift if shift else qg.as_formula(z) for z in logits]
    shares, plain_sum = softmax(scores), qg.total(logits)
    probabilities = qg.vector(
        "probabilities",
        "What probabilities does softmax give to the classes, in order?",
        shares,
        qg.Mistake(
            "no-exponential",
            [z / plain_sum for z in logits] if plain_sum.value else None,
            "You divided the logits by their sum. Softmax exponentiates them first.",
            when=plain_sum.value,
        ),
        qg.Mistake(
            "sigmoid-each",
            list(map(qg.sigmoid, logits)),
            "That is the sigmoid of each logit alone. Softmax shares out a total of 1.",
        ),
        qg.Mistake("softmax-twice", softmax(shares), "You applied softmax to its own output."),
        places=3,
        possible=(0, 1),
    )
    right = probabilities[label]
    surprise = -qg.log(right)
    loss = qg.number(
        "loss",
        "What is the cross-entropy loss (the negative log-likelihood)? Use the natural logarithm.",
        surprise,
        qg.Mistake("base-two", -qg.log2(right), r"That is in bits. Use $\ln$, not $\log_2$."),
        qg.Mistake("base-ten", -qg.log10(right), r"Use $\ln$, not $\log_{10}$."),
        qg.Mistake(
            "most-probable-class",
            -qg.log(shares[logits.index(top)]),
            "The loss scores the true class, which here is not the most probable one.",
            when=logits[label] != top,
        ),
        qg.Mistake(
            "counted-from-one",
            -qg.log(shares[label - 1]),
            "The classes are numbered from 0, so you have used the one before the true class.",
            when=label > 0 and logits[label - 1] != logits[label],
        ),
        abs=0.001,
        rel=0.002,
    )
    powers = list(map(qg.exp, scores))
    rows = zip(range(len(logits)), scores, powers, shares, strict=True)
    shifting = "First subtract $@top$ from every logit, which leaves the probabilities as they are."
    return qg.Question(
        text="""A classifier's last layer gives the logits (scores) $z = @logits$, one for each
            class. Classes are numbered from 0, and the true class is @label.""",
        parts=[probabilities, loss],
        hints=qg.Hints(
            question="""How can scores of either sign become positive numbers that add up to 1? And
                which of those numbers does the loss care about?""",
            narrowing=r"""Softmax gives $p_i = e^{z_i} / \sum_j e^{z_j}$. The loss is $-\ln p$ for
                the true class.""",
            fragment="@shifting The exponentials add up to $@total$.",
        ),
        solution=r"""@shifting Exponentiate each logit, and divide by the total,
            $\sum_j e^{z_j} = @total$.

            @table

            The one-hot target puts all its weight on class @label, so only that class counts:

            $$L = -\ln p_{@label} = -\ln(@right) = @loss.$$

            Softmax keeps the order of the logits, like a smooth argmax, and only their
            differences matter.""",
    ).where(
        shifting=qg.fill(shifting, top=top) if shift else "",
        total=qg.total(powers),
        right=right,
        table=qg.table(["Class $i$", "$z_i$", "$e^{z_i}$", "$p_i$"], rows),
    )
