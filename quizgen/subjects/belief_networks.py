"""Belief networks over Boolean variables, and variable elimination."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import cached_property
from math import lcm
from typing import Any, NamedTuple

from flint import fmpq

import quizgen as qg
from quizgen.figures.graphs import MOST_EDGES, MOST_NODES
from quizgen.subjects.belief_graphs import NAMES, Parents, check_graph, checked, with_ancestors
from quizgen.subjects.probability import (
    PROBABILITY,
    TRUTH,
    Assignment,
    Factor,
    Scope,
    assigned,
    chance,
    multiply,
    row_names,
    symbol,
    symbols,
)

_MOST_PARENTS = 10
_WIDEST_FACTOR = 12
_FINEST_TABLE = 10**15
_TWENTIETHS = [Fraction(count, 20) for count in range(21)]

EVIDENCE = qg.mapping("A", TRUTH, most=MOST_NODES)


class Step(NamedTuple):
    """The elimination of one variable."""

    used: list[Factor]
    product: Factor
    result: Factor
    unused: list[Factor]


def eliminate(factors: Sequence[Factor], variable: str) -> Step:
    used = [factor for factor in factors if variable in factor.variables]
    unused = [factor for factor in factors if variable not in factor.variables]
    product = multiply(used)
    return Step(used, product, product.sum_out(variable), unused)


def moral_graph(parents: Parents) -> dict[str, set[str]]:
    """For each variable, all that share a table with it, itself included."""
    shared: dict[str, set[str]] = {name: set() for name in parents}
    for name, own in parents.items():
        for member in (name, *own):
            shared[member].update(own, (name,))
    return shared


def _remove(shared: dict[str, set[str]], variable: str) -> set[str]:
    """Eliminate a variable with no arithmetic, and give the variables of the product."""
    scope = shared.pop(variable)
    for other in scope - {variable}:
        shared[other] = (shared[other] | scope) - {variable}
    return scope


def product_scopes(parents: Parents, order: Iterable[str]) -> list[set[str]]:
    shared = moral_graph(parents)
    return [_remove(shared, variable) for variable in order]


def greedy_order(parents: Parents) -> list[str]:
    """Each time, the variable whose product has the fewest variables."""
    shared, order = moral_graph(parents), []
    while shared:
        order.append(min([(len(scope), name) for name, scope in shared.items()])[1])
        _remove(shared, order[-1])
    return order


class Network(dict[str, dict[str, Any]]):
    """Maps each name to its `parents` and `p_true`, keyed by the parents' values as in "TF"."""

    @cached_property
    def parents(self) -> Parents:
        return {name: self[name]["parents"] for name in sorted(self)}

    @cached_property
    def order(self) -> list[str]:
        return greedy_order(self.parents)

    @cached_property
    def factors(self) -> dict[str, Factor]:
        factors = {}
        for name, own in self.parents.items():
            true = [fmpq(*p.as_integer_ratio()) for p in self._column(name)]
            factors[name] = Factor((name, *own), true + [1 - p for p in true])
        return factors

    def _column(self, name: str) -> list[Fraction]:
        return [self[name]["p_true"][row] for row in row_names(len(self.parents[name]))]

    @cached_property
    def _joints(self) -> dict[object, Sequence[fmpq]]:
        # A pinned network meets the same query again on every draw that is refused.
        return {}

    def joint(self, query: str, evidence: Assignment, without: Scope = ()) -> Sequence[fmpq]:
        """P(query, evidence) for a true and a false query, leaving out the tables `without`."""
        asked = query, tuple(evidence.items()), without
        if asked not in self._joints:
            relevant = with_ancestors(self.parents, [query, *evidence])
            factors = [self.factors[name].condition(evidence) for name in relevant - {*without}]
            for name in self.hidden(query, evidence):
                step = eliminate(factors, name)
                factors = [*step.unused, step.result]
            # This rules out one value of a query that is itself observed.
            allowed = [int(evidence.get(query, truth) == truth) for truth in (True, False)]
            self._joints[asked] = multiply([*factors, Factor((query,), allowed)]).values
        return self._joints[asked]

    def hidden(self, query: str, evidence: Assignment) -> list[str]:
        """The variables that have to be summed out, in a cheap order."""
        relevant = with_ancestors(self.parents, [query, *evidence]) - {query, *evidence}
        return [name for name in self.order if name in relevant]

    def require_answerable(self, query: str, evidence: Assignment) -> None:
        qg.require(query in self, "the query is a variable of the network")
        qg.require(
            evidence.keys() <= self.keys(), "all the evidence is on variables of the network"
        )
        qg.require(
            any(self.joint(query, evidence)),
            "the evidence is possible, but the network gives it probability 0",
        )

    def term(self, name: str) -> str:
        return chance(symbol(name), symbols(self.parents[name]))

    def tables(self) -> str:
        """Every table in Markdown, with causes before their effects."""
        shown = []
        for name in sorted(self, key=lambda n: (len(with_ancestors(self.parents, [n])), n)):
            own, column = tuple(self.parents[name]), self._column(name)
            heading = chance(assigned({name: True}), symbols(own))
            table = Factor(own, column).table
            shown.append(table(f"${heading}$") if own else f"${heading} = {qg.latex(column[0])}$")
        return "\n\n".join(shown)


def with_tables(stream: qg.Stream, parents: Parents, step: int) -> Network:
    """Probabilities in multiples of `step` twentieths. Each true parent makes a child likelier."""
    network = Network()
    for name, own in parents.items():
        names = row_names(len(own))
        chances = sorted(stream.sample(range(step, 20, step), len(names)), reverse=True)
        p_true = {row: _TWENTIETHS[count] for row, count in zip(names, chances, strict=True)}
        network[name] = {"parents": tuple(own), "p_true": p_true}
    return network


def networks(draw: Callable[[qg.Stream], Network], description: str) -> Network:
    """A domain, for a parameter called `network`."""
    node = qg.record(parents=NAMES, p_true=qg.mapping([""], PROBABILITY, most=2**_MOST_PARENTS))
    like: Any = qg.mapping("A", node, most=MOST_NODES)
    drawn: Network = qg.drawn(draw, description, like=like)
    return checked(drawn, _check_network)


def _check_network(pinned: dict[str, dict[str, Any]]) -> Network:
    network = Network(pinned)
    parents = check_graph(network.parents, "network")
    for name, own in parents.items():
        if len(own) > _MOST_PARENTS:
            raise qg.BadPin(f"network must give {name} at most {_MOST_PARENTS} parents.")
        p_true, needed = network[name]["p_true"], row_names(len(own))
        if missing := [row for row in needed if row not in p_true]:
            raise qg.BadPin(f'network is missing the row "{missing[0]}" in the p_true of {name}.')
        if extra := sorted(p_true.keys() - set(needed)):
            raise qg.BadPin(
                f'network has a row "{extra[0]}" in the p_true of {name}, '
                "where a row has one T or F for each parent."
            )
        if lcm(*(p.denominator for p in p_true.values())) > _FINEST_TABLE:
            raise qg.BadPin(f"network has too many unlike fractions for {name}. Use decimals.")
    widest = max(map(len, product_scopes(parents, network.order)))
    if widest > _WIDEST_FACTOR or sum(map(len, parents.values())) > MOST_EDGES:
        raise qg.BadPin(
            f"network is too dense: it may have {MOST_EDGES} arrows, "
            f"and need factors of up to {_WIDEST_FACTOR} variables."
        )
    return network
