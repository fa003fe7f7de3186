from fractions import Fraction

import quizgen as qg
from quizgen.subjects.temporal_difference import td_target, update

PINNABLE = (-10_000, 10_000)
# What the question says of the next state, and what the solution makes of it.
TERMINAL = (
    "The next state $s'$ is terminal.",
    "$s'$ is terminal, so no reward follows it and its value counts as 0.",
)
ONGOING = (
    "The actions of the next state $s'$ have the values $@next_values$.",
    r"The best next value is $\max_{a'} Q(s', a') = @best$.",
)


@qg.template("rl.q-update", "One Q-learning update", outcomes=["q-learning"])
def q_update(
    q: Fraction = qg.decimals(-3, 3, allow=PINNABLE),
    reward: Fraction = qg.decimals(-4, 4, step=0.5, allow=PINNABLE),
    alpha: Fraction = qg.one_of(0.1, 0.2, 0.25, 0.3, 0.4, 0.6, allow=(0, 1)),
    gamma: Fraction = qg.one_of(0.5, 0.6, 0.75, 0.8, 0.9, 0.95, allow=(0, 1)),
    next_values: tuple[Fraction, ...] = qg.list_of(
        qg.decimals(-3, 5, allow=PINNABLE), qg.one_of(0, 2, 3, 3, 4), allow=(0, 20)
    ),
) -> qg.Question:
    terminal = not next_values
    r, old, rate, discount = map(qg.as_formula, (reward, q, alpha, gamma))
    best = qg.as_formula(max(next_values, key=float, default=0))
    backed_up = td_target(r, discount, best)
    td_error = backed_up - old
    qg.prefer(0.25 < abs(float(td_error)) < 10, "the error is neither tiny nor huge")
    target = qg.number(
        "target",
        "What is the target: the value that the update moves $Q(s, a)$ towards?",
        backed_up,
        qg.Mistake(
            "no-discount",
            r + best,
            "The next state's value is a step away, so it is discounted.",
            when=not terminal,
        ),
        qg.Mistake(
            "mean-for-max",
            r + discount * qg.total(next_values) / max(len(next_values), 1),
            "Q-learning backs up the best next action, not the average one.",
            when=not terminal,
        ),
        qg.Mistake(
            "reward-discounted",
            discount * (r + best),
            "The reward arrives on this step, so it is not discounted.",
            when=reward,
        ),
        qg.Mistake(
            "bootstrapped-terminal",
            r + discount * old,
            "Nothing follows a terminal state, so there is no value to add to the reward.",
            when=terminal and q,
        ),
        qg.Mistake(
            "error-for-target",
            td_error,
            "That is the TD error: the target less the current estimate.",
            when=q,
        ),
        abs=0.001,
        rel=0.002,
    )
    error, step, new = update(old, target, rate)
    q_new = qg.number(
        "q_new",
        "What is $Q(s, a)$ after the update?",
        new,
        qg.Mistake(
            "old-value-not-subtracted",
            old + rate * target,
            "The step is a share of the gap between the target and the current estimate.",
            when=q,
        ),
        qg.Mistake(
            "step-only",
            step,
            "That is the change in $Q(s, a)$. Add it to the old value.",
            when=q,
        ),
        qg.Mistake(
            "shares-swapped",
            target - step,
            r"$\alpha$ is the share that the target gets, not the share that the old value keeps.",
        ),
        abs=0.001,
        rel=0.002,
    )
    outcome, future = TERMINAL if terminal else ONGOING
    return qg.Question(
        text=r"""An agent learns by tabular Q-learning, with step size $\alpha = @alpha$ and
            discount $\gamma = @gamma$. In state $s$ it takes action $a$, whose current estimate is
            $Q(s, a) = @q$, and receives the reward $r = @reward$. """
        + outcome,
        parts=[target, q_new],
        hints=qg.Hints(
            question="What does this one step suggest that the action is worth, now and later?",
            narrowing=r"""The target is $r + \gamma \max_{a'} Q(s', a')$, and $Q(s, a)$ moves the
                share $\alpha$ of the way to it.""",
            fragment=future,
        ),
        solution=future
        + r""" The target is

            $$r + \gamma \max_{a'} Q(s', a') = @reward + @gamma \times @best = @target.$$

            The TD error is $@target - @q = @error$, and the estimate moves the share $\alpha$ of
            it:

            $$Q(s, a) \leftarrow @q + @alpha \times @error = @q_new.$$""",
    ).where(best=best, error=error)
