import quizgen as qg
from quizgen import lessons
from quizgen.lessons.runs import Findings
from quizgen.subjects import room_runs
from quizgen.subjects.q_learning import MOST_MOVES, Agent
from quizgen.subjects.room_runs import AGENTS, EPISODES

PLAIN = {"ties": "first", "start": "zero", "epsilon": "0.1"}
RANDOM_TIES = PLAIN | {"ties": "random"}
OPTIMISTIC = PLAIN | {"start": "optimistic"}
LEARN = lessons.Observation(
    "learn",
    f"After {EPISODES[-1]} episodes, how many of the {AGENTS} agents know the way to G?",
    {"most": "Nearly all", "half": "About half", "few": "Hardly any"},
)


def brief(seed: int) -> lessons.Brief:
    doors = room_runs.own_doors(seed)
    rows = [[f"Door {n}", *(beyond[n] for beyond in doors.values())] for n in range(3)]
    text = qg.fill(
        r"""Each of @agents Q-learning agents starts its episodes in room S, and has @moves
        moves to reach G, four doors away. That pays 1, and nothing else pays anything. Every room
        has three doors, which lead as in the table.

        All values start at 0, with $\alpha = 0.5$ and $\gamma = 0.9$. One move in ten is random:
        $\varepsilon = 0.1$. For the rest, the agent takes `argmax` of its values, and like most
        libraries' `argmax`, that returns the **first** of several equal ones.

        @table""",
        agents=AGENTS,
        moves=MOST_MOVES,
        table=qg.table(["From", *doors], rows),
    )
    return lessons.Brief(
        text,
        qg.figures.graph(
            room_runs.CORRIDORS,
            directed=False,
            start="S",
            goals=["G"],
            positions=room_runs.PLACES,
            description="A map of the rooms",
        ),
    )


def experiment(
    seed: int,
    ties: str = "first",
    start: str = "zero",
    epsilon: str = "0.1",
    renumbered: bool = False,
    **changes: float,
) -> lessons.Run:
    stream, doors = qg.Stream(f"agents {seed}"), room_runs.own_doors(seed)
    if renumbered:
        doors = room_runs.onward_first(doors)

    def first_value() -> float:
        return stream.between(1, 1000) / 100_000 if start == "perturbed" else 2 * (start != "zero")

    def agent() -> Agent:
        q = {room: [first_value() for _ in doors[room]] for room in doors}
        return Agent(doors, q, float(epsilon), ties == "random", **changes)

    return room_runs.show([agent() for _ in range(AGENTS)], stream)


def compare(plain: Findings, random_ties: Findings, optimistic: Findings) -> str:
    return f"""With first-index ties, **{plain["learnt"]} of your {AGENTS}** agents learnt the way.
        They spent {plain["at_start"]:.0%} of their time in S, and reached G in
        {plain["successes"]} of their {AGENTS * EPISODES[-1]:,} episodes. With no reward every value
        stays at 0, so every choice is a tie, and door 0 wins it.

        With ties broken at random, **{random_ties["learnt"]}** learnt it. With the first-index rule
        but an optimistic start, **{optimistic["learnt"]}** did."""


def variation(change: str, expected: str, why: str, **settings: object) -> lessons.Variation:
    return lessons.Variation(f"As in your first run, but {change}.", settings, LEARN, expected, why)


LESSON = lessons.Lesson(
    title="When every door looks the same",
    summary="See what argmax does for an agent that knows nothing.",
    seeds=16,
    brief=brief,
    experiment=experiment,
    selects={
        "ties": lessons.Select("Ties go to", {"first": "The first door", "random": "Any door"}),
        "start": lessons.Select(
            "Values start",
            {"zero": "At 0", "optimistic": "At 2 (optimistic)", "perturbed": "At 0 plus noise"},
        ),
        "epsilon": lessons.Select("Random moves", {"0.1": "ε = 0.1", "0.5": "ε = 0.5"}),
    },
    prediction=lessons.Prediction(LEARN, [PLAIN, RANDOM_TIES, OPTIMISTIC], compare),
    steps=[
        lessons.Step("Run the agents as described. Where do they spend their time?", PLAIN),
        lessons.Exercise("rl.q-update"),
        lessons.Step("Change one thing: break ties at random.", RANDOM_TIES),
        lessons.Step("Keep the first-index rule, but start every value too high.", OPTIMISTIC),
        lessons.Step(
            "Or start each value at its own tiny random number.", PLAIN | {"start": "perturbed"}
        ),
        lessons.Step(
            "Or make half of all moves random. How many learn, and how soon?",
            PLAIN | {"epsilon": "0.5"},
        ),
    ],
    hints=qg.Hints(
        "Before any reward has been found, what does an update do to a value of 0?",
        "Which door does `argmax` pick while all values are equal? Where does that lead?",
        r"""A given door other than 0 is taken with probability $0.1/3 = 1/30$. So a given route of
        four such doors has probability $1/810{,}000$.""",
    ),
    answer="""Until a reward is found, values of 0 stay at 0, and the tie-break *is* the policy. A
        change helps if it gets the agent to try other doors before then. One that only acts on the
        reward, or on values that are still 0, changes nothing.""",
    gate=[
        variation("G pays 1,000", "few", "A reward that is never met teaches nothing.", prize=1000),
        variation(
            r"$\alpha = 1$", "few", "The step size multiplies errors that are all 0.", alpha=1
        ),
        variation(
            r"$\gamma = 0.99$", "few", "The discount multiplies values that are all 0.", gamma=0.99
        ),
        variation(
            r"$\varepsilon = 0$", "few", "They take door 0, and stay in S for ever.", epsilon="0"
        ),
        variation(
            "every move costs 0.01",
            "most",
            "A door that has been tried falls below 0, so a start of 0 is now optimistic.",
            toll=0.01,
        ),
        variation(
            "the doors are renumbered so that door 0 always leads towards G",
            "most",
            "The tie-break is as blind as before, but now it happens to be right.",
            renumbered=True,
        ),
        variation(
            r"$\varepsilon = 0$ and ties are broken at random",
            "most",
            "While all values are equal, random ties make every move a random one.",
            epsilon="0",
            ties="random",
        ),
        variation(
            r"$\varepsilon = 0$ and all values start at 2",
            "most",
            "Each door that is tried disappoints, so the greedy choice moves on to another.",
            epsilon="0",
            start="optimistic",
        ),
        variation(
            r"every move is random, $\varepsilon = 1$",
            "most",
            "Q-learning learns the best doors even from an agent that does not take them.",
            epsilon="1",
        ),
    ],
    takeaway="While all values are equal the tie-break is the policy, so make it explore.",
)
