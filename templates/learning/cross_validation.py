from collections.abc import Callable, Sequence
from fractions import Fraction

import quizgen as qg
from quizgen.subjects.error_measures import mean
from quizgen.subjects.plane import Point, points

Folds = tuple[tuple[Point, ...], ...]
Learner = Callable[[Sequence[Point], int], qg.Formula]


def average(training: Sequence[Point], _: int) -> qg.Formula:
    return qg.as_formula(Fraction(sum([y for _, y in training]), len(training)))


def neighbour(training: Sequence[Point], x: int) -> qg.Formula:
    return qg.as_formula(min([(abs(other - x), other, y) for other, y in training])[2])


def fold_errors(
    learner: Learner, folds: Folds, held_out: bool = True
) -> tuple[list[list[qg.Formula]], list[qg.Formula]]:
    """The predictions for each fold, and each fold's mean absolute error."""
    predictions, errors = [], []
    for fold in folds:
        training = [p for other in folds if other is not fold or not held_out for p in other]
        predictions.append([learner(training, x) for x, _ in fold])
        errors.append(mean([abs(p - y) for p, (_, y) in zip(predictions[-1], fold, strict=True)]))
    return predictions, errors


def three_folds(stream: qg.Stream) -> Folds:
    """A trend favours the nearest neighbour, and mere noise favours the average."""
    slope, noise = stream.choice(((0, 9), (0, 9), (1, 3), (-1, 3)))
    start = 13 if slope < 0 else 1
    xs = stream.sample(range(1, 13), 6)
    data = [(x, start + slope * x + stream.between(0, noise)) for x in xs]
    return tuple(tuple(sorted(data[n : n + 2])) for n in (0, 2, 4))


@qg.template("learning.cross-validation", "Cross-validation", outcomes=["reduce-overfitting"])
def cross_validation(
    folds: Folds = qg.drawn(
        three_folds, "three folds of two points", like=qg.list_of(points(1, 10), 3, allow=(2, 10))
    ),
) -> qg.Question:
    data = sorted((x, y, n) for n, fold in enumerate(folds, 1) for x, y in fold)
    qg.require(len({x for x, _, _ in data}) == len(data), "no x occurs twice in folds")
    by_average, errors_a = fold_errors(average, folds)
    by_neighbour, errors_b = fold_errors(neighbour, folds)
    lead = mean(errors_b).value - mean(errors_a).value
    qg.prefer(abs(lead) > 0.1, "one learner clearly wins")
    average_errors = qg.vector(
        "average_errors",
        "What is learner A's error on each fold, in order?",
        errors_a,
        qg.Mistake(
            "nothing-held-out",
            fold_errors(average, folds, held_out=False)[1],
            "You averaged all the examples. The fold being scored must be left out of training.",
        ),
        abs=0.01,
        possible=(0, None),
    )
    neighbour_errors = qg.vector(
        "neighbour_errors",
        "What is learner B's error on each fold, in order?",
        errors_b,
        qg.Mistake(
            "own-neighbour",
            [0] * len(folds),
            "That is its training error. A held-out example cannot be its own neighbour.",
        ),
        qg.Mistake(
            "sum-for-mean",
            [error * len(fold) for error, fold in zip(errors_b, folds, strict=True)],
            "You added the misses in each fold. Take their mean.",
        ),
        abs=0.01,
        possible=(0, None),
    )
    both = list(average_errors), list(neighbour_errors)
    scores = qg.vector(
        "scores",
        "What are the cross-validation errors of A and of B: the means of their fold errors?",
        [mean(errors) for errors in both],
        qg.Mistake(
            "best-fold",
            [qg.minimum(*errors) for errors in both],
            "You kept the best fold, which is just the luckiest. Every fold counts.",
        ),
        abs=0.01,
    )
    chosen, other = "AB" if lead >= 0 else "BA"
    winner = qg.choice(
        "winner",
        "Which learner does cross-validation choose?",
        chosen,
        qg.Mistake(
            "other-learner",
            other,
            "Go by the lower error on held-out examples, not by the fit to the training data.",
            when=lead,
        ),
        options={"A": "Learner A", "B": "Learner B"},
        also=[] if lead else [other],
        shuffle=False,
    )
    steps = [
        (n + 1, [y for _, y in fold], by_average[n][0], errors_a[n], by_neighbour[n], errors_b[n])
        for n, fold in enumerate(folds)
    ]
    return qg.Question(
        text="""Compare two ways to predict $y$ from $x$ by @count-fold cross-validation, using the
            folds in the table.

            - **Learner A** predicts the mean $y$ of its training examples.
            - **Learner B** predicts the $y$ of the training example whose $x$ is nearest. If two
            are equally near, it takes the one with the smaller $x$.

            Score each fold by its mean absolute error.

            @data""",
        figure=qg.figures.plot(
            *[qg.figures.scatter(fold, f"fold {n}") for n, fold in enumerate(folds, 1)],
            x_label="x",
            y_label="y",
        ),
        parts=[average_errors, neighbour_errors, scores, winner],
        hints=qg.Hints(
            question="When a fold is being scored, which examples may the learner see?",
            narrowing="Hold out one fold, train on all the others, and predict the held-out fold.",
            fragment="With fold 1 held out, A predicts @first.",
        ),
        solution="""Hold out each fold in turn, and train on the rest.

            @steps

            The means of the fold errors of A and B are @scores, so @verdict. B would have no error
            at all on its own training examples, which is why training error cannot make this
            choice.""",
    ).where(
        count=len(folds),
        data=qg.table(["$x$", "$y$", "Fold"], data),
        first=by_average[0][0],
        verdict=f"choose {chosen}" if lead else "either may be chosen",
        steps=qg.table(
            ["Held out", "Its $y$", "A predicts", "A's error", "B predicts", "B's error"], steps
        ),
    )
