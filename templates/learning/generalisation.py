from fractions import Fraction

import quizgen as qg

MODELS = 7
TRAINING, HELD_OUT = 400, 200
FAMILIES = {
    "tree": ("decision trees", "depth"),
    "polynomial": ("classifiers with polynomial features", "degree"),
    "network": ("neural networks", "number of layers"),
}
FITS = {
    "under": "It underfits",
    "best": "It strikes the best balance",
    "over": "It overfits",
}
VERDICTS = {
    "under": "does worse than the chosen one on both training and validation data: it underfits",
    "best": "is the chosen one, so it strikes the best balance",
    "over": "beats the chosen one on training data but loses on validation data: it overfits",
}
CLAIMS = qg.Statements(
    {
        "lookup": qg.Statement(
            True,
            "A model with no training error can do as badly as guessing on new examples.",
            "A table that memorises the training set says nothing about other examples.",
            "Think of a model that only memorises.",
        ),
        "shift": qg.Statement(
            True,
            "Test error is a fair guide only for data that resemble the test set.",
            "It estimates the error on examples drawn in the same way as the test set.",
            "Which examples does a test set stand for?",
        ),
        "size": qg.Statement(
            True,
            "A larger random test set gives a less noisy estimate of the error on new data.",
            "The estimate is a mean, and a mean of more examples varies less.",
            "How does an average behave as the sample grows?",
        ),
        "duplicates": qg.Statement(
            True,
            "Copying training examples into the test set tends to flatter a flexible model.",
            "The model gets credit for remembering those examples.",
            "Has the model met those examples before?",
        ),
        "noise": qg.Statement(
            True,
            "An overfitted model has picked up patterns that are peculiar to its training set.",
            "Those patterns lower its training error, but do not hold elsewhere.",
            "Why might something learnt in training fail later?",
        ),
        "more-data": qg.Statement(
            True,
            "With more training examples, the same kind of model tends to overfit less.",
            "Chance patterns are less likely to hold throughout a large sample.",
            "How easily do coincidences survive in a large sample?",
        ),
        "leak": qg.Statement(
            False,
            "A test error below the training error proves that the test data leaked.",
            "A random test set may just happen to hold easier examples.",
            "Both sets are random samples.",
        ),
        "exact": qg.Statement(
            False,
            "The error rate on a held-out test set equals the true error rate on new data.",
            "It is an estimate from a sample, and another sample would give another figure.",
            "Would a second test set give the same figure?",
        ),
        "clean-labels": qg.Statement(
            False,
            "A model can overfit only when some of its training labels are wrong.",
            "A small sample has chance patterns even when every label is right.",
            "Think of a flexible model and three correctly labelled examples.",
        ),
        "hard-cases": qg.Statement(
            False,
            "Testing on the hardest examples tends to give a fairer estimate of everyday error.",
            "A test set should be a fair sample of the examples that the model will meet.",
            "What must a sample be like to stand for the whole?",
        ),
        "features": qg.Statement(
            False,
            "A feature that lowers the training error will lower the error on new data too.",
            "Even a random feature can lower the training error, by fitting coincidences.",
            "What could a learner do with a column of random numbers?",
        ),
        "longer": qg.Statement(
            False,
            "Validation error that climbs as training error falls usually signals underfitting.",
            "It signals overfitting: further steps are fitting the noise.",
            "What are the later steps of training fitting?",
        ),
    }
)


def curves(stream: qg.Stream) -> tuple[tuple[int, ...], ...]:
    """Training error falls throughout. Test error is least next to the best validation error."""
    best = stream.between(1, MODELS - 2)
    luckiest = best + stream.choice((-1, 1))
    training, floor = [stream.between(0, 12)], stream.between(6, 16)
    for _ in range(MODELS - 1):
        training.insert(0, training[0] + stream.between(8, 20))
    floor += training[best] // 2
    rows = []
    for model, fitted in enumerate(training):
        away = abs(model - best)
        validation = floor + (9 if model < best else 5) * away + stream.below(4) * bool(away)
        test = floor + 1 if model == luckiest else validation + stream.between(3, 7)
        rows.append((fitted, validation, test))
    return tuple(rows)


def any_side_of_best(wrong: tuple[tuple[int, ...], ...]) -> int:
    """A domain: the best model, a simpler one or a more complex one, each about as often.

    A rival that does as well on the test set is left out, since its diagnosis is arguable.
    """
    models = range(1, len(wrong) + 1)
    best = min(models, key=lambda model: wrong[model - 1][1])
    worse = [model for model in models if wrong[model - 1][2] > wrong[best - 1][2]]
    simpler, richer = [m for m in worse if m < best], [m for m in worse if m > best]
    sides = [side for side in (simpler, [best], richer) if side]
    return qg.drawn(
        lambda stream: stream.choice(stream.choice(sides)),
        "one of the models",
        like=qg.between(1, len(wrong), allow=(1, len(wrong))),
    )


@qg.template(
    "learning.generalisation", "Choose a model and judge it", outcomes=["test-sets", "overfitting"]
)
def generalisation(
    family: str = qg.one_of(*FAMILIES),
    wrong: tuple[tuple[int, ...], ...] = qg.drawn(
        curves,
        "each model's training, validation and test mistakes",
        like=qg.list_of(
            qg.list_of(qg.between(0, 9, allow=(0, HELD_OUT)), 3), MODELS, allow=(2, 15)
        ),
    ),
    probe: int = qg.given(lambda wrong: any_side_of_best(wrong)),
    claims: tuple[str, ...] = CLAIMS.pick(3),
) -> qg.Question:
    training, validation, test = zip(*wrong, strict=True)
    best, fittest, luckiest = (c.index(min(c)) for c in (validation, training, test))
    qg.require(validation.count(validation[best]) == 1, "one model in wrong validates best")
    lead = training[best] - training[probe - 1]
    fit = "best" if probe - 1 == best else "over" if probe - 1 > best else "under"
    qg.require(
        fit == "best" or lead * (probe - 1 - best) > 0,
        "in wrong, the more complex of the probe and the best model has fewer training mistakes",
    )
    chosen = qg.integer(
        "chosen",
        "Which model should be chosen? Give its @dial.",
        best + 1,
        qg.Mistake("by-training", fittest + 1, "Training error rewards a model for memorising."),
        qg.Mistake(
            "by-test",
            luckiest + 1,
            "If the test set makes the choice, it can no longer judge that choice fairly.",
        ),
        possible=(1, len(wrong)),
    )
    estimate = qg.number(
        "estimate",
        "Give a fair estimate of the chosen model's error rate on new data, as a proportion.",
        qg.pick(test, chosen - 1) / HELD_OUT,
        qg.Mistake(
            "validation-reported",
            Fraction(validation[best], HELD_OUT),
            "Those examples chose the model, so they tend to flatter it.",
        ),
        qg.Mistake(
            "training-reported",
            Fraction(training[best], TRAINING),
            "The model was fitted to those examples, so they are not new to it.",
        ),
        abs=0.001,
    )
    diagnosis = qg.choice(
        "diagnosis",
        "Among these models, what best describes the one whose @dial is @probe?",
        fit,
        *[
            qg.Mistake(
                f"called-{other}",
                other,
                "Compare both its training and its validation error with the other models'.",
            )
            for other in FITS
            if other != fit
        ],
        options=FITS,
    )
    models, dial = FAMILIES[family]
    lines = [
        qg.figures.line([(n, Fraction(count, size)) for n, count in enumerate(counts, 1)], name)
        for name, counts, size in (
            ("training", training, TRAINING),
            ("validation", validation, HELD_OUT),
        )
    ]
    header = [dial.capitalize(), "Training", "Validation", "Test"]
    return qg.Question(
        text="""Examples are split at random into @training_size for training, @held_out for
            validation and @held_out for testing. Several @models are fitted to the training set.
            The table gives how many examples of each set they get wrong.

            @mistakes""",
        figure=qg.figures.plot(*lines, x_label=dial, y_label="error rate"),
        parts=[chosen, estimate, diagnosis, CLAIMS.part("claims", claims)],
        hints=qg.Hints(
            question="Which examples has each model seen, and which will sway your choice?",
            narrowing="""One set fits the models, one chooses among them, and one is kept out of
                both jobs so that it can judge the result.""",
            fragment="The fewest validation mistakes that any model makes is @fewest.",
        ),
        solution="""Choose on the validation set: its fewest mistakes, @fewest, come when the @dial
            is @chosen. Only the test set had no part in fitting or choosing, so the estimate is
            $@tested / @held_out = @estimate$.

            The model whose @dial is @probe @verdict.

            @why""",
    ).where(
        models=models,
        dial=dial,
        training_size=TRAINING,
        held_out=HELD_OUT,
        mistakes=qg.table(header, [(n, *row) for n, row in enumerate(wrong, 1)]),
        fewest=validation[best],
        tested=test[best],
        verdict=VERDICTS[fit],
        why=CLAIMS.explained(claims),
    )
