"""Entropy, information gain, and decision trees grown greedily. An example's target comes last."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from math import prod
from typing import Any, NamedTuple

import quizgen as qg
from quizgen.figures import Figure
from quizgen.figures.trees import Node

Counts = tuple[int, ...]
"""How many examples have each target value that occurs, largest first."""

Example = Sequence[Hashable]


class Split(NamedTuple):
    """What splitting on one feature does. Entropies are in bits."""

    before: qg.Formula
    remainder: qg.Formula
    gain: qg.Formula
    unweighted_gain: qg.Formula
    """The mistake of averaging the branches as if they were of one size."""
    likelihood_ratio: Fraction
    """2^(examples × gain). It is rational, so it ranks splits and finds ties exactly."""


def counts_of(targets: Iterable[Hashable]) -> Counts:
    return _counts(tuple(targets))


@lru_cache(maxsize=4096)
def _counts(targets: tuple[Hashable, ...]) -> Counts:
    return tuple(sorted(Counter(targets).values(), reverse=True))


def branches(examples: Sequence[Example], feature: int) -> dict[Any, list[Hashable]]:
    """The targets of the examples that have each value of the feature."""
    targets: dict[Any, list[Hashable]] = {}
    for example in examples:
        targets.setdefault(example[feature], []).append(example[-1])
    return targets


@lru_cache(maxsize=4096)
def entropy(counts: Counts) -> qg.Formula:
    size = sum(counts)
    return qg.total(
        Fraction(count * times, size) * qg.log2(Fraction(size, count))
        for count, times in Counter(counts).items()
        if count < size
    )


def split_on(examples: Sequence[Example], feature: int) -> Split:
    whole = counts_of([example[-1] for example in examples])
    return _split(whole, tuple(sorted(map(counts_of, branches(examples, feature).values()))))


@lru_cache(maxsize=4096)
def _split(whole: Counts, parts: tuple[Counts, ...]) -> Split:
    before, alike = entropy(whole), Counter(parts).items()
    remainder = qg.total(Fraction(n * sum(part), sum(whole)) * entropy(part) for part, n in alike)
    mean = qg.total(Fraction(n, len(parts)) * entropy(part) for part, n in alike)
    ratio = prod(map(_likelihood, parts)) / _likelihood(whole)
    gain = qg.as_formula(0) if ratio == 1 else before - remainder
    return Split(before, remainder, gain, before - mean, ratio)


def _likelihood(counts: Counts) -> Fraction:
    """Of these targets, when each is given its own frequency as its probability."""
    return Fraction(prod(count**count for count in counts), sum(counts) ** sum(counts))


def best_of(splits: Sequence[Split]) -> int:
    """The place of the greatest gain; the first, in a tie."""
    return max(range(len(splits)), key=lambda place: splits[place].likelihood_ratio)


def worst_of(splits: Sequence[Split]) -> int:
    """The place of the least gain, for the mistake of minimising it."""
    return min(range(len(splits)), key=lambda place: splits[place].likelihood_ratio)


class Tree(NamedTuple):
    """A tree over features and a target that are each 0 or 1."""

    probability: Fraction = Fraction(0)
    """At a leaf, that of the target being 1."""
    feature: int = 0
    children: tuple["Tree", ...] = ()
    """For the feature's values 0 and 1. A leaf has none."""

    def predict(self, example: Sequence[int]) -> Fraction:
        if not self.children:
            return self.probability
        return self.children[example[self.feature]].predict(example)

    def tests(self) -> Iterator[int]:
        """A node's feature, then those below its 0 branch, then those below its 1 branch."""
        if self.children:
            yield self.feature
        for child in self.children:
            yield from child.tests()

    def figure(self, features: Sequence[str], description: str) -> Figure:
        def drawn(tree: Tree) -> Node | Fraction:
            if not tree.children:
                return tree.probability
            below = dict(enumerate(map(drawn, tree.children)))
            return qg.figures.node(features[tree.feature], below)

        return qg.figures.tree(drawn(self), description=description)


class Step(NamedTuple):
    """One node of a growing tree."""

    route: tuple[tuple[int, int], ...]
    """The feature and value of each branch on the way from the root."""
    size: int
    positives: int
    splits: dict[int, Split]
    """By feature. It is empty where a stopping rule applied first."""
    chosen: int | None


def grow(
    examples: Sequence[Sequence[int]],
    depth: int,
    smallest: int,
    choose: Callable[[Sequence[Split]], int] = best_of,
) -> tuple[Tree, list[Step]]:
    """Split impure nodes of `smallest` examples or more, `depth` deep, while a split gains."""
    trace = []

    def subtree(here: Sequence[Sequence[int]], route: tuple[tuple[int, int], ...]) -> Tree:
        size, positives = len(here), sum([example[-1] for example in here])
        splits = {}
        if 0 < positives < size and size >= smallest and len(route) < depth:
            used = dict(route)
            splits = {f: split_on(here, f) for f in range(len(here[0]) - 1) if f not in used}
        useful = [f for f, split in splits.items() if split.likelihood_ratio != 1]
        chosen = useful[choose([splits[f] for f in useful])] if useful else None
        trace.append(Step(route, size, positives, splits, chosen))
        if chosen is None:
            return Tree(Fraction(positives, size))
        children = [
            subtree([row for row in here if row[chosen] == value], (*route, (chosen, value)))
            for value in (0, 1)
        ]
        return Tree(feature=chosen, children=tuple(children))

    return subtree(examples, ()), trace
