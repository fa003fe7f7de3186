from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

import quizgen as qg
from quizgen.authoring.parts import PartDraft
from quizgen.subjects.probability import PROBABILITY, TRUTH, chance, symbols

STORIES = {
    "morning": ("Ada oversleeps", "she misses the bus", "she is late"),
    "release": ("a change is rushed", "it has a bug", "a test fails"),
    "tennis": ("Bo wins the first game", "he wins the second", "he wins the third"),
    "robot": ("a robot's wheel slips", "it misjudges where it is", "it hits a wall"),
}


@lru_cache(maxsize=256)
def term(of: Sequence[str], given: Sequence[str] = ()) -> tuple[str, str]:
    """An option's label and its LaTeX."""
    of, given = sorted(of), sorted(given)
    label = "".join(of) + (f" given {''.join(given)}" if given else "")
    return label, chance(symbols(of), symbols(given))


@lru_cache(maxsize=128)
def missing_factor(order: tuple[str, ...], gap: int) -> PartDraft:
    name, before = order[gap], order[:gap]
    # The last variable has nothing after it to condition on, so there the slip is to forget one.
    misjudged = (*before, *order[gap + 1 :]) if gap < 3 else before[1:]
    right = term((name,), before)
    wrong = {
        "assumed-independent": (term((name,)), "That needs an independence that is not given."),
        "reversed": (term(before, (name,)), "Which variable has no factor of its own yet?"),
        "joint": (term((name, *before)), "That counts the earlier variables a second time."),
        "wrong-conditions": (
            term((name,), misjudged),
            "Find the order of the variables. Each is conditioned on exactly those before it.",
        ),
    }
    options = [right, *(option for option, _ in wrong.values())]
    return qg.choice(
        "factor",
        r"""For any four variables, $P(W, X, Y, Z) = @others \times {?}$ wherever these factors are
        defined. What is the missing factor?""",
        right[0],
        *(qg.Mistake(slip, option[0], feedback) for slip, (option, feedback) in wrong.items()),
        options={label: f"${latex}$" for label, latex in options},
    )


@qg.template("probability.chain-rule", "The chain rule", outcomes=["chain-rule"])
def chain_rule(
    story: str = qg.one_of(*STORIES),
    p_a: Fraction = qg.one_of(0.1, 0.2, 0.3, 0.4, 0.6, 0.7, allow=(0, 1)),
    p_b: tuple[Fraction, ...] = qg.list_of(PROBABILITY, 2),
    p_c: tuple[Fraction, ...] = qg.list_of(PROBABILITY, 4),
    outcome: tuple[bool, ...] = qg.list_of(TRUTH, 3),
    order: tuple[str, ...] = qg.sample("WXYZ", 4),
    gap: int = qg.between(1, 3, allow=(1, 3)),
) -> qg.Question:
    def branches(a: bool, b: bool, c: bool) -> list[qg.Formula]:
        true = map(qg.as_formula, (p_a, p_b[not a], p_c[2 * (not a) + (not b)]))
        return [p if truth else 1 - p for p, truth in zip(true, (a, b, c), strict=True)]

    a, b, c = outcome
    first, second, third = branches(a, b, c)
    other_first, other_second, other_third = branches(not a, b, c)
    other_path = other_first * other_second * other_third
    pair = qg.number(
        "pair",
        "What is $P(@a, @b)$?",
        first * second,
        qg.Mistake("conditional", second, "That takes $@a$ as given. It has to happen as well."),
        qg.Mistake("wrong-branch", first * other_second, "Use the branch that follows $@a$."),
        possible=(0, 1),
    )
    triple = qg.number(
        "triple",
        "What is $P(@a, @b, @c)$?",
        pair * third,
        qg.Mistake("first-dropped", second * third, "The product starts with $P(@a)$."),
        qg.Mistake("other-value", pair * (1 - third), "Check whether $c$ is to be true or false."),
        possible=(0, 1),
    )
    last_two = qg.number(
        "last_two",
        "What is $P(@b, @c)$?",
        triple + other_path,
        qg.Mistake("one-path", triple, "This can happen whether $a$ is true or false."),
        qg.Mistake(
            "unweighted",
            second * third + other_second * other_third,
            r"Weight the two cases by the probabilities of $a$ and $\neg a$.",
        ),
    )
    node = qg.figures.node
    ends = [{p: "c", "otherwise": "¬c"} for p in p_c]
    middles = [
        {p: node("b", ends[2 * n]), "otherwise": node("¬b", ends[2 * n + 1])}
        for n, p in enumerate(p_b)
    ]
    tree = node("start", {p_a: node("a", middles[0]), "otherwise": node("¬a", middles[1])})
    terms = [term((name,), order[:place])[1] for place, name in enumerate(order)]
    return qg.Question(
        text=r"""Let $a$ mean that @story_a, $b$ that @story_b and $c$ that @story_c; $\neg$ means
            “not”. Each number in the tree is the probability of the event below it, given all the
            events on the way there.""",
        figure=qg.figures.tree(tree, description="A probability tree"),
        parts=[pair, triple, last_two, missing_factor(order, gap)],
        hints=qg.Hints(
            question="Which paths through the tree does the event take in?",
            narrowing="""Multiply along a path, and add over paths. The two branches that leave a
                node sum to 1.""",
            fragment=r"$P(@a) = @first$ and $P(@b \mid @a) = @second$.",
        ),
        solution=r"""The chain rule conditions each event on all those before it:

            $$P(@a, @b) = P(@a)\,P(@b \mid @a) = @first \times @second = @pair,$$

            $$P(@a, @b, @c) = P(@a, @b)\,P(@c \mid @a, @b) = @pair \times @third = @triple.$$

            A second path has $@b$ and $@c$, with the other value of $a$:

            $$P(@b, @c) = @triple + @other_path = @last_two.$$

            The rule holds in any order. The three factors shown fit the order $@order$:

            $$P(W, X, Y, Z) = @expansion.$$

            So the missing one is @factor.""",
    ).where(
        **{n: n if truth else rf"\neg {n}" for n, truth in zip("abc", outcome, strict=True)},
        **{f"story_{n}": words for n, words in zip("abc", STORIES[story], strict=True)},
        first=first,
        second=second,
        third=third,
        other_path=qg.joined([other_first, other_second, other_third], "×"),
        others=r"\,".join(sorted(terms[:gap] + terms[gap + 1 :])),
        expansion=r"\,".join(terms),
    )
