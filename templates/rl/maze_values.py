from fractions import Fraction

import quizgen as qg
from quizgen.subjects import actor_critic as maze

EVEN = [Fraction(1, 2)] * 3


@qg.template("rl.maze-values", "The values of a policy in a maze", outcomes=["value-functions"])
def maze_values(
    rewards: tuple[Fraction, ...] = maze.maze_rewards(),
    p_left: tuple[Fraction, ...] = qg.list_of(qg.decimals(0.1, 0.9, allow=(0, 1)), 3),
) -> qg.Question:
    a, b, c = maze.maze_values(rewards, p_left)
    best_b, best_c = max(rewards[:2]), max(rewards[2:])
    uneven = list(p_left) != EVEN
    values = qg.vector(
        "values",
        "What are $v(A)$, $v(B)$ and $v(C)$, in that order?",
        [a, b, c],
        qg.Mistake(
            "best-turns",
            [max(best_b, best_c), best_b, best_c],
            "Those are the values of the best policy. This rat sometimes takes the worse turn.",
        ),
        qg.Mistake(
            "best-turn-at-start",
            [max(b, c), b, c],
            "The turn at A is left to chance too, so its value is also an average.",
        ),
        qg.Mistake(
            "turns-swapped",
            maze.maze_values(rewards, [1 - p for p in p_left]),
            "The probabilities given are those of turning left. Check which branch each weights.",
            when=uneven,
        ),
        qg.Mistake(
            "equal-weights",
            maze.maze_values(rewards, EVEN),
            "Weight each branch by the probability that the rat takes it.",
            when=uneven,
        ),
        qg.Mistake(
            "immediate-reward-only",
            [0, b, c],
            "The turn at A pays nothing, but a value counts all the reward that is still to come.",
        ),
        abs=0.001,
        rel=0.002,
    )
    at_a, at_b, at_c = maze.maze_working(rewards, p_left)
    return qg.Question(
        text="""@maze

            The rat follows a fixed policy. It turns left with probability @p_a at A, @p_b at B and
            @p_c at C, and otherwise turns right. The value $v(u)$ is the total reward that it can
            expect from junction $u$ to the end of the trial.""",
        figure=maze.maze_figure(rewards),
        parts=[values],
        hints=qg.Hints(
            question="Which junctions' values can you find without knowing any other value?",
            narrowing="""Start with B and C. A junction's value is the average, weighted by the
                policy, of each turn's reward plus the value of where it leads.""",
            fragment="At B, @at_b.",
        ),
        solution="""Work back from the ends. After B or C nothing follows the reward, so each value
            is the policy's average of two rewards:

            - @at_b
            - @at_c

            The turn at A pays nothing, so its value is the policy's average of those two values:

            - @at_a

            In the order asked for, the values are $@values$.""",
    ).where(
        maze=maze.MAZE, p_a=p_left[0], p_b=p_left[1], p_c=p_left[2], at_a=at_a, at_b=at_b, at_c=at_c
    )
