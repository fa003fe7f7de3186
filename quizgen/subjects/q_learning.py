"""ε-greedy Q-learning in rooms joined by numbered doors, where only the goal pays."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import quizgen as qg
from quizgen.subjects.exploration import greedy_actions
from quizgen.subjects.temporal_difference import td_target, update

Doors = Mapping[str, Sequence[str]]
"""Where each door of each room leads."""

START, GOAL = "S", "G"
MOST_MOVES = 20
_FINEST_CHANCE = 1000


@dataclass(slots=True)
class Agent:
    doors: Doors
    q: dict[str, list[float]]
    epsilon: float
    random_ties: bool
    alpha: float = 0.5
    gamma: float = 0.9
    prize: float = 1
    toll: float = 0
    """What every move costs."""

    def choose(self, room: str, stream: qg.Stream) -> int:
        if stream.below(_FINEST_CHANCE) < self.epsilon * _FINEST_CHANCE:
            return stream.below(len(self.q[room]))
        best = greedy_actions(self.q[room])
        return stream.choice(best) if self.random_ties else best[0]

    def episode(self, stream: qg.Stream) -> list[str]:
        """Learn from one, and give the rooms that it passed through."""
        path = [START]
        while (room := path[-1]) != GOAL and len(path) <= MOST_MOVES:
            door = self.choose(room, stream)
            path.append(beyond := self.doors[room][door])
            reward, ahead = (self.prize, 0.0) if beyond == GOAL else (0.0, max(self.q[beyond]))
            target = td_target(reward - self.toll, self.gamma, ahead)
            self.q[room][door] = update(self.q[room][door], target, self.alpha).new
        return path

    def route(self) -> list[str]:
        """Where the highest values lead, as far as the goal or a room that was met before."""
        path = [START]
        while (room := path[-1]) != GOAL and room not in path[:-1]:
            path.append(self.doors[room][greedy_actions(self.q[room])[0]])
        return path
