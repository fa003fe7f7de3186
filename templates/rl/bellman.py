from fractions import Fraction
from itertools import starmap

import quizgen as qg
from quizgen.subjects.mdp import Outcome, action_value, written_out

SUM, MEAN = r"\sum_{s', r} p(s', r \mid s, a)", r"\sum_a \pi(a \mid s)"
FORMS = {
    "v": {
        "pi": rf"{MEAN} {SUM}\,[r + \gamma\, @f(s')]",
        "star": rf"\max_a {SUM}\,[r + \gamma\, @f(s')]",
        "max-misplaced": r"\sum_{s', r} \max_a p(s', r \mid s, a)\,[r + \gamma\, @f(s')]",
        "reward-discounted": rf"@over {SUM}\,\gamma\,[r + @f(s')]",
    },
    "q": {
        "pi": rf"{SUM}\,[r + \gamma \sum_{{a'}} \pi(a' \mid s')\, @f(s', a')]",
        "star": rf"{SUM}\,[r + \gamma \max_{{a'}} @f(s', a')]",
        "max-misplaced": rf"\max_{{a'}} {SUM}\,[r + \gamma\, @f(s', a')]",
        "action-repeated": rf"{SUM}\,[r + \gamma\, @f(s', a)]",
    },
}
FAULTS = {
    "pi": r"That averages over the actions of $\pi$, which need not be the best ones.",
    "star": r"That takes the best action, which $\pi$ need not do.",
    "max-misplaced": "An action is chosen knowing the state that it is taken in, and no later one.",
    "reward-discounted": "The reward arrives on this step, so it is not discounted.",
    "action-repeated": "The agent chooses afresh in the next state. It need not repeat its action.",
}
NUMBER = qg.decimals(-4, 9, step=1, nonzero=True, allow=(-10_000, 10_000))
CHANCE = qg.one_of(0.1, 0.2, 0.3, 0.4, 0.6, 0.7, 0.8, allow=(0, 1))
W, GAMMA, *UNKNOWNS = qg.symbols("w gamma x y z")


def backup_diagram(**actions: list[Outcome]) -> qg.figures.Figure:
    node = qg.figures.node

    def branch(p: Fraction, state: str, r: Fraction) -> tuple[str, qg.figures.Node]:
        reward = qg.fill("r = @r", r=r).replace("-", "−")
        return qg.fill("P(@state) = @p", state=state, p=p), node(state, note=reward)

    below = [node(a, dict(starmap(branch, outcomes))) for a, outcomes in actions.items()]
    return qg.figures.tree(node("S", below), description="One step ahead from state S")


@qg.template("rl.bellman", "Bellman equations", outcomes=["value-functions", "bellman-optimality"])
def bellman(
    function: str = qg.one_of("v-pi", "q-pi", "v-star", "q-star"),
    lettering: tuple[str, ...] = qg.sample("ABCD", 4),
    chances: tuple[Fraction, ...] = qg.row(CHANCE, qg.one_of(0.25, 0.5, 0.8, 0.9, 1, allow=(0, 1))),
    detour: str = qg.one_of("Y", "End"),
    rewards: tuple[Fraction, ...] = qg.list_of(NUMBER, 4),
    p_left: Fraction = CHANCE,
    gamma: Fraction = qg.one_of(0.5, 0.6, 0.8, 0.9, allow=(0, 1)),
    values: tuple[Fraction, ...] = qg.list_of(NUMBER, 3),
    gains: tuple[Fraction, ...] = qg.list_of(qg.decimals(1, 5, step=1, allow=(0, 10_000)), 3),
) -> qg.Question:
    letter, policy = function.split("-")
    name = letter + (r"_\pi" if policy == "pi" else "_*")
    over = MEAN if policy == "pi" else r"\max_a"
    labels = dict(zip(FORMS[letter], lettering, strict=True))
    forms = {
        labels[k]: qg.fill(f"${form}$", f=name, over=over) for k, form in FORMS[letter].items()
    }
    equation = qg.choice(
        "equation",
        r"Which of these equals $@name(@arguments)$, whatever the process and the policy $\pi$?",
        labels[policy],
        *(qg.Mistake(f"form-{k}", labels[k], FAULTS[k]) for k in labels if k != policy),
        options=dict(sorted(forms.items())),
        shuffle=False,
    )
    left, right = (
        [each for each in (Outcome(p, to, r), Outcome(1 - p, other, r_other)) if each.probability]
        for p, to, r, other, r_other in [
            (chances[0], "X", rewards[0], "Y", rewards[1]),
            (chances[1], "Z", rewards[2], detour, rewards[3]),
        ]
    )

    def backup(known: dict[str, qg.Formula], discount: qg.Formula) -> list[qg.Formula]:
        return [action_value(outcomes, known, discount) for outcomes in (left, right)]

    unknown, discount = dict(zip("XYZ", UNKNOWNS, strict=True)), qg.as_formula(gamma)
    on_policy = {s: qg.as_formula(v) for s, v in zip("XYZ", values, strict=True)}
    optimal = {s: v + gain for (s, v), gain in zip(on_policy.items(), gains, strict=True)}
    q_left, q_right = backup(unknown, GAMMA)
    formula = qg.expression(
        "formula",
        r"""In S, the policy $\pi$ goes left with probability $w$. Write $v_\pi(S)$ in terms of $w$,
            $\gamma$, and the values $x$, $y$ and $z$ of X, Y and Z under $\pi$.""",
        W * q_left + (1 - W) * q_right,
        qg.Mistake("no-policy", q_left + q_right, "Weight each action by its probability."),
        variables="w gamma x y z",
    )
    q_pi, q_star = backup(on_policy, discount), backup(optimal, discount)
    qg.prefer(abs(float(q_pi[0] - q_pi[1])) > 0.5, "the actions differ in value")
    q = qg.vector(
        "q",
        r"""Now $\gamma = @gamma$ and $(x, y, z) = @values$. What are $q_\pi(S, \text{left})$ and
            $q_\pi(S, \text{right})$?""",
        q_pi,
        qg.Mistake(
            "no-discount",
            backup(on_policy, qg.as_formula(1)),
            r"The next state's value is multiplied by $\gamma$.",
            when=gamma < 1,
        ),
        qg.Mistake("reward-only", backup({}, discount), "Add the value of what follows."),
        abs=0.005,
        rel=0.002,
    )
    v = qg.number(
        "v",
        r"What is $v_\pi(S)$ if $w = @p_left$?",
        q[0] * p_left + q[1] * (1 - p_left),
        qg.Mistake("max-for-mean", qg.maximum(*q_pi), r"$\pi$ takes both actions, so average."),
        abs=0.005,
        rel=0.002,
    )
    v_star = qg.number(
        "v_star",
        "The optimal values of X, Y and Z are $@best$. What is $v_*(S)$?",
        qg.maximum(*q_star),
        qg.Mistake(
            "mean-for-max",
            q_star[0] * p_left + q_star[1] * (1 - p_left),
            r"An optimal agent is not bound by $\pi$ in S. It takes the better action.",
        ),
        qg.Mistake("old-values", qg.maximum(*q_pi), "Back up the optimal values of X, Y and Z."),
        abs=0.005,
        rel=0.002,
    )
    return qg.Question(
        text=r"""The figure shows one state, S, of a Markov decision process with discount $\gamma$.
            Each of its two actions, left and right, leads to the next states below it, with the
            probabilities and rewards $r$ shown.@ending""",
        figure=backup_diagram(left=left, right=right),
        parts=[equation, formula, q, v, v_star],
        hints=qg.Hints(
            question="At each branching, who decides: chance, the policy, or an optimal agent?",
            narrowing=r"""An action's value is the mean of $r + \gamma \times (\text{next value})$
                over its outcomes. $v_\pi$ averages the actions' values; $v_*$ takes the larger.""",
            fragment=r"$q_\pi(S, \text{left}) = @pi_left$.",
        ),
        solution=r"""$v_\pi(s)$ is the expected return from $s$ under $\pi$, and $q_\pi(s, a)$ is
            the same when the first action is $a$. Splitting off the first reward gives a Bellman
            equation, with a mean over actions for $\pi$ and a maximum for the optimal values. So
            $@name(@arguments)$ is @equation.

            Written out for S, $v_\pi(S) = @formula$. With the numbers in place:

            | Action | $q_\pi$ | $q_*$ |
            | --- | --- | --- |
            | left | $@pi_left = @q_left$ | $@star_left = @best_left$ |
            | right | $@pi_right = @q_right$ | $@star_right = @best_right$ |

            Then $v_\pi(S) = @p_left \times @q_left + (1 - @p_left) \times @q_right = @v$, and
            $v_*(S)$ is the larger $q_*$, which is $@v_star$.""",
    ).where(
        name=name,
        arguments="s" if letter == "v" else "s, a",
        ending=" End is terminal." if any(o.successor == "End" for o in right) else "",
        best=list(optimal.values()),
        pi_left=written_out(left, on_policy, gamma),
        pi_right=written_out(right, on_policy, gamma),
        star_left=written_out(left, optimal, gamma),
        star_right=written_out(right, optimal, gamma),
        q_left=q_pi[0],
        q_right=q_pi[1],
        best_left=q_star[0],
        best_right=q_star[1],
    )
