"""Writing numbers down: exactly, or rounded half away from zero as people do."""

from fractions import Fraction
from functools import lru_cache
from typing import Protocol


class _Integer(Protocol):
    def __int__(self) -> int: ...


class Ratio(Protocol):
    """An `int`, a `Fraction` or an `fmpq`."""

    @property
    def numerator(self) -> _Integer: ...
    @property
    def denominator(self) -> _Integer: ...


_LONGEST_DECIMAL = 10**40


def exact_text(value: Ratio) -> str:
    """`12`, `0.3` or `1/3`: a decimal where one of modest length is exact, or else a fraction."""
    top, bottom = int(value.numerator), int(value.denominator)
    return str(top) if bottom == 1 else _ratio_text(top, bottom)


# Questions are made of the same few hundred short decimals.
@lru_cache(maxsize=4096)
def _ratio_text(top: int, bottom: int) -> str:
    # Enough places for all the twos, and for as many fives as could fit in the denominator.
    places = max((bottom & -bottom).bit_length(), bottom.bit_length() // 2 + 1)
    scale, remainder = divmod(10**places, bottom)
    if remainder == 0:
        digits = str(abs(top) * scale)
        kept = digits.rstrip("0")
        if int(kept) < _LONGEST_DECIMAL:
            return "-" * (top < 0) + _with_point(kept, places - len(digits) + len(kept))
    return f"{top}/{bottom}"


def significant(value: Ratio, digits: int) -> tuple[int, int]:
    """Round to so many significant digits. The result (m, e) stands for m × 10^e."""
    top, bottom = int(value.numerator), int(value.denominator)
    if top == 0:
        return 0, 0
    size = abs(top)
    # From below, so that the loop only has to climb.
    exponent = (size.bit_length() - bottom.bit_length() - 1) * 30103 // 100000 - digits
    if exponent < 0:
        size *= 10**-exponent
    else:
        bottom *= 10**exponent
    limit = 10**digits
    while (mantissa := (2 * size + bottom) // (2 * bottom)) >= limit:
        bottom *= 10
        exponent += 1
    return (mantissa if top > 0 else -mantissa), exponent


def rounded_text(value: Ratio | float, digits: int = 4) -> str:
    """`0.6640`, `95.40` or `2.843e-6`. Zeros that the rounding did not make are left off."""
    if isinstance(value, float):
        value = Fraction(repr(float(value)))
    top, bottom = int(value.numerator), int(value.denominator)
    # Such a long ratio is neither short nor on a tie, so a float rounds it as well, and faster.
    if bottom >> 64 and digits == 4 and abs(top) < 1000 * bottom < 10**6 * abs(top):
        return f"{top / bottom:#.4g}".removesuffix(".")
    mantissa, exponent = significant(value, digits)
    shown = str(abs(mantissa))
    magnitude = exponent + len(shown) - 1
    if mantissa * bottom * 10 ** max(exponent, 0) == top * 10 ** max(-exponent, 0):
        shown = shown.rstrip("0") or "0"
    sign = "-" * (top < 0)
    if -5 < magnitude < 7:
        return sign + _with_point(shown, len(shown) - 1 - magnitude)
    return f"{sign}{_with_point(shown, len(shown) - 1)}e{magnitude}"


def numeral_latex(text: str) -> str:
    """The LaTeX for what `exact_text` or `rounded_text` wrote."""
    sign, size = ("-", text[1:]) if text[0] == "-" else ("", text)
    if "/" in size:
        top, bottom = size.split("/")
        return rf"{sign}\frac{{{top}}}{{{bottom}}}"
    if "e" in size:
        mantissa, exponent = size.split("e")
        return rf"{sign}{mantissa} \times 10^{{{exponent}}}"
    if len(size) > 4 and size.isdigit():
        return sign + f"{int(size):,}".replace(",", r"\,")
    return text


def _with_point(digits: str, places: int) -> str:
    if places <= 0:
        return digits + "0" * -places
    digits = digits.rjust(places + 1, "0")
    return f"{digits[:-places]}.{digits[-places:]}"
