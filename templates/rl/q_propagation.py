from fractions import Fraction
from string import ascii_uppercase

import quizgen as qg
from quizgen.subjects.temporal_difference import ZERO, td_target, update, written_out


@qg.template("rl.q-propagation", "A reward travels back", outcomes=["q-learning"])
def q_propagation(
    length: int = qg.between(3, 7, allow=(2, 20)),
    reward: Fraction = qg.one_of(1.0, 2, 4, 5, 8, 10, 20, allow=(0.001, 10_000)),
    pit_reward: Fraction = qg.one_of(-1.0, -2, -3, -5, -6, -10, -20, allow=(-10_000, 0)),
    alpha: Fraction = qg.one_of(0.1, 0.2, 0.25, 0.3, 0.4, 0.5, 0.6, allow=(0.001, 1)),
    gamma: Fraction = qg.one_of(0.5, 0.6, 0.8, 0.9, 0.95, allow=(0.001, 1)),
) -> qg.Question:
    cells = ascii_uppercase[:length]
    goal, pit, rate, discount = map(qg.as_formula, (reward, pit_reward, alpha, gamma))

    def backed_up(old: qg.Formula, ahead: qg.Formula) -> qg.Formula:
        return update(old, td_target(ZERO, discount, ahead), rate).new

    first = qg.number(
        "first",
        "In episode 1 the agent goes right all the way to the goal. What is $@near$ afterwards?",
        update(ZERO, goal, rate).new,
        qg.Mistake("no-step-size", goal, r"A value moves only the share $\alpha$ of the way."),
        qg.Mistake(
            "reward-discounted",
            rate * discount * goal,
            "The reward arrives on this very step, so it is not discounted.",
        ),
        possible=(0, None),
    )
    far, near = backed_up(ZERO, first), update(first, goal, rate).new
    second = qg.vector(
        "second",
        "Episode 2 is the same. What are $@far$ and $@near$ afterwards?",
        [far, near],
        qg.Mistake(
            "updated-backwards",
            [backed_up(ZERO, near), near],
            "In each episode @before is updated before @last, so it reads the older value there.",
        ),
        qg.Mistake(
            "no-discount", [rate * first, near], "The next cell's value has to be discounted."
        ),
        qg.Mistake(
            "old-value-not-subtracted",
            [far, first + rate * goal],
            "The step is a share of the gap between the target and the old value.",
        ),
        possible=(0, None),
    )
    behind, ahead = second
    onward, fallen = backed_up(behind, ahead), update(ZERO, pit, rate).new
    third = qg.vector(
        "third",
        "In episode 3 it goes right as far as @last, then explores and steps down into the pit. "
        "What are $@far$ and $@down$ afterwards?",
        [onward, fallen],
        qg.Mistake(
            "taken-for-max",
            [backed_up(behind, ZERO), fallen],
            "Q-learning looks ahead to the best action in @last, not to the one taken there.",
        ),
        qg.Mistake(
            "wrong-entry",
            [onward, update(ahead, pit, rate).new],
            "Each action has a value of its own, and stepping down has not been tried before.",
        ),
    )
    episodes = qg.integer(
        "episodes",
        "Suppose instead that every episode goes straight to the goal. In which episode does "
        "$@start$ first become positive?",
        length,
        qg.Mistake("at-once", 1, "An update looks only one step ahead, to a value as it then is."),
        qg.Mistake(
            "one-short", length - 1, "Episode 1 is spent on the step into the goal. Count on."
        ),
    )
    names = {
        hole: rf"Q(\text{{{cell}}}, \text{{{action}}})"
        for hole, cell, action in (
            ("start", cells[0], "right"),
            ("far", cells[-2], "right"),
            ("near", cells[-1], "right"),
            ("down", cells[-1], "down"),
        )
    }
    nothing = Fraction(0)
    updates = (
        (1, "near", ZERO, reward, ZERO, first),
        (2, "far", ZERO, nothing, first, far),
        (2, "near", first, reward, ZERO, near),
        (3, "far", far, nothing, near, onward),
        (3, "down", ZERO, pit_reward, ZERO, fallen),
    )
    rows = [
        [n, f"${names[hole]}$", written_out(old, r, following, alpha, gamma, new)]
        for n, hole, old, r, following, new in updates
    ]
    return qg.Question(
        text=r"""Every episode starts in cell A of the corridor in the figure. In each cell the
            agent can step right, and in @last it can also step down. Entering the goal pays
            $@reward$ and entering the pit pays $@pit_reward$. Either ends the episode, and all
            other steps pay 0.

            The agent learns by tabular Q-learning with $\alpha = @alpha$ and $\gamma = @gamma$. All
            its action values start at 0, and it updates after each step.""",
        figure=qg.figures.grid(
            [[*cells, "goal"], [*[None] * (length - 1), "pit", None]],
            walls=[(1, column) for column in range(length + 1) if column != length - 1],
            terminals=[(0, length), (1, length - 1)],
            description=f"A corridor from A to a goal, with a pit below {cells[-1]}",
        ),
        parts=[first, second, third, episodes],
        hints=qg.Hints(
            question="At the moment when the agent leaves a cell, what is the next cell worth?",
            narrowing=r"""Apply $Q(s, a) \leftarrow Q(s, a) + \alpha\,(r + \gamma \max_{a'}
                Q(s', a') - Q(s, a))$ in the order of the steps. The goal and the pit have no value
                beyond their rewards.""",
            fragment="In episode 1, every step but the last has the target 0 and changes nothing.",
        ),
        solution=r"""Each step moves $Q(s, a)$ towards $r + \gamma \max_{a'} Q(s', a')$, where the
            maximum is 0 if the episode has ended. These are the updates that the answers need.

            @table

            A greedy agent now avoids the pit. The fall does not lower the values further back,
            since they look ahead to the best action in @last.

            A cell is updated before the cell after it, so the reward travels back just one cell in
            each episode. It reaches @last in episode 1, @before in episode 2, and the start in
            episode @episodes. That is why a distant reward has to be found many times over.""",
    ).where(
        last=cells[-1],
        before=cells[-2],
        table=qg.table(["Episode", "Updated", "New value"], rows),
        **names,
    )
