"""A template is one function: the signature draws the numbers, and the body asks about them."""

import quizgen as qg


@qg.template("topic.starter", "Mean speed over a round trip")
def question(
    # Each parameter says where its value comes from. See also qg.decimals and qg.given.
    distance: int = qg.one_of(60, 90, 120, 180),
    out: int = qg.between(2, 6),
    back: int = qg.between(2, 6),
) -> qg.Question:
    # `require` refuses a question that makes no sense; `prefer` only redraws a dull one.
    qg.require(min(distance, out, back) > 0, "the distance and both times are positive")
    qg.prefer(out != back, "the two legs take different times")

    hours = qg.integer("hours", "How many hours does the trip take?", out + back)

    # A mistake is a wrong calculation with a name. A draw in which it would pass is redrawn.
    one_way = qg.Mistake("one-way", distance / hours, "The cyclist rides there *and* back.")

    # This key is worked out from the part `hours`, so a slip there is not penalised again here.
    speed = qg.number("speed", "Find the mean speed in km/h.", 2 * distance / hours, one_way)

    # Text is Markdown with $LaTeX$. @name is a parameter, a part, or a value given to `where`.
    return qg.Question(
        text="A cyclist rides @distance km in @out hours, then rides back in @back hours.",
        parts=[hours, speed],
        hints=qg.Hints(
            question="How far does the cyclist ride in all?",
            narrowing="Mean speed is total distance over total time.",
            fragment="The total distance is @total km.",
        ),
        solution=r"""The trip takes $@out + @back = @hours$ hours, so the mean speed is
            $\frac{@total}{@hours} = @speed$ km/h.""",
    ).where(total=2 * distance)
