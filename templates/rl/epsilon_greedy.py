from fractions import Fraction

import quizgen as qg
from quizgen.subjects.exploration import (
    EPSILON_GREEDY,
    action_table,
    epsilon_greedy,
    exploring_others,
    greedy_actions,
)

ESTIMATES = [Fraction(tenths, 10) for tenths in range(-20, 51)]
# What the solution says of the greedy choice.
ALONE = r"Only @names has the highest estimate, so it also gets all of the other $@rest$"
TIED = r"The highest estimate is shared by @names, so they also split the other $@rest$"


def estimates(stream: qg.Stream) -> tuple[Fraction, ...]:
    count = stream.between(3, 5)
    ties = min(stream.choice((0, 0, 0, 1, 1, 2)), count - 2)
    places = stream.sample(range(len(ESTIMATES)), count - ties)
    return tuple([ESTIMATES[at] for at in stream.shuffled(places + [max(places)] * ties)])


@qg.template(
    "rl.epsilon-greedy", "The probabilities of an ε-greedy policy", outcomes=["epsilon-policies"]
)
def epsilon_greedy_probabilities(
    q_values: tuple[Fraction, ...] = qg.drawn(
        estimates,
        "3 to 5 estimates, of which the highest is often tied",
        like=qg.list_of(qg.decimals(-2, 5), 4, allow=(1, 100)),
    ),
    epsilon: Fraction = qg.one_of(0.05, 0.1, 0.12, 0.15, 0.2, 0.25, 0.3, 0.4, 0.6, allow=(0, 1)),
) -> qg.Question:
    count, greedy, chance = len(q_values), greedy_actions(q_values), qg.as_formula(epsilon)
    policy = epsilon_greedy(count, greedy, chance)
    explored, rest, tied = chance / count, 1 - chance, len(greedy) > 1

    def with_greedy_at(probability: qg.Formula) -> list[qg.Formula]:
        return [probability if action in greedy else explored for action in range(count)]

    probabilities = qg.vector(
        "probabilities",
        "With what probability does it take each action? Give them in the table's order.",
        policy,
        qg.Mistake(
            "explores-others-only",
            exploring_others(count, greedy, chance),
            "The random pick is made from all the actions, so it can land on a greedy one too.",
            when=len(greedy) < count,
        ),
        qg.Mistake(
            "random-share-lost",
            with_greedy_at(rest / len(greedy)),
            "These add up to less than 1. There are two ways for a greedy action to be taken.",
        ),
        qg.Mistake(
            "first-maximum-only",
            epsilon_greedy(count, greedy[:1], chance),
            "More than one action has the highest estimate, and this agent favours none of them.",
            when=tied,
        ),
        qg.Mistake(
            "tie-not-shared",
            with_greedy_at(rest + explored),
            "These add up to more than 1. Tied actions have to share the greedy choice.",
            when=tied,
        ),
        qg.Mistake(
            "shares-swapped",
            epsilon_greedy(count, greedy, rest),
            r"$\varepsilon$ is the probability of the random pick, not of the greedy one.",
        ),
        # Three places would not tell a very small probability from none.
        abs=0.001 if float(explored) >= 0.01 else 0,
        rel=0.002,
    )
    *others, last = [f"$a_{{{action + 1}}}$" for action in greedy]
    names = f"{', '.join(others)} and {last}" if tied else last
    return qg.Question(
        text=rf"""An agent is $\varepsilon$-greedy with $\varepsilon = @epsilon$: {EPSILON_GREEDY}.
            If several actions tie for the highest, each is as likely as the others. These are its
            estimates in the present state.

            @table""",
        parts=[probabilities],
        hints=qg.Hints(
            question="In what ways can the best action come to be taken? And any other action?",
            narrowing=r"""Spread $\varepsilon$ evenly over all the actions. Then spread
                $1 - \varepsilon$ evenly over those with the highest estimate.""",
            fragment="The random pick gives every action $@epsilon / @count = @explored$.",
        ),
        solution=r"""The random pick gives every action $\varepsilon / @count = @explored$. """
        + (TIED if tied else ALONE)
        + r""":

            $$@explored + @share = @favoured.$$

            @result

            Only the ranking matters: an action that is nearly the best is taken no more often than
            the worst.""",
    ).where(
        table=action_table({"$Q(s, a)$": q_values}),
        result=action_table({r"$\pi(a \mid s)$": policy}),
        share=rf"\frac{{{qg.latex(rest)}}}{{{len(greedy)}}}" if tied else rest,
        favoured=policy[greedy[0]],
        count=count,
        explored=explored,
        rest=rest,
        names=names,
    )
