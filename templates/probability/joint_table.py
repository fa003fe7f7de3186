from fractions import Fraction

import quizgen as qg
from quizgen.subjects.probability import TRUTH, Factor, assigned, distribution, ratio

STORIES = {
    "commute": ("a working day", ("Rain", "Bus", "Late")),
    "inbox": ("an e-mail", ("Link", "Stranger", "Spam")),
    "course": ("a student", ("Attends", "Revises", "Passes")),
    "shop": ("a visitor to a shop", ("Member", "Coupon", "Buys")),
}


@qg.template(
    "probability.joint-table",
    "Marginals and conditionals from a joint distribution",
    outcomes=["joint-distributions"],
)
def joint_table(
    story: str = qg.one_of(*STORIES),
    joint: tuple[Fraction, ...] = distribution(8, 50),
    columns: tuple[int, ...] = qg.sample((0, 1, 2), 3),
    values: tuple[bool, ...] = qg.list_of(TRUTH, 3),
) -> qg.Question:
    subject, names = STORIES[story]
    table = Factor(names, [qg.as_formula(p).number for p in joint])
    qg.require(table.mass({}) == 1, "the entries of joint sum to 1")
    x, y, z = ({names[column]: values[column]} for column in columns)
    p_x, p_y, p_xy, p_yz, p_xyz = map(table.mass, (x, y, x | y, y | z, x | y | z))
    qg.require(p_x and p_yz, "joint gives each condition a probability above 0")
    marginal = qg.number(
        "marginal",
        "What is $P(@x)$?",
        p_x,
        qg.Mistake("other-value", 1 - p_x, "You added the rows in which $@x$ does not hold."),
        qg.Mistake("averaged", p_x / 4, "The rows are separate cases: add them, with no average."),
        possible=(0, 1),
    )
    pair = qg.number(
        "pair",
        "What is $P(@x, @y)$?",
        p_xy,
        qg.Mistake(
            "assumed-independent",
            p_x * p_y,
            "Multiplying marginals works only for independent variables. Use the rows themselves.",
        ),
        qg.Mistake("one-row", p_xyz, "That is one row. The third variable can take either value."),
        qg.Mistake("either", p_x + p_y - p_xy, "The comma means “and”, so both must hold."),
        possible=(0, 1),
    )
    conditional = qg.number(
        "conditional",
        r"What is $P(@y \mid @x)$?",
        pair / marginal,
        qg.Mistake(
            "reversed", ratio(p_xy, p_y), "Divide by the probability of what is after the bar."
        ),
        qg.Mistake("unnormalised", p_xy, "The rows that fit the condition must be rescaled."),
    )
    given_two = qg.number(
        "given_two",
        r"What is $P(@x \mid @y, @z)$?",
        p_xyz / p_yz,
        qg.Mistake("unnormalised", p_xyz, "That is the joint probability of all three values."),
        qg.Mistake(
            "condition-dropped", ratio(p_xy, p_y), "Keep only the rows that fit both conditions."
        ),
        qg.Mistake("reversed", p_xyz / p_x, "Divide by the probability of what is after the bar."),
    )
    x_terms, xy_terms, yz_terms = (
        qg.joined(Factor(names, joint).condition(event).values) for event in (x, x | y, y | z)
    )
    return qg.Question(
        text="""Three Boolean variables describe @subject. This is their joint distribution.

            @table""",
        parts=[marginal, pair, conditional, given_two],
        hints=qg.Hints(
            question="In which rows of the table does the event hold?",
            narrowing=r"""An event's probability is the sum of its rows, and
                $P(a \mid b) = P(a, b)/P(b)$.""",
            fragment="The rows with $@x$ give $@x_terms$.",
        ),
        solution=r"""Add the rows in which the event holds. Four have $@x$:

            $$@x_terms = @marginal.$$

            Two of those also have $@y$, and they give $@xy_terms = @pair$.

            Conditioning keeps the rows that fit the condition, and rescales them to sum to 1:

            $$P(@y \mid @x) = \frac{@pair}{@marginal} = @conditional.$$

            Two rows have both $@y$ and $@z$, and one of them has $@x$. So the last answer is

            $$\frac{@p_xyz}{@yz_terms} = @given_two.$$""",
    ).where(
        subject=subject,
        table=Factor(names, joint).table("Probability"),
        x=assigned(x),
        y=assigned(y),
        z=assigned(z),
        p_xyz=p_xyz,
        x_terms=x_terms,
        xy_terms=xy_terms,
        yz_terms=yz_terms,
    )
