from fractions import Fraction

import quizgen as qg
from quizgen.subjects.returns import discounted_returns, repeating_return

PINNABLE = (-10_000, 10_000)
PLANS = {"deliver": "Deliver the parcel", "patrol": "Patrol for ever", "quit": "Quit at once"}

REWARDS = qg.Statements(
    {
        "source": qg.Statement(
            True,
            "In a Markov decision process, the rule that gives rewards belongs to the environment.",
            "The agent affects its rewards only by acting. It is not free to rewrite the rule.",
            "Which things is the agent free to change as it likes?",
        ),
        "intention": qg.Statement(
            False,
            "When the reward and the designer's aim conflict, an optimal agent follows the aim.",
            "Optimal means most expected return. The agent knows the aim only through reward.",
            "What is it that an optimal policy maximises?",
        ),
        "scaling": qg.Statement(
            True,
            "Doubling every reward never changes which policies are optimal.",
            "Every return doubles, so the policies keep their order.",
            "What happens to each policy's return?",
        ),
        "episodic-shift": qg.Statement(
            False,
            "In an episodic task, adding 5 to every reward never changes the optimal policies.",
            "Longer episodes collect the extra more often, so delaying the end may become best.",
            "Compare a short episode with a long one.",
        ),
        "continuing-shift": qg.Statement(
            True,
            "In a discounted task with no end, adding 1 to every reward raises all values equally.",
            r"Every return rises by $1/(1 - \gamma)$, whatever the agent does.",
            "Add up the extra reward along any endless run.",
        ),
        "sparse": qg.Statement(
            False,
            "A reward given only at the end of a game can affect the value of only the last move.",
            "Values count all later rewards, so the result reaches back to every earlier move.",
            "Which rewards does the value of an early move include?",
        ),
        "people": qg.Statement(
            True,
            "A reward function can be learnt from people's choices between pairs of behaviours.",
            "A model is fitted to score the preferred behaviour higher, and then gives rewards.",
            "Must a reward function be written by hand?",
        ),
        "labels": qg.Statement(
            False,
            "The reward after an action tells the agent which action would have been best.",
            "It scores what was done. To learn about another action, the agent has to try that.",
            "Compare a reward with a label in supervised learning.",
        ),
        "demonstrations": qg.Statement(
            True,
            "Many different reward functions fit the same expert behaviour.",
            "Demonstrations leave the reward open: if it is always 0, anything is optimal.",
            "Which behaviours are optimal if every reward is 0?",
        ),
        "negative": qg.Statement(
            False,
            "A task needs at least one positive reward, or no policy is better than another.",
            "With a reward of $-1$ for each step, the policy that finishes soonest is the best.",
            "Think of a maze that charges for each step.",
        ),
        "curiosity": qg.Statement(
            True,
            "A bonus for visiting unfamiliar states can guide an agent that has never won.",
            "Such an intrinsic reward comes from novelty, so it arrives long before any success.",
            "What does an agent have to do to earn that bonus?",
        ),
        "value": qg.Statement(
            False,
            "The action with the highest immediate reward always has the highest value.",
            "A value includes what follows, and a small reward now may lead to large ones later.",
            "What does a value count besides the next reward?",
        ),
    }
)


@qg.template("rl.reward-design", "What a reward really asks for", outcomes=["rewards", "returns"])
def reward_design(
    gamma: Fraction = qg.one_of(0.5, 0.6, 0.7, 0.8, 0.9, allow=(0.1, 0.999)),
    step_reward: Fraction = qg.decimals(-5, -1, step=1, allow=PINNABLE),
    distance: int = qg.between(3, 5, allow=(2, 30)),
    prize: Fraction = qg.decimals(5, 40, step=5, allow=PINNABLE),
    lap: int = qg.between(2, 3, allow=(2, 30)),
    bonus: Fraction = qg.decimals(2, 14, step=1, allow=PINNABLE),
    claims: tuple[str, ...] = REWARDS.pick(3),
) -> qg.Question:
    discount, step = qg.as_formula(gamma), qg.as_formula(step_reward)
    journey, circuit = [step] * (distance - 1) + [step + prize], [step] * (lap - 1) + [step + bonus]
    delivered, patrolled = (
        discounted_returns(journey, discount)[0],
        repeating_return(circuit, discount),
    )
    worth = {"deliver": delivered.real, "patrol": patrolled.real, "quit": step.real}
    _, runner_up, top = sorted(worth.values())
    qg.prefer(float(top - runner_up) > 0.2, "one plan is clearly the best")
    delay, once = discount ** (distance - 1), discounted_returns(circuit, discount)[0]
    deliver = qg.number(
        "deliver",
        "What is the return from the hall if the robot delivers the parcel?",
        delivered,
        qg.Mistake("no-discount", qg.total(journey), "Each reward after the first is discounted."),
        qg.Mistake(
            "prize-a-step-late",
            delivered - (1 - discount) * delay * prize,
            r"The first step's reward counts in full. Check the power of $\gamma$ on the prize.",
        ),
        abs=0.01,
        rel=0.002,
    )
    patrol = qg.number(
        "patrol",
        "What is the return from the hall if it patrols for ever?",
        patrolled,
        qg.Mistake("one-lap-only", once, "That is one lap. The laps go on for ever."),
        qg.Mistake(
            "ratio-of-one-step",
            once / (1 - discount),
            "Each lap starts @lap steps after the last. Check the ratio of your series.",
        ),
        abs=0.01,
        rel=0.002,
    )
    winner, *tied = (plan for plan, value in worth.items() if value == top)
    best = qg.choice(
        "best",
        "What does an optimal robot do?",
        winner,
        qg.Mistake(
            "designers-aim",
            "deliver",
            "That is what the designer wants. Compare the returns of all three plans.",
            when=winner != "deliver",
        ),
        options=PLANS,
        also=tied,
        shuffle=False,
    )
    rival = qg.maximum(patrol, step)
    threshold = qg.number(
        "threshold",
        "With all else unchanged, above what prize is delivering better than both other plans?",
        (rival - deliver) / delay + prize,
        qg.Mistake(
            "prize-not-discounted",
            rival - deliver + prize,
            "The prize comes late, so changing it by 1 changes the return by less than 1.",
        ),
        qg.Mistake(
            "quitting-forgotten",
            (patrol - deliver) / delay + prize,
            "Delivering has to beat quitting as well as patrolling.",
            when=worth["patrol"] < worth["quit"],
        ),
        abs=0.05,
        rel=0.005,
    )
    return qg.Question(
        text=r"""A designer wants a robot to deliver a parcel. Whenever it is in the hall, the robot
            picks one of three plans and carries it out:

            - **Deliver** takes @distance steps and ends the episode. Its last step earns a prize of
            $@prize$.
            - **Patrol** takes @lap steps and returns to the hall. Its last step earns a bonus of
            $@bonus$.
            - **Quit** takes one step and ends the episode.

            Every step also earns $@step_reward$, on top of any prize or bonus. The discount is
            $\gamma = @gamma$ a step, and the first step's reward counts in full.""",
        figure=qg.figures.graph(
            [
                ("hall", "door", f"deliver: {distance} steps"),
                ("hall", "hall", f"patrol: {lap} steps"),
                ("hall", "off", "quit: 1 step"),
            ],
            description="The robot's three plans",
        ),
        parts=[
            deliver,
            patrol,
            best,
            threshold,
            REWARDS.part("claims", claims, "Which of these are true of rewards in general?"),
        ],
        hints=qg.Hints(
            question="Forget the designer's aim. Which rewards does each plan bring, and when?",
            narrowing=r"""List each plan's rewards and discount them. After a lap the robot is back
                where it began, so $G = (\text{one lap's return}) + \gamma^{@lap} G$.""",
            fragment="Delivering brings the rewards $@journey$, and each lap brings $@circuit$.",
        ),
        solution=r"""| Plan | Rewards | Return |
            | --- | --- | --- |
            | Deliver | $@journey$ | $@deliver$ |
            | Patrol | $@circuit$, repeated | $@once / (1 - @gamma^{@lap}) = @patrol$ |
            | Quit | $@step_reward$ | $@step_reward$ |

            The robot faces the same choice whenever it is in the hall, so mixing plans gains
            nothing. The best plan is to @winner: an agent seeks return, whatever its designer
            meant.

            The prize enters the return with the factor $@gamma^{@late} = @delay$, and the better
            of the other two plans is worth $@rival$. Delivering draws level with that at a prize of
            $@prize + (@rival - @deliver) / @delay = @threshold$.

            @why""",
    ).where(
        journey=journey,
        circuit=circuit,
        once=once,
        winner=winner,
        late=distance - 1,
        delay=delay,
        rival=rival,
        why=REWARDS.explained(claims),
    )
