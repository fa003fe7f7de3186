from fractions import Fraction

import quizgen as qg
from quizgen.subjects.probability import TRUTH, ratio

# What is tested, what it may be, and what tests it.
STORIES = {
    "clinic": ("patient", "infected", "blood test"),
    "factory": ("circuit board", "faulty", "scan"),
    "bank": ("payment", "fraudulent", "fraud check"),
    "vineyard": ("vine", "diseased", "leaf test"),
    "gallery": ("painting", "forged", "pigment test"),
}
RESULTS = {True: ("positive", "+"), False: ("negative", "-")}


@qg.template("probability.bayes", "Bayes' theorem and an imperfect test", outcomes=["bayes"])
def bayes(
    story: str = qg.one_of(*STORIES),
    prior: Fraction = qg.one_of(0.01, 0.02, 0.04, 0.05, 0.08, 0.1, 0.15, 0.2, 0.3, allow=(0, 1)),
    sensitivity: Fraction = qg.one_of(0.6, 0.7, 0.75, 0.8, 0.85, 0.9, 0.95, allow=(0, 1)),
    specificity: Fraction = qg.one_of(0.7, 0.8, 0.85, 0.88, 0.9, 0.92, 0.96, allow=(0, 1)),
    first: bool = qg.one_of(True, True, False),
    second: bool = TRUTH,
) -> qg.Question:
    p, hit, clear = map(qg.as_formula, (prior, sensitivity, specificity))
    likelihoods = {True: (hit, 1 - clear), False: (1 - hit, clear)}
    (if_so, if_not), (again_so, again_not) = likelihoods[first], likelihoods[second]
    joint, rival = p * if_so, (1 - p) * if_not
    both = joint * again_so + rival * again_not
    qg.require(both.number, "prior, sensitivity and specificity make the two results possible")
    qg.prefer(sensitivity != specificity, "the two error rates differ")
    evidence = qg.number(
        "evidence",
        "What is the probability that the result is @result?",
        joint + rival,
        qg.Mistake("one-route", joint, "That result can also come when the @thing is not @state."),
        qg.Mistake(
            "no-priors",
            if_so + if_not,
            "Weight each of the two cases by how common it is before you add them.",
        ),
        qg.Mistake(
            "wrong-rate",
            joint + (1 - p) * (1 - if_not),
            "Check how often a @thing that is not @state gives a *@result* result.",
        ),
        possible=(0, 1),
    )
    posterior = qg.number(
        "posterior",
        "The result is @result. What is the probability that the @thing is @state?",
        joint / evidence,
        qg.Mistake(
            "reversed",
            if_so,
            "That is the probability of the result given the condition. You need the reverse.",
        ),
        qg.Mistake(
            "unnormalised",
            joint,
            "That is the probability of the condition *and* the result. The result is now known.",
        ),
        qg.Mistake(
            "base-rate-ignored",
            ratio(if_so, if_so + if_not),
            "That treats the two cases as equally common to begin with. Use the prior.",
        ),
        possible=(0, 1),
    )
    # Near 1, taking a rounded posterior from 1 would lose the digits that the next part needs.
    qg.prefer(posterior.rough < 0.9, "one result leaves some doubt")
    support = posterior * again_so
    updated = qg.number(
        "updated",
        """The same @thing is tested again, and this result is @next_result. The two results are
        independent given whether the @thing is @state. What is the probability now that the
        @thing is @state?""",
        support / (support + (1 - posterior) * again_not),
        qg.Mistake(
            "first-result-forgotten",
            ratio(p * again_so, p * again_so + (1 - p) * again_not),
            "That uses the second result alone. Start from what you believed after the first.",
        ),
        qg.Mistake(
            "old-denominator",
            ratio(support, p * again_so + (1 - p) * again_not),
            "The first result changes the chance of the second, so work out a new denominator.",
        ),
    )
    thing, state, test = STORIES[story]
    node = qg.figures.node
    tree = node(
        thing,
        {
            prior: node(state, {sensitivity: "positive", "otherwise": "negative"}),
            "otherwise": node(f"not {state}", {"otherwise": "positive", specificity: "negative"}),
        },
    )
    return qg.Question(
        text="""A @thing picked at random is @state with probability @prior. If the @thing is
            @state, a @test is positive with probability @sensitivity. If not, the @test is
            negative with probability @specificity. One @thing is picked at random and tested.""",
        figure=qg.figures.tree(tree, description="A probability tree"),
        parts=[evidence, posterior, updated],
        hints=qg.Hints(
            question="In which two ways can this result come about, and how likely is each?",
            narrowing=r"""For a hypothesis $h$ and a result $e$, $P(h \mid e) = P(e \mid h) P(h) /
                P(e)$, where $P(e) = P(e \mid h) P(h) + P(e \mid \neg h) P(\neg h)$.""",
            fragment=r"""The @thing is @state and gives a @result result with probability
                $@prior \times @if_so = @joint$.""",
        ),
        solution=r"""Write $h$ for “the @thing is @state”. A @result result has probability @if_so
            given $h$, and @if_not given $\neg h$, so

            $$P({@sign}) = @prior \times @if_so + @rest \times @if_not = @evidence.$$

            Bayes' theorem asks what share of this comes from $h$:

            $$P(h \mid {@sign}) = \frac{@joint}{@evidence} = @posterior.$$

            This posterior is the prior for the second test, whose @next_result result has
            probability @again_so given $h$, and @again_not given $\neg h$:

            $$\frac{@posterior \times @again_so}
            {@posterior \times @again_so + (1 - @posterior) \times @again_not} = @updated.$$""",
    ).where(
        thing=thing,
        state=state,
        test=test,
        result=RESULTS[first][0],
        sign=RESULTS[first][1],
        next_result=RESULTS[second][0],
        rest=1 - p,
        joint=joint,
        if_so=if_so,
        if_not=if_not,
        again_so=again_so,
        again_not=again_not,
    )
