import operator
from collections.abc import Callable
from fractions import Fraction
from itertools import product

import quizgen as qg
from quizgen.subjects.probability import distribution, ratio

Score = tuple[int, ...]

VARIABLES: dict[str, tuple[str, Callable[[int, int], int]]] = {
    "total": ("the total number of goals", operator.add),
    "gap": ("the higher of the two scores minus the lower", lambda home, away: abs(home - away)),
    "higher": ("the higher of the two scores (in a draw, either one)", max),
    "lead": ("the home score minus the away score", operator.sub),
}
EVENTS: dict[str, tuple[str, Callable[[int, int], bool]]] = {
    "home-win": ("the home side wins", operator.gt),
    "away-win": ("the away side wins", operator.lt),
    "both-score": ("both sides score", lambda home, away: min(home, away) > 0),
    "odd": ("the total number of goals is odd", lambda home, away: (home + away) % 2 == 1),
}
SCORES: list[Score] = list(product(range(4), repeat=2))
GOALS = qg.between(0, 3, allow=(0, 99))


def thresholds(scores: tuple[Score, ...], variable: str) -> int:
    values = sorted(VARIABLES[variable][1](*score) for score in scores)
    return qg.one_of(*values[len(values) // 3 : -1])


@qg.template(
    "probability.random-variable",
    "Random variables and possible worlds",
    outcomes=["random-variables", "probability-semantics"],
)
def random_variable(
    scores: tuple[Score, ...] = qg.drawn(
        lambda stream: tuple(sorted(stream.sample(SCORES, stream.between(6, 7)))),
        "6 or 7 final scores",
        like=qg.list_of(qg.list_of(GOALS, 2), 6, allow=(2, 20)),
    ),
    probabilities: tuple[Fraction, ...] = qg.given(lambda scores: distribution(len(scores), 25)),
    variable: str = qg.one_of(*VARIABLES),
    threshold: int = qg.given(thresholds),
    event: str = qg.one_of(*EVENTS),
) -> qg.Question:
    (meaning, function), (proposition, holds) = VARIABLES[variable], EVENTS[event]
    x = {f"w{n}": function(*score) for n, score in enumerate(scores, 1)}
    high = {world for world in x if x[world] >= threshold}
    e = {world for world, score in zip(x, scores, strict=True) if holds(*score)}
    qg.prefer(high & e and high - e and e - high, "the two events partly overlap")
    qg.prefer(len(high | e) < len(x), "in some world neither event holds")
    measure = dict(zip(x, map(qg.as_formula, probabilities), strict=True))

    def p(worlds: set[str]) -> qg.Formula:
        return qg.total(measure[world] for world in x if world in worlds)

    domain = sorted(set(x.values()))
    groups = [{world for world in x if x[world] == value} for value in domain]
    p_high, p_e, p_both, extra = p(high), p(e), p(high & e), p(e - high)
    qg.require(len(set(scores)) == len(scores), "the scores all differ")
    qg.require(p(set(x)).number == 1, "the probabilities sum to 1")
    qg.require(p_high.number, "X can reach the threshold")
    worlds = qg.subset(
        "worlds",
        r"In which worlds is $X \ge @threshold$ true?",
        high,
        qg.Mistake(
            "strict",
            {world for world in high if x[world] > threshold},
            "The worlds in which $X$ is exactly @threshold count too.",
        ),
        labels=x,
    )
    masses = qg.vector(
        "masses",
        "Give $P(X = x)$ for each value $x$ that $X$ takes in these worlds, smallest $x$ first.",
        list(map(p, groups)),
        qg.Mistake(
            "worlds-counted",
            [Fraction(len(group), len(x)) for group in groups],
            "You counted worlds, but they are not equally likely. Add their probabilities.",
        ),
        possible=(0, 1),
    )
    tail = qg.total(mass for value, mass in zip(domain, masses, strict=True) if value >= threshold)
    either = qg.number(
        "either",
        r"What is the probability that $X \ge @threshold$ or $e$ holds (or both)?",
        tail + extra,
        qg.Mistake("counted-twice", p_high + p_e, "A world in which both hold counts only once."),
        qg.Mistake("both", p_both, "That is the probability that both hold. One is enough."),
    )
    conditional = qg.number(
        "conditional",
        r"What is $P(e \mid X \ge @threshold)$?",
        p_both / tail,
        qg.Mistake("unnormalised", p_both, "Rescale the worlds that are left, to sum to 1."),
        qg.Mistake("reversed", ratio(p_both, p_e), "Divide by the probability of the condition."),
    )
    listed = list(zip(x, scores, probabilities, strict=True))
    return qg.Question(
        text="""A model of a football match has these possible worlds, one for each final score
            that it allows.

            @table

            The random variable $X$ is @meaning. The proposition $e$ says that @proposition.""",
        parts=[worlds, masses, either, conditional],
        hints=qg.Hints(
            question="What value does $X$ take in each world, and is $e$ true there?",
            narrowing="""Add a column for $X$ and one for $e$. The probability of a proposition is
                the sum over the worlds in which it is true.""",
            fragment="In w1, $X = @first$. The values that $X$ takes are $@domain$.",
        ),
        solution=r"""A random variable is a function from worlds to values, and a proposition is
            true or false in each world.

            @working

            Adding the worlds that share a value gives the values $@domain$ the probabilities
            $@masses$.

            $X \ge @threshold$ holds in @worlds, with total probability @p_high. The other worlds
            in which $e$ holds add @extra, which makes @either.

            Given $X \ge @threshold$, only the worlds in which it holds are left. Those where $e$
            holds too have probability @p_both, so $P(e \mid X \ge @threshold) = @p_both / @p_high
            = @conditional$.""",
    ).where(
        table=qg.table(
            ["World", "Home goals", "Away goals", "Probability"],
            ([world, *score, share] for world, score, share in listed),
        ),
        working=qg.table(
            ["World", "$X$", "$e$", "Probability"],
            ([world, x[world], str(world in e).lower(), share] for world, _, share in listed),
        ),
        meaning=meaning,
        proposition=proposition,
        first=x["w1"],
        domain=domain,
        p_high=p_high,
        p_both=p_both,
        extra=extra,
    )
