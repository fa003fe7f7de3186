from fractions import Fraction

import quizgen as qg
from quizgen.subjects.returns import discounted_returns

Episode = tuple[tuple[str, Fraction], ...]
"""Each state, with the reward for leaving it."""

STATES = "ABC"
REWARDS = [Fraction(reward) for reward in (-2, -1, 0, 1, 2, 3, 4, 5, 6)]
# How often each episode visits the state in question.
VISITS = ((2, 1, 0), (2, 1, 0), (2, 1, 1), (2, 2, 0), (2, 1), (2, 2, 1))
STEP = qg.row(qg.label(*STATES), qg.decimals(-2, 6, allow=(-10_000, 10_000)))


def episodes_through(state: str) -> tuple[Episode, ...]:
    others = [other for other in STATES if other != state]

    def draw(stream: qg.Stream) -> tuple[Episode, ...]:
        episodes = []
        for visits in stream.shuffled(stream.choice(VISITS)):
            rest = [stream.choice(others) for _ in range(stream.between(3, 4) - visits)]
            states = stream.shuffled([state] * visits + rest)
            episodes.append(tuple([(each, stream.choice(REWARDS)) for each in states]))
        return tuple(episodes)

    like = qg.list_of(qg.list_of(STEP, 4, allow=(1, 15)), 3, allow=(1, 10))
    return qg.drawn(draw, "2 or 3 episodes of [state, reward] steps", like=like)


def mean(values: list[qg.Formula]) -> qg.Formula:
    return qg.total(values) / len(values)


@qg.template("rl.monte-carlo", "First-visit and every-visit Monte Carlo", outcomes=["monte-carlo"])
def monte_carlo(
    state: str = qg.label(*STATES),
    gamma: Fraction = qg.one_of(0.5, 0.5, 0.8, 0.9, 1.0, allow=(0, 1)),
    episodes: tuple[Episode, ...] = qg.given(lambda state: episodes_through(state)),
) -> qg.Question:
    visits = [
        (n, t) for n, steps in enumerate(episodes) for t, (s, _) in enumerate(steps) if s == state
    ]
    qg.require(0 < len(visits) <= 50, "the episodes visit the state between 1 and 50 times")
    discount = qg.as_formula(gamma)
    rewards = {n: [qg.as_formula(r) for _, r in episodes[n]] for n in dict(visits)}

    def following(rate: qg.Formula) -> list[qg.Formula]:
        by_episode = {n: discounted_returns(each, rate) for n, each in rewards.items()}
        return [by_episode[n][t] for n, t in visits]

    returns = qg.vector(
        "returns",
        "What return follows each visit to @state? Go through the episodes in order, and through "
        "each from its start.",
        following(discount),
        qg.Mistake(
            "next-reward-only",
            [rewards[n][t] for n, t in visits],
            "A return takes in every reward from the visit to the end of its episode.",
        ),
        qg.Mistake(
            "no-discount",
            following(qg.as_formula(1)),
            r"Each step of delay multiplies a reward by $\gamma$.",
            when=gamma != 1,
        ),
        abs=0.005,
        rel=0.002,
    )
    sampled = list(returns)
    by_episode: dict[int, list[qg.Formula]] = {}
    for (n, _), g in zip(visits, sampled, strict=True):
        by_episode.setdefault(n, []).append(g)
    firsts = [each[0] for each in by_episode.values()]
    first_mean, pooled_mean = mean(firsts), mean(sampled)
    first_visit = qg.number(
        "first_visit",
        "What is the first-visit Monte Carlo estimate of $V(@name)$?",
        first_mean,
        qg.Mistake(
            "every-visit", pooled_mean, "Here an episode contributes one return at the most."
        ),
        qg.Mistake(
            "last-visit",
            mean([each[-1] for each in by_episode.values()]),
            "Working backwards meets an episode's last visit first. Use its earliest in time.",
        ),
        qg.Mistake(
            "all-episodes-counted",
            qg.total(firsts) / len(episodes),
            "An episode that misses @state says nothing about its value, so do not count it.",
            when=len(firsts) < len(episodes),
        ),
        abs=0.005,
        rel=0.002,
    )
    every_visit = qg.number(
        "every_visit",
        "What is the every-visit Monte Carlo estimate of $V(@name)$?",
        pooled_mean,
        qg.Mistake("first-visit", first_mean, "Here the later visits in an episode count too."),
        qg.Mistake(
            "mean-of-means",
            mean([mean(each) for each in by_episode.values()]),
            "Pool all the returns and average once. Do not average each episode first.",
            when=len(set(map(len, by_episode.values()))) > 1,
        ),
        abs=0.005,
        rel=0.002,
    )
    chains = {
        f"Episode {n}": qg.figures.chain(
            [*[s for s, _ in steps], "end"],
            links=[r for _, r in steps],
            description="The states visited, with the reward for each step",
        )
        for n, steps in enumerate(episodes, 1)
    }
    rows = [
        [n + 1, t + 1, [r for _, r in episodes[n][t:]], g, "yes" if g is by_episode[n][0] else "no"]
        for (n, t), g in zip(visits, sampled, strict=True)
    ]
    return qg.Question(
        text=r"""An agent follows a fixed policy and records the episodes below. Each arrow carries
            the reward for that step, and the discount is $\gamma = @gamma$. A Monte Carlo estimate
            is a plain average of sampled returns.""",
        figure=qg.figures.side_by_side(chains),
        parts=[returns, first_visit, every_visit],
        hints=qg.Hints(
            question="Which rewards come after each visit to @state, and how long after?",
            narrowing=r"""Work back from each episode's end with $G_t = R_{t+1} + \gamma G_{t+1}$.
                First-visit averages one return from each episode that visits @state; every-visit
                averages them all.""",
            fragment="The earliest visit of all is followed by the rewards $@opening$.",
        ),
        solution=r"""The return after a visit is $R_{t+1} + \gamma R_{t+2} + \cdots$, as far as the
            end of the episode.

            @table

            First-visit keeps only the earliest visit in each episode:
            $V(@name) = (@firsts) / @kept = @first_visit$.

            Every-visit keeps them all: $V(@name) = (@sampled) / @count = @every_visit$.

            Neither needs a model, or the estimate of any other state, but both must wait for an
            episode to end. With more and more episodes, both tend to the expected return, which is
            the state's true value.""",
    ).where(
        name=rf"\text{{{state}}}",
        table=qg.table(["Episode", "Step", "Rewards from there", "Return", "First visit?"], rows),
        opening=rows[0][2],
        firsts=qg.joined(firsts),
        kept=len(firsts),
        sampled=qg.joined(sampled),
        count=len(sampled),
    )
