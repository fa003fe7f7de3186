from fractions import Fraction

import quizgen as qg
from quizgen.subjects import actor_critic as maze

EFFECTS = {
    f"{turn}-{way}": f"Turning {turn}, which leads {words} the maze's largest reward"
    for turn in maze.TURNS
    for way, words in [("towards", "towards"), ("away", "away from")]
}


@qg.template(
    "rl.actor-critic-bias", "An actor-critic with a biased start", outcomes=["actor-critic"]
)
def actor_critic_bias(
    rewards: tuple[Fraction, ...] = maze.maze_rewards(),
    favoured: tuple[str, ...] = qg.list_of(qg.one_of(*maze.TURNS), 2),
    bias: Fraction = qg.one_of(0.8, 0.9, 0.95, 0.96, 0.98, 0.99, allow=(0.5, 0.999999)),
    beta: Fraction = qg.one_of(0.5, 1, 1, 2, allow=(0.01, 100)),
) -> qg.Question:
    half, rare = Fraction(1, 2), 1 - bias
    p_left = [half, *(bias if turn == "left" else rare for turn in favoured)]
    a, b, c = maze.maze_values(rewards, p_left)
    qg.require(b != c, "the rewards, bias and favoured turns give B and C different values")
    best = [max(rewards[:2]), max(rewards[2:])]
    qg.prefer(abs(b - c) > 0.3, "one of B and C is clearly worth more")
    qg.prefer(best[0] - b > 1 or best[1] - c > 1, "a bias points at a poor reward")
    side = maze.LEFT if b > c else maze.RIGHT
    misled = best[side] < best[1 - side]
    turn, other = maze.TURNS[side], maze.TURNS[1 - side]
    log_odds = qg.log(bias / rare)
    gap = qg.number(
        "gap",
        "At B, by how much must the favoured turn's action value exceed the other's at the start?",
        log_odds / beta,
        qg.Mistake("no-log", bias / rare / beta, "The odds are the exponential of the scaled gap."),
        qg.Mistake("beta-ignored", log_odds, r"That is the gap times $\beta$.", when=beta != 1),
        qg.Mistake("base-ten", qg.log10(bias / rare) / beta, "Undo exp with the natural log."),
    )
    values = qg.vector(
        "values",
        "What values $v(A)$, $v(B)$ and $v(C)$ does the critic settle on, on average?",
        [a, b, c],
        qg.Mistake(
            "bias-ignored",
            maze.maze_values(rewards, [half] * 3),
            "Those belong to a rat that turns at random everywhere. Weight by the bias.",
        ),
        qg.Mistake(
            "best-turns",
            [(best[0] + best[1]) / 2, *best],
            "The critic learns what the present policy earns, not what the best one would.",
        ),
        abs=0.001,
        rel=0.002,
    )
    delta = qg.number(
        "delta",
        r"With those values, what is the TD error $\delta$ when the rat turns left at A?",
        values[1] - values[0],
        qg.Mistake("sign-reversed", a - b, "Subtract the old prediction from the new one."),
        qg.Mistake("turns-compared", b - c, "Compare where the rat arrives with where it was."),
        abs=0.005,
        rel=0.002,
    )
    effect = qg.choice(
        "effect",
        "The actor now starts to learn from such errors. What becomes more likely at A, at first?",
        f"{turn}-{'away' if misled else 'towards'}",
        qg.Mistake(
            "judged-by-best-reward",
            f"{other}-towards",
            "The actor at A sees no reward, only the critic's values of B and C.",
            when=misled,
        ),
        options=EFFECTS,
        shuffle=False,
    )
    wait = qg.number(
        "wait",
        "Under the starting policy, the rat reaches B and takes its unfavoured turn there once in "
        "every $n$ trials, on average. What is $n$?",
        2 / rare,
        qg.Mistake("every-trial-at-b", 1 / rare, "Only some trials pass through B."),
        qg.Mistake("chance-for-wait", rare / 2, "That is the chance in one trial."),
    )
    at_a, at_b, at_c = maze.maze_working(rewards, p_left)
    verdict = (
        "That is away from the largest reward, which the bias hides from the critic."
        if misled
        else "The largest reward lies that way, so this time the bias does not mislead A."
    )
    return qg.Question(
        text=r"""@maze

            The rat learns as an actor-critic. The actor takes turn $b$ with probability
            proportional to $\exp(\beta\, m_b)$, where $m_b$ is that turn's action value and
            $\beta = @beta$. The TD error of a step from $u$ to $u'$ is $\delta = r + v(u') - v(u)$.

            The rat starts with a bias. It turns @turn_b at B with probability @bias, and @turn_c at
            C with the same probability. At A both turns are equally likely. Suppose that the critic
            learns the values of this policy before the actor changes it.""",
        figure=maze.maze_figure(rewards),
        parts=[gap, values, delta, effect, wait],
        hints=qg.Hints(
            question="What does the rat really collect after B, and after C, under this policy?",
            narrowing=r"""The ratio of the two turns' probabilities is $\exp(\beta \times
                \text{gap})$. Values are averages under the policy, and a turn whose $\delta$ is
                positive becomes more likely.""",
            fragment="At B, @at_b.",
        ),
        solution=r"""The odds are $@bias / @rare = \exp(\beta \times \text{gap})$, so the gap is
            $\ln(@bias / @rare) / @beta = @gap$. The critic settles on the values of this policy:

            - @at_b
            - @at_c
            - @at_a

            Turning left at A gives $\delta = 0 + @b - @a = @delta$, and turning right gives the
            opposite. So the actor learns to turn @turn. @verdict

            The rat takes the unfavoured turn at B with probability $0.5 \times @rare$ a trial, or
            once in @wait trials. Wherever a bias favours the poorer turn it is slow to mend,
            because the better turn is so seldom tried, and slower still if A learns to avoid that
            junction.""",
    ).where(
        maze=maze.MAZE,
        turn_b=favoured[0],
        turn_c=favoured[1],
        rare=rare,
        at_a=at_a,
        at_b=at_b,
        at_c=at_c,
        a=a,
        b=b,
        turn=turn,
        verdict=verdict,
    )
