"""How near is near enough, decided in exact arithmetic."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple, Self

from flint import fmpq

from quizgen.formula.arithmetic import TEN, ZERO, Real, centre, is_sharp, magnitude, rounded
from quizgen.formula.digits import plain_value
from quizgen.formula.parser import parse_stored
from quizgen.numerals import exact_text, rounded_text

_FEWEST_DIGITS = 4
_WORST_ROUNDING = 5 * TEN**-_FEWEST_DIGITS
_LONGEST_KEPT_WHOLE = 8


def load_number(data: object) -> fmpq:
    """A number in a key: exact text such as "3/10", or a JSON number read as a decimal."""
    if isinstance(data, bool) or not isinstance(data, str | int | float):
        raise ValueError(f"{data!r} is not a number")
    return _stored_number(str(data))


@lru_cache(maxsize=4096)
def _stored_number(text: str) -> fmpq:
    """Tolerances, bounds and small keys are the same in variant after variant."""
    plain = plain_value(text)
    return centre(parse_stored(text).real) if plain is None else plain


class Tolerance(NamedTuple):
    abs: fmpq = ZERO
    rel: fmpq = ZERO

    def around(self, value: Real) -> Real:
        absolute, relative = self
        if not relative:
            return absolute
        scaled = relative * magnitude(value)
        return scaled if not absolute or scaled > absolute else absolute

    def accepts(self, reading: Real, expected: Real) -> bool:
        if reading == expected:
            return True
        excess = magnitude(reading - expected) - self.around(expected)
        if type(excess) is fmpq or excess <= ZERO:
            return excess <= ZERO
        # A ball that lies across the bound is on it, as exp(ln(2)) is on 2.
        return not excess > ZERO and is_sharp(excess, magnitude(expected) or fmpq(1))

    def overlaps(self, one: Real, other: Real) -> bool:
        absolute, relative = self
        reach = self.around(one) + self.around(other) if relative else absolute + absolute
        return not magnitude(one - other) > reach

    def write(self, value: Real) -> str:
        """A short numeral well inside the tolerance: the value itself, if that is short."""
        middle = centre(value)
        if middle.height_bits() < 32:
            text = exact_text(middle)
            if "/" not in text and (len(text) <= _LONGEST_KEPT_WHOLE or "." not in text):
                return text
        slack = self.around(middle) / 4
        if not slack:
            return exact_text(middle)
        digits = _FEWEST_DIGITS
        if abs(middle) * _WORST_ROUNDING > slack:
            while abs(rounded(middle, digits) - middle) > slack:
                digits += 1
        return rounded_text(middle, digits)

    def words(self) -> str:
        bounds = [exact_text(self.abs)] if self.abs else []
        bounds += [f"{exact_text(self.rel * 100)}%"] if self.rel else []
        if not bounds:
            return "exactly"
        return f"to within {' or '.join(bounds)}{', whichever is larger' * (len(bounds) - 1)}"

    def advice(self) -> str:
        """Beside a probability, a bare 0.2% reads as if 0.02 would do for 0.0198."""
        is_enough = not self.abs and self.rel >= _WORST_ROUNDING
        return " Four significant digits are enough." if is_enough else ""

    def to_dict(self) -> dict[str, str]:
        return {name: exact_text(bound) for name, bound in self._asdict().items() if bound}

    @classmethod
    def load(cls, data: Mapping[str, Any]) -> Self:
        bounds = [load_number(data[name]) if name in data else ZERO for name in cls._fields]
        if min(bounds) < 0:
            raise ValueError("a tolerance cannot be negative")
        return cls(*bounds)


EXACTLY = Tolerance()
USUAL_TOLERANCE = Tolerance(rel=fmpq(2, 1000))
