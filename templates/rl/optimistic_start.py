from fractions import Fraction
from string import ascii_uppercase

import quizgen as qg
from quizgen.subjects.temporal_difference import settled, update

PINNABLE = (-10_000, 10_000)
PAYOUTS = [Fraction(reward) for reward in range(-3, 10) if reward]
EXTRA_STEPS, MOST_TRIES = 3, 100

Step = tuple[int, list[qg.Formula]]
"""The action taken, and all the estimates after its update."""


def greedy_run(rewards: list[qg.Formula], start: qg.Formula, alpha: qg.Formula) -> list[Step]:
    q, trace = [start] * len(rewards), []
    for _ in range(len(rewards) + EXTRA_STEPS):
        heights = [estimate.real for estimate in q]
        action = heights.index(max(heights))
        q[action] = update(q[action], rewards[action], alpha).new
        trace.append((action, list(q)))
    return trace


@qg.template("rl.optimistic-start", "Optimistic starting values", outcomes=["exploration"])
def optimistic_start(
    rewards: tuple[Fraction, ...] = qg.drawn(
        lambda stream: tuple(stream.sample(PAYOUTS, stream.between(3, 4))),
        "3 or 4 different rewards",
        like=qg.list_of(qg.decimals(-3, 9, allow=PINNABLE), 3, allow=(2, 10)),
    ),
    initial: Fraction = qg.one_of(10.0, 12, 15, 16, 20, allow=PINNABLE),
    alpha: Fraction = qg.one_of(0.2, 0.25, 0.4, 0.5, allow=(0.01, 1)),
) -> qg.Question:
    best, worst = max(rewards), min(rewards)
    qg.require(worst < best < initial, "the rewards are not all equal, and initial is above them")
    # From 0, an action that pays less than 0 is dropped, and the first that does not is kept.
    kept = next((reward for reward in rewards if reward >= 0), best)
    qg.prefer(kept != best, "an agent that starts from 0 misses the best action")
    names = ascii_uppercase[: len(rewards)]
    payouts, start, rate = list(map(qg.as_formula, rewards)), *map(qg.as_formula, (initial, alpha))
    trace = greedy_run(payouts, start, rate)
    taken = [names[action] for action, _ in trace]
    falling, floor, ceiling = [start], qg.as_formula(worst), qg.as_formula(best).real
    while falling[-1].real > ceiling:
        qg.require(len(falling) <= MOST_TRIES, f"alpha ends the optimism in {MOST_TRIES} tries")
        falling.append(settled(update(falling[-1], floor, rate).new))
    qg.prefer(len(falling) <= 8, "the worst action is soon dropped")
    qg.prefer(abs(float(falling[-1]) - float(best)) > 0.01, "rounding does not decide the count")
    order = qg.order(
        "order",
        "Which actions does it take in its first @steps steps?",
        taken,
        qg.Mistake(
            "best-at-once",
            [*names, *names[rewards.index(best)] * EXTRA_STEPS],
            "The agent goes by its estimates, not by the rewards. Update them after every step.",
            when=len(set(taken[-EXTRA_STEPS:])) > 1,
        ),
        qg.Mistake(
            "never-switches",
            names[0] * len(taken),
            "After one update, compare the first action's estimate with those of the others.",
        ),
        labels=names,
    )
    estimates = qg.vector(
        "estimates",
        "What are its estimates for @names after those steps, in that order?",
        trace[-1][1],
        qg.Mistake(
            "rewards-for-estimates",
            payouts,
            r"An estimate moves only the share $\alpha$ of the way to the reward.",
        ),
        qg.Mistake(
            "one-update-each",
            trace[len(names) - 1][1],
            "An estimate is updated every time that its action is taken, not just the first time.",
        ),
        abs=0.005,
        rel=0.002,
    )
    tries = qg.integer(
        "tries",
        "If it goes on for ever, how many times in all does it take action @poorest?",
        len(falling) - 1,
        qg.Mistake(
            "tried-once",
            1,
            "After one try, is its estimate still above where the best action's will settle?",
            when=len(falling) > 2,
        ),
    )
    from_zero = qg.number(
        "from_zero",
        "Had all the estimates started at 0, what reward per step would it earn in the long run?",
        kept,
        qg.Mistake("finds-best", best, "What would make this agent try the best action?"),
        qg.Mistake(
            "keeps-first",
            rewards[0],
            "A negative reward takes an estimate below those of the untried actions.",
            when=rewards[0] < 0,
        ),
    )
    rows = [[n, names[action], *q] for n, (action, q) in enumerate(trace, 1)]
    return qg.Question(
        text=r"""An agent chooses again and again among these actions. Each always pays the same
            reward, which the agent is not told in advance.

            @payouts

            Its estimates all start at $@initial$. It always takes the action with the highest
            estimate, the first in the alphabet on a tie, and then updates that estimate by
            $Q \leftarrow Q + \alpha\,(R - Q)$ with $\alpha = @alpha$.""",
        parts=[order, estimates, tries, from_zero],
        hints=qg.Hints(
            question="When an action pays less than was hoped, how do the others look beside it?",
            narrowing="""Keep a table of the estimates, step by step. In the long run, an action is
                taken again as long as its estimate is above the best reward.""",
            fragment="The first step takes A, whose estimate falls to $@first$.",
        ),
        solution=r"""Every reward is below the starting value, so each try lowers an estimate and
            makes the other actions look better. That is how a purely greedy agent comes to explore.

            @table

            The best action's estimate falls towards $@best$ and never goes below it, so @poorest is
            taken again just as long as its own estimate is above $@best$. That estimate goes
            $@falling$, so the number of tries is @tries. The exploring wears off.

            From 0, @contrast so the agent ends up earning $@from_zero$ a step.""",
    ).where(
        payouts=qg.table(["Action", *names], [["Reward", *rewards]]),
        table=qg.table(["Step", "Action", *[f"$Q$({name})" for name in names]], rows),
        steps=len(trace),
        names=list(names),
        poorest=names[rewards.index(worst)],
        first=trace[0][1][0],
        best=best,
        falling=r" \to ".join(map(qg.latex, falling)),
        contrast="every reward is a disappointment, and the start is still optimistic,"
        if best < 0
        else "the first action that does not pay less than 0 is never given up,",
    )
