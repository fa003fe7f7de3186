from functools import lru_cache

import quizgen as qg
from quizgen.subjects.error_measures import BEST_CONSTANT, sum_of_squares
from quizgen.subjects.example_tables import numbered_table
from quizgen.subjects.linear import add

VALUE = qg.between(0, 20, allow=(-10_000, 10_000))
# Each measure's name, what its best constant is called, and why that is best.
MEASURES = {
    "zero-one": ("0/1 error", "mode", "The commonest value is exactly right most often."),
    "absolute": (
        "absolute error",
        "median",
        "A move away from the middle value takes it further from at least half of the targets.",
    ),
    "squared": (
        "mean squared error",
        "mean",
        "The derivative of the error is 0 where the differences add up to 0.",
    ),
    "worst-case": (
        "worst-case error",
        "midpoint of the extremes",
        "Only the smallest and largest targets matter, and it is equally far from both.",
    ),
}


def lopsided(stream: qg.Stream) -> tuple[int, ...]:
    """A repeat at one end and an outlier at the other keep the four best constants apart."""
    near, far = sorted(stream.sample(range(1, 6), 2))
    offsets = [0, 0, near, far, stream.between(9, 14)]
    start, sign = stream.between(6, 12), stream.choice((1, -1))
    return tuple(stream.shuffled([start + (n if sign > 0 else 14 - n) for n in offsets]))


@lru_cache(maxsize=64)
def differences(size: int) -> tuple[int, ...]:
    def draw(stream: qg.Stream) -> tuple[int, ...]:
        worst = stream.between(2, 6)
        misses = [worst] + [stream.between(1, worst - 1) for _ in range(stream.between(1, 4))]
        sign = stream.choice((1, -1))
        signed = [sign * (-1) ** n * miss for n, miss in enumerate(misses)]
        return tuple(stream.shuffled((signed + [0] * size)[:size]))

    return qg.drawn(draw, "each prediction less its target", like=qg.list_of(VALUE, size))


@qg.template("learning.errors", "Four measures of error", outcomes=["error-measures"])
def errors(
    targets: tuple[int, ...] = qg.drawn(
        lopsided, "five whole numbers", like=qg.list_of(VALUE, 5, allow=(1, 50))
    ),
    misses: tuple[int, ...] = qg.given(lambda targets: differences(len(targets))),
    measure: str = qg.one_of(*MEASURES),
) -> qg.Question:
    size, sizes = len(targets), [abs(miss) for miss in misses]
    predictions = add(targets, misses)
    right, squares = misses.count(0), sum_of_squares(misses)
    zero_one = qg.integer(
        "zero_one",
        "What is the 0/1 error, summed over the examples?",
        size - right,
        qg.Mistake("counted-right", right, "You counted the predictions that are right."),
    )
    absolute = qg.integer(
        "absolute",
        "What is the absolute error, summed over the examples?",
        sum(sizes),
        qg.Mistake(
            "signs-kept",
            abs(sum(misses)),
            "Your misses in opposite directions cancelled. Take the size of each before adding.",
        ),
    )
    squared = qg.number(
        "squared",
        r"What is the mean squared error, with no factor of $\frac12$?",
        squares / size,
        qg.Mistake("sum-for-mean", squares, "That is the sum of the squares, not their mean."),
        qg.Mistake(
            "squared-last",
            (absolute / size) ** 2,
            "You averaged and then squared. Square each miss first.",
        ),
    )
    worst = qg.integer(
        "worst",
        "What is the worst-case error?",
        max(sizes),
        qg.Mistake(
            "one-direction",
            max(misses),
            "A prediction that is too low is a miss as well.",
            when=max(misses) < max(sizes),
        ),
        qg.Mistake("worst-squared", max(sizes) ** 2, "The largest miss is not squared."),
    )
    name, summary, reason = MEASURES[measure]
    constant = qg.number(
        "constant",
        """Another model predicts one number for every example. Which number gives it the least
        @name on these targets? If several tie, give the smallest.""",
        BEST_CONSTANT[measure](targets),
        *[
            qg.Mistake(
                f"best-for-{other}",
                BEST_CONSTANT[other](targets),
                f"That is the {its_summary}, which is best for {its_name}.",
            )
            for other, (its_name, its_summary, _) in MEASURES.items()
            if other != measure
        ],
    )
    rows = list(zip(targets, predictions, strict=True))
    steps = [(*row, miss, miss**2) for row, miss in zip(rows, sizes, strict=True)]
    return qg.Question(
        text=r"""A model makes these predictions $\hat y$ of a target $y$.

            @rows""",
        parts=[zero_one, absolute, squared, worst, constant],
        hints=qg.Hints(
            question="How far off is each prediction, and what does each measure make of that?",
            narrowing="""The measures count the misses, add their sizes, average their squares, and
                take the largest. For the constant, try a value and see which way improves it.""",
            fragment="The sizes of the misses are @sizes.",
        ),
        solution=r"""@steps

            - The 0/1 error is the number of wrong predictions: @zero_one.
            - The absolute error is $@added = @absolute$.
            - The mean squared error is $@squares / @size = @squared$.
            - The worst-case error is the largest miss: @worst.

            The best constant for @name is the @summary, @constant. @reason""",
    ).where(
        rows=numbered_table(["$y$", r"$\hat y$"], rows),
        steps=numbered_table(
            ["$y$", r"$\hat y$", r"$\lvert y - \hat y \rvert$", r"$(y - \hat y)^2$"], steps
        ),
        sizes=sizes,
        added=qg.joined(sizes),
        squares=squares,
        size=size,
        name=name,
        summary=summary,
        reason=reason,
    )
