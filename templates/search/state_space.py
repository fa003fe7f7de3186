import quizgen as qg
from quizgen.subjects.jugs import State, actions, shortest_plans

LITRES = (1, 30)


def _states(left: int, right: int) -> tuple[int, ...]:
    def draw(stream: qg.Stream) -> tuple[int, ...]:
        if stream.below(2):
            return stream.choice((0, left)), stream.between(1, max(right - 1, 1))
        return stream.between(1, max(left - 1, 1)), stream.choice((0, right))

    amounts = qg.list_of(qg.between(0, 9, allow=(0, LITRES[1])), 2)
    return qg.drawn(draw, "one jug partly filled, and the other full or empty", like=amounts)


def _targets(left: int, right: int, start: State) -> int:
    def draw(stream: qg.Stream) -> int:
        plans, moves = shortest_plans(start, left, right), stream.between(2, 5)
        return min(plans, key=lambda amount: (not amount, abs(len(plans[amount]) - 1 - moves)))

    return qg.drawn(draw, "an amount two to five moves away", like=qg.between(1, 9, allow=LITRES))


def _label(state: State) -> str:
    return f"({state[0]},{state[1]})"


@qg.template("search.state-space", "A puzzle as a state space", outcomes=["state-spaces"])
def state_space(
    left: int = qg.between(3, 11, allow=LITRES),
    right: int = qg.between(3, 11, allow=LITRES),
    start: tuple[int, ...] = qg.given(_states),
    target: int = qg.given(_targets),
) -> qg.Question:
    x, y = start
    qg.require(x <= left and y <= right, "start fits in the jugs")
    plans = shortest_plans((x, y), left, right)
    qg.require(target in plans, "target can be measured from start")
    plan = plans[target]
    qg.prefer(left != right and 3 <= len(plan) <= 6, "the jugs differ, and 2 to 5 moves are needed")
    states = qg.integer(
        "states",
        "How many states are there, counting any that cannot be reached?",
        (left + 1) * (right + 1),
        qg.Mistake("never-empty", left * right, "A jug may also hold nothing."),
        qg.Mistake(
            "added",
            left + right + 2,
            "Each amount in one jug can go with each amount in the other, so do not add.",
        ),
    )
    in_left, in_right = (right + 1) * (target <= left), (left + 1) * (target <= right)
    in_both = int(target <= min(left, right))
    goals = qg.integer(
        "goals",
        "How many of those states are goal states?",
        in_left + in_right - in_both,
        qg.Mistake(
            "counted-twice",
            in_left + in_right,
            "One state has been counted twice. Can both jugs hold the target at once?",
            when=in_both,
        ),
        qg.Mistake("other-jug-empty", 1 + in_both, "The other jug may hold any amount."),
    )
    moves = actions((x, y), left, right)
    after = set(moves.values())
    spilt = {(0, min(x + y, right)), (min(x + y, left), 0)} - after - {(x, y)}
    unpoured = {_label(state) for action, state in moves.items() if "pour" not in action}
    near_misses = {(y, x), (0, 0), (left, right), (0, x + y), (x + y, 0), (left, 0), (0, right)}
    successors = qg.multi_select(
        "successors",
        "Which of these are neighbours of the start state, one action away from it?",
        map(_label, after),
        qg.Mistake(
            "poured-past-full",
            map(_label, after | spilt),
            "Pouring stops when the other jug is full, and the rest stays where it was.",
            when=spilt,
        ),
        qg.Mistake(
            "pouring-forgotten",
            unpoured,
            "You have the results of filling and emptying. What about pouring?",
            when=len(unpoured) < len(after),
        ),
        options=[_label(state) for state in sorted((after | spilt | near_misses) - {(x, y)})],
    )
    length = qg.integer(
        "length",
        "How many arcs are on a shortest path from the start state to a goal state?",
        len(plan) - 1,
        qg.Mistake("states-counted", len(plan), "Count the actions, not the states on the path."),
    )
    return qg.Question(
        text="""The left jug holds up to @left litres and the right jug up to @right. Neither has
            any marks. In one action you can fill a jug from the tap, empty a jug down the drain, or
            pour one jug into the other until the first is empty or the second is full. You want
            at least one jug to hold exactly @wanted.

            Model this as a graph. A state $(x, y)$ gives the whole litres in the left and right
            jugs, and each action that changes the state is an arc. The start state is $@start$.""",
        parts=[states, goals, successors, length],
        hints=qg.Hints(
            question="Which values can $x$ take, and which $y$? What does each action do to them?",
            narrowing="""Try all six actions on the start state. Then try them on each new state,
                level by level, skipping states that you have seen, until one is a goal.""",
            fragment="From the start you can @action, which gives $@result$.",
        ),
        solution=r"""$x$ runs from 0 to @left and $y$ from 0 to @right, so there are
            $(@left + 1) \times (@right + 1) = @states$ states. Counting those with $x = @target$
            and those with $y = @target$, less any with both, gives
            $@in_left + @in_right - @in_both = @goals$ goal states.

            These actions change the start state:

            @actions

            Searching breadth-first, the first goal state is at depth @length: @plan.""",
    ).where(
        wanted=f"{target} litre{'s' * (target != 1)}",
        action=next(iter(moves)),
        result=next(iter(moves.values())),
        in_left=in_left,
        in_right=in_right,
        in_both=in_both,
        actions=qg.table(("Action", "Next state"), [(a, str(s)) for a, s in moves.items()]),
        plan=" → ".join(map(str, plan)),
    )
