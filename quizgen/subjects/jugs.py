"""The puzzle of two water jugs, as a state space."""

from functools import lru_cache

State = tuple[int, int]


def actions(state: State, left: int, right: int) -> dict[str, State]:
    """Where each action that changes the state leads. `left` and `right` are the capacities."""
    x, y = state
    rightwards, leftwards = min(x, right - y), min(y, left - x)
    moves = {
        "fill the left jug": (left, y),
        "fill the right jug": (x, right),
        "empty the left jug": (0, y),
        "empty the right jug": (x, 0),
        "pour left into right": (x - rightwards, y + rightwards),
        "pour right into left": (x + leftwards, y - leftwards),
    }
    return {action: after for action, after in moves.items() if after != state}


@lru_cache(maxsize=1)
def shortest_plans(start: State, left: int, right: int) -> dict[int, tuple[State, ...]]:
    """For each amount that can be measured, the states along a shortest way to it."""
    paths: list[tuple[State, ...]] = [(start,)]
    plans: dict[int, tuple[State, ...]] = {}
    seen = {start}
    for path in paths:
        for amount in path[-1]:
            plans.setdefault(amount, path)
        for after in actions(path[-1], left, right).values():
            if after not in seen:
                seen.add(after)
                paths.append((*path, after))
    return plans
