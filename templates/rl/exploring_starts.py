from functools import lru_cache
from string import ascii_uppercase

import quizgen as qg
from quizgen.subjects.gridworld import STEPS, moves, route, wandering_policy

WHY = qg.Statements(
    {
        "fair-sample": qg.Statement(
            True,
            "The return after an exploring start is a fair sample of that pair's action value.",
            "An action value is the expected return from that action, with the policy after it.",
            "What does an action value assume about the first action, and about the rest?",
        ),
        "in-the-limit": qg.Statement(
            True,
            "Over infinitely many episodes, exploring starts try every pair infinitely often.",
            "Each pair has a fixed, positive chance of starting each episode.",
            "Think of a die that is rolled for ever.",
        ),
        "simulator": qg.Statement(
            True,
            "Exploring starts are usually easier to arrange in a simulator than in the real world.",
            "The agent has to be put in any state, which the real world seldom allows.",
            "How would you arrange them for a real car on a real road?",
        ),
        "deterministic": qg.Statement(
            True,
            "Monte Carlo control with exploring starts can keep its policy deterministic.",
            "The starts do all the exploring, so the policy is free to be greedy.",
            "Where does this method's exploration come from?",
        ),
        "no-model": qg.Statement(
            True,
            "Action values let an agent choose a greedy action without a model of its world.",
            "It just compares them. That is why control needs an estimate for every pair.",
            "What must the agent look up in order to pick its best action?",
        ),
        "soft-policy": qg.Statement(
            True,
            "A policy that gives every action some probability is another way to keep exploring.",
            "It goes on trying every action in the states that it reaches, wherever it starts.",
            "Would such a policy leave any action untried in a state that it keeps visiting?",
        ),
        "equal-chances": qg.Statement(
            False,
            "Starts count as exploring only if all pairs are equally likely to be drawn.",
            "Every pair needs a positive probability, but these may differ.",
            "Would a pair that is drawn half as often as the others go untried?",
        ),
        "early-update": qg.Statement(
            False,
            "Exploring starts let Monte Carlo update an estimate before the episode has ended.",
            "However an episode starts, its returns are known only when it ends.",
            "When does a return become known?",
        ),
        "one-return": qg.Statement(
            False,
            "Once every pair has started an episode, the estimates are exact in any environment.",
            "Where rewards or moves are random, one return is just a noisy sample.",
            "What if the rewards are random?",
        ),
        "state-values": qg.Statement(
            False,
            "To estimate the value of its usual start state, an agent needs exploring starts.",
            "Following the policy from that state gives all the returns that are needed.",
            "Which returns does that one estimate average?",
        ),
        "transitions": qg.Statement(
            False,
            "A learner can use exploring starts only if it knows the transition probabilities.",
            "It needs only sampled episodes that begin where it asks.",
            "Does a Monte Carlo update use any probability?",
        ),
        "best-action": qg.Statement(
            False,
            "An action that a greedy agent has stopped trying must be worse than the one it takes.",
            "Its estimate is no higher, but that estimate may be wrong, and is never corrected.",
            "Is a low estimate the same thing as a low value?",
        ),
    }
)


@lru_cache(maxsize=16)
def policies(rows: int, columns: int) -> dict[str, str]:
    names = dict(zip(moves(rows, columns), ascii_uppercase, strict=False))

    def draw(stream: qg.Stream) -> dict[str, str]:
        policy = wandering_policy(stream, rows, columns)
        return {name: policy[cell] for cell, name in names.items() if cell in policy}

    like = qg.mapping(list(names.values()), qg.one_of(*STEPS))
    return qg.drawn(draw, "a move for each cell's letter, with the goal left out", like=like)


def lettered_cells(policy: dict[str, str]) -> str:
    qg.require(policy, "the policy has a move for at least one cell")
    return qg.label(*policy)


@qg.template("rl.exploring-starts", "What exploring starts are for", outcomes=["exploring-starts"])
def exploring_starts(
    rows: int = qg.between(2, 3, allow=(2, 5)),
    columns: int = qg.given(lambda rows: qg.between(3, 4 if rows == 2 else 3, allow=(2, 5))),
    policy: dict[str, str] = qg.given(lambda rows, columns: policies(rows, columns)),
    start: str = qg.given(lettered_cells),
    watched: str = qg.given(lettered_cells),
    claims: tuple[str, ...] = WHY.pick(3),
) -> qg.Question:
    grid = moves(rows, columns)
    cells = dict(zip(ascii_uppercase, grid, strict=False))
    qg.require(policy.keys() <= cells.keys(), "the policy names cells of the grid")
    qg.require(start in policy and watched in policy, "the policy has moves for start and watched")
    arrows = {cells[name]: policy[name] for name in cells if name in policy}
    names = {cell: name if name in policy else "goal" for name, cell in cells.items()}
    paths = {cell: [cell, *route(grid, arrows, cell)] for cell in arrows}
    taken = len(paths[cells[start]]) - 1
    feeders = [cell for cell, path in paths.items() if cells[watched] in path]
    entries = [sum(way in arrows for way in grid[cell].values()) for cell in feeders]
    qg.prefer(len(feeders) <= 3, "the starts that lead to the watched cell are quick to count")
    counts = [len(grid[cell]) for cell in arrows]
    pairs = qg.integer(
        "pairs",
        "How many state–action pairs are there?",
        sum(counts),
        qg.Mistake("four-each", 4 * len(arrows), "A move that would leave the grid is no action."),
        qg.Mistake("goal-counted", sum(map(len, grid.values())), "A goal has no actions."),
        possible=(len(arrows), None),
    )
    fixed_start = qg.integer(
        "fixed_start",
        "If every episode starts in @start and follows the policy, how many pairs never get a "
        "return?",
        pairs - taken,
        qg.Mistake("tried-pairs", taken, "That many do get a return. Count the others."),
        qg.Mistake(
            "whole-cells",
            sum(len(grid[cell]) for cell in arrows if cell not in paths[cells[start]]),
            "Even in a cell that the agent passes through, it only ever takes one of the actions.",
        ),
    )
    random_cell = qg.integer(
        "random_cell",
        "If each episode starts in a random lettered cell and follows the policy from its first "
        "move, how many pairs never get a return?",
        pairs - len(arrows),
        qg.Mistake("states-suffice", 0, "Every cell is visited, but is every action taken there?"),
    )
    chance = qg.number(
        "chance",
        "With exploring starts, each episode begins with a pair drawn uniformly from all of them, "
        "and then follows the policy. What is the probability that an episode includes the pair "
        "(@watched, @move)?",
        (1 + sum(entries)) / pairs,
        qg.Mistake("start-only", 1 / pairs, "An episode can also come to that pair later on."),
        qg.Mistake("later-only", sum(entries) / pairs, "An episode can also begin with that pair."),
        places=3,
    )
    return qg.Question(
        text="""An agent estimates the action values of the policy in the figure by averaging
            returns, so it learns about a state–action pair only from episodes that include it. The
            actions in a lettered cell are the moves up, down, left and right that stay on the grid,
            and they always succeed. Entering a goal ends the episode.""",
        figure=qg.figures.grid(
            names,
            size=(rows, columns),
            arrows=arrows,
            terminals=[cell for cell in grid if cell not in arrows],
            description="A gridworld, with the policy's move in each lettered cell",
        ),
        parts=[pairs, fixed_start, random_cell, chance, WHY.part("claims", claims)],
        hints=qg.Hints(
            question="While the agent follows the arrows, which of a cell's actions does it take?",
            narrowing="""Each cell that is visited adds one pair. For the probability, find the
                cells whose arrows lead through @watched, and count the first moves into them.""",
            fragment="From @start the policy goes @path.",
        ),
        solution=r"""Cell by cell, there are $@counts = @pairs$ pairs.

            From @start the agent always goes @path, and takes one action in each cell that it
            leaves. That misses $@pairs - @taken = @fixed_start$ pairs.

            Random start cells reach every state, but still only the arrow's action in each. That
            misses $@pairs - @states = @random_cell$ pairs: exactly the alternatives that the agent
            would need in order to improve its policy.

            With exploring starts, an episode includes (@watched, @move) if it begins with that
            pair, or if its first move enters @watched or a cell whose arrows lead through it.

            @table

            So the probability is $(1 + @entries) / @pairs = @chance$.

            @why""",
    ).where(
        move=policy[watched],
        path=" → ".join([names[cell] for cell in paths[cells[start]]]),
        counts=qg.joined(counts),
        taken=taken,
        states=len(arrows),
        table=qg.table(["Cell", *map(names.__getitem__, feeders)], [["Moves into it", *entries]]),
        entries=qg.joined(entries),
        why=WHY.explained(claims),
    )
