"""What a bank changes in how a variant is marked."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from quizgen.answers import Key
from quizgen.answers.numeric import NumericKey
from quizgen.answers.tolerance import Tolerance
from quizgen.formula.arithmetic import centre
from quizgen.variant import Part, Variant

_EARLIER_PART = re.compile(r"@(\w+)(?:\[(\d+)\])?")


class PartMarking(NamedTuple):
    weight: float | None = None
    tolerance: Tolerance | None = None
    omit: bool = False


_AS_WRITTEN = PartMarking()


class Marking(NamedTuple):
    evaluated: bool = False
    follow_through: bool = True
    tolerance: Tolerance | None = None
    """For every part that already has one. Those that are marked exactly stay so."""
    parts: Mapping[str, PartMarking] = {}

    def apply(self, variant: Variant) -> tuple[Variant, bool]:
        """The variant as marked, and whether it still tells right from wrong."""
        if self.evaluated:
            variant = variant.evaluated()
        if self.follow_through and self.tolerance is None and not self.parts:
            return variant, True
        parts, fair = [], True
        for part in variant.parts:
            own = self.parts.get(part.name, _AS_WRITTEN)
            if own.omit:
                continue
            key = self._key(part.key, own)
            mistakes = part.mistakes
            if key is not part.key:
                mistakes = tuple(m for m in mistakes if not key.might_pass(key.read(m.answer)))
                guessable = any(key.score(guess) == 1 for guess in key.guesses().values())
                fair &= mistakes == part.mistakes and not guessable
            follows = tuple(self._bridged(text, variant) for text in part.follows)
            if not (self.follow_through and any("@" in text for text in follows)):
                follows = ()
            weight = own.weight or part.weight
            parts.append(replace(part, key=key, mistakes=mistakes, follows=follows, weight=weight))
        return replace(variant, parts=tuple(parts)), fair

    def _key(self, key: Key[Any], own: PartMarking) -> Key[Any]:
        if not isinstance(key, NumericKey):
            return key
        tolerance = own.tolerance or (self.tolerance if any(key.tolerance) else None)
        return key if tolerance is None else replace(key, tolerance=tolerance)

    def _bridged(self, formula: str, variant: Variant) -> str:
        """With each part that is left out replaced by how it is worked out."""

        def bridge(found: re.Match[str]) -> str:
            if not self.parts.get(found[1], _AS_WRITTEN).omit:
                return found[0]
            return f"({self._bridged(_entry(variant.part(found[1]), int(found[2] or 0)), variant)})"

        return _EARLIER_PART.sub(bridge, formula)


def takes_tolerance(key: Key[Any]) -> bool:
    return isinstance(key, NumericKey) and key.kind != "integer"


def _entry(part: Part, place: int) -> str:
    if part.follows:
        return part.follows[place]
    value = part.key.value
    return str(centre(value[place] if isinstance(value, tuple) else value))
