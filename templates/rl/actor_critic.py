from fractions import Fraction

import quizgen as qg
from quizgen.subjects import actor_critic as maze
from quizgen.subjects.softmax import softmax


@qg.template("rl.actor-critic", "One actor-critic update in a maze", outcomes=["actor-critic"])
def actor_critic(
    rewards: tuple[Fraction, ...] = maze.maze_rewards(),
    values: tuple[Fraction, ...] = qg.list_of(qg.decimals(0.5, 5, allow=(-10_000, 10_000)), 3),
    junction: str = qg.one_of("A", "A", "B", "C"),
    m: tuple[Fraction, ...] = qg.list_of(qg.decimals(-0.8, 0.8, allow=(-15, 15)), 2),
    turn: str = qg.one_of(*maze.TURNS),
    epsilon: Fraction = qg.one_of(0.2, 0.25, 0.4, 0.5, allow=(0, 1)),
    beta: Fraction = qg.one_of(0.5, 1, 1, 2, allow=(0, 10)),
) -> qg.Question:
    u, a = maze.JUNCTIONS.index(junction), maze.TURNS.index(turn)
    ends = junction != "A"
    r, ahead = (rewards[2 * (u - 1) + a], Fraction(0)) if ends else (Fraction(0), values[1 + a])
    reward, future, old, rate, *before = map(qg.as_formula, (r, ahead, values[u], epsilon, *m))
    error = maze.td_error(reward, future, old)
    qg.prefer(abs(float(error)) > 0.45 and m[0] != m[1], "the actor has a lean, and a surprise")
    scores = [each * beta for each in before]
    chances = softmax(scores)
    probability = qg.number(
        "probability",
        "What was the probability of this turn?",
        chances[a],
        qg.Mistake("other-turn", chances[1 - a], "That is the probability of the other turn."),
        qg.Mistake(
            "beta-ignored",
            softmax(before)[a],
            r"Multiply each action value by $\beta$ before taking its exponential.",
            when=beta != 1,
        ),
        places=3,
        possible=(0, 1),
    )
    delta = qg.number(
        "delta",
        r"What is the TD error $\delta$?",
        error,
        qg.Mistake(
            "no-successor",
            reward - old,
            "The trial goes on, so the value of the junction that the rat reaches counts too.",
            when=not ends,
        ),
        qg.Mistake(
            "next-trial-counted",
            error + values[0],
            "The trial ends here. Starting again at A belongs to the next one, and adds nothing.",
            when=ends,
        ),
        qg.Mistake("target-for-error", error + old, "Take away what the critic had predicted."),
        places=3,
        evaluated=True,
    )
    step = rate * delta
    critic = qg.number(
        "critic",
        "What is $v(@junction)$ after the update?",
        old + step,
        qg.Mistake("step-only", step, "That is the change. Add it to the old value."),
        qg.Mistake("no-rate", old + delta, r"The critic moves by only the share $\epsilon$."),
        places=3,
        evaluated=True,
    )
    actor = qg.vector(
        "actor",
        r"What are $m_\text{left}(@junction)$ and $m_\text{right}(@junction)$ after the update?",
        maze.actor_step(before, a, probability, step),
        qg.Mistake(
            "chosen-only",
            maze.chosen_only(before, a, probability, step),
            "The turn that was not taken is updated too, with $I_b = 0$.",
        ),
        qg.Mistake(
            "no-probability",
            maze.without_chance(before, a, probability, step),
            "Each change has the factor $I_b - P[b; u]$, so a likely turn moves less.",
        ),
        qg.Mistake(
            "error-recomputed",
            maze.actor_step(before, a, probability, step * (1 - rate)),
            r"Use the same $\delta$ as the critic did, from the value before its update.",
        ),
        abs=0.002,
        rel=0.001,
        evaluated=True,
    )
    return qg.Question(
        text=r"""@maze

            The rat learns as an actor-critic, with $\epsilon = @epsilon$ and $\beta = @beta$.
            @rules

            At present $(v(A), v(B), v(C)) = @values$. The rat is at @junction, where
            $(m_\text{left}, m_\text{right}) = @m$, and it turns @turn.""",
        figure=maze.maze_figure(rewards),
        parts=[probability, delta, critic, actor],
        hints=qg.Hints(
            question="Did this turn work out better or worse than the critic expected?",
            narrowing=r"""Find $P$ and $\delta$ from the old numbers. The turn taken then changes by
                $\epsilon (1 - P) \delta$, and the other by as much the opposite way.""",
            fragment="Here $r = @r$, $v(u') = @ahead$ and $v(u) = @old$.",
        ),
        solution=r"""The probability of turning @turn was
            $e^{@own} / (e^{@own} + e^{@rival}) = @probability$.

            @outcome, so $\delta = @r + @ahead - @old = @delta$. The critic's new value is
            $@old + @epsilon \times @delta = @critic$.

            The action value of the turn taken changes by
            $@epsilon \times (1 - @probability) \times @delta = @change$. The other turn has
            $I_b = 0$ and the remaining probability, so it changes by as much the opposite way. That
            gives $(m_\text{left}, m_\text{right}) = @actor$.

            A turn that goes better than the critic expected becomes more likely, and one that goes
            worse becomes less likely.""",
    ).where(
        maze=maze.MAZE,
        rules=maze.RULES,
        r=r,
        ahead=ahead,
        old=old,
        own=scores[a],
        rival=scores[1 - a],
        outcome="The trial ends" if ends else f"The rat reaches {maze.JUNCTIONS[1 + a]} unrewarded",
        change=(1 - probability) * step,
    )
