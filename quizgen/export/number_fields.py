"""Numeric keys and their mistakes as decimals, each with the margin within which it is matched."""

from collections.abc import Callable, Sequence
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import lru_cache

from flint import fmpq

from quizgen.answers.array import ArrayKey, VectorKey, nested
from quizgen.answers.number import NumberKey
from quizgen.answers.tolerance import USUAL_TOLERANCE, Tolerance
from quizgen.export.fields import Field, Lowered, NumberField, Slip
from quizgen.formula.arithmetic import Real, centre
from quizgen.variant import Part

Note = Callable[[str], None]
Wrong = Sequence[tuple[Sequence[Decimal], str]]
"""The entries of each named mistake, and its feedback."""

_ROUNDED = Context(prec=12, rounding=ROUND_HALF_UP)
_UNROUNDED = Context(prec=50)
_SHORT = 2**31


def numbers(
    part: Part, values: Sequence[Real], wrong: Wrong, tolerance: Tolerance, note: Note
) -> Lowered:
    key, decimals = part.key, [decimal(value) for value in values]
    whole = key.kind == "integer"
    if not (whole or any(tolerance)) and any(
        centre(x) != fmpq(*written.as_integer_ratio())
        for x, written in zip(values, decimals, strict=True)
    ):
        note("An exact fraction cannot be typed, so it is marked to within 0.2%.")
        tolerance = USUAL_TOLERANCE
    absolute, relative = decimal(tolerance.abs), decimal(tolerance.rel)
    asked = "a whole number" if whole else f"a decimal, marked {tolerance.words()}"

    def margin(value: Decimal) -> Decimal:
        scaled = _ROUNDED.multiply(relative, abs(value)) if relative else absolute
        return _tidy(scaled) if scaled > absolute else absolute

    def field(place: int, label: str) -> NumberField:
        value = decimals[place]
        taken = [Slip(value, margin(value), "")]
        for entries, feedback in wrong:
            slip = entries[place]
            around = margin(slip)
            for other, around_other, _ in taken:
                if abs(slip - other) <= around + around_other:
                    break
            else:
                taken.append(Slip(slip, around, feedback))
        return NumberField(value, taken[0].margin, tuple(taken[1:]), label)

    rows: tuple[tuple[Field | str, ...], ...]
    if isinstance(key, ArrayKey):
        # Given entries are asked too: which weights a step leaves alone can be another part's key.
        if isinstance(key, VectorKey) and key.given:
            note("Entries that earned nothing, since the prompt gives them away, now earn a share.")
        cells = [field(place, _label(place, key.shape)) for place in range(len(values))]
        rows = tuple(map(tuple, nested(cells, (1, *key.shape)[-2:])))
        asked = f"each as {asked}"
    else:
        rows = ((field(0, ""),),)
    return Lowered(part.name, part.prompt, f"Enter {asked}.", part.weight, rows, tolerance)


def mistaken_number(key: NumberKey, answer: str) -> Decimal:
    """A mistake's answer is mostly a plain decimal, which needs none of our parser."""
    try:
        return _tidy(Decimal(answer))
    except ArithmeticError:
        return decimal(key.read(answer))


def decimal(value: Real) -> Decimal:
    """Exact if it is whole or short, and otherwise to 12 digits."""
    middle = centre(value)
    return _ratio(int(middle.p), int(middle.q))


@lru_cache(maxsize=256)
def _ratio(top: int, bottom: int) -> Decimal:
    if bottom == 1:
        return Decimal(top)
    ends = max(abs(top), bottom) < _SHORT and 10**31 % bottom == 0
    return _tidy((_UNROUNDED if ends else _ROUNDED).divide(top, bottom))


def _tidy(value: Decimal) -> Decimal:
    """One way to write each number: 0.5 for 0.50, and 100 for 1E+2."""
    return Decimal(int(value)) if value == value.to_integral() else value.normalize(_UNROUNDED)


def _label(place: int, shape: tuple[int, ...]) -> str:
    if len(shape) == 2:
        return f"row {place // shape[1] + 1}, column {place % shape[1] + 1}"
    return f"entry {place + 1}"
