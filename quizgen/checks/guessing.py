"""How far a student gets without reading the question."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from math import inf, log, sqrt
from statistics import fmean
from typing import NamedTuple

from quizgen.answers.choice import ChoiceKey
from quizgen.answers.selection import MultiSelectKey
from quizgen.checks.report import Guess
from quizgen.variant import Part, Variant

_ANSWERS_TRIED = 4
_MARGIN_OVER_CHANCE = 0.15
_LARGE_SAMPLE = 1000
_FALSE_ALARMS = 0.002
_TWO_SIDED_ONE_PERCENT = 2.58
_MARKUP = re.compile(r"\\[a-zA-Z]*(?=[a-zA-Z])|[${}*`^_]")
_NUMBER = re.compile(r"-?[\d.]+")


def exceeds(share: float, limit: float, samples: int) -> bool:
    """In a small sample, only by more than luck explains, going by Chernoff's bound."""
    if share <= limit or samples >= _LARGE_SAMPLE:
        return share > limit
    outcomes = ((share, limit), (1 - share, 1 - limit))
    divergence = sum(seen * log(seen / due) for seen, due in outcomes if seen > 0)
    return samples * divergence > -log(_FALSE_ALARMS)


def parts_by_name(variants: Sequence[Variant]) -> dict[str, list[Part]]:
    grouped = defaultdict(list)
    for variant in variants:
        for part in variant.parts:
            grouped[part.name].append(part)
    return grouped


def best_guess(parts: Sequence[Part]) -> tuple[Guess, float]:
    """Of the commonest answers to one part, the one most often right; and the best mean score."""
    commonest = Counter(part.answer for part in parts).most_common(_ANSWERS_TRIED)
    scores = {text: [part.key.judge(text).score for part in parts] for text, _ in commonest}
    guesses = (Guess(text, each.count(1) / len(parts)) for text, each in scores.items())
    return max(guesses, key=lambda guess: guess.right), max(map(fmean, scores.values()))


def guess_limit(parts: Sequence[Part]) -> float:
    """The share of variants in which one answer may be right."""
    return fmean(
        1 / len(part.key.labels) + _MARGIN_OVER_CHANCE if isinstance(part.key, ChoiceKey) else 1 / 3
        for part in parts
    )


class _Option(NamedTuple):
    text: str
    length: int
    right: bool


_Menu = Sequence[_Option]


def tells(parts: Sequence[Part]) -> dict[str, str] | None:
    """What gives one part's right options away, with the evidence. None if it has no options."""
    menus = [menu for part in parts if (menu := _menu(part))]
    if not menus:
        return None
    found = {"position": next(_by_position(menus), ""), "length": next(_by_length(menus), "")}
    return {tell: evidence for tell, evidence in found.items() if evidence}


def _menu(part: Part) -> _Menu:
    key = part.key
    if isinstance(key, ChoiceKey):
        right = frozenset((key.value, *key.also))
    elif isinstance(key, MultiSelectKey):
        right = key.value
    else:
        return ()
    return [
        _Option(text, len(_MARKUP.sub("", text)), label in right) for label, text in part.options
    ]


def _by_position(menus: Sequence[_Menu]) -> Iterator[str]:
    places = {f"option {n + 1}": n for n in range(max(map(len, menus)))} | {"the last option": -1}
    for name, place in places.items():
        having = [menu for menu in menus if place < len(menu)]
        yield from _beats_chance(name, [[menu[place]] for menu in having], having)


def _by_length(menus: Sequence[_Menu]) -> Iterator[str]:
    if abs(_length_bias(menus)) < _TWO_SIDED_ONE_PERCENT:
        return
    for name, extreme in (("the longest option", max), ("the shortest option", min)):
        lengths = [extreme(option.length for option in menu) for menu in menus]
        picks = [
            [option for option in menu if option.length == length]
            for menu, length in zip(menus, lengths, strict=True)
        ]
        yield from _beats_chance(name, picks, menus)


def _beats_chance(name: str, picks: Sequence[_Menu], menus: Sequence[_Menu]) -> Iterator[str]:
    share, chance = (
        fmean(fmean(option.right for option in menu) for menu in each) for each in (picks, menus)
    )
    if exceeds(share, chance + _MARGIN_OVER_CHANCE, len(menus)):
        yield f"{name} is right in {share:.0%} of variants, against {chance:.0%} by chance"


def _length_bias(menus: Sequence[_Menu]) -> float:
    """Mann and Whitney's z, for right options being the longer ones on their menus.

    A statement counts once however often it is drawn, and whatever numbers are put in it: in a
    pool of a dozen, the longest few are often all true by luck.
    """
    ranks = defaultdict(list)
    for menu in menus:
        for text, length, right in menu:
            statement = _NUMBER.sub("", text) if len(text.split()) > 3 else text
            ranks[statement, right].append(fmean(_order(length, other.length) for other in menu))
    true, false = (
        Counter(round(fmean(each), 2) for (_, right), each in ranks.items() if right == truth)
        for truth in (True, False)
    )
    lead = sum(_order(a, b) * m * n for a, m in true.items() for b, n in false.items())
    variance = true.total() * false.total() * (len(ranks) + 1) / 3
    return lead / (sqrt(variance) or inf)


def _order(one: float, other: float) -> int:
    return (one > other) - (one < other)
