from fractions import Fraction

import quizgen as qg
from quizgen.subjects.temporal_difference import Backup, td_zero

STATES = "ABC"
END = "end"
PINNABLE = (-10_000, 10_000)
REWARD = qg.decimals(-3, 5, step=1, allow=PINNABLE)
PATH = qg.list_of(qg.label(*STATES), 4, allow=(2, 16))
# Each comes back to a state that it has already updated. Digits stand for the states.
SHAPES = ("0102", "0120", "0101", "0012", "0112", "0121", "010.", "001.", "0120.", "0102.", "0121.")


def paths(values: dict[str, Fraction]) -> tuple[str, ...]:
    def draw(stream: qg.Stream) -> tuple[str, ...]:
        qg.require(values, "values has at least one state")
        states, shape = stream.shuffled(list(values)), stream.choice(SHAPES)
        return tuple([END if at == "." else states[int(at) % len(states)] for at in shape])

    return qg.drawn(draw, f"4 or 5 states, of which the last may be {END}", like=PATH)


@qg.template("rl.td-zero", "Trace TD(0)", outcomes=["td-zero"])
def trace_td_zero(
    values: dict[str, Fraction] = qg.mapping(STATES, qg.decimals(-2, 8, step=1, allow=PINNABLE)),
    path: tuple[str, ...] = qg.given(lambda values: paths(values)),
    rewards: tuple[Fraction, ...] = qg.given(lambda path: qg.list_of(REWARD, len(path) - 1)),
    alpha: Fraction = qg.one_of(0.1, 0.2, 0.25, 0.4, 0.5, allow=(0, 1)),
    gamma: Fraction = qg.one_of(0.5, 0.8, 0.9, 1.0, allow=(0, 1)),
) -> qg.Question:
    qg.require(
        END not in values and values.keys() >= {*path[:-1]} and path[-1] in (*values, END),
        f"values has every state of the path, and '{END}' stands only last in the path",
    )
    rate, discount = qg.as_formula(alpha), qg.as_formula(gamma)
    start = {state: qg.as_formula(value) for state, value in values.items()}
    steps = list(zip(path, map(qg.as_formula, rewards), path[1:], strict=False))
    trace = td_zero(start, steps, rate, discount)
    stale = td_zero(start, steps, rate, discount, online=False)

    def errors_of(backups: list[Backup]) -> list[qg.Formula]:
        return [backup.error for backup in backups]

    errors = qg.vector(
        "errors",
        r"What is the TD error $\delta$ at each step, in order?",
        errors_of(trace),
        qg.Mistake(
            "stale-values",
            errors_of(stale),
            "An update takes effect at once. Later steps must read the value that it wrote.",
        ),
        qg.Mistake(
            "no-discount",
            errors_of(td_zero(start, steps, rate, qg.as_formula(1))) if gamma != 1 else (),
            "The next state's value is a step away, so it is discounted.",
            when=gamma != 1,
        ),
        qg.Mistake(
            "target-for-error",
            [backup.error + backup.old for backup in trace],
            "Those are the targets. An error compares the target with the present estimate.",
        ),
        abs=0.005,
        rel=0.002,
    )
    deltas = list(errors)

    def credited(states: tuple[str, ...], changes: list[qg.Formula]) -> list[qg.Formula]:
        v = dict(start)
        for state, change in zip(states, changes, strict=False):
            if state != END:
                v[state] += change
        return list(v.values())

    changes = [rate * delta for delta in deltas]
    new_values = qg.vector(
        "new_values",
        "What are the values of @states after the last step, in that order?",
        credited(path, changes),
        qg.Mistake(
            "next-state-updated",
            credited(path[1:], changes),
            "Each error corrects the state that the agent has just left, not the one it enters.",
        ),
        qg.Mistake(
            "no-step-size",
            credited(path, deltas),
            r"An estimate moves by only the share $\alpha$ of each error.",
        ),
        given=[place for place, state in enumerate(values) if state not in path[:-1]],
        abs=0.005,
        rel=0.002,
    )
    line = r"$@r + @gamma \times @ahead - @old = @error$"
    rows = [
        [
            f"{state} → {successor}",
            qg.fill(line, r=r, gamma=gamma, ahead=ahead, old=old, error=error),
            qg.fill(r"$V(\text{@state}) = @new$", state=state, new=new),
        ]
        for (state, r, successor), (old, ahead, error, new) in zip(steps, trace, strict=True)
    ]
    return qg.Question(
        text=r"""An agent evaluates its policy by tabular TD(0), with step size $\alpha = @alpha$
            and discount $\gamma = @gamma$. It starts with these estimates.

            @estimates

            It then takes the steps in the figure, where each arrow carries the reward for that
            step, and updates after every step."""
        + " The state marked “end” is terminal." * (path[-1] == END),
        figure=qg.figures.chain(
            path, links=rewards, description="The states visited, with the reward for each step"
        ),
        parts=[errors, new_values],
        hints=qg.Hints(
            question="After one step, what is the new evidence about the state that was left?",
            narrowing=r"""$\delta = R + \gamma V(S') - V(S)$, and then
                $V(S) \leftarrow V(S) + \alpha \delta$. Always read the latest values. A terminal
                state is worth 0.""",
            fragment="The first error is @first.",
        ),
        solution=r"""At each step from $S$ to $S'$ the error is $\delta = R + \gamma V(S') - V(S)$,
            where a terminal state is worth 0. Then $V(S)$ moves by $@alpha\,\delta$, and later
            steps read the new value.

            @table

            So the values of @states end as $@new_values$. Unlike Monte Carlo, TD(0) does not wait
            for the return: the next state's estimate stands in for the rest of it.""",
    ).where(
        states=list(values),
        estimates=qg.table(["State", *values], [["$V$", *values.values()]]),
        table=qg.table(["Step", r"$\delta$", "New value"], rows),
        first=rows[0][1],
    )
