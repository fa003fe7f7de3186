from fractions import Fraction
from functools import lru_cache

import quizgen as qg
from quizgen.subjects.exploration import (
    EPSILON_GREEDY,
    action_table,
    epsilon_greedy,
    exploring_others,
    greedy_actions,
)

Policy = tuple[tuple[Fraction, ...], ...]

MOST_ACTIONS = 6
UNKNOWNS = qg.symbols(" ".join(f"p_{n + 1}" for n in range(MOST_ACTIONS)))
ESTIMATES = [Fraction(value) for value in range(-4, 13)]
HUNDREDTHS = [Fraction(n, 100) for n in range(101)]
WHY = qg.Statements(
    {
        "keeps-trying": qg.Statement(
            True,
            "In a state that it keeps visiting, an ε-soft policy goes on trying every action.",
            "Each action has a positive probability at every visit, so no estimate is abandoned.",
            "What is the least probability that an action can have?",
        ),
        "starts": qg.Statement(
            True,
            "ε-soft policies let Monte Carlo control explore without choosing how episodes start.",
            "The policy itself does the exploring, so exploring starts are not needed.",
            "Where would the untried actions get their returns from?",
        ),
        "uniform": qg.Statement(
            True,
            "The uniformly random policy is ε-soft for every ε up to 1.",
            r"It gives each of $n$ actions $1/n$, which is at least $\varepsilon / n$.",
            "Compare its probabilities with the bound.",
        ),
        "smaller": qg.Statement(
            True,
            "A policy that is ε-soft for ε = 0.3 is always ε-soft for ε = 0.1 as well.",
            "A smaller ε asks less of each probability, so the policy still meets the bound.",
            "Which of the two bounds is harder to meet?",
        ),
        "price": qg.Statement(
            True,
            "The best ε-soft policy may earn less than the best policy of all.",
            "It has to go on taking actions that it knows to be poor.",
            "What does it do in a state where one action is known to be bad?",
        ),
        "mixture": qg.Statement(
            True,
            "If two policies are ε-soft for the same ε, so is the average of their probabilities.",
            "The average of two numbers that meet the bound meets it too.",
            "Can an average be below both of its numbers?",
        ),
        "deterministic": qg.Statement(
            False,
            "A deterministic policy over two actions can be ε-soft if ε is small but positive.",
            "It gives one action probability 0, which is below any positive bound.",
            "What probability does the other action get?",
        ),
        "fades": qg.Statement(
            False,
            "With ε fixed, an ε-greedy agent makes fewer random picks as its estimates improve.",
            "It picks at random with probability ε, however good its estimates are.",
            "What does the chance of a random pick depend on?",
        ),
        "runner-up": qg.Statement(
            False,
            "Among its non-greedy actions, an ε-greedy policy favours those with higher estimates.",
            "All the actions that are not greedy have the same probability.",
            "Does the random pick look at the estimates?",
        ),
        "larger": qg.Statement(
            False,
            "Raising ε raises the reward that an agent collects, whatever the task.",
            "Once the estimates are good, more random actions only cost reward.",
            "Think of an agent whose estimates are already right.",
        ),
        "deadline": qg.Statement(
            False,
            "An ε-soft agent is sure to have tried every action in a state after 100 visits to it.",
            "An unlikely action may be missed for any finite number of visits.",
            "Is a die sure to show a six within some number of rolls?",
        ),
        "ranking": qg.Statement(
            False,
            "To tell whether a policy is ε-soft, you need its action values.",
            "Being ε-soft is a condition on the probabilities alone.",
            "Which quantities appear in the definition?",
        ),
    }
)


@lru_cache(maxsize=MOST_ACTIONS)
def epsilons(count: int) -> Fraction:
    return qg.one_of(*[HUNDREDTHS[n * count] for n in (2, 4, 5, 8, 10)], allow=(0.01, 0.99))


@lru_cache(maxsize=MOST_ACTIONS)
def policies(count: int) -> Policy:
    even = 100 // count

    def draw(stream: qg.Stream) -> Policy:
        rows = []
        for least in stream.sample(range(2, even * 2 // 3), 2):
            some = [least, *[even + stream.between(-4, 4) for _ in range(count - 2)]]
            rows.append(tuple([HUNDREDTHS[n] for n in stream.shuffled([*some, 100 - sum(some)])]))
        return tuple(rows)

    like = qg.list_of(qg.list_of(qg.decimals(0, 1, allow=(0, 1)), count), 2, allow=(1, 10))
    return qg.drawn(draw, "a row of probabilities for each of two states", like=like)


@qg.template("rl.epsilon-soft", "ε-soft policies", outcomes=["epsilon-policies", "exploration"])
def epsilon_soft(
    q_values: tuple[Fraction, ...] = qg.drawn(
        lambda stream: tuple(stream.sample(ESTIMATES, stream.between(3, 4))),
        "3 or 4 different values",
        like=qg.list_of(qg.decimals(-4, 12, allow=(-1000, 1000)), 3, allow=(2, MOST_ACTIONS)),
    ),
    epsilon: Fraction = qg.given(lambda q_values: epsilons(len(q_values))),
    policy: Policy = qg.given(lambda q_values: policies(len(q_values))),
    claims: tuple[str, ...] = WHY.pick(3),
) -> qg.Question:
    count, greedy, chance = len(q_values), greedy_actions(q_values), qg.as_formula(epsilon)
    qg.require(len(greedy) == 1, "one of q_values is higher than the rest")
    qg.require(all(qg.total(row).real == 1 for row in policy), "each row of policy adds up to 1")
    qg.require(all(map(all, policy)), "every probability in policy is above 0")
    minima = [qg.as_formula(min(row, key=float)) for row in policy]
    least, floor = min(minima, key=float), chance / count
    largest = qg.number(
        "largest",
        r"What is the largest $\varepsilon$ for which this policy is $\varepsilon$-soft?"
        "\n\n@policy_table",
        count * least,
        qg.Mistake("least-probability", least, r"The bound is not $\varepsilon$ itself."),
        qg.Mistake(
            "one-state-only",
            count * max(minima, key=float),
            "The bound has to hold in every state at once.",
        ),
        places=3,
    )
    unknowns, (top,) = UNKNOWNS[:count], greedy
    others = unknowns[:top] + unknowns[top + 1 :]
    soft, limit = epsilon_greedy(count, greedy, chance), qg.as_formula(floor.real)
    example, rest = list(soft), 1 - epsilon
    spare = min(floor, 1 - chance, key=float)
    example[top] -= spare
    example[top - 1] += spare
    construction = qg.conditions(
        "construction",
        r"""In another state the actions have the values below. For $\varepsilon = @epsilon$,
            give probabilities for them, in order, that are $\varepsilon$-soft but not
            $\varepsilon$-greedy, and that give the best action at least $@rest$.

            @value_table""",
        example,
        entries=unknowns,
        must=[
            qg.holds(qg.total(unknowns), "=", 1, "Probabilities must add up to 1."),
            qg.holds(qg.minimum(*unknowns), ">=", limit, "An action is too unlikely to be ε-soft."),
            qg.holds(unknowns[top], ">=", rest, "The best action is not likely enough."),
            qg.holds(qg.maximum(*others), ">", limit, "That is the ε-greedy policy itself."),
        ],
        places=3,
    )

    def worth(probabilities: list[qg.Formula]) -> qg.Formula:
        return qg.total([p * q for p, q in zip(probabilities, q_values, strict=True)])

    best = qg.number(
        "best",
        r"""In that state, what is the highest expected value $\sum_a \pi(a \mid s)\,Q(s, a)$ that
            an $\varepsilon$-soft policy can have, for $\varepsilon = @epsilon$?""",
        worth(soft),
        qg.Mistake("greedy", q_values[top], "A policy that takes one action only is not soft."),
        qg.Mistake(
            "explores-others-only",
            worth(exploring_others(count, greedy, chance)),
            "That gives the poorer actions more probability than they have to have.",
        ),
        abs=0.005,
        rel=0.002,
    )
    return qg.Question(
        text=rf"""For $\varepsilon > 0$, a policy over $n$ actions is $\varepsilon$-soft if
            $\pi(a \mid s) \ge \varepsilon / n$ for every state $s$ and action $a$. It is
            $\varepsilon$-greedy if {EPSILON_GREEDY}.""",
        parts=[largest, construction, best, WHY.part("claims", claims)],
        hints=qg.Hints(
            question="Once every action has the least that it may have, how much is left over?",
            narrowing=r"""The smallest probability anywhere limits $\varepsilon$. What is left over
                may go to any action, and earns most when it all goes to the best.""",
            fragment=r"For $\varepsilon = @epsilon$, every action needs at least $@floor$.",
        ),
        solution=r"""The policy's smallest probability is $@least$, and $\varepsilon / @count$ must
            not exceed it. So the largest $\varepsilon$ is $@count \times @least = @largest$.

            For $\varepsilon = @epsilon$, each action needs $@epsilon / @count = @floor$, which
            leaves $@rest$ to share freely. The $\varepsilon$-greedy policy gives it all to the best
            action: $@soft$. Moving a little of that to another action, as in $@construction$, keeps
            the policy $\varepsilon$-soft, but it is no longer $\varepsilon$-greedy.

            Any such move lowers the expected value, so $\varepsilon$-greedy is the best of the
            $\varepsilon$-soft policies:

            $$@rest \times @highest + @floor \times (@all_values) = @best.$$

            @why""",
    ).where(
        policy_table=action_table(
            {rf"$\pi(a \mid s_{{{n}}})$": row for n, row in enumerate(policy, 1)}
        ),
        value_table=action_table({"$Q(s, a)$": q_values}),
        rest=rest,
        floor=floor,
        least=least,
        count=count,
        soft=soft,
        highest=q_values[top],
        all_values=qg.joined(q_values),
        why=WHY.explained(claims),
    )
