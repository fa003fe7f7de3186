"""A group of Q-learners in a small map of rooms, as a lesson's player shows them."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import quizgen as qg
from quizgen.lessons import Axis, Plot, Run, marks
from quizgen.subjects.q_learning import GOAL, START, Agent, Doors

AGENTS, BLOCK = 10, 2
EPISODES = range(0, 101, BLOCK)
PLACES = {
    "S": (2, 0),
    "A": (0.4, 1.4),
    "B": (3.6, 1.4),
    "C": (0.4, 3.5),
    "D": (3.6, 3.5),
    "E": (2, 4.9),
    "G": (4.4, 5.4),
}

_DOORS = {"S": "SAB", "A": "SBC", "B": "SAD", "C": "ADE", "D": "BCE", "E": "CDG"}
_ONWARD = {"S": "A", "A": "C", "B": "D", "C": "E", "D": "E", "E": "G"}
CORRIDORS = [(room, to) for room in _DOORS for to in _DOORS[room] if room < to]


def own_doors(seed: int) -> Doors:
    """Door 0 always leads back towards the start."""
    stream = qg.Stream(f"doors {seed}")
    return {room: [to[0], *stream.shuffled(to[1:])] for room, to in _DOORS.items()}


def onward_first(doors: Doors) -> Doors:
    """Renumbered, so that door 0 leads towards the goal."""
    return {room: sorted(doors[room], key=_ONWARD[room].__ne__) for room in doors}


def show(agents: Sequence[Agent], stream: qg.Stream) -> Run:
    visits, successes = [Counter(START)], [0.0]
    routes = [[agent.route() for agent in agents]]
    for _ in EPISODES[1:]:
        paths = [agent.episode(stream) for agent in agents for _ in range(BLOCK)]
        visits.append(Counter(room for path in paths for room in path))
        successes.append(sum(path[-1] == GOAL for path in paths) / len(paths))
        routes.append([agent.route() for agent in agents])
    learnt = [sum(route[-1] == GOAL for route in frame) for frame in routes]
    episodes, share = Axis("episode", 0, EPISODES[-1]), learnt[-1] / len(agents)
    reaching = Plot(
        "Episodes that reach the goal",
        episodes,
        Axis("%", 0, 100),
        [marks.trail(EPISODES, [100 * each for each in successes], colour="blue")],
        ["None yet.", *(f"{each:.0%} of the latest episodes." for each in successes[1:])],
    )
    knowing = Plot(
        "Agents that know the way",
        episodes,
        Axis("agents", 0, len(agents)),
        [marks.trail(EPISODES, learnt, colour="orange")],
        [f"The best doors lead to G for {n} of {len(agents)}." for n in learnt],
    )
    findings = {
        "learn": "most" if share >= 0.8 else "few" if share <= 0.2 else None,
        "learnt": learnt[-1],
        "successes": round(sum(successes) * BLOCK * len(agents)),
        "at_start": sum(each[START] for each in visits) / sum(each.total() for each in visits),
    }
    plots = [_map(visits, [frame[0] for frame in routes]), reaching, knowing]
    return Run("Episode", EPISODES, [0, 2, 6, 10, 20, 40, 70, 100], plots, findings)


def _map(visits: Sequence[Counter[str]], routes: Sequence[Sequence[str]]) -> Plot:
    def arrow(room: str, beyond: str) -> tuple[marks.Point, marks.Point]:
        (x, y), (u, v) = PLACES[room], PLACES[beyond]
        tail, tip = ((x + t * (u - x), y + t * (v - y)) for t in (0.24, 0.76))
        return tail, tip

    discs = [[(*PLACES[r], 0.9 * (n / v.total()) ** 0.5) for r, n in v.items()] for v in visits]
    arrows = [[arrow(a, b) for a, b in pairwise(route) if a != b] for route in routes]
    return Plot(
        "Where the agents spend their time",
        Axis("", -1.2, 5.6),
        Axis("", -1, 6.1),
        [
            marks.lines([[PLACES[room] for room in ends] for ends in CORRIDORS], style="faint"),
            marks.discs(discs, label="share of time", colour="blue"),
            marks.arrows(arrows, label="first agent’s best doors", colour="orange"),
            marks.names(PLACES.items()),
        ],
        [
            f"{v[START] / v.total():.0%} of the time is spent in S. "
            f"The first agent’s best doors lead {' → '.join(route)}."
            for v, route in zip(visits, routes, strict=True)
        ],
        to_scale=True,
    )
