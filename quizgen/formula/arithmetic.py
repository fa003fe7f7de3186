"""Arithmetic that is exact while it can be, and otherwise carries a proven error bound."""

import math
import operator
from collections.abc import Callable
from typing import Any, cast

from flint import arb, ctx, fmpq

from quizgen.numerals import significant

# One setting serves every thread, so it is set here once and never changed.
ctx.prec = 256

Real = fmpq | arb
"""An exact rational, or a ball that is certain to hold the true value."""

ZERO, ONE, TEN = fmpq(0), fmpq(1), fmpq(10)
PI, E = arb.pi(), arb.const_e()

# These bound the work of every step before it starts.
_EXACT_BITS = 4096
_LONGEST_EXPANSION = 50_000
_LARGEST_EXPONENT = arb(10**15)
_LARGEST_FACTORIAL = 450

_TWO = fmpq(2)
_NARROW = arb(2) ** -100

# flint's type stubs lose the type of abs().
magnitude = cast(Callable[[Real], Real], abs)


class NoValue(ArithmeticError):
    """A formula has no value here. The message completes "This ..."."""


class NotReal(NoValue):
    """Outside a function's domain."""


class Pole(NoValue):
    """A division by zero, or the like."""


class OutOfReach(NoValue):
    """There may be a value, but it is too large or too delicate to find."""


def compute(operation: str, *operands: Real) -> Real:
    try:
        result = OPERATIONS[operation](*operands)
    except ZeroDivisionError:
        raise Pole("divides by zero") from None
    if type(result) is fmpq:
        return result if result.height_bits() <= _EXACT_BITS else ball(result)
    if isinstance(result, arb):
        if not result.is_finite():
            raise OutOfReach("cannot be worked out precisely")
        # tanh(0) is 0, and not merely near it.
        if result.is_exact() and abs(result.man_exp()[1]) < _EXACT_BITS:
            return centre(result)
    return result


def ball(value: Any) -> arb:
    return value if type(value) is arb else arb(value)


def centre(value: Real) -> fmpq:
    """The value itself if it is rational, or else the middle of its ball."""
    if isinstance(value, fmpq):
        return value
    middle = value.mid()
    _, exponent = middle.man_exp()
    if abs(exponent) > _LONGEST_EXPANSION:
        if exponent > 0:
            raise OutOfReach("is too large to work with")
        return ZERO
    return middle.fmpq()


def rounded(value: Real, digits: int) -> fmpq:
    """To so many significant digits."""
    mantissa, exponent = significant(centre(value), digits)
    return mantissa * TEN**exponent


def is_sharp(value: Real, scale: Real = ONE) -> bool:
    """Whether the error in `value` is negligible beside `scale`."""
    return isinstance(value, fmpq) or value.rad() <= _NARROW * magnitude(scale)


def _exp(x: Real) -> Real:
    power = ball(x)
    if not magnitude(power) < _LARGEST_EXPONENT:
        raise OutOfReach("is too large or too small to work with")
    return power.exp()


def _log(x: Real) -> arb:
    if x == ZERO:
        raise Pole("takes the logarithm of zero")
    if x < ZERO:
        raise NotReal("takes the logarithm of a negative number")
    return ball(x).log()


def _sqrt(x: Real) -> Real:
    if x < ZERO:
        raise NotReal("takes the root of a negative number")
    if isinstance(x, fmpq):
        root = fmpq(x.p.isqrt(), x.q.isqrt())
        if root * root == x:
            return root
    return ball(x).sqrt()


def _divide(top: Real, bottom: Real) -> Real:
    if bottom == ZERO:
        raise ZeroDivisionError
    return top / bottom


def _power(base: Real, exponent: Real) -> Real:
    if exponent == _TWO:
        return base * base
    if isinstance(exponent, fmpq) and exponent.q == 1:
        whole = int(exponent.p)
        if isinstance(base, fmpq):
            if (base.height_bits() - 1) * abs(whole) <= _EXACT_BITS and abs(whole) < 2**31:
                return base**whole
        elif 0 <= whole <= 4:
            # By products, since the power of a ball that straddles zero is not finite.
            return base * _power(base, exponent - 1) if whole else ONE
        if base < ZERO:
            size = _power(-base, exponent)
            return -size if whole % 2 else size
    if base == ZERO:
        if exponent < ZERO:
            raise ZeroDivisionError
        return ZERO
    if base < ZERO:
        raise NotReal("takes a fractional power of a negative number")
    return _exp(exponent * ball(base).log())


def _floor(x: Real) -> Real:
    if isinstance(x, fmpq):
        return fmpq(x.floor())
    if not is_sharp(x):
        raise OutOfReach("cannot be worked out precisely")
    # A sharp ball around a whole number, as log2(8) gives, is that number.
    middle = centre(x)
    nearest = (middle + ONE / _TWO).floor()
    return fmpq(nearest if x.contains(nearest) else middle.floor())


def _larger(a: Real, b: Real) -> Real:
    if a >= b:
        return a
    return b if b >= a else ball(a).max(ball(b))


def _sign(x: Real) -> Real:
    return fmpq((x > ZERO) - (x < ZERO)) if isinstance(x, fmpq) else x.sgn()


def _inverse_sine(x: Real) -> arb:
    if magnitude(x) > ONE:
        raise NotReal("takes an inverse sine or cosine of a number beyond 1")
    return ball(x).asin()


def _pick(index: Real, *entries: Real) -> Real:
    if not (isinstance(index, fmpq) and index.q == 1 and 0 <= index < len(entries)):
        raise NotReal("picks an entry that is not there")
    return entries[int(index.p)]


def _angle(x: Real) -> arb:
    if not magnitude(x) < 10**30:
        raise OutOfReach("is too large to work with")
    return ball(x)


def _count(x: Real) -> int:
    if not (isinstance(x, fmpq) and x.q == 1 and x >= ZERO):
        raise NotReal("needs whole numbers that are not negative")
    return int(x.p)


def _factorial(x: Real) -> Real:
    if (n := _count(x)) > _LARGEST_FACTORIAL:
        raise OutOfReach("is too large to work with")
    return fmpq(math.factorial(n))


def _binomial(among: Real, chosen: Real) -> Real:
    n, k = _count(among), _count(chosen)
    if min(k, n - k) * n.bit_length() > _LONGEST_EXPANSION:
        raise OutOfReach("is too large to work with")
    return fmpq(math.comb(n, k))


COUNTING: dict[str, Callable[..., Real]] = {"factorial": _factorial, "binomial": _binomial}
"""For numbers only: at the points where expressions are compared, these have no value."""

FUNCTIONS: dict[str, Callable[..., Real]] = {
    "exp": _exp,
    "log": _log,
    "log2": lambda x: _log(x) / arb.const_log2(),
    "log10": lambda x: _log(x) / arb.const_log10(),
    "sqrt": _sqrt,
    "abs": magnitude,
    "sign": _sign,
    "floor": _floor,
    "ceil": lambda x: -_floor(-x),
    "max": _larger,
    "min": lambda a, b: -_larger(-a, -b),
    "relu": lambda x: _larger(x, ZERO),
    "sigmoid": lambda x: ONE / (ONE + ball(-x).exp()),
    "tanh": lambda x: ball(x).tanh(),
    "sinh": lambda x: (_exp(x) - _exp(-x)) / 2,
    "cosh": lambda x: (_exp(x) + _exp(-x)) / 2,
    "sech": lambda x: 2 / (_exp(x) + _exp(-x)),
    "sin": lambda x: _angle(x).sin(),
    "cos": lambda x: _angle(x).cos(),
    "tan": lambda x: _angle(x).tan(),
    "asin": _inverse_sine,
    "acos": lambda x: PI / 2 - _inverse_sine(x),
    "atan": lambda x: ball(x).atan(),
}
"""What may be typed."""

OPERATIONS: dict[str, Callable[..., Real]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": _divide,
    "^": _power,
    "neg": operator.neg,
    "percent": lambda x: x / 100,
    "pick": _pick,
    **COUNTING,
    **FUNCTIONS,
}
