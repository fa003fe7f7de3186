from string import ascii_uppercase

import quizgen as qg
from quizgen.subjects.gridworld import STEPS, Cell, greedy, moves, route, wandering_policy

Rewards = tuple[tuple[int, ...], ...]
Arrows = tuple[tuple[str, ...], ...]

THEOREM = qg.Statements(
    {
        "condition": qg.Statement(
            True,
            r"If $q_\pi(s, \pi'(s)) \ge v_\pi(s)$ for all $s$, then $v_{\pi'} \ge v_\pi$ too.",
            "This is the policy improvement theorem: apply the inequality step after step.",
            r"Follow $\pi'$ for one step, then for two, and so on. Can the value fall?",
        ),
        "strictness": qg.Statement(
            False,
            r"If $\pi$ is not optimal, a greedy step strictly raises the value of every state.",
            "At least one state gains, but those that were already at their best stay as they are.",
            "Think of a state whose route to the goal is the best one already.",
        ),
        "stability": qg.Statement(
            True,
            "A policy that is greedy for its own values is always optimal.",
            "Its values then satisfy the Bellman optimality equation.",
            "Write out what being greedy for its own values means. Which equation is that?",
        ),
        "one-step": qg.Statement(
            False,
            r"The policy that is greedy for $v_\pi$ is optimal, whatever $\pi$ is.",
            "It is at least as good, but it may take more rounds to reach an optimal policy.",
            r"A good route may pass through states that $\pi$ handles badly.",
        ),
        "one-state": qg.Statement(
            True,
            r"Switching to the greedy action in only one state never lowers any state's value.",
            r"The theorem's condition holds in that state, and holds with equality in the others.",
            "Check the theorem's condition in that state, and in those that do not change.",
        ),
        "elsewhere": qg.Statement(
            False,
            "A state whose action is the same after a greedy step also keeps the same value.",
            "Its value rises if the states that it leads to have improved.",
            "What else, besides the first action, does a state's value depend on?",
        ),
        "termination": qg.Statement(
            True,
            "Policy iteration that keeps its action in a tie stops after finitely many rounds.",
            "Each change makes the policy strictly better, and there are finitely many policies.",
            "Could it return to a policy that it has left? How many policies are there?",
        ),
        "randomness": qg.Statement(
            False,
            "In some such processes, only a stochastic policy can reach the optimal values.",
            "Picking any one best action in each state gives a deterministic optimal policy.",
            "Can an average of action values be more than the largest of them?",
        ),
        "model": qg.Statement(
            True,
            r"Given $q_\pi$, finding a greedy policy needs no transition probabilities.",
            r"Take the action with the largest $q_\pi(s, a)$. It is $v_\pi$ that needs a model.",
            "What has to be compared in each state, and is it already known?",
        ),
        "uniqueness": qg.Statement(
            False,
            "Two optimal policies must take the same action in every state.",
            "They share their values, but may choose differently among actions that tie.",
            "Think of two routes to the goal that earn the same.",
        ),
        "bound": qg.Statement(
            True,
            r"In every state, $\max_a q_\pi(s, a)$ is at least $v_\pi(s)$.",
            r"$v_\pi(s)$ is an average of those action values, so it cannot exceed the largest.",
            r"Write $v_\pi(s)$ in terms of the action values.",
        ),
        "meaning": qg.Statement(
            False,
            r"$q_\pi(s, a)$ is the expected return from taking $a$ and then acting optimally.",
            r"After $a$ the agent follows $\pi$. Acting optimally gives $q_*$.",
            "What does the subscript say about the steps after the first?",
        ),
    }
)


def draw_rewards(stream: qg.Stream) -> Rewards:
    rows, columns = stream.choice([(2, 4), (3, 3)])
    return tuple([tuple([-stream.between(1, 7) for _ in range(columns)]) for _ in range(rows)])


def policies(rewards: Rewards) -> Arrows:
    rows, columns = len(rewards), len(rewards[0])

    def draw(stream: qg.Stream) -> Arrows:
        policy = wandering_policy(stream, rows, columns)
        return tuple(tuple(policy.get((r, c), "goal") for c in range(columns)) for r in range(rows))

    line = qg.list_of(qg.one_of(*STEPS, "goal"), columns)
    return qg.drawn(draw, "a move for each cell, or goal", like=qg.list_of(line, rows))


@qg.template("rl.policy-improvement", "Improve a policy greedily", outcomes=["policy-improvement"])
def policy_improvement(
    rewards: Rewards = qg.drawn(
        draw_rewards,
        "a small grid of negative rewards",
        like=qg.list_of(
            qg.list_of(qg.between(-7, -1, allow=(-1000, -1)), 3, allow=(2, 5)), 3, allow=(2, 5)
        ),
    ),
    policy: Arrows = qg.given(policies),
    claims: tuple[str, ...] = THEOREM.pick(3),
) -> qg.Question:
    size = len(rewards), len(rewards[0])
    qg.require(all(len(row) == size[1] for row in rewards), "the rows of rewards are equally long")
    grid = moves(*size)
    names = dict(zip(grid, ascii_uppercase, strict=False))
    reward = {(r, c): rewards[r][c] for r, c in grid}
    old = {(r, c): policy[r][c] for r, c in grid if policy[r][c] != "goal"}
    qg.require(old, "the policy has a cell that is not a goal")
    v = {cell: sum(reward[to] for to in route(grid, old, cell)) for cell in grid}
    worth = {cell: reward[cell] + v[cell] for cell in grid}
    new = greedy(grid, old, worth)
    # Ask about a cell whose new value is not just its largest q, if there is one.
    feeders = [cell for cell in old if old.get(to := grid[cell][new[cell]]) != new.get(to)]
    start = min(feeders or old, key=v.__getitem__)
    path, neighbours = route(grid, new, start), grid[start].values()
    improved, one_step = sum(reward[to] for to in path), worth[path[0]]
    qg.prefer(improved > v[start], "the cell that is asked about gains")

    def changed(other: dict[Cell, str]) -> list[str]:
        return [names[cell] for cell in old if other[cell] != old[cell]]

    q = qg.vector(
        "q",
        r"What is $q_\pi(@cell, a)$ for each move $a$ from @cell, in the order @ways?",
        [worth[to] for to in neighbours],
        qg.Mistake(
            "no-reward", [v[to] for to in neighbours], "Add the reward for the move itself."
        ),
        qg.Mistake(
            "reward-of-cell-left",
            [reward[start] + v[to] for to in neighbours],
            "A move earns the reward of the cell that it enters, not of the one that it leaves.",
        ),
        exact=True,
    )
    by_value, by_reward = changed(greedy(grid, old, v)), changed(greedy(grid, old, reward))
    switches = qg.subset(
        "switches",
        r"In which cells does $\pi'$ move differently from $\pi$?",
        right := changed(new),
        qg.Mistake(
            "values-only",
            by_value,
            "You compared the neighbours' values. Count the reward for entering each as well.",
            when=by_value != right,
        ),
        qg.Mistake(
            "rewards-only",
            by_reward,
            "You compared the next rewards. Count the value of where each move leads as well.",
        ),
        labels=[names[cell] for cell in old],
    )
    new_value = qg.integer(
        "new_value",
        r"What is $v_{\pi'}(@cell)$?",
        improved,
        qg.Mistake(
            "one-step-only",
            one_step,
            r"That is one greedy move followed by $\pi$. Follow $\pi'$ all the way.",
            when=one_step != improved,
        ),
        qg.Mistake("own-reward-counted", improved + reward[start], "@cell itself is not entered."),
    )
    goals = [cell for cell in grid if cell not in old]
    rows = [
        [
            names[cell],
            ", ".join(f"{a} ${worth[to]}$" for a, to in grid[cell].items()),
            move,
            new[cell],
        ]
        for cell, move in old.items()
    ]
    given = {cell: f"{names[cell]}: {reward[cell]}".replace("-", "−") for cell in grid}
    return qg.Question(
        text=r"""An agent moves up, right, down or left, and cannot choose a move that leaves the
            grid. Each move earns the reward written in the cell that it enters. The episode ends on
            entering a terminal cell (with a double border), and nothing is discounted. The arrows
            show a policy $\pi$, and the second grid shows its values $v_\pi$.

            The policy $\pi'$ is greedy for $v_\pi$. In a tie it keeps the move of $\pi$ if that is
            among the best, and otherwise takes the first of up, right, down and left.""",
        figure=qg.figures.side_by_side(
            {
                "Rewards and policy": qg.figures.grid(
                    given, size=size, terminals=goals, arrows=old
                ),
                "Values of the policy": qg.figures.grid(v, size=size, terminals=goals),
            }
        ),
        parts=[
            q,
            switches,
            new_value,
            THEOREM.part(
                "claims",
                claims,
                r"Which are true of finite Markov decision processes with $\gamma < 1$?",
            ),
        ],
        hints=qg.Hints(
            question=r"What would the agent earn by making any one move, and then following $\pi$?",
            narrowing=r"""$q_\pi(s, a)$ is the reward of the cell entered plus that cell's value.
                Write this sum in every cell. Then $\pi'$ moves to the neighbour with the best.""",
            fragment=r"""For the move that $\pi$ itself makes from @cell, $q_\pi$ is just
                $v_\pi(@cell) = @before$. Does any other move beat it?""",
        ),
        solution=r"""$q_\pi(s, a)$ is the reward of the cell entered plus that cell's value.

            @table

            The cells that change are: @switches. From @cell, $\pi'$ enters @path, so
            $v_{\pi'}(@cell) = @new_value$. As the policy improvement theorem promises, this is no
            less than one greedy move followed by $\pi$, which earns $@one_step$, and that is no
            less than $v_\pi(@cell) = @before$.

            @why""",
    ).where(
        cell=names[start],
        ways=list(grid[start]),
        before=v[start],
        one_step=one_step,
        path=" then ".join(names[to] for to in path),
        table=qg.table(["Cell", r"$q_\pi$ of each move", r"$\pi$", r"$\pi'$"], rows),
        why=THEOREM.explained(claims),
    )
