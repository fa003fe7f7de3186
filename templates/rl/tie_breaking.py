from fractions import Fraction
from functools import reduce
from operator import mul

import quizgen as qg
from quizgen.subjects.exploration import EPSILON_GREEDY, epsilon_greedy, exploring_others

REMEDIES = qg.Statements(
    {
        "optimism": qg.Statement(
            True,
            "Starting all values above the largest possible return draws the agent to new actions.",
            "A tried action falls short of its estimate, so the untried ones come to look better.",
            "What would happen to such a value once its action had ended an episode?",
        ),
        "noise": qg.Statement(
            True,
            "Adding small random numbers to the starting values removes the bias towards action 0.",
            "There are then no ties for the index to settle.",
            "When does the index of an action matter?",
        ),
        "more-actions": qg.Statement(
            True,
            "One more wrong action in each room would lengthen the average wait for the reward.",
            "The random pick would land on the right action less often.",
            "Among how many actions would the random pick be shared?",
        ),
        "renumbering": qg.Statement(
            True,
            "Renumbering the actions can change how soon the first-index agent finds the reward.",
            "It does very well if action 0 happens to be right everywhere, and badly otherwise.",
            "What if action 0 were the right one in every room?",
        ),
        "cost": qg.Statement(
            True,
            "Once the route has been learnt, a larger ε lowers the average reward per episode.",
            "Every random action is a chance to leave the route.",
            "What do random actions do for an agent that already knows the way?",
        ),
        "repeat": qg.Statement(
            True,
            "Straight after the first success, the values in the first room are still all 0.",
            "One success changes only the last step's value. It takes more to pass that back.",
            "Which update of that episode has a target other than 0?",
        ),
        "step-size": qg.Statement(
            False,
            "A larger step size would help the agent to find the reward for the first time.",
            "Until then every error is 0, so the step size multiplies nothing.",
            "How large are the errors before the first reward?",
        ),
        "discount": qg.Statement(
            False,
            "A discount nearer to 1 would bring the first success sooner.",
            "Until then the discount only multiplies values of 0.",
            "What does the discount multiply before the first reward?",
        ),
        "prize": qg.Statement(
            False,
            "A reward ten times as large would shorten the wait for the first success.",
            "A reward that the agent has never received has no effect on it.",
            "How would the agent know the size of the reward?",
        ),
        "last-index": qg.Statement(
            False,
            "Breaking ties by the highest index would make the untrained agent explore evenly.",
            "It would favour the last action just as much as it now favours the first.",
            "Which action would the greedy choice then be, room after room?",
        ),
        "pessimism": qg.Statement(
            False,
            "Starting all values at −1 would make the agent prefer actions that it has not tried.",
            "An action that ends the episode with 0 would rise above the rest, and be repeated.",
            "Would a reward of 0 raise such a value, or lower it?",
        ),
        "failures": qg.Statement(
            False,
            "Each failed episode makes the agent less likely to repeat the action that ended it.",
            "A failure pays 0, as the agent expected, so nothing changes.",
            "Compare the reward for failing with that action's value.",
        ),
    }
)


@qg.template("rl.tie-breaking", "Tie-breaking and a sparse reward", outcomes=["exploration"])
def tie_breaking(
    actions: int = qg.between(2, 5, allow=(2, 20)),
    route: tuple[int, ...] = qg.given(
        lambda actions: qg.list_of(
            qg.between(0, actions - 1, allow=(0, actions - 1)), qg.between(3, 4), allow=(2, 12)
        )
    ),
    epsilon: Fraction = qg.one_of(0.05, 0.1, 0.15, 0.2, allow=(0.001, 1)),
    raised: Fraction = qg.one_of(0.4, 0.5, 0.6, allow=(0.001, 1)),
    claims: tuple[str, ...] = REMEDIES.pick(4),
) -> qg.Question:
    qg.prefer(route.count(0) <= len(route) - 2, "at least two steps are against the tie-break")
    low, high = qg.as_formula(epsilon), qg.as_formula(raised)
    biased, bolder = epsilon_greedy(actions, [0], low), epsilon_greedy(actions, [0], high)
    even = epsilon_greedy(actions, range(actions), low)

    def success(policy: list[qg.Formula]) -> qg.Formula:
        return reduce(mul, [policy[action] for action in route])

    def first_index_part(
        name: str, prompt: str, policy: list[qg.Formula], chance: qg.Formula
    ) -> qg.NumberPart:
        return qg.number(
            name,
            prompt,
            success(policy),
            qg.Mistake(
                "explores-others-only",
                success(exploring_others(actions, [0], chance)),
                "The random pick is made from all the actions, including action 0.",
            ),
            qg.Mistake(
                "any-random-action",
                success([policy[0], *[chance] * (actions - 1)]),
                "It is not enough to act at random. The pick must also land on the right action.",
            ),
            qg.Mistake(
                "greedy-step-missed",
                policy[1] ** len(route),
                "Where the way on is action 0, the greedy choice takes it too.",
                when=0 in route,
            ),
            rel=0.005,
            possible=(0, 1),
        )

    first_index = first_index_part(
        "first_index",
        "Ties go to the lowest-numbered action, as with a first-index argmax. What is the "
        "probability that the first episode reaches the reward?",
        biased,
        low,
    )
    wait = qg.number(
        "wait",
        "On average, how many episodes does this agent take to reach the reward for the first "
        "time, counting the one in which it does?",
        1 / first_index,
        rel=0.005,
    )
    more_random = first_index_part(
        "more_random",
        r"With the same tie-break but $\varepsilon = @raised$, what is the probability that the "
        "first episode reaches the reward?",
        bolder,
        high,
    )
    random_ties = qg.number(
        "random_ties",
        r"What is that probability with $\varepsilon = @epsilon$, if ties are broken uniformly at "
        "random?",
        success(even),
        qg.Mistake(
            "greedy-picks-only",
            ((1 - low) / actions) ** len(route),
            "The random pick can also land on the right action.",
        ),
        qg.Mistake("one-room", even[0], "The agent has to choose well in every room in turn."),
        rel=0.005,
    )
    agents = (
        (qg.fill(r"Lowest, $\varepsilon = @e$", e=epsilon), biased, first_index),
        (qg.fill(r"Lowest, $\varepsilon = @e$", e=raised), bolder, more_random),
        ("At random", even, random_ties),
    )
    rows = [[agent, *policy[:2], chance] for agent, policy, chance in agents]
    return qg.Question(
        text=rf"""Each episode starts in the first of the @rooms rooms in the figure. Every room has
            @actions actions, numbered from 0. The one on the arrow leads on; any other ends the
            episode. Reaching the goal pays 1 and ends the episode, and nothing else pays anything.

            A Q-learning agent starts with all its values at 0, and updates after each step. It is
            $\varepsilon$-greedy with $\varepsilon = @epsilon$: {EPSILON_GREEDY}.""",
        figure=qg.figures.chain(
            [*[f"room {n + 1}" for n in range(len(route))], "goal"],
            links=[f"action {action}" for action in route],
            description="A row of rooms, with the action that leads on from each",
        ),
        parts=[first_index, wait, more_random, random_ties, REMEDIES.part("claims", claims)],
        hints=qg.Hints(
            question="While all the values are 0, which action is the greedy one?",
            narrowing="""Find the probability of the right action in each room, and multiply. An
                event of probability $p$ takes $1/p$ tries on average.""",
            fragment="""Under the first-index rule, an action other than 0 is taken only by a random
                pick, with probability $@epsilon / @actions = @explored$.""",
        ),
        solution=r"""Until the reward is found all the values stay at 0, so every choice is a tie.
            The first-index rule always settles it for action 0, and any other action has only its
            share of the random pick, $\varepsilon / @actions$. The agent must be right in every
            room:

            $$@factors = @first_index.$$

            Every episode has this same chance until one succeeds, so the average wait is its
            reciprocal, about @wait episodes. The same working serves for the other two agents.

            @table

            With random tie-breaking all the actions are equally likely, whatever $\varepsilon$ is.

            @why""",
    ).where(
        rooms=len(route),
        explored=biased[1],
        factors=qg.joined([biased[action] for action in route], "×"),
        table=qg.table(["Ties", "Action 0", "Each other action", "Whole route"], rows),
        why=REMEDIES.explained(claims),
    )
