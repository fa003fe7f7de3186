from fractions import Fraction

import quizgen as qg
from quizgen.subjects.returns import discounted_returns, repeating_return

REWARD = qg.decimals(-3, 8, step=1, nonzero=True, allow=(-10_000, 10_000))
(GAMMA,) = qg.symbols("gamma")


@qg.template("rl.returns", "Episodic and continuing returns", outcomes=["returns"])
def returns(
    gamma: Fraction = qg.one_of(0.2, 0.4, 0.5, 0.6, 0.75, 0.8, 0.9, allow=(0, 0.999999)),
    episode: tuple[Fraction, ...] = qg.list_of(REWARD, qg.between(4, 5), allow=(1, 20)),
    opening: Fraction = REWARD,
    cycle: tuple[Fraction, ...] = qg.list_of(REWARD, qg.between(1, 2), allow=(1, 6)),
) -> qg.Question:
    qg.prefer(opening != cycle[-1] and sum(cycle) != 0, "the opening reward stands apart")
    qg.prefer(len(set(cycle)) == len(cycle), "the cycle is no longer than it needs to be")
    discount = qg.as_formula(gamma)
    rewards, lap = ([qg.as_formula(r) for r in each] for each in (episode, cycle))
    backwards = discounted_returns(rewards, discount)
    episodic = qg.vector(
        "episodic",
        "An episode has the rewards $@episode$, starting with $R_1$, and then ends. What are its "
        "returns $G_t$, in order from $t = 0$ to $t = @last$?",
        backwards,
        qg.Mistake(
            "first-reward-discounted",
            [discount * g for g in backwards],
            "The first reward in a return counts in full. Discounting starts with the second.",
        ),
        qg.Mistake(
            "no-discount",
            discounted_returns(rewards, qg.as_formula(1)),
            r"Each step of delay multiplies a reward by $\gamma$, in an episode too.",
        ),
        qg.Mistake(
            "rewards-so-far",
            discounted_returns(rewards[::-1], discount)[::-1],
            "A return looks ahead, to the rewards that come after time $t$.",
        ),
        abs=0.005,
        rel=0.002,
    )
    once, tail = discounted_returns(lap, GAMMA)[0], repeating_return(lap, GAMMA)
    whole = opening + GAMMA * tail
    slips = [
        qg.Mistake(
            "tail-not-discounted",
            opening + tail,
            "The repeating rewards begin one step later, so their whole sum is discounted once.",
        ),
        qg.Mistake(
            "one-round-only",
            opening + GAMMA * once,
            "The rewards go on for ever. Sum the geometric series.",
        ),
        qg.Mistake(
            "ratio-of-one-step",
            opening + GAMMA * once / (1 - GAMMA),
            "Each round of the cycle starts several steps after the last. Check the series' ratio.",
            when=len(cycle) > 1,
        ),
    ]
    formula = qg.expression(
        "formula",
        r"""A continuing task pays $R_1 = @opening$, and from then on @repeats for ever:
            $@stream, \ldots$ Write $G_0$ in closed form, for any discount $\gamma$ below 1.""",
        whole,
        *slips,
        variables="gamma",
    )
    continuing = qg.number(
        "continuing",
        r"What is that task's $G_0$ when $\gamma = @gamma$?",
        whole.at(gamma=discount),
        *(slip._replace(value=slip.value.at(gamma=discount)) for slip in slips),
        abs=0.005,
        rel=0.002,
    )
    line = r"$@r + @gamma \times @later = @g$"
    steps = zip(episode, [*backwards[1:], 0], backwards, strict=True)
    rows = [
        [t, qg.fill(line, r=r, gamma=gamma, later=later, g=g)]
        for t, (r, later, g) in enumerate(steps)
    ]
    return qg.Question(
        text=r"""An agent acts at times $t = 0, 1, 2, \ldots$, and its action at time $t$ brings the
            reward $R_{t+1}$. The return $G_t$ is the discounted sum of the rewards from $R_{t+1}$
            onwards. The discount is $\gamma = @gamma$.""",
        parts=[episodic, formula, continuing],
        hints=qg.Hints(
            question="How does the return at one time follow from the return one step later?",
            narrowing=r"""$G_t = R_{t+1} + \gamma G_{t+1}$, so work backwards from the episode's
                end. In the continuing task, the return is the same each time that the cycle
                restarts.""",
            fragment=r"""The episode's last return is just its last reward. In the continuing task,
                $G_1 = @once + @shrink\, G_1$.""",
        ),
        solution=r"""The return is $G_t = R_{t+1} + \gamma R_{t+2} + \gamma^2 R_{t+3} + \cdots
            = R_{t+1} + \gamma G_{t+1}$, and it is 0 once an episode has ended. Working backwards:

            @table

            In the continuing task the future looks the same after each round of the cycle, so
            $G_1 = @once + @shrink\, G_1$. Solve for $G_1$, and put the first reward in front:

            $$G_0 = R_1 + \gamma G_1 = @formula.$$

            At $\gamma = @gamma$ this gives $G_0 = @continuing$. The sum is finite, although the
            rewards never stop, because $\gamma < 1$.""",
    ).where(
        last=len(episode) - 1,
        repeats="a constant reward" if len(cycle) == 1 else f"a cycle of {len(cycle)} rewards",
        stream=", ".join(map(qg.latex, [opening, *cycle * 3])),
        once=once,
        shrink=GAMMA ** len(cycle) if len(cycle) > 1 else GAMMA,
        table=qg.table(["$t$", "$G_t$"], rows[::-1]),
    )
