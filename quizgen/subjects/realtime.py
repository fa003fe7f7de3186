"""Agents that look a step ahead and then move: hill climbing, LRTA* and its variations."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import quizgen as qg
from quizgen.authoring.parts import PartDraft
from quizgen.numerals import exact_text
from quizgen.subjects.graphs import Cost, Edges, Heuristic, Problem, problem

MOST_MOVES = 200
_GLUE = "\N{NO-BREAK SPACE}"

LRTA_STAR = r"""In each state $s$, LRTA* finds the neighbour $s'$ of least $f = c(s, s') + h(s')$,
    where $c$ is the cost of the move. It sets $h(s) \leftarrow \max(h(s), f)$, moves to $s'$, and
    stops on reaching the goal."""


class Rules(NamedTuple):
    """The defaults are LRTA*. Each other value is a remedy for scrubbing, or a mistake."""

    weight: int = 1
    """f = weight × c + h."""
    ties_to_last: bool = False
    looks_further: bool = False
    """The neighbours are updated before each move."""
    avoids_depressions: bool = False
    """The move is to the neighbour whose value has risen least."""
    steps_back: bool = True
    keeps_larger: bool = True
    stores_cost: bool = True


class Move(NamedTuple):
    state: str
    f: Mapping[str, Cost]
    updated: Mapping[str, Cost]
    """The values written on this move, in order."""
    to: str

    @property
    def updates(self) -> str:
        return ", ".join([f"h({s}){_GLUE}={_GLUE}{exact_text(h)}" for s, h in self.updated.items()])


class Walk(NamedTuple):
    route: tuple[str, ...]
    moves: list[Move]
    h: Heuristic
    """The values at the end."""
    arrived: bool

    @property
    def revisits(self) -> int:
        return len(self.route) - len(set(self.route))

    def table(self) -> str:
        rows = [
            (str(count), move.state, scores(move.f), move.updates, move.to)
            for count, move in enumerate(self.moves, 1)
        ]
        return qg.table(("Move", "At", "$f$ of each neighbour", "Stored", "To"), rows)

    def opening(self) -> str:
        """The first move at which there is a choice, for a hint."""
        move = next((move for move in self.moves if len(move.f) > 1), self.moves[0])
        return (
            f"On its first visit to {move.state}, the agent finds these values of $f$: "
            f"{scores(move.f)}. It stores {move.updates} and goes to {move.to}."
        )


def scores(f: Mapping[str, Cost]) -> str:
    return ", ".join([f"{state}{_GLUE}({exact_text(value)})" for state, value in f.items()])


def explorable(edges: Edges, start: str, goal: str, heuristic: Heuristic) -> Problem:
    """A problem in which no move is free, and none puts the goal out of reach."""
    graph = problem(edges, start, goal)
    graph.require_values(heuristic)
    qg.require(start != goal, "start and goal differ")
    qg.require(len(graph.to_goal) == len(graph.nodes), "edges leads from every node to the goal")
    qg.require(all(cost > 0 for _, _, cost in edges), "every cost in edges is positive")
    return graph


def lookahead(graph: Problem, h: Heuristic, state: str, weight: int) -> dict[str, Cost]:
    return {neighbour: weight * c + h[neighbour] for neighbour, c in graph.arcs[state].items()}


def walk(graph: Problem, initial: Heuristic, rules: Rules, most: int) -> Walk:
    """Up to `most` moves. Ties go to the alphabetically first neighbour unless `rules` differ."""
    h, state, route = dict(initial), graph.start, [graph.start]
    moves: list[Move] = []
    while state != graph.goal and len(moves) < most:
        updated = {}
        if rules.looks_further:
            for near in graph.arcs[state]:
                if near != graph.goal:
                    least = min(lookahead(graph, h, near, rules.weight).values())
                    updated[near] = h[near] = max(h[near], least)
        f = lookahead(graph, h, state, rules.weight)
        if not rules.steps_back and moves and len(f) > 1:
            f.pop(moves[-1].state, None)
        options = list(reversed(f) if rules.ties_to_last else f)
        best = min(options, key=f.__getitem__)
        backed_up = f[best] if rules.stores_cost else h[best]
        updated[state] = h[state] = max(h[state], backed_up) if rules.keeps_larger else backed_up
        if rules.avoids_depressions:
            best = min(options, key=lambda near: (h[near] - initial[near], f[near]))
        moves.append(Move(state, f, updated, best))
        route.append(state := best)
    return Walk(tuple(route), moves, h, state == graph.goal)


def whole_walk(graph: Problem, initial: Heuristic, rules: Rules) -> Walk:
    trip = walk(graph, initial, rules, MOST_MOVES)
    qg.require(trip.arrived, f"heuristic brings the agent to the goal within {MOST_MOVES} moves")
    return trip


def walk_parts(
    graph: Problem, trip: Walk, slips: Sequence[tuple[str, Walk, str]]
) -> list[PartDraft]:
    """The route and the final values. A slip is a name, a walk by a wrong rule, and feedback."""
    states = [state for state in graph.nodes if state != graph.goal]
    learnt = [trip.h[state] for state in states]
    routes, values = [], []
    for name, slipped, feedback in slips:
        if slipped.arrived:
            wrong = [slipped.h[state] for state in states]
            routes.append(qg.Mistake(name, slipped.route, feedback, slipped.route != trip.route))
            values.append(qg.Mistake(name, wrong, feedback, wrong != learnt))
    return [
        qg.order(
            "route",
            "List the states that the agent occupies, from @start to @goal, with any repeats.",
            trip.route,
            *routes,
            labels=graph.nodes,
            given=1,
        ),
        qg.vector(
            "values",
            f"When it arrives, what are the values of $h$ at {', '.join(states)}, in that order?",
            learnt,
            *values,
            exact=True,
            partial=False,  # or copying out the initial values would earn marks
        ),
    ]


def climbing_moves(graph: Problem, h: Heuristic, weight: int, halts: bool) -> dict[str, str]:
    """Where hill climbing goes from each state. If it `halts`, only to a lower value of h."""
    moves = {}
    for state in graph.nodes:
        if state != graph.goal:
            f = lookahead(graph, h, state, weight)
            best = min(f, key=f.__getitem__)
            if not halts or h[best] < h[state]:
                moves[state] = best
    return moves


def climb(moves: Mapping[str, str], start: str) -> list[str]:
    """Up to the first state that has no move, or that is entered for the second time."""
    route = [start]
    while route[-1] in moves and route.count(route[-1]) == 1:
        route.append(moves[route[-1]])
    return route
