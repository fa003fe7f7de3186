from fractions import Fraction
from typing import Any

import quizgen as qg
from quizgen.subjects.mdp import Outcome, action_value, from_rows, sweep, written_out

STATES, END = "ABC", "End"
AVERAGED = "Averaging the actions evaluates a random policy. Value iteration takes the best."
OVERWRITTEN = "You used new values as soon as you had them. A sweep reads only the one before."
Rows = tuple[tuple[Any, ...], ...]


def draw_transitions(stream: qg.Stream) -> Rows:
    rows = []
    for state in STATES:
        sure, lucky, unlucky = stream.shuffled([*STATES.replace(state, ""), END])
        tenths = stream.choice((2, 3, 4, 6, 7, 8))
        rows += [
            (state, "walk", Fraction(1), sure, Fraction(stream.between(-1, 4))),
            (state, "jump", Fraction(tenths, 10), lucky, Fraction(stream.between(2, 8))),
            (state, "jump", Fraction(10 - tenths, 10), unlucky, Fraction(stream.between(-4, 0))),
        ]
    return tuple(rows)


NAME, CHANCE = qg.label(*STATES), qg.decimals(0, 1, allow=(0, 1))
ROW = qg.row(NAME, qg.label("walk"), CHANCE, NAME, qg.decimals(-4, 8, allow=(-10_000, 10_000)))


@qg.template(
    "rl.value-iteration",
    "Two sweeps of value iteration",
    outcomes=["value-iteration", "bellman-optimality"],
)
def value_iteration(
    transitions: Rows = qg.drawn(
        draw_transitions,
        "rows of state, action, probability, next state and reward, for three states",
        like=qg.list_of(ROW, 9, allow=(2, 60)),
    ),
    gamma: Fraction = qg.one_of(0.5, 0.6, 0.8, 0.9, allow=(0, 1)),
) -> qg.Question:
    mdp, discount = from_rows(transitions), qg.as_formula(gamma)
    names = dict.fromkeys([*mdp, *(row[3] for row in transitions)])
    start = next(iter(mdp))
    qg.require(len(names) <= 30, "transitions name at most 30 states")
    qg.require(len(mdp[start]) > 1, "the first state in transitions has a choice of actions")
    one = sweep(mdp, {}, discount)

    averaged: dict[str, qg.Formula] = {}
    overwritten: dict[str, qg.Formula] = {}
    slips = []
    for _ in range(2):
        averaged = {s: qg.total(q) / len(q) for s, q in sweep(mdp, averaged, discount).q.items()}
        overwritten = sweep(mdp, overwritten, discount, in_place=True).v
        slips.append(
            [
                qg.Mistake("mean-for-max", list(averaged.values()), AVERAGED),
                qg.Mistake("in-place", list(overwritten.values()), OVERWRITTEN),
            ]
        )
    first = qg.vector(
        "first",
        "What are the values of @states after one sweep?",
        one.v.values(),
        *slips[0],
        abs=0.005,
        rel=0.002,
    )
    two = sweep(mdp, dict(zip(mdp, first, strict=True)), discount)
    second = qg.vector(
        "second",
        "What are they after the second sweep?",
        two.v.values(),
        *slips[1],
        qg.Mistake(
            "no-discount",
            list(sweep(mdp, one.v, qg.as_formula(1)).v.values()),
            r"The next state's value is multiplied by $\gamma$.",
            when=gamma < 1,
        ),
        abs=0.005,
        rel=0.002,
    )
    ahead = {a: action_value(outcomes, two.v, discount) for a, outcomes in mdp[start].items()}
    *_, runner_up, top = sorted(q.value for q in ahead.values())
    qg.prefer(top - runner_up > 0.1, "one action is clearly the best")
    best, *tied = (a for a, q in ahead.items() if q.value == top)
    hasty = max(zip(mdp[start], one.q[start], strict=True), key=lambda pair: pair[1].value)[0]
    action = qg.choice(
        "action",
        "Which action does a policy that is greedy for the second sweep's values take in @start?",
        best,
        qg.Mistake(
            "immediate-reward",
            hasty,
            "That action pays most at once. Add the discounted value of where each leads.",
            when=hasty != best,
        ),
        options=list(mdp[start]),
        also=tied,
        shuffle=False,
    )

    def working(outcomes: list[Outcome], values: dict[str, qg.Formula], q: qg.Formula) -> str:
        return qg.fill("$@sum = @q$", sum=written_out(outcomes, values, gamma), q=q)

    rows = [
        [state, a, q_one, working(outcomes, one.v, q_two)]
        for state, actions in mdp.items()
        for (a, outcomes), q_one, q_two in zip(
            actions.items(), one.q[state], two.q[state], strict=True
        )
    ]
    return qg.Question(
        text=r"""The table lists everything that can happen in a Markov decision process, and the
            figure shows where each action can lead. A state with no actions is terminal, and is
            worth 0. The discount is $\gamma = @gamma$.

            @dynamics

            Run value iteration, starting with every value at 0. The sweeps are synchronous: each
            works out all its values from those of the sweep before.""",
        figure=qg.figures.graph(
            dict.fromkeys((state, to, a) for state, a, _, to, _ in transitions),
            description="The states of the process, with an action on each edge",
        ),
        parts=[first, second, action],
        hints=qg.Hints(
            question="What can each action be expected to bring, now and from the next state on?",
            narrowing=r"""$v_{k+1}(s) = \max_a \sum p(s', r \mid s, a)\,[r + \gamma v_k(s')]$.
                Average over what chance decides, and maximise over what the agent decides.""",
            fragment="In the first sweep, the actions of @start (@actions) are worth $@opening$.",
        ),
        solution=r"""A sweep finds $\sum p(s', r \mid s, a)\,[r + \gamma v_k(s')]$ for each action,
            and keeps each state's largest. In the first, $v_0 = 0$ leaves only the expected reward.

            @table

            So $v_1 = @first$ and $v_2 = @second$. The greedy action takes one more look ahead from
            @start, now with $v_2$:

            @lookahead

            The greedy choice is @action.""",
    ).where(
        dynamics=qg.table(["State", "Action", "Probability", "Next state", "Reward"], transitions),
        states=list(mdp),
        start=start,
        actions=list(mdp[start]),
        opening=one.q[start],
        table=qg.table(["State", "Action", "Sweep 1", "Sweep 2"], rows),
        lookahead="\n".join(f"- {a}: {working(mdp[start][a], two.v, q)}" for a, q in ahead.items()),
    )
