from fractions import Fraction

import quizgen as qg
from quizgen.subjects.temporal_difference import ZERO, td_target, update, written_out

Table = tuple[tuple[Fraction, ...], ...]
Pair = tuple[str, str]

STATES, ACTIONS = "ABC", ("left", "right")
STEPS = ("first", "second", "third")
PINNABLE = (-10_000, 10_000)
ESTIMATES = [Fraction(value) for value in range(-3, 10)]
PAIR = qg.row(qg.one_of(*STATES), qg.one_of(*ACTIONS))
PAIRS = qg.list_of(PAIR, 4, allow=(3, 4))


def tables(stream: qg.Stream) -> Table:
    return tuple([tuple(stream.sample(ESTIMATES, len(ACTIONS))) for _ in STATES])


def visits(q_values: Table) -> tuple[Pair, ...]:
    """The second action explores, and the third step reads a value that an earlier one wrote."""

    def draw(stream: qg.Stream) -> tuple[Pair, ...]:
        one, two, three = stream.shuffled(STATES)
        left, right = q_values[STATES.index(two)]
        first, second = (one, stream.choice(ACTIONS)), (two, ACTIONS[right < left])
        other = (three, stream.choice(ACTIONS))
        rest = stream.choice(([first], [first, other], [other, first], [other, second]))
        return (first, second, *rest)

    return qg.drawn(draw, "four [state, action] pairs, or three if the episode ends", like=PAIRS)


def named(pair: Pair) -> str:
    return r"Q(\text{{{}}}, \text{{{}}})".format(*pair)


@qg.template("rl.sarsa", "Trace Sarsa", outcomes=["sarsa", "on-off-policy"])
def sarsa(
    q_values: Table = qg.drawn(
        tables,
        "a row of two different values for each of A, B and C",
        like=qg.list_of(qg.list_of(qg.decimals(-3, 9, allow=PINNABLE), 2), 3),
    ),
    pairs: tuple[Pair, ...] = qg.given(lambda q_values: visits(q_values)),
    rewards: tuple[Fraction, ...] = qg.list_of(qg.decimals(-3, 5, step=1, allow=PINNABLE), 3),
    alpha: Fraction = qg.one_of(0.1, 0.2, 0.25, 0.4, 0.5, allow=(0, 1)),
    gamma: Fraction = qg.one_of(0.5, 0.8, 0.9, 1.0, allow=(0, 1)),
) -> qg.Question:
    rate, discount = qg.as_formula(alpha), qg.as_formula(gamma)
    start = {
        (state, action): qg.as_formula(value)
        for state, row in zip(STATES, q_values, strict=True)
        for action, value in zip(ACTIONS, row, strict=True)
    }

    def learnt(old: qg.Formula, reward: Fraction, ahead: qg.Formula) -> qg.Formula:
        return update(old, td_target(qg.as_formula(reward), discount, ahead), rate).new

    def best(q: dict[Pair, qg.Formula], state: str) -> qg.Formula:
        return max(
            [q[state, action] for action in ACTIONS], key=lambda value: qg.as_formula(value).rough
        )

    q, parts, experience, working = dict(start), [], [], []
    following: list[Pair | None] = [*pairs[1:], None]
    for step, pair, reward, chosen in zip(STEPS, pairs, rewards, following, strict=False):
        old, ahead = q[pair], q[chosen] if chosen else ZERO
        new, mistakes = learnt(old, reward, ahead), []
        qg.prefer(abs((new - old).rough) > 0.05, "each update changes its value")
        if not chosen:
            feedback = "Nothing follows a terminal state, so the target is the reward alone."
            mistakes.append(qg.Mistake("bootstrapped-terminal", learnt(old, reward, old), feedback))
        elif (highest := best(q, chosen[0])).real != ahead.real:
            feedback = "Sarsa looks ahead to the action that is really taken, not to the best one."
            mistakes.append(qg.Mistake("max-for-taken", learnt(old, reward, highest), feedback))
        stale = start[pair], start[chosen] if chosen else ZERO
        if stale[0] is not old or stale[1] is not ahead:
            feedback = "An earlier step has changed a value that this one reads. Use the new one."
            mistakes.append(qg.Mistake("stale-value", learnt(stale[0], reward, stale[1]), feedback))
        if qg.as_formula(old).rough:
            feedback = "The step is a share of the gap between the target and the old value."
            mistakes.append(qg.Mistake("old-value-not-subtracted", new + rate * old, feedback))
        prompt = f"What is ${named(pair)}$ just after the {step} step's update?"
        q[pair] = part = qg.number(step, prompt, new, *mistakes, abs=0.005, rel=0.002)
        parts.append(part)
        experience.append([len(parts), *pair, reward, *(chosen or ("terminal", "none"))])
        numbers = written_out(old, reward, ahead, alpha, gamma, new)
        working.append([len(parts), f"${named(pair)}$", numbers])
    greediest, old = best(start, pairs[1][0]), start[pairs[0]]
    q_learning = qg.number(
        "q_learning",
        "Had the agent used Q-learning, what would $@opening$ have been after the first step?",
        learnt(old, rewards[0], greediest),
        qg.Mistake(
            "taken-for-max",
            parts[0],
            "Q-learning's target does not depend on which action is taken next.",
        ),
        abs=0.005,
        rel=0.002,
    )
    return qg.Question(
        text=r"""An agent learns by tabular Sarsa, with step size $\alpha = @alpha$ and discount
            $\gamma = @gamma$. It starts with these action values.

            @estimates

            It takes three steps. After each it chooses its next action, if the episode goes on, and
            then updates.

            @experience""",
        parts=[*parts, q_learning],
        hints=qg.Hints(
            question="Sarsa is named after the five things that an update uses. What are they?",
            narrowing=r"""$Q(s, a) \leftarrow Q(s, a) + \alpha\,(r + \gamma Q(s', a') - Q(s, a))$,
                with the latest values. Q-learning uses the highest value in $s'$ instead.""",
            fragment="The first update looks ahead to $@next_pair = @next_value$.",
        ),
        solution=r"""Sarsa moves $Q(s, a)$ towards $r + \gamma Q(s', a')$, where $a'$ is the action
            that it really takes next. A terminal state is worth 0.

            @working

            Q-learning looks ahead to the best value in @entered, whatever is done there, so its
            first update gives @greedy_sum.

            So Sarsa is on-policy: it learns the value of the policy that it follows, exploration
            included. Q-learning is off-policy: it learns the value of acting greedily.""",
    ).where(
        estimates=qg.table(
            ["State", *ACTIONS], [[s, *row] for s, row in zip(STATES, q_values, strict=True)]
        ),
        experience=qg.table(
            ["Step", "State", "Action", "Reward", "Next state", "Next action"], experience
        ),
        working=qg.table(["Step", "Updated", "New value"], working),
        opening=named(pairs[0]),
        entered=pairs[1][0],
        next_pair=named(pairs[1]),
        next_value=start[pairs[1]],
        greedy_sum=written_out(old, rewards[0], greediest, alpha, gamma, q_learning),
    )
