from fractions import Fraction
from functools import cache

import quizgen as qg

ORDERED = {
    "shirt size": ("tiny", "small", "medium", "large", "huge"),
    "spiciness": ("mild", "warm", "hot", "fiery"),
    "review": ("awful", "poor", "fair", "good", "superb"),
    "flood risk": ("low", "moderate", "high", "extreme"),
}
UNORDERED = {
    "pet": ("dog", "fish", "cat", "rabbit", "parrot"),
    "language": ("Welsh", "Hindi", "Spanish", "Korean"),
    "fruit": ("pear", "apple", "mango", "plum", "lemon"),
    "sport": ("tennis", "hockey", "rowing", "golf"),
}
TARGETS = ORDERED | UNORDERED


@cache
def observed(target: str) -> tuple[str, ...]:
    return qg.list_of(qg.one_of(*TARGETS[target]), qg.one_of(5, 8, 10), allow=(1, 50))


@qg.template("learning.encodings", "Encode a categorical target", outcomes=["encodings"])
def encodings(
    target: str = qg.one_of(*TARGETS),
    first_code: int = qg.between(0, 1, allow=(0, 1)),
    examples: tuple[str, ...] = qg.given(lambda target: observed(target)),
) -> qg.Question:
    values, size = TARGETS[target], len(examples)
    counts = [examples.count(value) for value in values]
    qg.prefer(len(set(examples)) > 2, "the examples are varied")
    place = values.index(examples[0])
    indicators = qg.vector(
        "indicators",
        "Write the first example, @first, as indicator variables.",
        [int(n == place) for n in range(len(values))],
        qg.Mistake(
            "cumulative",
            [int(n <= place) for n in range(len(values))],
            "You also switched on the earlier values. Each indicator asks about one value only.",
            when=place,
        ),
        exact=True,
        partial=False,
    )
    code_sum = sum([code * count for code, count in enumerate(counts, first_code)])
    seen = [code for code, count in enumerate(counts, first_code) if count]
    mean_code = qg.number(
        "mean_code",
        "With integer codes, what does the model predict?",
        Fraction(code_sum, size),
        qg.Mistake(
            "other-first-code",
            Fraction(code_sum + size * (1 - 2 * first_code), size),
            "Check where the codes start.",
        ),
        qg.Mistake(
            "repeats-ignored",
            Fraction(sum(seen), len(seen)),
            "You counted each value once. Every example counts, even if its value is a repeat.",
        ),
        abs=0.005,
    )
    mean_indicators = qg.vector(
        "mean_indicators",
        "With indicator variables, what does it predict?",
        [Fraction(count, size) for count in counts],
        qg.Mistake("counts", counts, "Those are the sums of the indicators, not their means."),
        abs=0.005,
    )
    ordered = target in ORDERED
    meaningful = qg.choice(
        "meaningful",
        "The integer codes put the values in an order. Is that a natural order for this target?",
        "yes" if ordered else "no",
        qg.Mistake(
            "order-misjudged",
            "no" if ordered else "yes",
            "Take three values. Does one of them really lie between the other two?",
        ),
        options={"yes": "Yes, it is natural", "no": "No, it is arbitrary"},
    )
    rows = [(value, first_code + n, counts[n]) for n, value in enumerate(values)]
    return qg.Question(
        text="""The target *@target* takes the values @values. Here are two ways to turn it into
            numbers, both using that order:

            - **integer codes**, counting up from @first_code;
            - **indicator variables** (one-hot), with one for each value.

            The targets in the training set are: @examples. A model with no inputs predicts the mean
            of the encoded targets, since that has the least squared error.""",
        parts=[indicators, mean_code, mean_indicators, meaningful],
        hints=qg.Hints(
            question="What does each example become under each encoding?",
            narrowing="""An indicator is 1 if the example has its value, and 0 otherwise. Average a
                list of vectors one position at a time.""",
            fragment="In the order of the values, the examples number @counts.",
        ),
        solution="""Only the indicator for @first is on, so the first example is @indicators.

            @rows

            The codes of the examples add up to @code_sum, and $@code_sum / @size = @mean_code$.
            The mean of an indicator is the proportion of examples with its value: @mean_indicators.
            These can be read as probabilities.

            @moral""",
    ).where(
        values=values,
        first=examples[0],
        counts=counts,
        code_sum=code_sum,
        size=size,
        rows=qg.table(["Value", "Code", "Examples"], rows),
        moral="These values run from less to more, so the codes keep a real order, though they "
        "also assume equal gaps."
        if ordered
        else "These values have no natural order, so the mean code would change if they were "
        "listed differently. Indicators assume no order, and suit this target better.",
    )
