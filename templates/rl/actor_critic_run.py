from fractions import Fraction

import quizgen as qg
from quizgen.subjects import actor_critic as maze

CHECKPOINT = 5


@qg.template(
    "rl.actor-critic-run", "Program an actor-critic on recorded trials", outcomes=["actor-critic"]
)
def actor_critic_run(
    rewards: tuple[Fraction, ...] = maze.maze_rewards(),
    epsilon: Fraction = qg.one_of(0.1, 0.2, 0.25, 0.3, allow=(0, 1)),
    beta: Fraction = qg.one_of(0.5, 1, allow=(0, 10)),
    head_start: Fraction = qg.one_of(0, 0, 0.5, 1, 2, allow=(-20, 20)),
    trials: int = qg.between(24, 30, allow=(CHECKPOINT, 1000)),
    rat: int = qg.between(1, 999_999, allow=(0, 10**12)),
) -> qg.Question:
    def beginner() -> maze.Learner:
        m = [[0.0, 0.0], [float(head_start), 0.0], [float(head_start), 0.0]]
        return maze.Learner(float(epsilon), float(beta), [0.0] * 3, m)

    learner, one_sided, backwards = beginner(), beginner(), beginner()
    one_sided.actor, backwards.backwards = maze.chosen_only, True
    stream = qg.Stream(f"rat {rat}")
    lines, trace = ["trial,turn_at_A,junction,turn_there,reward"], {}
    for number in range(1, trials + 1):
        trial = learner.explore(rewards, stream)
        for each in (learner, one_sided, backwards):
            each.learn(trial)
        lines.append(
            f"{number},{maze.TURNS[trial.first]},{maze.JUNCTIONS[1 + trial.first]},"
            f"{maze.TURNS[trial.second]},{str(float(trial.reward)).removesuffix('.0')}"
        )
        if number in (2, CHECKPOINT, trials):
            trace[number] = [round(x, 3) for x in (*learner.v, *learner.leads())]
        if number == CHECKPOINT:
            early, one_sided_early, backwards_early = (
                each.chance(0, maze.LEFT) for each in (learner, one_sided, backwards)
            )
            qg.prefer(abs(early - 0.5) > 0.01, "the first trials change the policy at A")
    unpaired = "It looks as if only the turn taken is updated. Each step changes both turns."
    reordered = "It looks as if B or C is updated before A. Learn from the steps as they happen."
    parts = [
        qg.number(
            "early",
            "What is the probability of turning left at A after the first @checkpoint trials?",
            early,
            qg.Mistake("chosen-only", one_sided_early, unpaired),
            qg.Mistake("second-step-first", backwards_early, reordered),
            abs=0.002,
        ),
        qg.vector(
            "values",
            "What are $v(A)$, $v(B)$ and $v(C)$ after the last trial?",
            learner.v,
            qg.Mistake("second-step-first", backwards.v, reordered),
            abs=0.005,
            rel=0.001,
        ),
        qg.vector(
            "leads",
            r"What is $m_\text{left} - m_\text{right}$ at each of A, B and C after the last trial?",
            learner.leads(),
            qg.Mistake("chosen-only", one_sided.leads(), unpaired),
            qg.Mistake("second-step-first", backwards.leads(), reordered),
            abs=0.005,
            rel=0.001,
        ),
    ]
    names = [f"{quantity} at {u}" for quantity in ("Value", "Lead") for u in maze.JUNCTIONS]
    return qg.Question(
        text=r"""@maze

            The rat learns as an actor-critic, with $\epsilon = @epsilon$ and $\beta = @beta$.
            @rules

            The file `trials.csv` records @trials trials, one to a row. Write a program that replays
            them in order, using the turns in the file in place of random ones. In each trial make
            both updates for the step from A, and then both for the step from B or C. @start""",
        figure=maze.maze_figure(rewards),
        attachments=[qg.Attachment("trials.csv", "\n".join(lines) + "\n")],
        parts=parts,
        hints=qg.Hints(
            question="Which numbers must your program keep, and which does one step change?",
            narrowing=r"""Keep three values and six action values. Write one function for a step,
                which finds $\delta$ and $P$ before it changes anything, and call it twice a
                row.""",
            fragment=r"""To test your program: after two trials the three values, followed by
                $m_\text{left} - m_\text{right}$ at A, B and C, are $@second$.""",
        ),
        solution=r"""Each row is two steps. The first has $u = A$, $r = 0$ and $u'$ the junction in
            the row. The second has that junction as $u$, the row's reward as $r$, and $v(u') = 0$.
            With "lead" for $m_\text{left} - m_\text{right}$, the replay passes through these
            states:

            @table

            After trial @checkpoint the probability of turning left at A is
            $1 / (1 + \exp(-\beta \times \text{lead})) = @early$. The last column holds the other
            answers.

            Nothing changes at A in the first trial. A learns only from the critic's values of B and
            C, so its learning lags behind theirs.""",
    ).where(
        maze=maze.MAZE,
        rules=maze.RULES,
        start=qg.fill(
            r"Every $v$ and $m$ starts at 0, except that $m_\text{left} = @m$ at both B and C."
            if head_start
            else "Every $v$ and $m$ starts at 0.",
            m=head_start,
        ),
        checkpoint=CHECKPOINT,
        second=trace[2],
        table=qg.table(["After trial", *map(str, trace)], zip(names, *trace.values(), strict=True)),
    )
