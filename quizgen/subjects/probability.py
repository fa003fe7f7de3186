"""Factors over Boolean variables, and how probabilities are drawn and written.

A joint distribution is a factor too: a marginal is a sum over it, once it is conditioned.
"""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise, product
from typing import Any, NamedTuple

import quizgen as qg
from quizgen.wording import series

Assignment = Mapping[str, bool]
Scope = tuple[str, ...]

TRUTH = qg.one_of(True, False)
PROBABILITY = qg.decimals(0.1, 0.9, allow=(0, 1))
WORDS = {True: "true", False: "false"}


def rows(count: int) -> Iterable[tuple[bool, ...]]:
    """Every assignment to so many variables, in the order TT, TF, FT, FF."""
    return product((True, False), repeat=count)


@lru_cache(maxsize=64)
def row_names(count: int) -> tuple[str, ...]:
    return tuple(map("".join, product("TF", repeat=count)))


class Factor(NamedTuple):
    variables: Scope
    values: Sequence[Any]
    """One for each of `rows`. They may be numbers or formulas, and so follow through."""

    def condition(self, evidence: Assignment) -> "Factor":
        fixed = tuple([evidence.get(name) for name in self.variables])
        variables = tuple([name for name in self.variables if name not in evidence])
        return Factor(variables, [self.values[place] for place in _agreeing(fixed)])

    def spread(self, variables: Scope) -> list[Any]:
        """The entry that agrees with each row of a table over these variables."""
        return [self.values[place] for place in _places(self.variables, variables)]

    def sum_out(self, variable: str) -> "Factor":
        variables, true = self.condition({variable: True})
        false = self.condition({variable: False}).values
        return Factor(variables, [a + b for a, b in zip(true, false, strict=True)])

    def mass(self, event: Assignment) -> Any:
        """The sum over the rows in which the event holds."""
        return sum(self.condition(event).values)

    def table(self, heading: str) -> str:
        entries = zip(rows(len(self.variables)), self.values, strict=True)
        return qg.table(
            [*(f"${symbol(name)}$" for name in self.variables), heading],
            ([*(WORDS[truth] for truth in row), value] for row, value in entries),
        )


def multiply(factors: Sequence[Factor]) -> Factor:
    """The product, with its variables in alphabetical order."""
    variables = tuple(sorted({name for factor in factors for name in factor.variables}))
    values = factors[0].spread(variables)
    for factor in factors[1:]:
        values = [a * b for a, b in zip(values, factor.spread(variables), strict=True)]
    return Factor(variables, values)


@lru_cache(maxsize=512)
def _agreeing(fixed: tuple[bool | None, ...]) -> Sequence[int]:
    places = [0]
    for truth in fixed:
        bits = (0, 1) if truth is None else (int(not truth),)
        places = [2 * place + bit for place in places for bit in bits]
    return places


@lru_cache(maxsize=1024)
def _places(own: Scope, wider: Scope) -> Sequence[int]:
    places = [0]
    for name in wider:
        stride = 1 << (len(own) - 1 - own.index(name)) if name in own else 0
        places = [place + step for place in places for step in (0, stride)]
    return places


def ratio(top: Any, bottom: Any) -> Any:
    """For a mistake's value, which must not fail where it would divide by 0."""
    return top / bottom if qg.as_formula(bottom).number else 0


@lru_cache(maxsize=64)
def distribution(count: int, units: int) -> tuple[Fraction, ...]:
    """A domain: `count` positive multiples of 1/`units` that sum to 1."""
    shares = [Fraction(n, units) for n in range(units + 1)]

    def draw(stream: qg.Stream) -> tuple[Fraction, ...]:
        qg.require(count <= units, f"there are at most {units} probabilities to draw")
        cuts = [0, *sorted(stream.sample(range(1, units), count - 1)), units]
        return tuple([shares[high - low] for low, high in pairwise(cuts)])

    return qg.drawn(
        draw, f"{count} probabilities that sum to 1", like=qg.list_of(PROBABILITY, count)
    )


def symbol(name: str) -> str:
    """A variable's name in LaTeX."""
    if len(name) == 1 and name.isascii():
        return name
    return r"\text{" + name.replace("_", r"\_") + "}"


def symbols(names: Iterable[str]) -> str:
    return ", ".join(map(symbol, names))


def assigned(event: Assignment) -> str:
    return ", ".join([rf"{symbol(name)} = \text{{{WORDS[event[name]]}}}" for name in sorted(event)])


def chance(of: str, given: str = "") -> str:
    return rf"P({of} \mid {given})" if given else f"P({of})"


def listed(formulas: Iterable[str]) -> str:
    """`$A$, $B$ and $C$`."""
    return series(f"${latex}$" for latex in formulas)


def in_words(names: Iterable[str]) -> str:
    return listed(map(symbol, names))


def row_order(variables: Scope) -> str:
    """How to list a factor's entries, for a prompt."""
    if not variables:
        return "Give its one entry."
    names = f"({symbols(variables)})" if len(variables) > 1 else symbols(variables)
    return f"List its entries for ${names}$ = {', '.join(row_names(len(variables)))}."
