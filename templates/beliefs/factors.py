from fractions import Fraction

import quizgen as qg
from quizgen.subjects.probability import TRUTH, Factor, assigned, multiply, row_order, symbols

ENTRY = qg.decimals(0.1, 0.9, allow=(0, 10_000))
VARIABLE = qg.one_of("A", "B", "C", "D")


@qg.template("beliefs.factors", "Operations on factors", outcomes=["factors"])
def factors(
    roles: tuple[str, ...] = qg.sample("ABCD", 4),
    f: tuple[Fraction, ...] = qg.list_of(ENTRY, 8),
    g: tuple[Fraction, ...] = qg.list_of(ENTRY, 4),
    value: bool = TRUTH,
    summed: str = qg.given(
        lambda roles: qg.drawn(
            lambda stream: stream.choice((*roles[1:], roles[2])),
            "a variable that is not observed",
            like=VARIABLE,
        )
    ),
) -> qg.Question:
    # f is over the first three roles and g over the last two, so they share the third.
    observed, shared = roles[0], roles[2]
    qg.require(summed != observed, "summed is not the observed variable, the first of roles")
    first, second = Factor(tuple(sorted(roles[:3])), f), Factor(tuple(sorted(roles[2:])), g)
    kept = first.condition({observed: value})
    conditioned = qg.vector(
        "conditioned",
        "Condition $f$ on $@evidence$, and call the result $h$. @h_rows",
        kept.values,
        qg.Mistake(
            "other-value",
            first.condition({observed: not value}).values,
            "Those are the rows that disagree with the observation.",
        ),
        qg.Mistake(
            "summed-out",
            first.sum_out(observed).values,
            "That sums $@observed$ out. Conditioning picks rows, and adds nothing up.",
        ),
        possible=(0, None),
    )
    h = Factor(kept.variables, list(conditioned))
    both = multiply([h, second])
    pairs = list(zip(kept.spread(both.variables), second.spread(both.variables), strict=True))
    product = qg.vector(
        "product",
        r"Multiply $h$ by $g$. @product_rows",
        both.values,
        qg.Mistake(
            "added",
            [qg.as_formula(a) + b for a, b in pairs],
            "You paired the right rows, but added their entries.",
        ),
        qg.Mistake(
            "mismatched",
            multiply([h, Factor(second.variables[::-1], g)]).values,
            "Check the columns of $g$. The two rows that you multiply must agree on $@shared$.",
            when=g[1] != g[2],
        ),
        possible=(0, None),
    )
    whole = Factor(both.variables, list(product))
    result = whole.sum_out(summed)
    halves = [whole.condition({summed: truth}).values for truth in (True, False)]
    total = qg.vector(
        "total",
        "Sum $@summed$ out of that product. @total_rows",
        result.values,
        qg.Mistake("one-value", halves[0], "That keeps only the rows with $@summed$ true."),
        qg.Mistake(
            "neighbours-added",
            whole.sum_out(whole.variables[-1]).values,
            "You added neighbouring rows. Add the rows that differ only in $@summed$.",
            when=summed != whole.variables[-1],
        ),
    )
    products = [
        qg.fill(r"$@a \times @b = @c$", a=a, b=b, c=c)
        for (a, b), c in zip(pairs, both.values, strict=True)
    ]
    sums = [
        qg.fill("$@a + @b = @c$", a=a, b=b, c=c)
        for a, b, c in zip(*halves, result.values, strict=True)
    ]
    return qg.Question(
        text="""Here are two factors over Boolean variables. Do not normalise at any step. In the
            parts, T stands for true and F for false.

            @f_table

            @g_table""",
        parts=[conditioned, product, total],
        hints=qg.Hints(
            question="For one row of the new factor, which rows of the old ones agree with it?",
            narrowing="""Conditioning keeps the rows that match the observation. A product
                multiplies rows that agree on the shared variable. Summing out adds rows that
                differ only in that variable.""",
            fragment="The first entry of the product, with every variable true, is @first_product.",
        ),
        solution=r"""Conditioning keeps the rows of $f$ with $@evidence$, and drops that column. So
            $h(@h_variables)$ has the entries $@conditioned$.

            The product is over the variables of either factor. Each entry multiplies the row of
            $h$ and the row of $g$ that agree with it.

            @product_table

            Summing out $@summed$ adds each pair of rows that differ only in $@summed$.

            @total_table""",
    ).where(
        f_table=first.table(f"$f({symbols(first.variables)})$"),
        g_table=second.table(f"$g({symbols(second.variables)})$"),
        observed=observed,
        shared=shared,
        evidence=assigned({observed: value}),
        h_variables=h.variables,
        h_rows=row_order(h.variables),
        product_rows=row_order(both.variables),
        total_rows=row_order(result.variables),
        first_product=products[0],
        product_table=Factor(both.variables, products).table(r"$h \times g$"),
        total_table=Factor(result.variables, sums).table("Sum"),
    )
