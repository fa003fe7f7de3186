"""Where a parameter's value comes from: how it is drawn, and what may be pinned in its place.

Each public function is typed as the value that it stands for, so that a template's signature
reads `kernel: int = qg.one_of(3, 5, 7)`.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Any, TypeVar, cast, overload

from quizgen.authoring.rejection import require
from quizgen.authoring.stream import Stream
from quizgen.errors import quoted
from quizgen.numerals import exact_text

T = TypeVar("T")
Number = int | float | Fraction
Bounds = tuple[Number, Number]

_USUAL_BOUNDS = (-(10**6), 10**6)
_AS_THEY_ARE = {int, str, bool, type(None)}
_FINEST_PIN = 10**12
_PINNED_NUMBER = re.compile(
    r"[+-]?(?:\d{1,30}/[1-9]\d{0,29}|(?=\.?\d)\d{0,30}\.?\d{0,30}(?:[eE][+-]?\d\d?)?)", re.ASCII
)


# Making a Fraction costs more than finding one, and the same few are drawn again and again.
_fraction = lru_cache(maxsize=4096)(Fraction)


class Misfit(ValueError):
    """A pinned value is not of its parameter's kind. The message is what it must be."""

    def __init__(self, wanted: str, got: object) -> None:
        super().__init__(f"must be {wanted}, not {quoted(as_json(got))}")


@dataclass(frozen=True, slots=True)
class Domain:
    draw: Callable[[Stream], Any]
    read: Callable[[Any], Any]
    """A pinned JSON value, as the template wants it. Raises `Misfit`."""
    describe: Callable[[], str]
    """What is drawn, in words."""
    accepts: Callable[[], str]
    """What may be pinned, in words."""


@dataclass(frozen=True, slots=True)
class Given:
    build: Callable[..., Any]
    needs: tuple[str, ...]

    def domain(self, earlier: Mapping[str, Any]) -> Domain:
        return as_domain(self.build(*[earlier[name] for name in self.needs]))


def as_domain(declared: object) -> Domain:
    """A plain value in a domain's place is always drawn as it is."""
    return declared if isinstance(declared, Domain) else cast(Domain, one_of(declared))


def as_json(value: Any) -> Any:
    """A parameter's value as it is stored. A number that is not whole is an exact string."""
    if type(value) in _AS_THEY_ARE:
        return value
    if type(value) is Fraction:
        return value.numerator if value.denominator == 1 else exact_text(value)
    if isinstance(value, (list, tuple)):
        return [each if type(each) in _AS_THEY_ARE else as_json(each) for each in value]
    if isinstance(value, Mapping):
        return {name: as_json(entry) for name, entry in value.items()}
    return str(value)


def given(build: Callable[..., T]) -> T:
    """A domain that depends on earlier parameters, which `build` takes by name."""
    code = build.__code__
    return cast(T, Given(build, code.co_varnames[: code.co_argcount]))


def between(low: int, high: int, *, step: int = 1, allow: Bounds = _USUAL_BOUNDS) -> int:
    """A whole number from `low` to `high`. Any within `allow` may be pinned."""
    steps = f" in steps of {step}" if step != 1 else ""
    not_empty = f"there is a whole number from {low} to {high}"

    def draw(stream: Stream) -> int:
        require(low <= high, not_empty)
        return low + step * stream.below((high - low) // step + 1)

    return cast(int, _numbers(draw, lambda: f"{low} to {high}{steps}", True, allow, (low, high)))


def decimals(
    low: Number,
    high: Number,
    *,
    step: Number = 0.1,
    nonzero: bool = False,
    allow: Bounds = _USUAL_BOUNDS,
) -> Fraction:
    """An exact number from `low` to `high`, in steps of `step`."""
    first, last, stride = _exact(low), _exact(high), _exact(step)
    count = (last - first) // stride + 1
    # Whole numbers over one denominator, since arithmetic on Fractions is slow.
    bottom = first.denominator * stride.denominator
    start, rise = first.numerator * stride.denominator, stride.numerator * first.denominator

    def draw(stream: Stream) -> Fraction:
        require(count > (nonzero and start == 0), "the range to draw from is not empty")
        while (top := start + rise * stream.below(count)) == 0 and nonzero:
            pass
        return _fraction(top, bottom)

    def describe() -> str:
        return f"{exact_text(first)} to {exact_text(last)} in steps of {exact_text(stride)}"

    return cast(Fraction, _numbers(draw, describe, False, allow, (first, last)))


@overload
def one_of(*values: bool) -> bool: ...
@overload
def one_of(*values: int, allow: Bounds = ...) -> int: ...
@overload
def one_of(*values: float | Fraction, allow: Bounds = ...) -> Fraction: ...
@overload
def one_of(*values: T) -> T: ...
def one_of(*values: Any, allow: Bounds = _USUAL_BOUNDS) -> Any:
    """One of these; repeat one to draw it more often. Among numbers, others may be pinned."""
    kinds = {type(value) for value in values}
    numeric = bool(values) and kinds <= {int, float, Fraction}
    if numeric and kinds != {int}:
        values = tuple(map(_exact, values))

    def draw(stream: Stream) -> Any:
        require(values, "there is something to choose from")
        return stream.choice(values)

    def describe() -> str:
        return "one of " + ", ".join(dict.fromkeys(str(as_json(value)) for value in values))

    if numeric:
        return _numbers(draw, describe, kinds == {int}, allow, values)

    def read(pinned: Any) -> Any:
        for value in values:
            if str(as_json(value)).lower() == str(as_json(pinned)).lower():
                return value
        raise Misfit(describe(), pinned)

    return Domain(draw, read, describe, describe)


def drawn(draw: Callable[[Stream], T], describe: str, *, like: T) -> T:
    """A value from a function of your own. Pins are read as the domain `like` reads them."""
    model = as_domain(like)
    return cast(T, Domain(draw, model.read, lambda: describe, model.accepts))


def _numbers(
    draw: Callable[[Stream], Any],
    describe: Callable[[], str],
    whole: bool,
    allow: Bounds,
    drawable: Sequence[Number],
) -> Domain:
    def limits() -> tuple[Fraction, Fraction]:
        # What can be drawn can always be pinned back.
        return _exact(min(allow[0], *drawable)), _exact(max(allow[1], *drawable))

    def accepts() -> str:
        low, high = map(exact_text, limits())
        return f"a {'whole ' * whole}number from {low} to {high}"

    def read(pinned: Any) -> int | Fraction:
        value, (low, high) = _pinned_number(pinned), limits()
        if value is None or not low <= value <= high or (whole and value.denominator != 1):
            raise Misfit(accepts(), pinned)
        if value.denominator > _FINEST_PIN:
            raise Misfit("a number with at most 12 decimal places (or write it like 1/3)", pinned)
        return value.numerator if whole else value

    return Domain(draw, read, describe, accepts)


def _pinned_number(pinned: object) -> Fraction | None:
    if type(pinned) is int or isinstance(pinned, Fraction):
        return Fraction(pinned)
    if isinstance(pinned, str | float | Decimal) or hasattr(pinned, "dtype"):
        text = str(pinned).strip().replace("−", "-")
        return Fraction(text) if _PINNED_NUMBER.fullmatch(text) else None
    return None


def _exact(number: Number) -> Fraction:
    if type(number) is Fraction:
        return number
    return _fraction(repr(number) if isinstance(number, float) else number)
