import quizgen as qg
from quizgen.subjects import piecewise as pw
from quizgen.subjects.feedforward import numbered


def _terms(stream: qg.Stream) -> tuple[pw.Term, ...]:
    return pw.draw_terms(stream, [stream.choice(pw.BASES), *pw.draw_features(stream, 2)])


@qg.template(
    "features.exact-fit", "Features that fit a function exactly", outcomes=["feature-design"]
)
def exact_fit(
    terms: tuple[pw.Term, ...] = qg.drawn(_terms, "three features with weights", like=pw.TERMS),
    others: tuple[pw.Feature, ...] = qg.drawn(
        lambda stream: tuple(pw.draw_features(stream, 2)), "two more to offer", like=pw.FEATURES
    ),
) -> qg.Question:
    needed, f = pw.features_of(terms), pw.function_of(terms)
    qg.require(f and len(set(needed)) == len(needed), "the terms differ, and do not add up to 0")
    offered = pw.menu(needed, others)
    features = pw.selection(
        "features",
        "Choose features of which $f$ is exactly a weighted sum.",
        offered,
        needed,
        [f],
        (
            "no-base",
            [feature for feature in needed if feature not in pw.BASES],
            "Those account for the changes along the way. Now check the first piece.",
        ),
    )
    true = {(kind, k): weight for kind, k, weight in terms}
    read_off: dict[pw.Feature, int] = {}
    for piece in pw.pieces(f)[1:]:
        read_off |= {("above", piece.left): piece.value, ("ramp", piece.left): piece.slope}
    misread = {feature: read_off.get(feature, weight) for feature, weight in true.items()}
    doubled = {(kind, k): weight * (1 + (kind == "distance")) for kind, k, weight in terms}

    def listed(chosen: dict[pw.Feature, int]) -> list[int]:
        return [chosen.get(feature, 0) for feature in offered]

    symbols = numbered("w", len(offered))
    weights = qg.conditions(
        "weights",
        """Give a weight for each feature in that list, in order, so that the weighted sum is
            exactly $f$. Give 0 for those that you do not use.""",
        listed(true),
        qg.Mistake(
            "level-for-change",
            listed(misread),
            """You read a height or slope straight off the graph. A feature that switches on adds
                to those already there, so it supplies only the change.""",
            when=misread != true,
        ),
        qg.Mistake(
            "distance-not-halved",
            listed(doubled),
            "By how much does the slope of an absolute value change at its corner?",
            when=doubled != true,
        ),
        entries=symbols,
        must=pw.fit(symbols, [pw.coordinates(feature) for feature in offered], f),
    )
    return qg.Question(
        text=r"""A linear model $\hat{v}(s) = \sum_i w_i x_i(s)$ is to equal the function $f$ at
            every state from 0 to 6. The graph of $f$ joins @outline in that order.

            @conventions""",
        figure=pw.graph(f, "f"),
        parts=[features, weights],
        hints=qg.Hints(
            question="Where does the graph jump, and where does it only change its slope?",
            narrowing="""A jump needs a bracket that switches there. A corner needs a maximum or an
                absolute value that bends there. Fix those weights, then match the first piece.""",
            fragment="The first piece starts at the height $@value$, with slope $@slope$.",
        ),
        solution=r"""Read the graph piece by piece:

            @trace

            A bracket makes a jump of 1, up or down, and leaves the slope alone. A maximum adds 1
            to the slope at its corner, and an absolute value adds 2. Choose a weight to give each
            jump or corner its size, and what remains is a straight line. One answer is

            $$f(s) = @sum,$$

            which uses @features, with the weights $@weights$. The model is linear in its weights,
            however the features bend.""",
    ).where(
        outline=pw.outline(f),
        conventions=pw.CONVENTIONS,
        value=f.get(("jump", 0), 0),
        slope=f.get(("bend", 0), 0),
        trace=pw.trace(f),
        sum=pw.sum_latex(terms),
    )
