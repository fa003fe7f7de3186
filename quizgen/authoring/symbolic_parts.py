"""The parts that a template can ask for in symbols: an expression, or labels."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from quizgen.answers.choice import ChoiceKey
from quizgen.answers.expression import ExpressionKey
from quizgen.answers.restrictions import load_forbidden
from quizgen.answers.selection import MultiSelectKey, SetKey
from quizgen.answers.sequence import SequenceKey
from quizgen.answers.span import Samples, SpanKey
from quizgen.authoring.holes import Shown, show
from quizgen.authoring.parts import Mistake, PartDraft, without_parts
from quizgen.formula.probes import Domain
from quizgen.formula.tree import Operand, as_rational, formula

Options = Mapping[str, str] | Sequence[str]
"""Each option's label and its text, or just labels that speak for themselves."""

Names = str | Iterable[Any]
"""Symbols, or their names, or one string of names such as "w x y"."""


class ExpressionPart(PartDraft):
    key: ExpressionKey

    @property
    def shown(self) -> Shown:
        return show(self.key.value)


def expression(
    name: str,
    prompt: str,
    value: Operand,
    *mistakes: Mistake,
    variables: Names | None = None,
    positive: Names = (),
    integer: Names = (),
    forbid: Sequence[str] = (),
    weight: float = 1,
) -> ExpressionPart:
    """A formula from `symbols` or sympy. `variables` is by default those that it mentions."""
    tree = without_parts(value)
    inferred: list[str] = []
    if variables is None:
        trees = [tree, *(formula(mistake.value) for mistake in mistakes if mistake.when)]
        variables = inferred = sorted(set().union(*(each.names() for each in trees)))
    assumed = sorted(getattr(value, "free_symbols", ()), key=str)
    domain = Domain(
        _names(variables),
        _names(positive) or _names(symbol for symbol in assumed if symbol.is_positive),
        _names(integer) or _names(symbol for symbol in assumed if symbol.is_integer),
    )
    key = ExpressionKey(value=tree, domain=domain, forbid=load_forbidden(forbid))
    part = ExpressionPart(name, prompt, key, mistakes, without_parts, weight)
    part.inferred_names = inferred
    return part


def _names(names: Names) -> tuple[str, ...]:
    if isinstance(names, str):
        return tuple(names.replace(",", " ").split())
    return tuple(name if isinstance(name, str) else name.name for name in names)


class LabelPart(PartDraft):
    @property
    def shown(self) -> Shown:
        key = self.key
        if isinstance(key, ChoiceKey):
            return show(self.options[key.value])
        return show(key.answer if key.value else "none")

    def offering(self, options: Options, shuffle: bool) -> "LabelPart":
        self.options = options if isinstance(options, Mapping) else {each: each for each in options}
        self.shuffle = shuffle
        return self


def choice(
    name: str,
    prompt: str,
    value: str,
    *mistakes: Mistake,
    options: Options,
    shuffle: bool = True,
    also: Iterable[str] = (),
    weight: float = 1,
) -> LabelPart:
    """One of `options`. Students see the labels, so no label may hint at whether it is right."""
    key = ChoiceKey(value=value, also=tuple(also), labels=_in_order(options))
    return _label_part(name, prompt, key, mistakes, weight).offering(options, shuffle)


def multi_select(
    name: str,
    prompt: str,
    value: Iterable[str],
    *mistakes: Mistake,
    options: Options,
    shuffle: bool = True,
    partial: bool = True,
    weight: float = 1,
) -> LabelPart:
    """All of `options` that apply."""
    key = MultiSelectKey(value=frozenset(value), labels=_in_order(options), partial=partial)
    return _label_part(name, prompt, key, mistakes, weight).offering(options, shuffle)


def order(
    name: str,
    prompt: str,
    value: Iterable[str],
    *mistakes: Mistake,
    labels: Options | None = None,
    given: int = 0,
    partial: bool = True,
    also: Iterable[Iterable[str]] = (),
    weight: float = 1,
) -> LabelPart:
    """Labels in order, of which the prompt gives away the first `given`.

    `labels` is all that might be listed. Leave it out only when the answer uses every one.
    """
    sequence = tuple(value)
    key = SequenceKey(
        value=sequence,
        also=tuple(map(tuple, also)),
        labels=_in_order(set(sequence) if labels is None else labels),
        given=given,
        partial=partial,
    )
    part = _label_part(name, prompt, key, mistakes, weight)
    part.inferred_names = sequence if labels is None else ()
    return part.offering(labels, shuffle=True) if isinstance(labels, Mapping) else part


def subset(
    name: str,
    prompt: str,
    value: Iterable[str],
    *mistakes: Mistake,
    labels: Iterable[str],
    partial: bool = True,
    also: Iterable[Iterable[str]] = (),
    weight: float = 1,
) -> LabelPart:
    """Some of `labels`, typed in any order."""
    others = tuple(map(frozenset, also))
    key = SetKey(value=frozenset(value), also=others, labels=_in_order(labels), partial=partial)
    return _label_part(name, prompt, key, mistakes, weight)


def span(
    name: str,
    prompt: str,
    example: Iterable[str],
    *mistakes: Mistake,
    options: Options,
    features: Mapping[str, Iterable[Operand]],
    targets: Iterable[Iterable[Operand]],
    most: int,
    shuffle: bool = True,
    weight: float = 1,
) -> LabelPart:
    """At most `most` of `options` whose weighted sums can give every target.

    `features` and `targets` hold rational values at the same points, enough to pin each down.
    """
    labels = _in_order(options)
    key = SpanKey(
        value=frozenset(example),
        labels=labels,
        features=tuple(_samples(features[label]) for label in labels),
        targets=tuple(map(_samples, targets)),
        most=most,
    )
    return _label_part(name, prompt, key, mistakes, weight).offering(options, shuffle)


def _in_order(labels: Iterable[str]) -> tuple[str, ...]:
    """An order that says nothing of the answer, with 9 before 10."""
    return tuple(sorted(labels, key=_sort_key))


@lru_cache(maxsize=4096)
def _sort_key(label: str) -> tuple[str, str]:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(9), label), label


def _samples(values: Iterable[Operand]) -> Samples:
    return tuple(map(as_rational, values))


def _label_part(
    name: str,
    prompt: str,
    key: ChoiceKey | SequenceKey | SetKey | SpanKey,
    mistakes: Sequence[Mistake],
    weight: float,
) -> LabelPart:
    def as_reading(value: Any) -> Any:
        reading = type(key.value)(value)
        key.check_used([reading] if isinstance(reading, str) else reading)
        return reading

    return LabelPart(name, prompt, key, mistakes, as_reading, weight)
